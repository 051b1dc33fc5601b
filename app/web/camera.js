// Takes a photo, and gives its pixels upright and shrunk, as core/photo/decoding.py does. Nothing is kept.

import { chooseFiles } from "./files.js";
import { create } from "./sheet.js";

// A file input opens a phone's camera on plain HTTP too, where `getUserMedia` is barred.
export async function takePhoto(maxBytes, maxPixels, longSide) {
  const [file] = await chooseFiles("photo", { accept: "image/*", capture: "environment" });
  if (!file) return null;
  if (!file.size) return { refusal: "empty_file" };
  if (file.size > maxBytes) return { refusal: "file_too_large" };
  const image = create("img", { src: URL.createObjectURL(file) });
  try {
    // Loading reads only the picture's size, so one that is too large is never unpacked.
    const { type } = await new Promise((resolve) => (image.onload = image.onerror = resolve));
    if (type === "error" || file.type.includes("svg")) return { refusal: "not_a_picture" };
    if (image.naturalWidth * image.naturalHeight > maxPixels) return { refusal: "picture_too_large" };
    return await shrunk(image, longSide);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function shrunk(image, longSide) {
  const sides = [image.naturalWidth, image.naturalHeight];
  const [width, height] = sides.map((side) => Math.ceil((side * longSide) / Math.max(longSide, ...sides)));
  const canvas = create("canvas", { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height).data;
  // A browser draws what there is of a file that is cut short, and tiles would be missing.
  if (pixels.at(-1) === 0 && pixels[3] !== 0) return { refusal: "picture_damaged" };
  const jpeg = await (await fetch(canvas.toDataURL("image/jpeg", 0.8))).arrayBuffer();
  return { width, height, pixels, jpeg };
}
