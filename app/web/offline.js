// The page's side of the service worker: install it, and hear of new versions.

import { installWay } from "./install.js";

const CHECK_EVERY_MS = 60 * 60 * 1000;
const RETRY_PATIENCE_MS = 15_000;

export const available = "serviceWorker" in navigator;

const version = document.documentElement.dataset.version;

function versionOf(worker) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("version", [port2]);
  });
}

const keepCounter = () => navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("keepCounter"));

// An installed app goes to the hall, so it gets the photo counter ahead of need.
export function keepCounterIfInstalled() {
  const keepIfInstalled = () => installWay().startsWith("installed") && keepCounter();
  keepIfInstalled();
  addEventListener("appinstalled", keepIfInstalled);
  addEventListener("online", keepIfInstalled);
}

export async function fetchCounter(folder) {
  const response = await fetch(`${folder}counter.zip`);
  if (response.headers.get("Content-Type")?.startsWith("text/html") || !response.ok) throw new Error("No counter");
  const archive = await response.arrayBuffer();
  keepCounter();
  return archive;
}

export async function keep({ canvasKit, downloaded, onUpdate }) {
  if (!available) return;
  const workers = navigator.serviceWorker;
  // Once the page has its files, the precache is filled from the HTTP cache and costs no second download.
  await downloaded;
  let registration;
  try {
    registration = await workers.register(`sw.js?canvaskit=${canvasKit}`);
  } catch (error) {
    console.warn("Bones was not saved for use offline:", error);
    registration = await workers.getRegistration().catch(() => undefined);
  }
  if (!registration) return;

  let offered = version;
  async function offerIfNew() {
    const newest = registration.waiting ?? registration.active;
    const found = newest && (await versionOf(newest));
    if (found && found !== version && found !== offered) {
      offered = found;
      onUpdate();
    }
  }
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerIfNew);
  registration.addEventListener("updatefound", watchInstall);
  workers.addEventListener("controllerchange", offerIfNew);
  watchInstall();
  offerIfNew();
  workers.ready.then(() => (document.documentElement.dataset.offline = "ready"));

  // An installed app can stay open for weeks. Failing to reach the server is no fault.
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  setInterval(check, CHECK_EVERY_MS);
}

// Only the tab that asks is reloaded. The others go on with the version that they started with.
export async function applyUpdate() {
  const waiting = available && (await navigator.serviceWorker.getRegistration().catch(() => undefined))?.waiting;
  if (waiting) {
    await new Promise((resolve) => {
      waiting.addEventListener("statechange", () => waiting.state !== "activating" && resolve());
      waiting.postMessage("activate");
    });
  }
  location.reload();
}

// A version that can't start can't offer its successor, so trying again takes the newest one to be had.
export async function retry() {
  const registration = available && (await navigator.serviceWorker.getRegistration().catch(() => undefined));
  const fetched = async () => {
    await registration.update();
    const { installing } = registration;
    if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  };
  const patience = new Promise((resolve) => setTimeout(resolve, RETRY_PATIENCE_MS));
  if (registration) await Promise.race([fetched().catch(() => {}), patience]);
  await applyUpdate();
}
