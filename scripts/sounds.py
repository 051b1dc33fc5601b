"""Make the table's sounds in assets/sounds: a few damped tones, struck by a burst of noise."""

import math
import struct
import wave
from pathlib import Path
from random import Random

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 22_050
# Each tone is its pitch in Hz, its loudness, and the seconds in which it fades to a third.
TILE = [(2350, 0.5, 0.009), (3900, 0.35, 0.006), (1150, 0.35, 0.014), (210, 0.3, 0.025)]
KNUCKLE = [(170, 0.8, 0.028), (390, 0.4, 0.016), (820, 0.15, 0.008)]
BELL = [(880, 0.7, 0.09), (1320, 0.4, 0.07), (1760, 0.15, 0.04)]


def strikes(tones: list[tuple[int, float, float]], hits: dict[float, float], noise: float) -> list[float]:
    """`hits` gives each strike's time and strength."""
    random = Random(0)
    samples = [0.0] * int((max(hits) + max(0.12, *(4 * fade for _hz, _loud, fade in tones))) * RATE)
    for start, strength in hits.items():
        for index in range(int(start * RATE) + 1, len(samples)):
            time = index / RATE - start
            ring = sum(
                loud * math.exp(-time / fade) * math.sin(math.tau * hz * time) for hz, loud, fade in tones
            )
            samples[index] += strength * (ring + noise * random.uniform(-1, 1) * math.exp(-time / 0.002))
    return samples


def write(name: str, samples: list[float]) -> None:
    gain = 26_000 / max(map(abs, samples))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples)))


if __name__ == "__main__":
    write("clack", strikes(TILE, {0: 1, 0.028: 0.35}, noise=0.7))
    write("knock", strikes(KNUCKLE, {0: 1, 0.14: 0.85}, noise=0.2))
    write("chime", strikes(BELL, {0: 0.7, 0.16: 1}, noise=0))
