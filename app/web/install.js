// Installing the app, and whether the browser will keep what it has stored.

import { withTap } from "./sheet.js";

// Only Apple's browsers have this property. It is true on the Home Screen and in the Dock.
const isApple = () => "standalone" in navigator;
export const isInstalledOnApple = () => navigator.standalone === true;

let offer = null;
let justInstalled = false;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
});
addEventListener("appinstalled", () => {
  justInstalled = true;
  askToPersist();
});

export async function askToPersist() {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

export function installWay() {
  if (isInstalledOnApple()) return "installed_apart";
  if (isApple()) return navigator.maxTouchPoints > 0 ? "home_screen" : "dock";
  if (justInstalled || matchMedia("(display-mode: standalone)").matches) return "installed";
  return offer ? "prompt" : "none";
}

export async function storageRisk() {
  // Safari's seven days apply to every site in a tab, whatever `persist()` said.
  if (isApple() && !isInstalledOnApple()) return "seven_days";
  return (await navigator.storage?.persisted?.().catch(() => false)) ? "none" : "eviction";
}

export async function promptToInstall() {
  if (!offer) return false;
  const answer = await withTap("install", async () => {
    await offer.prompt();
    const { userChoice } = offer;
    offer = null; // Each offer can be shown once.
    return (await userChoice).outcome;
  });
  justInstalled ||= answer === "accepted";
  return answer === "accepted";
}
