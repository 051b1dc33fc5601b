"""Makes up a set of dominoes, and paints its tiles. Lengths are in tile widths."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, blend, colour, noise, scrawl, step

Places = list[tuple[float, float]]

MIDDLE: Places = [(0, 0)]
SLANT: Places = [(-1, -1), (1, 1)]
CORNERS: Places = [*SLANT, (-1, 1), (1, -1)]
SIX: Places = [*CORNERS, (-1, 0), (1, 0)]
ENDS: Places = [(0, -1), (0, 1)]
FOURS: Places = [(x, y) for x in (-1, 1) for y in (-1, -1 / 3, 1 / 3, 1)]
INNER: Places = [(0, -1 / 3), (0, 1 / 3)]
RING: Places = [*FOURS, *[(x, y) for x in (-1 / 3, 1 / 3) for y in (-1, 1)]]
# The ways in which makers lay out each number, the usual one first. x is across the tile.
PATTERNS: list[list[Places]] = [
    [[]],
    [MIDDLE],
    [SLANT],
    [SLANT + MIDDLE],
    [CORNERS],
    [CORNERS + MIDDLE],
    [SIX],
    [SIX + MIDDLE],
    [SIX + ENDS, FOURS],
    [SIX + ENDS + MIDDLE],
    [FOURS + ENDS, FOURS + INNER],
    [FOURS + ENDS + MIDDLE],
    [FOURS + ENDS + INNER, RING],
    [RING + MIDDLE],
    [[*RING, (-1 / 3, -1 / 3), (1 / 3, 1 / 3)]],
    [[*RING, (-1 / 3, -1 / 3), (1 / 3, 1 / 3), (1 / 3, -1 / 3)]],
]


@dataclass(frozen=True)
class Set:
    highest: int
    length: float
    corner: float
    face: Array
    grain: float
    inks: list[Array]
    pip_radius: float
    pip_spread: tuple[float, float]
    pip_middle: float
    hollow: float
    glint: float
    bar: tuple[float, float]
    bar_ink: Array
    spinner: float
    metal: Array


def make_set(rng: Generator) -> Set:
    kind = rng.choice(["white", "black", "coloured", "wood"], p=[0.66, 0.16, 0.1, 0.08])
    face = {
        "white": colour(rng, (0.08, 0.17), (0, rng.choice([0.08, 0.35])), (0.75, 0.97)),
        "black": colour(rng, (0, 1), (0, 0.4), (0.04, 0.25)),
        "coloured": colour(rng, (0, 1), (0.4, 1), (0.35, 0.9)),
        "wood": colour(rng, (0.04, 0.12), (0.3, 0.7), (0.35, 0.9)),
    }[kind]
    light = float(face @ [0.3, 0.55, 0.15]) > rng.uniform(0.35, 0.55)
    plain = (
        colour(rng, (0, 1), (0, 0.5), (0.02, 0.22)) if light else colour(rng, (0.1, 0.2), (0, 0.2), (0.7, 1))
    )
    many = rng.random() < {"white": 0.6}.get(kind, 0.15)
    inks = [_ink(rng, face) if many else plain for _ in PATTERNS]
    faint = face * rng.uniform(0.55, 0.85) if light else face + rng.uniform(0.08, 0.25)
    spread = rng.triangular(0.19, 0.28, 0.34)
    along = min(spread * rng.uniform(0.88, 1.1), 0.31)
    return Set(
        highest=int(rng.choice([6, 9, 12, 15], p=[0.3, 0.4, 0.26, 0.04])),
        length=rng.triangular(1.75, 2, 2.25),
        corner=rng.uniform(0.02, 0.22),
        face=face,
        grain=rng.uniform(0.02, 0.09) if kind == "wood" or rng.random() < 0.08 else rng.uniform(0, 0.02),
        inks=inks,
        pip_radius=along * rng.triangular(0.2, 0.4, 0.49),
        pip_spread=(spread, along),
        pip_middle=rng.uniform(0.47, 0.56),
        hollow=rng.uniform(0.4, 0.9) if rng.random() < 0.06 else 0,
        glint=rng.uniform(0, 1.3),
        bar=(rng.uniform(0.28, 0.46) if rng.random() < 0.8 else 0.5, rng.uniform(0.006, 0.055)),
        bar_ink=[plain, faint, _ink(rng, face)][rng.choice(3, p=[0.74, 0.16, 0.1])],
        spinner=rng.uniform(0.035, 0.125) if rng.random() < 0.4 else 0,
        metal=colour(rng, (0.08, 0.15), (0, 0.8), (0.25, 0.9)),
    )


def _ink(rng: Generator, face: Array) -> Array:
    """Any paint that shows on that face, with a good share of the faint ones: yellow and grey."""
    while True:
        ink = [
            colour(rng, (0, 1), (0.45, 1), (0.2, 0.95)),
            colour(rng, (0.09, 0.18), (0.35, 1), (0.75, 1)),
            colour(rng, (0, 1), (0, 0.3), (0.1, 0.75)),
        ][rng.choice(3, p=[0.62, 0.2, 0.18])]
        if np.abs(ink - face).max() > (0.2 if face.min() > 0.5 else 0.35):
            return ink


def pip_places(rng: Generator, tiles: Set, number: int, side: int) -> Array:
    """Where a half's pips are, from the tile's middle. `side` is -1 or 1."""
    ways = PATTERNS[number]
    places = np.array(ways[0] if rng.random() < 0.85 else ways[-1], np.float32).reshape(-1, 2)
    if rng.random() < 0.2:
        places = places[:, ::-1]
    places = places * tiles.pip_spread * (rng.choice([-1, 1]), 1) * (1.06 if number > 9 else 1)
    places += rng.normal((0, side * tiles.pip_middle * tiles.length / 2), 0.008)
    return (places + rng.normal(0, rng.choice([0.003, 0.005, 0.01]), places.shape)).astype(np.float32)


def paint_tile(
    rng: Generator, tiles: Set, halves: list[Array], width: int, glare: float
) -> tuple[Array, Array]:
    """A tile's picture and its outline. With no halves, it lies face down."""
    height = round(width * tiles.length)
    x = ((np.arange(width, dtype=np.float32) + 0.5) / width - 0.5)[None]
    y = ((np.arange(height, dtype=np.float32) + 0.5 - height / 2) / width)[:, None]
    beyond_x = np.abs(x) - 0.5 + tiles.corner
    beyond_y = np.abs(y) - tiles.length / 2 + tiles.corner
    inside = tiles.corner - np.hypot(np.maximum(beyond_x, 0), np.maximum(beyond_y, 0))
    shade = rng.uniform(0.93, 1.04) + tiles.grain * noise(rng, inside.shape, 3, rng.uniform(2, 20))
    bevel = step(1 - inside / min(tiles.corner, rng.uniform(0.02, 0.08)))
    picture = (shade * (1 - bevel * rng.uniform(0, 0.35)))[..., None] * tiles.face
    if rng.random() < 0.5:
        picture += (bevel * step(x * rng.normal(0, 1) + y * rng.normal(0, 0.5)) * 0.6)[..., None]
    if halves:
        _bar(rng, tiles, picture, x, y)
        for part, places in zip((slice(height // 2), slice(height // 2, None)), halves, strict=True):
            if len(places):
                _pips(rng, tiles, picture[part], x, y[part], places)
    else:
        _back(rng, picture)
    _wear(rng, picture)
    if rng.random() < glare:
        shine = noise(rng, inside.shape, 3, 2) + rng.uniform(0, 0.7) * noise(
            rng, inside.shape, *rng.uniform(6, 24, 2)
        )
        shine = step((shine - rng.uniform(0, 1.2)) * rng.uniform(0.6, 4)) * rng.uniform(0.35, 0.92)
        blend(picture, colour(rng, (0.5, 0.7), (0, 0.15), (0.95, 1.1)), shine)
    return picture.astype(np.float32), step(inside * width + 0.5).astype(np.float32)


def _bar(rng: Generator, tiles: Set, picture: Array, x: Array, y: Array) -> None:
    width = picture.shape[1]
    long, thick = tiles.bar
    along = step((long - np.abs(x)) * width + 0.5)
    blend(picture, tiles.bar_ink, along * step((thick - np.abs(y)) * width + 0.5))
    if rng.random() < 0.4:
        streak = step((thick * 0.3 - np.abs(y - thick * rng.uniform(-1, 1))) * width + 0.4)
        blend(picture, 1, along * streak * rng.uniform(0.1, 0.7))
    if tiles.spinner:
        metal = (
            tiles.metal * (1 + (x * rng.normal(0, 0.4) + y * rng.normal(0, 0.4)) / tiles.spinner)[..., None]
        )
        blend(picture, step(metal), step((tiles.spinner - np.hypot(x, y)) * width + 0.5))
        glint = np.hypot(x - rng.normal(0, 0.015), y - rng.normal(0, 0.015))
        blend(picture, 1, step((tiles.spinner * 0.35 - glint) * width + 0.5) * rng.random())


def _pips(rng: Generator, tiles: Set, picture: Array, x: Array, y: Array, places: Array) -> None:
    """Each is a painted hollow: lit on one side, and with the lamp's image in it."""
    crowded = len(places) > 9 or (len(places) == 8 and len(np.unique(np.round(places[:, 0] * 4))) == 2)
    radius = min(tiles.pip_radius, tiles.pip_spread[1] * 0.3) if crowded else tiles.pip_radius
    nearest = ((x[..., None] - places[:, 0]) ** 2 + (y[..., None] - places[:, 1]) ** 2).argmin(2)
    u, v = (x - places[nearest, 0]) / radius, (y - places[nearest, 1]) / radius
    reach = np.hypot(u, v)
    turn = rng.uniform(0, 2 * np.pi)
    across, down = float(np.cos(turn)), float(np.sin(turn))
    lit = u * across + v * down
    ink = (
        tiles.inks[len(places)]
        * (1 + lit * rng.uniform(0, 0.35) - reach**2 * rng.uniform(-0.1, 0.3))[..., None]
    )
    off = rng.uniform(0.1, 0.75)
    if rng.random() < 0.7:
        glint = step((rng.uniform(0.12, 0.5) - np.hypot(u - across * off, v - down * off)) * 4 + 0.3)
    else:
        glint = step(1 - np.abs(reach - 0.7) * 4) * step(lit * 2 + rng.uniform(-0.6, 0.8))
    strength = step(tiles.glint * rng.uniform(0.6, 1.2, len(places)).astype(np.float32))
    blend(ink, 1, glint * strength[nearest])
    worn = np.where(rng.random(len(places)) < 0.03, rng.uniform(0.35, 0.8), rng.uniform(0.9, 1))
    cover = step((1 - reach) * radius * picture.shape[1] + 0.5) * worn[nearest]
    blend(picture, ink, cover * (1 - tiles.hollow * step((0.65 - reach) * 6)))
    if rng.random() < 0.25:  # The hollow is wider than its paint, and its wall catches the light.
        wall = step(1 - np.abs(reach - 1.1) * 4) * (lit * rng.uniform(0, 0.25) - rng.uniform(0, 0.2))
        picture += wall[..., None]


def _back(rng: Generator, picture: Array) -> None:
    if rng.random() < 0.4:
        picture[:] = colour(rng)
    if rng.random() < 0.3:
        scrawl(rng, picture, picture.shape[1] * rng.uniform(0.2, 0.6))
    if rng.random() < 0.3:
        emboss = step(noise(rng, picture.shape, *rng.uniform(4, 20, 2)) * 3)
        blend(picture[4:-4, 4:-4], colour(rng), emboss[4:-4, 4:-4] * rng.uniform(0.1, 0.8))


def _wear(rng: Generator, picture: Array) -> None:
    """Scratches and specks, which are no pips."""
    for _ in range(rng.poisson(0.8)):
        start = rng.uniform(0, picture.shape[1::-1])
        end = start + rng.normal(0, rng.choice([0.7, 8]), 2)
        mask = np.zeros(picture.shape[:2], np.uint8)
        cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), 255, 1, cv2.LINE_AA)
        blend(picture, rng.choice([0.15, 1]), mask * np.float32(rng.uniform(0.1, 0.7) / 255))
