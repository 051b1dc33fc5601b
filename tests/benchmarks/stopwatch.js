// Put into the baseline's page and ours alike, before their own scripts.

// Resolves with the time since navigation began at which a button is on screen with nothing over it.
globalThis.usable = new Promise((resolve, reject) => {
  setTimeout(reject, 300_000, new Error(`"${FIRST_BUTTON}" never appeared`));
  const check = setInterval(() => {
    const buttons = [...document.querySelectorAll("flt-semantics[role=button]")];
    const named = buttons.some((it) => (it.getAttribute("aria-label") ?? it.textContent).includes(FIRST_BUTTON));
    if (named && !document.getElementById("loading")) {
      clearInterval(check);
      resolve(performance.now());
    }
    document.querySelector("flt-semantics-placeholder")?.click();
  }, 20);
});

// Flutter hands each finished frame to the page through this method, so the pixels can be read there.
const present = ImageBitmapRenderingContext.prototype.transferFromImageBitmap;
let onFrame = null;
ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (frame) {
  if (frame) onFrame?.(frame);
  present.call(this, frame);
};

// From here on, `taps` gets the time from each pointer-down to the first frame in which `box` has changed.
// The box holds the number and not the button, so a ripple doesn't count as the app's response.
globalThis.watch = ({ x, y, width, height }) => {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  let shown = null;
  let pressed = null;
  globalThis.taps = [];
  addEventListener("pointerdown", (event) => (pressed = event.timeStamp), true);
  onFrame = (frame) => {
    pen.drawImage(frame, -x, -y);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    const now = performance.now();
    if (pressed !== null && shown && pixels.some((pixel, index) => pixel !== shown[index])) {
      taps.push(now - pressed);
      pressed = null;
    }
    shown = pixels;
  };
};

const isOnScreen = (words) =>
  [...document.querySelectorAll("flt-semantics[role=button]")].some(
    (it) => (it.getAttribute("aria-label") ?? it.textContent).includes(words) && it.getBoundingClientRect().top < innerHeight,
  );

// Resolves with the time from the next pointer-down until a button with these words is there.
globalThis.untilShown = (words) =>
  new Promise((resolve, reject) => {
    setTimeout(reject, 300_000, new Error(`"${words}" never appeared`));
    const begin = ({ timeStamp }) => {
      const check = setInterval(() => {
        if (!isOnScreen(words)) return;
        clearInterval(check);
        resolve(performance.now() - timeStamp);
      }, 10);
    };
    addEventListener("pointerdown", begin, { capture: true, once: true });
  });

// A finger drags the list at a steady speed, to and fro if `span` is given, until `last` is in view or the time is up.
// Resolves with the times between frames. A list that has run out of rows draws none, so that shows as a long one.
globalThis.dragList = ({ pixelsASecond, seconds, span = Infinity, last = null }) =>
  new Promise((resolve) => {
    const view = document.querySelector("flutter-view");
    const touch = (type, travel) =>
      view.dispatchEvent(
        new PointerEvent(type, {
          ...{ bubbles: true, pointerType: "touch", pointerId: 9, isPrimary: true, buttons: +(type !== "pointercancel") },
          ...{ clientX: innerWidth / 2, clientY: innerHeight / 2 - travel },
        }),
      );
    const began = performance.now();
    const frames = [];
    let arrived = false;
    const look = setInterval(() => (arrived = last !== null && isOnScreen(last)), 250);
    onFrame = () => frames.push(performance.now());
    touch("pointerdown", 0);
    (function move() {
      const elapsed = (performance.now() - began) / 1000;
      const travel = (elapsed * pixelsASecond) % (2 * span);
      const there = travel > span ? 2 * span - travel : travel;
      touch("pointermove", there);
      if (!arrived && elapsed < seconds) return requestAnimationFrame(move);
      touch("pointercancel", there); // Lifting it would fling the list.
      clearInterval(look);
      resolve({ arrived, elapsed, gaps: frames.slice(1).map((at, index) => at - frames[index]) });
    })();
  });
