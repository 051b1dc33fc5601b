// Files and texts into and out of the app. Bytes travel as base64.

import { isInsideAnotherApp } from "./in_app.js";
import { isInstalledOnApple } from "./install.js";
import { create, showSheet, withTap } from "./sheet.js";

const toFile = (name, type, data) =>
  new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name, { type });

function read(file, method) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader[method](file);
  });
}

const toBase64 = async (file) => (await read(file, "readAsDataURL")).split(";base64,")[1] ?? "";

function download(file) {
  const link = create("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return "downloaded";
}

// Plain HTTP has no clipboard API, but the older command works there.
function copyByCommand(text) {
  const focused = document.activeElement;
  const field = create("textarea", { value: text, readOnly: true });
  field.style.cssText = "position: fixed; opacity: 0; -webkit-user-select: text; user-select: text";
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  if (!copied) throw new DOMException("The browser did not copy", "NotAllowedError");
}

export function copy(text) {
  return withTap("copy", async () => {
    if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => copyByCommand(text));
    else copyByCommand(text);
    return "copied";
  }).catch(() => "unavailable");
}

// Null if there is no share sheet that takes this content.
async function openShareSheet(kind, content) {
  if (!navigator.share || !(navigator.canShare?.(content) ?? !content.files)) return null;
  return withTap(kind, async () => {
    await navigator.share(content);
    return "shared";
  }).catch((error) => (error.name === "AbortError" ? "cancelled" : null));
}

// A download link does nothing in Apple's installed apps, or in a browser inside another app.
const canDownload = () => !isInstalledOnApple() && !isInsideAnotherApp();

const showPicture = (png, alt) => showSheet("picture", { content: create("img", { src: `data:image/png;base64,${png}`, alt }) });

// On plain HTTP there is no share sheet either.
export async function saveFile(name, type, data) {
  const file = toFile(name, type, data);
  if (canDownload()) return download(file);
  const result = await openShareSheet("save", { files: [file] });
  return result ?? (type === "image/png" ? showPicture(data, name) : copy(await read(file, "readAsText")));
}

export async function share(text, png) {
  if (!png) return (await openShareSheet("share", { text })) ?? copy(text);
  const file = toFile("bones.png", "image/png", png);
  return (await openShareSheet("share", { text, files: [file] })) ?? (canDownload() ? download(file) : showPicture(png, text));
}

export const copiedText = async () => (await navigator.clipboard?.readText?.().catch(() => "")) ?? "";

// `kind` names the sheet that asks for one more tap, if the browser wants one.
export async function chooseFiles(kind, attributes) {
  const input = create("input", { type: "file", hidden: true });
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  document.body.append(input);
  const closed = new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
  });
  try {
    // Safari ignores `click()` after the tap's own event. `showPicker()` has longer, and throws if it is too late.
    input.showPicker();
    await closed;
  } catch {
    await showSheet(kind, {
      action() {
        input.click();
        return closed;
      },
    });
  }
  input.remove();
  return [...input.files];
}

export async function pickFiles(maxBytes) {
  const files = await chooseFiles("pick", { multiple: "" });
  return Promise.all(files.map(async (file) => [file.name, file.size > maxBytes ? null : await toBase64(file)]));
}

export async function askForPastedText() {
  const field = create("textarea", { spellcheck: false });
  return (await showSheet("paste", { content: field, action: () => "pasted" })) === "pasted" ? field.value : "";
}
