// Runs the app's Python. It stands in for Flet's own worker, which starts later and keeps no bytecode.

import * as bytecode from "./bytecode.js";
import * as store from "./store.js";

const replies = new Map();
const listeners = new Map();
let lastRequest = 0;
let updateReady = false;

const tell = (service, ...values) => postMessage({ service, values });

function ask(service, values) {
  return new Promise((resolve) => {
    replies.set(++lastRequest, resolve);
    postMessage({ id: lastRequest, service, values });
  });
}

function listen(event, listener) {
  listeners.set(event, [...(listeners.get(event) ?? []), listener]);
  if (event === "updateReady" && updateReady) listener("[]");
}

function emit(event, values) {
  updateReady ||= event === "updateReady";
  for (const listener of listeners.get(event) ?? []) listener(JSON.stringify(values));
}

// WebKit's network errors have no stack, so Pyodide takes them for no errors, and whoever awaits one waits for ever.
const callAsync = (owner, method, ...values) =>
  owner[method](...values).catch((error) => {
    throw new Error(String(error));
  });

// Flet's connection adds `start_connection` and `send` to this.
const flet = { connected: false };

function sendToFlutter(packet) {
  const bytes = packet.toJs();
  postMessage(bytes, [bytes.buffer]);
}

// Flet catches an exception in the app's first screen and only logs it, which would leave the player waiting.
function logError(line) {
  console.error(line);
  if (line.startsWith("Traceback")) tell("fail", "Python raised an exception");
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response.arrayBuffer();
}

// Left to itself, Pyodide fetches one thing after another, and if its WebAssembly fails it only logs that and
// waits for ever. So all is fetched at once here, and handed over when it asks.
async function loadPython(folder, stdlibZip) {
  const compiling = WebAssembly.compileStreaming(fetch(`${folder}pyodide.asm.wasm`));
  const [{ loadPyodide }, { default: createPyodideModule }, lock, stdlib, module] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    download(`${folder}pyodide-lock.json`),
    stdlibZip,
    compiling,
  ]);
  const options = { indexURL: folder, createPyodideModule, stdout: console.log, stderr: logError };
  const { fetch: realFetch } = globalThis;
  globalThis.fetch = async () => ({ ok: true, arrayBuffer: async () => stdlib });
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = async (_response, imports) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports).catch(reject),
      });
      loadPyodide({ ...options, lockFileContents: new TextDecoder().decode(lock) }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}

async function start({ folders, facts, maxTouchPoints, documentUrl }) {
  // Pyodide avoids a crash on iOS. An iPad passes for a Mac but for this, which a worker isn't given.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const urls = {
    stdlib: `${folders.runtime}pyodide/stdlib.zip`,
    libraries: `${folders.libraries}libraries.zip`,
    app: `${folders.app}app.zip`,
  };
  const current = Object.values(urls);
  const kept = bytecode.recall(current);
  const zips = Object.fromEntries(
    Object.entries(urls).map(([name, url]) => [name, kept.then((found) => found.get(url) ?? download(url))]),
  );
  let loaded = false;
  try {
    const [pyodide, libraries, app] = await Promise.all([
      loadPython(`${folders.runtime}pyodide/`, zips.stdlib),
      zips.libraries,
      zips.app,
    ]);
    loaded = true;
    for (const step of ["stdlib.zip", "libraries.zip", "python"]) tell("advance", step);
    tell("downloaded");
    pyodide.FS.writeFile("/lib/libraries.zip", new Uint8Array(libraries), { canOwn: true });
    pyodide.FS.writeFile("/lib/app.zip", new Uint8Array(app), { canOwn: true });

    pyodide.registerJsModule("flet_js", Object.assign(flet, { documentUrl }));
    pyodide.registerJsModule("bones_store", { run: store.run });
    pyodide.registerJsModule("bones_page", {
      facts: JSON.stringify(facts),
      tell: (service, values) => tell(service, ...JSON.parse(values)),
      ask: async (service, values) => JSON.stringify(await ask(service, JSON.parse(values))),
      askForBytes: (service, values) => ask(service, JSON.parse(values)),
      listen,
      callAsync,
      keepZip: (name, path) =>
        bytecode
          .keep(urls[name], pyodide.FS.readFile(path), { site: facts.url, current })
          .catch((error) => console.warn("Bytecode was not kept:", error)),
    });
    await pyodide.runPythonAsync(`
      import sys
      sys.path[:0] = ["/lib/app.zip", "/lib/libraries.zip"]
      import bones_boot
      await bones_boot.start()
    `);
    await flet.start_connection(sendToFlutter);
    tell("advance", "imports");
    tell("started");
  } catch (error) {
    // If a damaged copy was the cause, the next try starts from the originals.
    if ((await kept).size) await bytecode.forget().catch(() => {});
    tell(loaded ? "fail" : "failWhileLoading", String(error));
    // A newer version may be the cure, so the page should still look for one.
    tell("downloaded");
  }
}

store.onChange((keys) => emit("storeChange", [keys]));

new PerformanceObserver((list) => {
  for (const { name } of list.getEntries()) tell("advance", name.split("/").pop());
}).observe({ type: "resource" });

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) {
    flet.connected = true;
    flet.send(data);
  } else if (data.start) {
    start(data.start);
  } else if (data.event) {
    emit(data.event, data.values);
  } else {
    replies.get(data.id)(data.reply);
    replies.delete(data.id);
  }
};
