// Put into the baseline's page and ours alike, before their own scripts.

// Resolves with the time since navigation began at which a button is on screen with nothing over it.
globalThis.usable = new Promise((resolve, reject) => {
  setTimeout(reject, 60_000, new Error(`"${FIRST_BUTTON}" never appeared`));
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
