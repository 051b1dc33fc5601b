// A browser inside another app, such as Instagram's, has storage of its own and saves no files.

import { create, showSheet } from "./sheet.js";

const KEY = "bones.stays";
const NAMED = /; wv\)|FBAN|FBAV|FB_IAB|Instagram|\bLine\/|MicroMessenger|Snapchat|musical_ly|LinkedInApp|\bGSA\//;

export function isInsideAnotherApp() {
  const agent = navigator.userAgent;
  // On an iPhone only such a browser, and an installed app, leave Safari out of their name.
  return NAMED.test(agent) || (/iPhone|iPad/.test(agent) && !/Safari\//.test(agent) && !navigator.standalone);
}

// Resolves once the person has chosen to stay. Someone who has matches here must still be able to reach them.
export async function adviseLeaving(copy) {
  if (!isInsideAnotherApp() || hasStayed()) return;
  for (let answer; answer !== "cancelled"; ) {
    const content = create("textarea", { value: location.href, readOnly: true });
    answer = await showSheet(answer === "copied" ? "copied" : "leave", { content, action: () => copy(location.href) });
  }
  try {
    localStorage.setItem(KEY, "true");
  } catch {
    // It asks again next time.
  }
}

function hasStayed() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return false;
  }
}
