// Runs in Python's worker. It waits until Python has nothing to run and no storage, request or frame to wait for,
// and then says whether any message has passed between Python and the page since the last call.
async (longestMs) => {
  const watch = (globalThis.watch ??= startWatching());
  const deadline = performance.now() + longestMs;
  for (let idleTurns = 0; idleTurns < 3; ) {
    if (performance.now() > deadline) throw new Error("Python is still busy");
    watch.ran = false;
    await Promise.race([Promise.allSettled(watch.awaited), new Promise((later) => setTimeout(later, 1000))]);
    await new Promise(setTimeout);
    idleTurns = watch.ran || watch.awaited.size ? 0 : idleTurns + 1;
  }
  const { messaged } = watch;
  watch.messaged = false;
  return messaged;

  function startWatching() {
    const watch = { ran: false, messaged: true, awaited: new Set() };
    const waitFor = (promise) => {
      watch.awaited.add(promise);
      promise.catch(() => {}).then(() => (watch.ran = watch.awaited.delete(promise)));
    };
    const after = (owner, name, note) => {
      const original = owner[name];
      owner[name] = function (...values) {
        const result = original.apply(this, values);
        note(result, ...values);
        return result;
      };
    };
    const isStream = (reply) => reply.headers.get("content-type")?.startsWith("text/event-stream");

    addEventListener("message", () => (watch.ran = watch.messaged = true));
    after(globalThis, "postMessage", () => (watch.messaged = true));
    // Pyodide schedules each step of a task through a message port.
    after(MessagePort.prototype, "postMessage", () => (watch.ran = true));
    // The wait of `use_last_shown`, in app/widgets/hooks.py.
    const later = setTimeout;
    after(globalThis, "setTimeout", (_, __, ms) => ms > 30 && ms < 45 && waitFor(new Promise((end) => later(end, 45))));
    after(globalThis, "fetch", (sent) => waitFor(sent.then((reply) => isStream(reply) || reply.clone().blob())));
    after(IDBDatabase.prototype, "transaction", (transaction) =>
      waitFor(new Promise((ended) => ["complete", "abort"].map((type) => transaction.addEventListener(type, ended)))),
    );
    return watch;
  }
}
