"""Cuts batches from rendered scenes, with the answers that each network should give."""

import cv2
import numpy as np
from numpy.random import Generator

from core.photo.pixels import CORNERS, CUT, HALF, Pixels, level_cuts, level_photo
from scripts.photo.faces import PATTERNS
from scripts.photo.paint import Array, colour
from scripts.photo.scenes import SIZE, Scene, project

WINDOW = 96
CELL = 4
NO_HALF = len(PATTERNS)
BAR = np.array([0, -0.5])
HALVES = [((CORNERS - BAR) * (side, side / 2)).astype(np.float32) for side in (-1, 1)]
CELLS = np.stack(np.meshgrid(*[np.arange(0, WINDOW, CELL, dtype=np.float32)] * 2), -1)
CROSS = np.array([(0, 0), (-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5)], np.float32)


def _recolour(rng: Generator, picture: Array) -> Array:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    grey = rng.uniform(-0.3, 0.5) if rng.random() < 0.95 else 1
    mix = (mix * (1 - grey) + grey / 3) * rng.uniform(0.92, 1.08, (3, 1))
    curve = (np.arange(256, dtype=np.float32) / 255) ** np.float32(np.exp(rng.normal(0, 0.25))) * 255
    return cv2.LUT(cv2.transform(picture, mix), curve)


def finder_lesson(rng: Generator, scene: Scene) -> tuple[Array, Array]:
    """A window, and for each cell: a middle's nearness, whether there are pips, and the tile's shape."""
    # Some tiles are too large, and must be left to a smaller copy of the photo.
    too_large = rng.random() < 0.07
    width = rng.uniform(56, 120) if too_large else float(np.exp(rng.uniform(np.log(10.5), np.log(34))))
    size = round(SIZE * width / scene.width)
    scale = size / SIZE
    photo = cv2.resize(
        scene.photo, (size, size), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    )
    move = np.array([[scale, 0, scale / 2 - 0.5], [0, scale, scale / 2 - 0.5], [0, 0, 1]])
    turn = np.eye(3)
    turn[:2, :2] = (np.eye(2) * rng.choice([-1, 1], 2))[rng.permutation(2)]
    slack = abs(size - WINDOW) // 2
    turn[:2, 2] = WINDOW // 2 - turn[:2, :2] @ (size // 2 + rng.integers(-slack, slack + 1, 2))
    border = rng.integers(0, 256, 3).tolist()
    window = cv2.warpAffine(photo, turn[:2], (WINDOW, WINDOW), flags=cv2.INTER_NEAREST, borderValue=border)
    answers = np.zeros((*CELLS.shape[:2], 10), np.float32)
    pipped = np.zeros((WINDOW, WINDOW), np.uint8)
    for tile in scene.tiles:
        view = turn @ move @ tile.view
        middle, left, right, top, bottom = project(view, CROSS)
        if not tile.pips or np.abs(middle - WINDOW / 2).max() > WINDOW / 2 + width:
            continue
        for half, pips in zip(HALVES, tile.pips, strict=True):
            if len(pips):
                cv2.fillConvexPoly(pipped, (project(view, half) + 2).astype(np.int32), 255)
        if not too_large:
            _mark(answers, middle, right - left, bottom - top)
    answers[..., 1] = cv2.resize(pipped, CELLS.shape[:2], interpolation=cv2.INTER_AREA) / 255
    return level_photo(_recolour(rng, window)) * np.float32(rng.uniform(0.75, 1.1)), answers


def _mark(answers: Array, middle: Array, across: Array, along: Array) -> None:
    width, length = np.hypot(*across), np.hypot(*along)
    away = middle - CELLS
    near = np.exp(-(away[..., 0] ** 2 + away[..., 1] ** 2) / (2 * max(0.17 * width, 2.8) ** 2))
    mine = near > np.maximum(answers[..., 0], 0.01)
    # An axis has no front, so its angle is doubled.
    turns = 2 * np.arctan2([across[1], along[1]], [across[0], along[0]])
    answers[mine, 0] = near[mine]
    answers[mine, 2:4] = away[mine] / CELL
    answers[mine, 4:] = [*np.cos(turns), *np.sin(turns), 2 * np.log(width / 20), 2 * np.log(length / 40)]


def reader_lesson(rng: Generator, scenes: list[Scene]) -> tuple[Array, int, Array, Array]:
    """A cut, its number, how far its corners are off, and where its pips are."""
    while True:
        scene = scenes[rng.integers(len(scenes))]
        if not scene.tiles:
            continue
        tile, side = scene.tiles[rng.integers(len(scene.tiles))], rng.integers(2)
        pips = tile.pips[side] if tile.pips else np.zeros((0, 2), np.float32)
        true = project(tile.view, HALVES[side])
        if np.abs(np.vstack([pips, true.mean(0)]) - SIZE / 2).max() < SIZE / 2:
            break
    if rng.random() < 0.5:
        true = true[[1, 0, 3, 2]]
    number = len(pips) if tile.pips else NO_HALF
    aim = _jitter(rng, CORNERS, rng.choice([0.4, 1, 1.5]))
    if rng.random() < 0.15:
        number, aim = NO_HALF, _astray(rng, aim)
    aimed = project(cv2.getPerspectiveTransform(CORNERS, true), aim).astype(np.float32)
    to_cut = cv2.getPerspectiveTransform(aimed, CORNERS * HALF + np.float32(CUT / 2 - 0.5))
    cut = cv2.warpPerspective(scene.photo, to_cut, (CUT, CUT), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.1:  # From far away.
        cut = cv2.GaussianBlur(cut, (0, 0), rng.uniform(0.5, 1.1))
    off = (project(to_cut, true) - CUT / 2 + 0.5) / HALF - CORNERS
    spots = (project(to_cut, pips) - 0.5) / 2
    if len(pips) and rng.random() < 0.03:
        number = NO_HALF
        _cover(rng, cut, spots[rng.integers(len(spots))] * 2)
    bumps = np.exp(-((np.arange(CUT // 2) - spots[..., None]) ** 2) / (2 * 0.7**2))
    return _recolour(rng, cut), number, off.ravel() * 10, np.minimum(bumps[:, 1].T @ bumps[:, 0], 1)


def _cover(rng: Generator, cut: Array, pip: Array) -> None:
    """With a finger, or some other thing. What is left of the half can't be read for sure."""
    outside = pip + (pip - CUT / 2 + rng.normal(0, 3, 2)) * 9
    skin = colour(rng, (0.02, 0.09), (0.25, 0.6), (0.3, 0.95))
    paint = (skin if rng.random() < 0.7 else colour(rng)) * float(cut.max())
    ends = np.array([pip, outside]).astype(int).tolist()
    cv2.line(cut, *ends, paint.tolist(), int(rng.integers(12, 22)), cv2.LINE_AA)


def _jitter(rng: Generator, corners: Array, amount: float) -> Array:
    """As the finder errs: about the tile's middle."""
    turn = rng.normal(0, 0.06 * amount)
    warp = np.array([[1, turn], [-turn, 1]]) * np.exp(rng.normal(0, 0.06 * amount))
    warp += rng.normal(0, 0.035 * amount, (2, 2))
    return (corners - BAR) @ warp + BAR + rng.normal(0, 0.045 * amount, 2)


def _astray(rng: Generator, corners: Array) -> Array:
    """Not a half: the bar is elsewhere, or the cut is of two tiles, of a part of one, or of the table."""
    sign = rng.choice([-1, 1])
    match rng.integers(9):
        case 0 | 1:
            return np.roll(corners, rng.integers(1, 4), 0)
        case 2:
            return corners + sign * rng.uniform(0.42, 0.6) * np.eye(2)[rng.integers(2)]
        case 3:
            return (corners - BAR) * rng.choice([0.3, 0.5, 1.9, 2.5]) + BAR
        case 4:
            return np.roll(corners, rng.integers(4), 0) * rng.uniform(0.3, 0.55) + rng.normal(0, 0.3, 2)
        case _:
            turn = rng.uniform(0, 7)
            warp = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            return corners @ warp * rng.uniform(0.5, 1.5) + rng.uniform(-3, 3, 2)


def finder_batch(rng: Generator, scenes: list[Scene], clutter: list[Pixels], size: int) -> list[Array]:
    lessons = [
        finder_lesson(rng, scenes[index]) for index in rng.integers(len(scenes), size=size - size // 4)
    ]
    for index in rng.integers(len(clutter), size=size // 4):
        top, left = rng.integers(len(clutter[index]) - WINDOW, size=2)
        window = clutter[index][top : top + WINDOW, left : left + WINDOW]
        lessons.append((level_photo(_recolour(rng, window)), np.zeros_like(lessons[0][1])))
    return [np.array(part, np.float32) for part in zip(*lessons, strict=True)]


def reader_batch(rng: Generator, scenes: list[Scene], decoys: list[Pixels], size: int) -> list[Array]:
    """`decoys` are cuts of clutter that the finder took for tiles."""
    lessons = [reader_lesson(rng, scenes) for _ in range(size - size // 5)]
    for index in rng.integers(len(decoys), size=size // 5):
        cut = np.ascontiguousarray(decoys[index][:, :: rng.choice([-1, 1])])
        lessons.append((_recolour(rng, cut), NO_HALF, *lessons[0][2:]))
    cuts, *answers = (np.array(part, np.float32) for part in zip(*lessons, strict=True))
    return [level_cuts(cuts), *answers]
