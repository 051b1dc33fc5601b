// What the app asks of the browser and can't do from a worker. Bytes travel as base64.

const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function askToPersist() {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

let awakeWanted = false;
let wakeLock = null;
let wakeLockTurn = Promise.resolve();

// The browser drops the lock whenever the page is hidden. Changes take turns, so that no lock is left behind.
function syncWakeLock() {
  wakeLockTurn = wakeLockTurn
    .then(async () => {
      const held = wakeLock && !wakeLock.released;
      if (awakeWanted && !held && !document.hidden) wakeLock = await navigator.wakeLock?.request("screen");
      if (!awakeWanted && held) await wakeLock.release();
    })
    .catch(() => {});
}

document.addEventListener("visibilitychange", syncWakeLock);

export function keepAwake(on) {
  awakeWanted = on;
  syncWakeLock();
}

export function download(name, type, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([fromBase64(data)], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but the older command works there.
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    field.style.cssText = "position: fixed; opacity: 0; user-select: text";
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    return copied;
  }
}

export async function share(text, png) {
  const content = png ? { text, files: [new File([fromBase64(png)], "bones.png", { type: "image/png" })] } : { text };
  if (navigator.share && (navigator.canShare?.(content) ?? !png)) {
    try {
      await navigator.share(content);
      return "shared";
    } catch (error) {
      if (error.name === "AbortError") return "cancelled";
    }
  }
  if (png) {
    download("bones.png", "image/png", png);
    return "downloaded";
  }
  return (await copy(text)) ? "copied" : "unavailable";
}

export async function pickFiles(maxBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  document.body.append(input);
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
    input.click();
  });
  input.remove();
  return Promise.all([...input.files].map(async (file) => [file.name, file.size > maxBytes ? null : await toBase64(file)]));
}
