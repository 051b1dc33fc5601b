// Lets a tap and the app's answer to it share one frame.
//
// Python answers a tap in 10 to 40 ms, or later if it stores a move first. By then Flutter is busy drawing the
// button's ripple, and the answer waits behind it. So the frame that follows a tap waits a moment for Python.

const LONGEST_WAIT_MS = 150;
// Only what follows a press at once is its doing. Scrolling and dragging are never held up.
const AFTER_PRESS_MS = 50;

const requestFrame = requestAnimationFrame.bind(globalThis);
let pressedAt = -Infinity;
let held = null;
let timer;

for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => (pressedAt = performance.now()), true);
}

globalThis.requestAnimationFrame = (draw) => requestFrame((time) => (held ? held.push(draw) : draw(time)));

function release() {
  clearTimeout(timer);
  const draws = held ?? [];
  held = null;
  for (const draw of draws) draw(performance.now());
}

export function awaitAnswer() {
  if (held || performance.now() - pressedAt > AFTER_PRESS_MS) return;
  pressedAt = -Infinity;
  held = [];
  timer = setTimeout(release, LONGEST_WAIT_MS);
}

export function answered() {
  // A task later, Flutter has taken the answer in.
  if (held) setTimeout(release);
}
