"""What tiles lie on, and among: wood, cloth, stone, print and clutter."""

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, blend, colour, noise, scrawl, step


def paint_table(rng: Generator, size: int, face: Array) -> Array:
    kinds = [_plain, _wood, _cloth, _stone, _printed, _jumble]
    table = kinds[rng.choice(len(kinds), p=[0.2, 0.24, 0.16, 0.12, 0.14, 0.14])](rng, size)
    if rng.random() < 0.12:  # White tiles on a white table have hardly an outline.
        table = face * rng.uniform(0.8, 1.05) + (table - table.mean((0, 1))) * rng.uniform(0, 0.4)
    table = np.ascontiguousarray(table, np.float32)
    if rng.random() < 0.25:
        edge = step(_ramp(rng, size) - rng.uniform(0.1, 0.4) * size)
        blend(table, kinds[rng.integers(len(kinds))](rng, size), edge)
    if rng.random() < 0.3:
        _gloss(rng, table)
    if rng.random() < 0.5:
        _clutter(rng, table, int(rng.integers(1, 10)))
    return table


def _gloss(rng: Generator, table: Array) -> None:
    """The lamp's image in varnish, broken into flecks by the grain."""
    size = len(table)
    flecks = noise(rng, table.shape, rng.uniform(15, 90), rng.uniform(40, 200))
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), rng.uniform(1, 2))
    flecks = cv2.warpAffine(flecks, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    pool = step(noise(rng, table.shape, 2) * rng.uniform(0.3, 0.8) + 0.25)
    blend(table, rng.uniform(0.7, 1.3), step(pool * (pool + flecks * rng.uniform(0.1, 0.5))))


def _ramp(rng: Generator, size: int, turn: float | None = None) -> Array:
    """Each pixel's distance from a line through the middle."""
    turn = rng.uniform(0, 2 * np.pi) if turn is None else turn
    axis = np.arange(size, dtype=np.float32) - size / 2
    return axis[None] * float(np.cos(turn)) + axis[:, None] * float(np.sin(turn))


def _plain(rng: Generator, size: int) -> Array:
    shade = 1 + rng.uniform(0, 0.1) * noise(rng, (size, size), rng.uniform(2, 12))
    return shade[..., None] * colour(
        rng, saturation=(0, rng.choice([0.2, 1])), value=(0.03, rng.choice([0.4, 1]))
    )


def _wood(rng: Generator, size: int) -> Array:
    shape = (size, size)
    rings = np.sin(_ramp(rng, size, 0) * rng.uniform(0.05, 0.6) + noise(rng, shape, 3, 5) * rng.uniform(1, 6))
    grain = noise(rng, shape, rng.uniform(3, 30), rng.uniform(50, 250))
    shade = (
        1 + rings * rng.uniform(0, 0.2) + grain * rng.uniform(0.02, 0.17) + noise(rng, shape, 2, 12) * 0.08
    )
    for _ in range(rng.poisson(1.5)):  # Knots, and the gaps between boards.
        x, y = rng.integers(size, size=2).tolist()
        if rng.random() < 0.5:
            cv2.ellipse(shade, (x, y), rng.integers(2, 12, 2).tolist(), 0, 0, 360, rng.uniform(0.3, 0.7), -1)
        else:
            shade[:, x : x + rng.integers(1, 4)] *= rng.uniform(0.2, 0.7)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
    shade = cv2.warpAffine(shade, turn, shape, borderMode=cv2.BORDER_REFLECT)
    return shade[..., None] * colour(rng, (0.02, 0.12), (0.2, 0.8), (0.2, 0.9))


def _cloth(rng: Generator, size: int) -> Array:
    turn, pitch = rng.uniform(0, np.pi), rng.uniform(0.5, 2.5)
    weave = np.sin(_ramp(rng, size, turn) * pitch) * np.sin(
        _ramp(rng, size, turn + 1.57) * pitch * rng.random()
    )
    shade = (
        1
        + weave * rng.uniform(0, 0.4)
        + noise(rng, weave.shape, rng.uniform(60, size)) * rng.uniform(0, 0.25)
    )
    shade += noise(rng, weave.shape, *rng.uniform(2, 14, 2)) * rng.uniform(0, 0.15)
    return shade[..., None] * colour(rng, value=(0.1, 0.9))


def _stone(rng: Generator, size: int) -> Array:
    table = _plain(rng, size)
    for _ in range(rng.integers(1, 4)):
        flecks = noise(rng, table.shape, rng.uniform(8, 110)) + 0.5 * noise(
            rng, table.shape, rng.uniform(30, 150)
        )
        blend(
            table,
            colour(rng, saturation=(0, 0.6)),
            step((flecks - rng.uniform(0, 1.6)) * rng.uniform(0.5, 5)),
        )
    return table


def _printed(rng: Generator, size: int) -> Array:
    """Polka dots, checks, or ruled lines."""
    table, turn, pitch = _plain(rng, size), rng.uniform(0, np.pi), rng.uniform(9, 60)
    u, v = (np.abs(_ramp(rng, size, turn + quarter) % pitch - pitch / 2) for quarter in (0, np.pi / 2))
    ink, thick = colour(rng), rng.uniform(0.04, 0.3) * pitch
    if rng.random() < 0.35:
        blend(table, ink, step(thick + 1 - np.hypot(u, v)))
    else:
        for lines in (u, v)[: rng.integers(1, 3)]:
            blend(table, ink, step(thick * rng.choice([0.3, 1]) - lines + 0.5) * rng.uniform(0.4, 1))
    return table


def _jumble(rng: Generator, size: int) -> Array:
    table = _plain(rng, size)
    _clutter(rng, table, int(rng.integers(20, 70)))
    return cv2.GaussianBlur(table, (0, 0), rng.uniform(0.5, 2))


def _clutter(rng: Generator, table: Array, things: int) -> None:
    """Coins, paper, pencils, fingers, keys and writing, roughly."""
    for _ in range(things):
        place = rng.uniform(0, len(table), 2)
        spot = place.astype(int).tolist()
        size = float(np.exp(rng.uniform(1, 4.3)))
        paint = colour(rng, saturation=(0, rng.choice([0.2, 1]))).tolist()
        match rng.integers(7):
            case 0:
                axes = (int(size * 0.6), int(size * rng.uniform(0.4, 0.6)))
                cv2.ellipse(
                    table, spot, axes, rng.uniform(0, 180), 0, 360, paint, int(rng.choice([-1, -1, 2]))
                )
            case 1 | 2:
                box = cv2.boxPoints((spot, (size * 2, size * rng.uniform(0.3, 3)), rng.uniform(0, 180)))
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
            case _:
                for dot in place + rng.normal(0, size, (rng.integers(2, 9), 2)):
                    cv2.circle(table, dot.astype(int).tolist(), int(size / 12 + 2), paint, -1)
