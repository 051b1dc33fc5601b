// Starts Python and Flutter side by side, and carries messages between them.

import * as frames from "./frames.js";
import "./languages.js";
import * as address from "./address.js";
import * as glance from "./glance.js";
import * as offline from "./offline.js";
import * as screenReader from "./screen_reader.js";
import * as services from "./services.js";
import * as table from "./table.js";
import * as taps from "./taps.js";
import { serveFallbacks } from "./fonts.js";
import { adviseLeaving } from "./in_app.js";
import { region } from "./region.js";

const screen = globalThis.loadingScreen;
if (!screen.canStart) throw new Error("This browser is too old");
await adviseLeaving(services.copy);
const glanced = glance.show();

const GLANCE_PATIENCE_MS = 500;
const root = document.documentElement;
const base = new URL(".", location.href).href;
const folders = Object.fromEntries(
  Object.entries(JSON.parse(document.getElementById("folders").textContent)).map(([name, path]) => [name, base + path]),
);
// Chromium's own image and text support allows a smaller renderer. This is Flutter's test for it.
const canvasKit =
  navigator.vendor === "Google Inc." && globalThis.ImageDecoder && Intl.v8BreakIterator && Intl.Segmenter
    ? "chromium"
    : "full";

const python = new Worker(`${folders.loader}worker.js`, { type: "module" });
const pythonDownloaded = deferred();
const pythonStarted = deferred();
let sendToFlutter;

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

const emit = (event, ...values) => python.postMessage({ event, values });
const nextFrame = () => new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(resolve)));

// What `app/device/web_page.py` and `worker.js` may call.
const SERVICES = {
  ...services,
  ...table,
  ...address.services,
  setLook: screen.setLook,
  advance: screen.advance,
  fail: screen.fail,
  failWhileLoading: screen.failWhileLoading,
  coverTap: taps.coverTap,
  applyUpdate: offline.applyUpdate,
  fetchCounter: () => offline.fetchCounter(folders.counter),
  takePhoto: async (...limits) => (await import("./camera.js")).takePhoto(...limits),
  downloaded: pythonDownloaded.resolve,
  started: pythonStarted.resolve,
  bytecodeKept: () => (root.dataset.bytecode = "kept"),
  async appReady() {
    if (root.dataset.app) return;
    screenReader.offer();
    await nextFrame();
    screen.remove();
    root.dataset.app = "ready";
    emit("shown");
    offline.keepCounterIfInstalled();
  },
};

async function serve({ id, service, values }) {
  try {
    const value = (await SERVICES[service](...values)) ?? null;
    if (id) python.postMessage({ id, reply: { value } });
  } catch (error) {
    if (id) python.postMessage({ id, reply: { error: String(error) } });
    else console.error(error);
  }
}

// The host's page leaves it here. A private window may refuse storage.
function hostKey() {
  try {
    return JSON.parse(localStorage.getItem("bones host key")) ?? "";
  } catch {
    return "";
  }
}

function startPython() {
  python.onerror = (event) => screen.failWhileLoading(event.message ?? "the Python worker did not load");
  python.onmessage = ({ data }) => {
    if (!(data instanceof Uint8Array)) return serve(data);
    sendToFlutter(data);
    frames.answered();
    taps.answered();
  };
  const facts = {
    url: base,
    server: root.dataset.server && new URL(root.dataset.server, base).href,
    lasting: root.dataset.lasting,
    canReopenOffline: offline.available,
    languages: [...navigator.languages],
    region,
    hostKey: hostKey(),
    reloaded: performance.getEntriesByType("navigation")[0]?.type === "reload",
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    hasMouse: matchMedia("(hover: hover) and (pointer: fine)").matches,
  };
  const { maxTouchPoints } = navigator;
  python.postMessage({ start: { folders, facts, maxTouchPoints, documentUrl: document.URL } });
  address.onChange((route) => emit("route", route));
  document.addEventListener("visibilitychange", () => emit("visibility", !document.hidden));
  addEventListener("online", () => emit("network"));
}

// Flet's client looks for these four names.
globalThis.flet = { pyodide: true, noCdn: true, multiView: false, routeUrlStrategy: "hash", webSocketEndpoint: "/ws" };
globalThis.jsConnect = (_app, _arguments, onMessage) => {
  sendToFlutter = onMessage;
  return pythonStarted.promise;
};
globalThis.jsSend = async (_app, packet) => {
  const sent = taps.withRun(packet);
  python.postMessage(sent, [sent.buffer]);
  frames.awaitAnswer();
};
globalThis.jsDisconnect = async () => python.terminate();

async function startFlutter() {
  // Flutter's start keeps this thread busy for seconds, so the score is drawn first.
  await Promise.race([glanced, new Promise((resolve) => setTimeout(resolve, GLANCE_PATIENCE_MS))]);
  await import(`${folders.runtime}flutter.js`);
  _flutter.buildConfig = { builds: [{ compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" }] };
  const config = {
    renderer: "canvaskit",
    canvasKitVariant: canvasKit,
    canvasKitBaseUrl: `${folders.runtime}canvaskit/`,
    entrypointBaseUrl: folders.runtime,
    assetBase: folders.assets,
    // Left unset, a letter that Roboto lacks would be fetched from Google.
    fontFallbackBaseUrl: `${folders.assets}fallback/`,
  };
  serveFallbacks(config.fontFallbackBaseUrl, folders);
  const initializer = await new Promise((onEntrypointLoaded, reject) => {
    const failed = ({ target }) => target.src?.endsWith("main.dart.js") && reject(`${target.src} did not load`);
    document.addEventListener("error", failed, true);
    _flutter.loader
      .load({ config, onEntrypointLoaded })
      .then(() => globalThis.flutterCanvasKitLoaded)
      .catch(reject);
    // CanvasKit's loader drops a failed download on the floor.
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
  });
  const engine = await initializer.initializeEngine(config);
  await engine.runApp();
  screen.advance("flutter");
}

// WebKit brings Flutter back from its back-forward cache unable to draw.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && navigator.vendor.startsWith("Apple")) location.reload();
});

new PerformanceObserver((list) => {
  for (const { name } of list.getEntries()) screen.advance(name.split("/").pop());
}).observe({ type: "resource", buffered: true });

startPython();
screen.onRetry(offline.retry);
offline.keep({
  canvasKit,
  downloaded: Promise.all([startFlutter().catch(screen.failWhileLoading), pythonDownloaded.promise]),
  onUpdate: () => emit("updateReady"),
});
