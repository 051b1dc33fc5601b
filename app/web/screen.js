// The loading screen: the score, a progress bar, and why a start failed.
// It is a plain ES5 script, so that a browser which is too old for the rest can still say so.

var loadingScreen = (function () {
  "use strict";

  var TEXTS = {
    en: {
      loading: "Shuffling the tiles…",
      wait: "Bones is opening. Wait a moment before you tap.",
      sides: ["Us", "Them"],
      player: "Player",
      andPartner: " & partner",
      tooOld:
        "This browser is too old for Bones, or has WebAssembly turned off. Update it, or try another. An iPhone or iPad needs iOS 16.4 or later.",
      noConnection: "The connection was lost before Bones had loaded. Check the Wi-Fi and try again.",
      failed: "Bones could not start. Try again, and if it keeps happening, close other tabs or update the browser.",
      untouched: "Your saved matches are untouched.",
      retry: "Try again"
    },
    es: {
      loading: "Revolviendo las fichas…",
      wait: "Bones se está abriendo. Espera un momento antes de tocar.",
      sides: ["Nosotros", "Ellos"],
      player: "Jugador",
      andPartner: " y compañía",
      tooOld:
        "Este navegador es demasiado antiguo para Bones, o tiene WebAssembly desactivado. Actualízalo o prueba con otro. Un iPhone o iPad necesita iOS 16.4 o posterior.",
      noConnection: "Se perdió la conexión antes de que Bones cargara. Revisa el Wi-Fi e inténtalo otra vez.",
      failed: "Bones no pudo abrirse. Inténtalo otra vez y, si sigue pasando, cierra otras pestañas o actualiza el navegador.",
      untouched: "Tus partidas guardadas siguen intactas.",
      retry: "Reintentar"
    }
  };

  // Each step's share of a first visit: the large downloads, by size, then the work of starting.
  var stepsLeft = {
    "main.dart.js": 18,
    "canvaskit.wasm": 16,
    "pyodide.asm.wasm": 22,
    "stdlib.zip": 14,
    "libraries.zip": 4,
    flutter: 6,
    python: 9,
    imports: 8
  };

  // A module of one function, which uses a SIMD instruction inside a `try`.
  var WASM_SAMPLE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 12, 1, 10, 0, 6, 64, 65, 0, 253, 15, 26, 11, 11];
  var SERVER_PATIENCE_MS = 4000;

  var root = document.documentElement;
  var retry = function () {
    location.reload();
  };

  function element(id) {
    return document.getElementById(id);
  }

  function texts() {
    return TEXTS[root.lang] || TEXTS.en;
  }

  // localStorage can be read before the first paint. It may also be blocked or full, which costs only the look while loading.
  function remember(key, value) {
    try {
      localStorage.setItem("bones." + key, JSON.stringify(value));
    } catch (error) {
      console.warn("The loading screen's " + key + " was not kept:", error);
    }
  }

  function recall(key) {
    try {
      return JSON.parse(localStorage.getItem("bones." + key));
    } catch (error) {
      return null;
    }
  }

  // Flutter puts its own locale in `lang`, by which a screen reader would speak Spanish as English.
  var shownLanguage;
  new MutationObserver(function () {
    if (root.lang !== shownLanguage) root.lang = shownLanguage;
  }).observe(root, { attributes: true, attributeFilter: ["lang"] });

  function applyLook(language, dark) {
    root.lang = shownLanguage = language;
    root.className = dark ? "" : "light";
    document.querySelector("meta[name=theme-color]").content = getComputedStyle(root).getPropertyValue("--page") || "";
  }

  function spokenLanguage() {
    var known = (navigator.languages || [navigator.language]).filter(function (tag) {
      return tag.slice(0, 2) in TEXTS;
    });
    return known.length ? known[0].slice(0, 2) : "en";
  }

  // As `app/wording/names.py` has it.
  function teamName(pair, team) {
    var named = pair.players.filter(Boolean);
    if (pair.name || named.length === pair.players.length) return pair.name || named.join(" & ");
    if (pair.players.length === 1) return texts().player + " " + (team + 1);
    return named.length ? named[0] + texts().andPartner : texts().sides[team];
  }

  function showScore(match) {
    var glance = element("glance");
    if (!glance) return;
    glance.textContent = "";
    (match ? match.teams : []).forEach(function (pair, team) {
      var card = glance.appendChild(document.createElement("div"));
      card.appendChild(document.createElement("span")).textContent = teamName(pair, team);
      card.appendChild(document.createElement("b")).textContent = match.totals[team];
    });
    glance.hidden = !match;
    if (!element("progress").hidden) element("status").textContent = texts()[match ? "wait" : "loading"];
  }

  // Safari has WebAssembly's SIMD from 16.4, and Firefox has modules in workers from 114.
  function browserIsNewEnough() {
    var hasModuleWorkers = false;
    try {
      // The options are read before the address is refused, so no worker starts.
      new Worker("http://", {
        get type() {
          hasModuleWorkers = true;
          return "module";
        }
      });
    } catch (error) {}
    return hasModuleWorkers && "WebAssembly" in window && WebAssembly.validate(new Uint8Array(WASM_SAMPLE));
  }

  function showFailure(kind) {
    if (!element("loading")) return;
    element("progress").hidden = true;
    element("status").textContent = texts()[kind] + " " + texts().untouched;
    element("retry").textContent = texts().retry;
    element("retry").hidden = kind === "tooOld";
  }

  function report(kind, error) {
    if (!element("loading")) return;
    console.error("Bones could not start:", error);
    showFailure(kind);
  }

  // Browsers report a broken download much like any other fault, so ask whether the server can be reached.
  function failWhileLoading(error) {
    var savedOffline = navigator.serviceWorker && navigator.serviceWorker.controller;
    if (savedOffline) return report("failed", error);
    var request = new XMLHttpRequest();
    request.open("HEAD", "manifest.json?" + Date.now());
    request.timeout = SERVER_PATIENCE_MS;
    request.onloadend = function () {
      // A proxy answers 502 or above for a server that it can't reach.
      report(request.status === 0 || request.status >= 502 ? "noConnection" : "failed", error);
    };
    request.send();
  }

  var look = recall("look") || { language: spokenLanguage(), dark: true };
  var canStart = browserIsNewEnough();
  applyLook(look.language, look.dark);
  element("status").textContent = texts().loading;
  element("retry").onclick = function () {
    element("retry").hidden = true;
    element("status").textContent = texts().loading;
    retry();
  };
  if (canStart) {
    element("start").onerror = function () {
      failWhileLoading("page.js did not load");
    };
  } else {
    showFailure("tooOld");
  }

  return {
    canStart: canStart,
    failWhileLoading: failWhileLoading,
    fail: function (error) {
      report("failed", error);
    },
    advance: function (step) {
      if (!stepsLeft.hasOwnProperty(step) || !element("progress")) return;
      element("progress").value += stepsLeft[step] / 100;
      delete stepsLeft[step];
    },
    setLook: function (language, dark) {
      applyLook(language, dark);
      remember("look", { language: language, dark: dark });
    },
    showScore: showScore,
    onRetry: function (callback) {
      retry = callback;
    },
    remove: function () {
      if (element("loading")) element("loading").remove();
    }
  };
})();
