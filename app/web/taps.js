// Keeps the second half of a double tap from whatever the first half puts under the finger.
// `app/device/taps.py` says when, since only Python knows which buttons are meant to be tapped quickly.

const MOMENT_MS = 400;
const LONGEST_WAIT_FOR_ANSWER_MS = 1500;
const FINGER_PX = 30;
// In MessagePack: `"name": "click", "data": null`, and the mark of a number.
const CLICK_ENDING = "\xa4name\xa5click\xa4data\xc0";
const UINT_16 = 0xcd;

const cover = Object.assign(document.createElement("div"), { id: "tap-cover" });
cover.style.cssText = `position: fixed; z-index: 1; width: ${2 * FINGER_PX}px; height: ${2 * FINGER_PX}px;
  margin: -${FINGER_PX}px; border-radius: 50%; touch-action: none`;
cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.

let last = null;
let awaitsAnswer = false;
let timer;

// Quick taps on one spot are a run. Any of them may be the first to reach a button: the one before
// may have fallen on the loading screen, or on a button that was not yet there.
let run = 0;
let clicksToCome = 0;

function note({ clientX: x, clientY: y, timeStamp: at, target }) {
  if (target === cover) return;
  const sameRun = last !== null && at - last.at < MOMENT_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (!sameRun) [run, clicksToCome] = [run + 1, 0];
  clicksToCome += 1;
  last = { x, y, at };
}
addEventListener("pointerdown", note, true);
addEventListener("keydown", () => ([last, clicksToCome] = [null, 0]), true);

// A tap can come before Python has heard of the last one and asked for the cover, so each click says its run.
// It goes in place of the click's empty data: a message of its own could overtake earlier clicks.
export function withRun(packet) {
  const isClick = String.fromCharCode(...packet.slice(-CLICK_ENDING.length)) === CLICK_ENDING;
  if (!isClick || clicksToCome === 0) return packet;
  clicksToCome -= 1;
  return Uint8Array.of(...packet.slice(0, -1), UINT_16, run >> 8, run);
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
