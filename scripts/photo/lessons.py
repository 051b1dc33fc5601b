"""Cuts batches from rendered scenes, with the answers that each network should give."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from core.photo.networks import CELL
from core.photo.pixels import CORNERS, CUT, HALF, Pixels, level_cuts, level_photo
from scripts.photo.faces import PATTERNS
from scripts.photo.paint import Array
from scripts.photo.scenes import SIZE, Scene, project
from scripts.photo.things import finger

WINDOW = 96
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


def _levelled(rng: Generator, window: Pixels) -> Array:
    """In a whole photo, something far brighter may be elsewhere."""
    exposure = rng.uniform(0.3, 0.9) if rng.random() < 0.3 else rng.uniform(0.85, 1.1)
    return (level_photo(_recolour(rng, window)) + 1.5) * exposure - 1.5


def finder_lesson(rng: Generator, scene: Scene, backdrop: Pixels) -> tuple[Array, Array]:
    """A window, and for each cell: a middle's nearness, whether there are pips, and the tile's shape."""
    # Some tiles are too large, and must be left to a smaller copy of the photo.
    too_large = rng.random() < 0.06
    width = rng.uniform(56, 120) if too_large else float(np.exp(rng.uniform(np.log(10), np.log(34))))
    scale = width / scene.width
    turn = rng.uniform(0, 360) if rng.random() < 0.4 else rng.integers(4) * 90
    move = np.vstack([cv2.getRotationMatrix2D((0, 0), float(turn), scale), [0, 0, 1]])
    move[0] *= rng.choice([-1, 1])
    slack = abs(SIZE - WINDOW / scale) / 2
    move[:2, 2] = WINDOW / 2 - move[:2, :2] @ (SIZE / 2 + rng.uniform(-slack, slack, 2))
    photo, warp = scene.photo, move
    if scale < 0.5:  # As a `Pyramid` does.
        photo = cv2.resize(photo, (SIZE // 2, SIZE // 2), interpolation=cv2.INTER_AREA)
        warp = move @ [[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]
    window = cv2.warpAffine(photo, warp[:2], (WINDOW, WINDOW), backdrop.copy(), 1, cv2.BORDER_TRANSPARENT)
    answers = np.zeros((*CELLS.shape[:2], 10), np.float32)
    pipped = np.zeros((WINDOW, WINDOW), np.uint8)
    for tile in scene.tiles:
        view = move @ tile.view
        middle, left, right, top, bottom = project(view, CROSS)
        if not tile.pips or np.abs(middle - WINDOW / 2).max() > WINDOW / 2 + width:
            continue
        for half, pips in zip(HALVES, tile.pips, strict=True):
            if len(pips):
                cv2.fillConvexPoly(pipped, (project(view, half) + 2).astype(np.int32), 255)
        if not too_large:
            _mark(answers, middle, right - left, bottom - top)
    if rng.random() < 0.15:
        tip = rng.uniform(0, WINDOW, 2)
        root, thick = tip + rng.normal(0, 2 * width, 2), width * rng.uniform(0.5, 0.9)
        finger(rng, window, tip, root, thick, float(window.max()))
        cv2.line(pipped, *np.array([tip + 2, root + 2]).astype(int).tolist(), 0, int(thick))
    answers[..., 1] = cv2.resize(pipped, CELLS.shape[:2], interpolation=cv2.INTER_AREA) / 255
    return _levelled(rng, window), answers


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
    aim = _jitter(rng, CORNERS, rng.choice([0.4, 0.4, 0.8, 1.2, 1.7]))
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
        _cover(rng, cut, spots[rng.integers(len(spots))] * 2, rng.uniform(12, 22))
    elif rng.random() < 0.04:  # A finger that only holds the tile.
        thick, edge = rng.uniform(12, 22), np.array([(-1, 0), (1, 0), (0, 1)][rng.integers(3)])
        tip = project(to_cut, true).mean(0) + edge * (0.45 * HALF + thick / 2) + edge[::-1] * rng.normal(0, 8)
        finger(rng, cut, tip, tip + edge * CUT, thick, float(cut.max()))
    bumps = np.exp(-((np.arange(CUT // 2) - spots[..., None]) ** 2) / (2 * 0.7**2))
    return _recolour(rng, cut), number, off.ravel() * 10, np.minimum(bumps[:, 1].T @ bumps[:, 0], 1)


def _cover(rng: Generator, cut: Array, pip: Array, thick: float) -> None:
    """What is left of the half can't be read for sure."""
    finger(rng, cut, pip, pip + (pip - CUT / 2 + rng.normal(0, 3, 2)) * 9, thick, float(cut.max()))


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


def finder_batch(rng: Generator, scenes: list[Scene], decoys: Sequence[Pixels], size: int) -> list[Array]:
    """`decoys` are windows of clutter where the finder saw tiles or pips."""
    windows = [
        np.rot90(decoys[index], rng.integers(4)).copy() for index in rng.integers(len(decoys), size=size)
    ]
    bare = size // 4
    lessons = [finder_lesson(rng, scenes[rng.integers(len(scenes))], window) for window in windows[bare:]]
    lessons += [(_levelled(rng, window), np.zeros_like(lessons[0][1])) for window in windows[:bare]]
    return [np.array(part, np.float32) for part in zip(*lessons, strict=True)]


def reader_batch(rng: Generator, scenes: list[Scene], decoys: Sequence[Pixels], size: int) -> list[Array]:
    """`decoys` are cuts of clutter that the finder took for tiles."""
    lessons = [reader_lesson(rng, scenes) for _ in range(size - size // 5)]
    for index in rng.integers(len(decoys), size=size // 5):
        cut = np.ascontiguousarray(decoys[index][:, :: rng.choice([-1, 1])])
        lessons.append((_recolour(rng, cut), NO_HALF, *lessons[0][2:]))
    cuts, *answers = (np.array(part, np.float32) for part in zip(*lessons, strict=True))
    return [level_cuts(cuts), *answers]
