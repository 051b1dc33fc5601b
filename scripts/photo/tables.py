"""What tiles lie on, and among: wood, cloth, stone, print and clutter."""

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, blend, colour, noise, step
from scripts.photo.prints import board, page, repeated
from scripts.photo.samples import part_of_a_photo
from scripts.photo.things import strew


def paint_table(rng: Generator, size: int, face: Array) -> Array:
    kinds = [_plain, _wood, _cloth, _stone, _printed, _jumble, _oilcloth, board, page, part_of_a_photo]
    table = kinds[rng.choice(len(kinds), p=np.array([6, 8, 5, 3, 4, 4, 4, 7, 2, 7]) / 50)](rng, size)
    if rng.random() < 0.12:  # White tiles on a white table have hardly an outline.
        table = face * rng.uniform(0.8, 1.05) + (table - table.mean((0, 1))) * rng.uniform(0, 0.4)
    table = np.ascontiguousarray(table, np.float32)
    if rng.random() < 0.25:
        edge = step(_ramp(rng, size) - rng.uniform(0.1, 0.4) * size)
        blend(table, kinds[rng.integers(len(kinds))](rng, size), edge)
    if rng.random() < 0.3:
        _gloss(rng, table)
    if rng.random() < 0.5:
        strew(rng, table, int(rng.integers(1, 12)))
    return table


def paint_clutter(rng: Generator, size: int) -> Array:
    """A picture with no tiles, and with more that could be taken for them than a table has."""
    kinds = [_stone, _printed, _jumble, _oilcloth, board, page, part_of_a_photo]
    shares = np.array([1, 1, 3, 3, 5, 1, 6]) / 20
    picture = kinds[rng.choice(len(kinds), p=shares)](rng, size)
    for _ in range(rng.integers(3)):  # Things before other things.
        box = cv2.boxPoints((rng.uniform(0, size, 2), rng.uniform(15, size, 2), rng.uniform(0, 90)))
        cover = cv2.fillConvexPoly(np.zeros((size, size), np.uint8), box.astype(np.int32), 1)
        cv2.copyTo(kinds[rng.choice(len(kinds), p=shares)](rng, size), cover, picture)
    strew(rng, picture, int(rng.integers(8)))
    return picture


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
    strew(rng, table, int(rng.integers(20, 70)))
    return cv2.GaussianBlur(table, (0, 0), rng.uniform(0.5, 2))


def _oilcloth(rng: Generator, size: int) -> Array:
    """Any scrap, mirrored over and over, makes a pattern such as cloths, rugs and lace have."""
    side = int(rng.integers(10, 70))
    scrap = part_of_a_photo(rng, side * 2)
    strew(rng, scrap, int(rng.integers(6)))
    scrap = cv2.resize(scrap, (side, side), interpolation=cv2.INTER_AREA)
    return repeated(rng, scrap, size, int(rng.choice([cv2.BORDER_REFLECT, cv2.BORDER_WRAP])))
