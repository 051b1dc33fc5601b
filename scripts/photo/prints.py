"""Printed things with rows of marks and lines between them, which are the most like tiles."""

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, colour, scrawl

CELLS = 8


def repeated(rng: Generator, patch: Array, size: int, border: int = cv2.BORDER_WRAP) -> Array:
    """Over a whole table, seen from any side."""
    turn = rng.uniform(0, 360) if rng.random() < 0.6 else rng.integers(4) * 90 + rng.normal(0, 2)
    view = np.vstack([cv2.getRotationMatrix2D((0, 0), turn, 1), [*rng.normal(0, 0.0004, 2), 1]])
    view[0] *= rng.uniform(0.8, 1.25)
    view[:2, 2] = rng.uniform(0, len(patch), 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(patch, view, (size, size), flags=flags, borderMode=border)


def board(rng: Generator, size: int) -> Array:
    """A game's board, a score pad, a keyboard, a checked cloth or a tiled floor."""
    wide = int(np.exp(rng.uniform(2.4, 4.3)))
    high = wide if rng.random() < 0.7 else int(wide * rng.uniform(0.5, 2))
    paper = colour(rng, saturation=(0, rng.choice([0.15, 1])), value=(rng.choice([0.05, 0.6]), 1))
    other = colour(rng) if rng.random() < 0.5 else paper * rng.uniform(0.1, 0.9)
    ruling = paper * rng.uniform(0, 0.7) if rng.random() < 0.6 else colour(rng)
    inks = [colour(rng, value=(0, rng.choice([0.3, 1]))).tolist() for _ in range(rng.integers(1, 4))]
    line = int(wide * rng.uniform(0.02, 0.14)) + 1 if rng.random() < 0.85 else 0
    checked, marked, marks = rng.integers(4), rng.choice([0, 0.15, 0.4, 1]), rng.integers(6, size=2)
    patch = np.empty((CELLS * high, CELLS * wide, 3), np.float32)
    cv2.rectangle(patch, (0, 0), patch.shape[1::-1], ruling.tolist(), -1)
    for row, column in np.ndindex(CELLS, CELLS):
        cell = patch[row * high + line : (row + 1) * high, column * wide + line : (column + 1) * wide]
        cell[:] = other if [False, False, (row + column) % 2, rng.random() < 0.25][checked] else paper
        if rng.random() < marked:
            _mark(rng, cell, marks[rng.integers(2)], inks[rng.integers(len(inks))])
    return repeated(rng, patch, size)


def _mark(rng: Generator, cell: Array, kind: int, ink: list[float]) -> None:
    """Anything but a spot of a pip's size."""
    side, middle = min(cell.shape[:2]), np.array(cell.shape[1::-1]) // 2
    radius, thick = side * rng.uniform(0.27, 0.48), int(side * rng.uniform(0.03, 0.1)) + 1
    if kind < 3:
        text = "".join(rng.choice(list("0123456789" * 3 + "ABEKMSXx+-/"), rng.integers(1, 3)))
        mask = np.zeros(cell.shape[:2], np.uint8)
        place = (middle + radius * np.array([-0.5 * len(text), 0.7])).astype(int).tolist()
        cv2.putText(mask, text, place, 0, radius / 15, 255, thick)
        cell[mask > 110] = ink
    elif kind == 3:
        cv2.circle(cell, middle.tolist(), int(radius), ink, int(rng.choice([-1, thick])))
    elif kind == 4:
        cv2.drawMarker(cell, middle.tolist(), ink, int(rng.integers(7)), int(radius * 1.6), thick)
    else:
        points = rng.integers(2, 7) * 2
        turns = np.arange(points) * 2 * np.pi / points
        reach = radius * np.resize([1, rng.choice([0.45, 1])], points)
        star = middle + (np.stack([np.sin(turns), np.cos(turns)]) * reach).T
        cv2.fillPoly(cell, [star.astype(np.int32)], ink)


def page(rng: Generator, size: int) -> Array:
    paper = np.tile(colour(rng, saturation=(0, 0.3), value=(0.3, 1)), (200, 200, 1))
    letters = float(np.exp(rng.uniform(1.6, 3.5)))
    if rng.random() < 0.6:
        paper[:: int(letters * 1.5)] = paper[:, :: rng.integers(30, 200)] = colour(rng)
    for _ in range(int(300 / letters)):
        scrawl(rng, paper, letters)
    return repeated(rng, paper, size)
