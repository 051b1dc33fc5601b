// What the table needs from the page: sound, vibration, and hiding a hand.

const sounds = new Map();
let audio;

export async function feedback(sound, buzz) {
  if (!navigator.userActivation?.hasBeenActive && navigator.userActivation) return;
  if (buzz) navigator.vibrate?.(12);
  if (!sound || document.hidden) return;
  try {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
    if (!sounds.has(sound)) {
      const reply = await fetch(`sounds/${sound}.wav`);
      sounds.set(sound, await audio.decodeAudioData(await reply.arrayBuffer()));
    }
    const source = new AudioBufferSourceNode(audio, { buffer: sounds.get(sound) });
    source.connect(audio.destination);
    source.start();
  } catch {
    // A table with no sound plays on.
  }
}

// Safari lets sound start only during a touch, and the worker's request comes after it.
addEventListener("pointerup", () => audio?.state === "suspended" && audio.resume());

let handShown = false;
const setBlank = (on) => (document.body.style.opacity = on ? "0" : "", (document.body.inert = on));

// Flutter draws nothing while hidden, so its last frame, hand and all, would show to whoever comes back.
document.addEventListener("visibilitychange", () => document.hidden && handShown && setBlank(true));

export async function blankWhenHidden(on) {
  handShown = on;
  if (on || !document.body.inert) return;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  setBlank(false);
}
