// Keeps the app's files for use offline. `site.py` puts BUILD, the version and file list, above this.

const SCOPE = self.registration.scope;
// Two copies of Bones under one host name each keep to their own caches.
const FAMILY = `bones ${SCOPE} `;
const CACHE = FAMILY + BUILD.version;
const HASHED = `${SCOPE}static/`;
const COUNTER = SCOPE + BUILD.counter;

const wantsChromium = new URL(location.href).searchParams.get("canvaskit") === "chromium";
const FILES = new Set(
  BUILD.files
    .filter((path) => !path.includes("/canvaskit/") || path.includes("/chromium/") === wantsChromium)
    .map((path) => SCOPE + path),
);

async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response;
}

async function keep(cache, url) {
  const hashed = url.startsWith(HASHED);
  const kept = hashed && (await caches.match(url, { ignoreVary: true }));
  const response = kept || (await download(url, { cache: hashed ? "force-cache" : "no-cache" }));
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${url} gave a web page`);
  await cache.put(url, response);
}

// The photo counter is kept once the page asks for it, and from then on comes with each new version.
async function keepCounter() {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(COUNTER, { ignoreVary: true }))) await keep(cache, COUNTER);
}

async function hasAnyCounter() {
  for (const name of (await caches.keys()).filter((name) => name.startsWith(FAMILY))) {
    const requests = await (await caches.open(name)).keys();
    if (requests.some(({ url }) => url.endsWith("/counter.zip"))) return true;
  }
  return false;
}

async function precache() {
  const page = await download(SCOPE, { cache: "no-cache" });
  const html = await page.text();
  // A host in the middle of a deployment, or a Wi-Fi login page, must not become the app.
  if (!html.includes(`data-version="${BUILD.version}"`)) throw new Error("The page is of another version");
  const cache = await caches.open(CACHE);
  const wanted = (await hasAnyCounter()) ? [...FILES, COUNTER] : [...FILES];
  await Promise.all(wanted.map((url) => keep(cache, url)));
  await cache.put(SCOPE, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// Another tab may still run an old version and ask for its files, so those go only when no other tab is open.
async function dropOldVersions() {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

async function answer(url, request) {
  const options = url.startsWith(HASHED) ? { ignoreVary: true } : { ignoreVary: true, cacheName: CACHE };
  return (await caches.match(url, options)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(precache()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim().then(dropOldVersions)));

self.addEventListener("message", (event) => {
  if (event.data === "activate") self.skipWaiting();
  if (event.data === "keepCounter") event.waitUntil(keepCounter().catch(() => {}));
  if (event.data === "version") {
    event.ports[0].postMessage(BUILD.version);
    event.waitUntil(self.serviceWorker?.state === "activated" ? dropOldVersions() : Promise.resolve());
  }
});

// Everything else, the API and the server's own pages included, goes to the network untouched.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname;
  if (request.mode === "navigate" && (url === SCOPE || url === `${SCOPE}index.html`)) {
    event.respondWith(answer(SCOPE, request));
  } else if (FILES.has(url) || url.startsWith(HASHED)) {
    event.respondWith(answer(url, request));
  }
});
