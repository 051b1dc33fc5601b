"""Lays tiles on a table, and photographs them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scripts.photo.camera import photograph
from scripts.photo.faces import Set, make_set, paint_tile, pip_places
from scripts.photo.paint import Array, blend, colour
from scripts.photo.tables import paint_table

SIZE = 320
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) / 2


@dataclass(frozen=True)
class Laid:
    view: Array
    """Takes a point of the tile, from -0.5 to 0.5 across and along, to its pixel."""
    pips: list[Array]
    """Each half's, in pixels. A tile that lies face down has no halves."""


@dataclass(frozen=True)
class Scene:
    photo: NDArray[np.uint8]
    width: float
    tiles: list[Laid]


def project(view: Array, points: Array) -> Array:
    moved = points @ view[:, :2].T + view[:, 2]
    return moved[:, :2] / moved[:, 2:]


def render(rng: Generator) -> Scene:
    tiles = make_set(rng)
    tilt = rng.uniform(0, 0.4) if rng.random() < 0.55 else rng.uniform(0.4, 1.15)
    width = rng.uniform(30, 46) / float(np.cos(tilt)) ** 0.4
    roll = rng.uniform(0, 2 * np.pi)
    distance = rng.uniform(9, 25)
    lens = np.array([[width, 0, 0], [0, width * np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    camera = _moved(roll, SIZE / 2, SIZE / 2) @ lens
    # How far a tile's foot is from its face, in pixels: from the tilt, and more towards the picture's edge.
    thickness = width * rng.uniform(0.12, 0.55)
    lean = np.array([-np.sin(roll), np.cos(roll)]) * np.sin(tilt) * thickness
    picture = paint_table(rng, SIZE, tiles.face)
    face_down, glare = rng.choice([0.02, 0.5], p=[0.88, 0.12]), rng.choice([0.03, 0.6], p=[0.65, 0.35])
    laid = []
    for place in _lay_out(rng, tiles, SIZE / width / 2, roll):
        numbers = [] if rng.random() < face_down else rng.integers(0, tiles.highest + 1, 2).tolist()
        halves = [pip_places(rng, tiles, n, side) for n, side in zip(numbers, (-1, 1), strict=False)]
        laid.append((camera @ place, halves))
    views = [view @ np.diag([1, tiles.length, 1]) for view, _ in laid]
    feet = [lean - (view[:2, 2] / view[2, 2] - SIZE / 2) / width / distance * thickness for view in views]
    _bodies(rng, picture, tiles, views, feet)
    for view, (_, halves) in zip(views, laid, strict=True):
        _put(picture, *paint_tile(rng, tiles, halves, int(width * 1.1), glare), view)
    shown = [
        Laid(whole.astype(np.float32), [project(view, half).astype(np.float32) for half in halves])
        for whole, (view, halves) in zip(views, laid, strict=True)
    ]
    return Scene(photograph(rng, picture), width * float(np.cos(tilt)) ** 0.5, shown)


def _moved(turn: float, x: float, y: float) -> Array:
    return np.array([[np.cos(turn), -np.sin(turn), x], [np.sin(turn), np.cos(turn), y], [0, 0, 1]])


def _lay_out(rng: Generator, tiles: Set, reach: float, roll: float) -> list[Array]:
    """Tiles that don't overlap: strewn, side by side in rows, or end to end as in play."""
    places: list[Array] = []
    outlines: list[Array] = []
    touching, gap = rng.choice([0, 0.75, 0.95]), rng.choice([0.005, 0.03, 0.15])
    wanted, long = rng.integers(2, 20), tiles.length
    square_on = rng.random() < 0.4
    beside = [(0, 1, 0), (0, -1, 0), (0, 0, long), (0, 0, -long)]
    if rng.random() < 0.5:
        reach_round = (long + 1) / 2
        beside += [(0, 1, long / 2), (np.pi / 2, 0, reach_round), (np.pi / 2, reach_round, (long - 1) / 2)]
    for _ in range(wanted * 4):
        if places and rng.random() < touching:
            turn, x, y = beside[rng.integers(len(beside))]
            x, y = np.array([x, y]) * (1 + rng.uniform(0, gap)) + rng.normal(0, gap / 2, 2)
            place = places[rng.integers(len(places))] @ _moved(turn + rng.normal(0, gap / 3), x, y)
        else:
            turn = (
                rng.integers(2) * np.pi / 2 - roll + rng.normal(0, 0.06) if square_on else rng.uniform(0, 7)
            )
            place = _moved(turn, *rng.uniform(-reach, reach, 2) * 0.85)
        outline = project(place, SQUARE * (0.96, long - 0.04)).astype(np.float32)
        if np.abs(place[:2, 2]).max() < reach and not any(
            cv2.intersectConvexConvex(outline, other)[0] > 0 for other in outlines
        ):
            places.append(place)
            outlines.append(outline)
        if len(places) == wanted:
            break
    return places


def _bodies(rng: Generator, picture: Array, tiles: Set, views: list[Array], feet: list[Array]) -> None:
    """The tiles' shadows, and their sides."""
    cut = 1 - tiles.corner * 1.4
    rounded = np.concatenate([SQUARE * (cut, 0.99), SQUARE * (0.98, (1 + cut) / 2)])
    shadow, sides, backs = np.zeros((3, SIZE, SIZE), np.uint8)
    cast = rng.normal(0, 6, 2)
    for view, foot in zip(views, feet, strict=True):
        face = project(view, rounded)
        for mask, near, far in ((shadow, foot, foot + cast), (backs, 0, foot), (sides, 0, foot * 0.55)):
            hull = cv2.convexHull((np.concatenate([face + near, face + far]) * 8).astype(np.int32))
            cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 3)
    soft = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.8, 5))
    picture *= 1 - soft[..., None] * np.float32(rng.uniform(0.1, 0.8) / 255)
    side = tiles.face * np.float32(rng.uniform(0.45, 0.98))
    blend(picture, colour(rng) if rng.random() < 0.2 else side * 0.93, backs / np.float32(255))
    blend(picture, side, sides / np.float32(255))


def _put(picture: Array, tile: Array, outline: Array, view: Array) -> None:
    corners = project(view, SQUARE)
    left, top = np.clip(corners.min(0) - 1, 0, SIZE).astype(int)
    right, bottom = np.clip(corners.max(0) + 2, 0, SIZE).astype(int)
    if right > left and bottom > top:
        height, width = outline.shape
        unit = np.array([[1 / width, 0, 0.5 / width - 0.5], [0, 1 / height, 0.5 / height - 0.5], [0, 0, 1]])
        warp, size = _moved(0, -left, -top) @ view @ unit, (right - left, bottom - top)
        warped = cv2.warpPerspective(tile, warp, size, borderMode=cv2.BORDER_REPLICATE)
        blend(picture[top:bottom, left:right], warped, cv2.warpPerspective(outline, warp, size))
