// What the table needs from the page: sound, vibration, the tab's title, and hiding a hand.

const sounds = new Map();
let audio;

export const feedback = (sound, buzz) => signal(!document.hidden && sound, buzz && 12);
export const alertPlayer = (sound, buzz) => signal(sound && "chime", buzz && [120, 80, 120]);
export const setTitle = (title) => void (document.title = title);

async function signal(sound, vibration) {
  if (!navigator.userActivation?.hasBeenActive && navigator.userActivation) return;
  if (vibration) navigator.vibrate?.(vibration);
  if (!sound) return;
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

// WebKit lets sound start only during a touch, and a guest's first chime may come minutes after their last.
function unlockSound() {
  if (navigator.vendor.startsWith("Apple") && globalThis.AudioContext) audio ??= new AudioContext();
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("pointerup", unlockSound, true);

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
