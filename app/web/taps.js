// Keeps the second half of a double tap from whatever the first half puts under the finger.
// `app/device/taps.py` says when, since only Python knows which buttons are meant to be tapped quickly.

const MOMENT_MS = 400;
const LONGEST_WAIT_FOR_ANSWER_MS = 1500;
const FINGER_PX = 30;

const cover = Object.assign(document.createElement("div"), { id: "tap-cover" });
cover.style.cssText = `position: fixed; z-index: 1; width: ${2 * FINGER_PX}px; height: ${2 * FINGER_PX}px;
  margin: -${FINGER_PX}px; border-radius: 50%; touch-action: none`;
cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.

let last = null;
let awaitsAnswer = false;
let timer;

// A tap can come before Python has heard of the last one and asked for the cover, so it is told of each.
export function onTap(tell) {
  const note = ({ clientX: x, clientY: y, timeStamp: at, target }) => {
    if (target === cover) return;
    tell(last !== null && at - last.at < MOMENT_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX);
    last = { x, y, at };
  };
  addEventListener("pointerdown", note, true);
  addEventListener("keydown", () => (last = null), true);
}

function uncoverIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), ms);
}

export function coverTap() {
  if (last === null) return;
  Object.assign(cover.style, { left: `${last.x}px`, top: `${last.y}px` });
  document.body.append(cover);
  awaitsAnswer = true;
  uncoverIn(LONGEST_WAIT_FOR_ANSWER_MS);
}

// The moment runs from when the new controls show, however slow the phone.
export function answered() {
  if (awaitsAnswer) requestAnimationFrame(() => awaitsAnswer || uncoverIn(MOMENT_MS));
  awaitsAnswer = false;
}
