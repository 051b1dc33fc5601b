// The loading screen: the last score, a progress bar, and what to do if the start fails.

const TEXTS = {
  en: {
    loading: "Shuffling the tiles…",
    failed: "Bones could not start. Check the connection and try again. Your saved matches are untouched.",
    retry: "Try again",
  },
  es: {
    loading: "Revolviendo las fichas…",
    failed: "Bones no pudo abrirse. Revisa la conexión e inténtalo otra vez. Tus partidas guardadas siguen intactas.",
    retry: "Reintentar",
  },
};

// Each step's share of a first visit: the large downloads, by size, then the work of starting.
const STEPS = {
  "main.dart.js": 18,
  "canvaskit.wasm": 16,
  "pyodide.asm.wasm": 22,
  "stdlib.zip": 14,
  "libraries.zip": 4,
  flutter: 6,
  python: 9,
  imports: 8,
};

const element = (id) => document.getElementById(id);
const texts = () => TEXTS[document.documentElement.lang] ?? TEXTS.en;
const stepsDone = new Set();

// localStorage can be read before the first paint. It may also be blocked or full, which costs only the score shown while loading.
function remember(key, value) {
  try {
    localStorage.setItem(`bones.${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`The loading screen's ${key} was not kept:`, error);
  }
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`bones.${key}`));
  } catch {
    return null;
  }
}

function applyLook({ language, dark }) {
  const root = document.documentElement;
  root.lang = language;
  root.classList.toggle("light", !dark);
  const colour = getComputedStyle(root).getPropertyValue("--page").trim();
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) meta.content = colour;
}

export function setLook(language, dark) {
  applyLook({ language, dark });
  remember("look", { language, dark });
}

export function setLoadingScore(score) {
  remember("glance", score);
}

export function show() {
  const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((language) => language in TEXTS);
  applyLook({ language: spoken ?? "en", dark: true, ...recall("look") });
  element("status").textContent = texts().loading;
  const glance = recall("glance");
  if (glance?.names?.length === 2 && glance.totals?.length === 2) {
    [...element("glance").children].forEach((card, team) => {
      card.querySelector("span").textContent = glance.names[team];
      card.querySelector("b").textContent = glance.totals[team];
    });
    element("glance").hidden = false;
  }
}

export function advance(step) {
  if (!(step in STEPS) || stepsDone.has(step) || !element("progress")) return;
  stepsDone.add(step);
  element("progress").value += STEPS[step] / 100;
}

export function fail(error) {
  if (!element("loading")) return;
  console.error("Bones could not start:", error);
  element("progress").hidden = true;
  element("status").textContent = texts().failed;
  Object.assign(element("retry"), { hidden: false, textContent: texts().retry });
}

export function onRetry(retry) {
  element("retry").onclick = () => {
    element("retry").hidden = true;
    element("status").textContent = texts().loading;
    retry();
  };
}

export function remove() {
  element("loading")?.remove();
}
