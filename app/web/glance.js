// The score on the loading screen. It is read from the summaries that `app/state/matches.py` stores in the same
// transaction as each match, so there is no copy to go stale.

import * as store from "./store.js";

const screen = globalThis.loadingScreen;

async function read(prefix) {
  const { value } = JSON.parse(await store.run("items", JSON.stringify([prefix])));
  return new Map(value.map(([key, text]) => [key.slice(prefix.length), JSON.parse(text)]));
}

// The one that the address names. From Home it is the one that was opened last, as in `app/resume.py`.
async function matchInHand() {
  const [open, visits] = await Promise.all([read("summary/open/"), read("visit/")]);
  const [, page, id] = location.hash.split("/");
  if (page) return ["match", "table"].includes(page) ? open.get(id) : undefined;
  const visited = (match) => visits.get(match.id)?.at ?? 0;
  return [...open.values()].sort((a, b) => visited(b) - visited(a) || b.started.localeCompare(a.started))[0];
}

// Without storage the app says what is wrong, once it has started.
export const show = () =>
  matchInHand()
    .then(screen.showScore)
    .catch(() => screen.showScore());

// A tab that slept may have missed what the others said.
const showAgain = () => document.getElementById("loading") && show();
store.onChange(showAgain);
document.addEventListener("visibilitychange", showAgain);
