// What the app asks of the browser and can't do from a worker.

export * from "./files.js";
export * from "./voice.js";
export { askToPersist, installWay, promptToInstall, storageRisk } from "./install.js";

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
// WebKit grants the lock only just after a tap, which a resume, a reload or a scanned link hasn't had.
addEventListener("pointerup", syncWakeLock, true);

export function keepAwake(on) {
  awakeWanted = on;
  syncWakeLock();
}
