"""What else is on a table: coins, cups, paper, pencils, fingers, keys and writing, roughly."""

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, colour, scrawl


def finger(rng: Generator, picture: Array, tip: Array, root: Array, width: float, white: float = 1) -> None:
    """Or now and then some other thing of that shape."""
    skin = colour(rng, (0.01, 0.09), (0.2, 0.6), (0.3, 0.95)) if rng.random() < 0.8 else colour(rng)
    ends = np.array([tip, root]).astype(int).tolist()
    for part, shade in ((1, rng.uniform(0.5, 0.9)), (0.85, 0.92), (0.55, 1)):
        cv2.line(picture, *ends, (skin * shade * white).tolist(), max(1, int(width * part)))


def strew(rng: Generator, table: Array, things: int) -> None:
    for _ in range(things):
        place = rng.uniform(0, len(table), 2)
        spot = place.astype(int).tolist()
        size, turn = float(np.exp(rng.uniform(1, 4.3))), rng.uniform(0, 180)
        paint = colour(rng, saturation=(0, rng.choice([0.2, 1]))).tolist()
        match rng.integers(10):
            case 0:
                axes = (int(size * 0.6), int(size * rng.uniform(0.4, 0.6)))
                cv2.ellipse(table, spot, axes, turn, 0, 360, paint, int(rng.choice([-1, -1, 2])))
            case 1 | 2:
                box = cv2.boxPoints((spot, (size * 2, size * rng.uniform(0.3, 3)), turn))
                cv2.fillConvexPoly(table, box.astype(np.int32), paint)
            case 3:
                end = (place + rng.normal(0, size * 2, 2)).astype(int).tolist()
                cv2.line(table, spot, end, paint, int(np.exp(rng.uniform(0, 3.4))))
            case 4:
                scrawl(rng, table, min(size + 5, 50))
            case 5:  # Stitches, or a notebook's holes.
                pitch = rng.normal(0, size / 2 + 5, 2)
                for dot in place + pitch * np.arange(-6, 6)[:, None]:
                    cv2.circle(table, dot.astype(int).tolist(), int(np.hypot(*pitch) / 5 + 1), paint, -1)
            case 6:
                for dot in place + rng.normal(0, size, (rng.integers(2, 9), 2)):
                    cv2.circle(table, dot.astype(int).tolist(), int(size / 12 + 2), paint, -1)
            case 7 | 8:  # A cup, a cap, a coin or a phone's lens: rings within rings.
                for part in (1, *sorted(rng.uniform(0.1, 0.95, rng.integers(1, 4)), reverse=True)):
                    middle = (place + rng.normal(0, size * 0.2 * (1 - part), 2)).astype(int).tolist()
                    shade = np.minimum(np.multiply(paint, rng.uniform(0.2, 1.7)), 1).tolist()
                    cv2.circle(table, middle, int((size + 3) * part), shade, -1)
            case _:
                finger(rng, table, place, place + rng.normal(0, size * 2 + 20, 2), size / 2 + 8)
