// Put into the baseline's page and ours alike, before their own scripts.

const buttonNamed = (words) =>
  [...document.querySelectorAll("flt-semantics[role=button]")].find((it) =>
    (it.getAttribute("aria-label") ?? it.textContent).includes(words),
  );

const until = (what, isSo) =>
  new Promise((resolve, reject) => {
    setTimeout(reject, 300_000, new Error(`"${what}" never appeared`));
    const check = setInterval(() => {
      if (!isSo()) return;
      clearInterval(check);
      resolve(performance.now());
    }, 20);
  });

// Resolves with the time since navigation began at which a button is on screen with nothing over it.
globalThis.usable = until(FIRST_BUTTON, () => {
  document.querySelector("flt-semantics-placeholder")?.click();
  return buttonNamed(FIRST_BUTTON) && !document.getElementById("loading");
});

// Taps that button once, at that moment. Resolves with the times of the tap and of its answer, which must come.
globalThis.firstTap = async (answer) => {
  const tapped = await usable;
  const box = buttonNamed(FIRST_BUTTON).getBoundingClientRect();
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true };
  const finger = { ...at, pointerType: "touch", pointerId: 9, isPrimary: true };
  const under = document.elementFromPoint(at.clientX, at.clientY);
  const isAnswered = () => document.querySelector("flt-semantics-host").textContent.includes(answer);
  if (isAnswered()) throw new Error(`"${answer}" was there before the tap`);
  under.dispatchEvent(new PointerEvent("pointerdown", { ...finger, buttons: 1 }));
  under.dispatchEvent(new PointerEvent("pointerup", finger));
  under.dispatchEvent(new MouseEvent("click", at));
  return [tapped, await until(answer, isAnswered)];
};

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
