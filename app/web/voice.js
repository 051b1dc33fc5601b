// Speech, in the app's language. A voice that isn't the device's own would send the players' names to its maker.

const speech = globalThis.speechSynthesis;
const VOICES_LOAD_MS = 1500;

function ownVoice() {
  const language = document.documentElement.lang;
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  const ofRegion = voices.filter((voice) => navigator.languages.includes(voice.lang.replace("_", "-")));
  const best = ofRegion.length ? ofRegion : voices;
  return best.find((voice) => voice.default) ?? best[0];
}

function speak(text) {
  const voice = ownVoice();
  if (voice) speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  return Boolean(voice);
}

// The list is empty until the browser has loaded it, which asking for it begins.
export async function hasVoice() {
  if (speech && !ownVoice()) {
    await new Promise((resolve) => {
      speech.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, VOICES_LOAD_MS);
    });
  }
  return Boolean(ownVoice());
}

// WebKit lets a page begin to speak only during a tap, and the worker's request comes after it.
function unlock() {
  if (speak("")) removeEventListener("pointerup", unlock, true);
}

export function prepareVoice() {
  ownVoice();
  addEventListener("pointerup", unlock, true);
}

export async function say(text) {
  if (!(await hasVoice())) return;
  speech.cancel(); // A correction cuts off the score that was wrong.
  speak(text);
}
