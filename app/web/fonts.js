// Flutter asks for a slice of a Noto font on first meeting a letter that Roboto lacks.

// By the folder that Flutter asks in. One file of ours stands for all the slices.
const LARGE_FONTS = [
  [/^notosans(sc|tc|hk|jp|kr)\//, "NotoSansCJK-Regular.woff2"],
  [/^notocoloremoji\//, "NotoColorEmoji-Regular.woff2"],
];
// The service worker looks in every cache, and leaves this one alone at an update.
const CACHE = "bones-fonts";

const download = fetch.bind(globalThis);
const largeFonts = new Map();

async function downloadFont(url) {
  const response = await download(url).catch(() => null);
  return response?.ok && !response.headers.get("Content-Type")?.startsWith("text/html") ? response : null;
}

// Only the first to ask gets it, or Flutter would hold a copy for each slice.
async function largeFont(url) {
  if (largeFonts.has(url)) return largeFonts.get(url).then(() => null);
  const whole = downloadFont(url).then((response) => response?.blob().catch(() => null));
  largeFonts.set(url, whole);
  const font = await whole;
  if (!font) {
    largeFonts.delete(url);
    return null;
  }
  // Plain HTTP has no caches, and a full one only means another download.
  globalThis.caches
    ?.open(CACHE)
    .then((cache) => cache.put(url, new Response(font)))
    .catch(() => {});
  return new Response(font);
}

// Flutter asks for a missing font, and lays the screen out again, without end. Given any font at all, it stops.
export function serveFallbacks(fallbacks, folders) {
  globalThis.fetch = async (resource, options) => {
    const url = String(resource);
    if (!url.startsWith(fallbacks)) return download(resource, options);
    const large = LARGE_FONTS.find(([folder]) => folder.test(url.slice(fallbacks.length)));
    const font = await (large ? largeFont(folders.fonts + large[1]) : downloadFont(url));
    return font ?? download(`${folders.assets}assets/fonts/Roboto-Regular.ttf`);
  };
}
