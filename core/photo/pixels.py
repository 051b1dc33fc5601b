"""How a picture is resized, cut up and levelled for the networks. Training shares it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green, blue and perhaps alpha."""

CUT = 40
"""The side of the square that the reader sees, in pixels."""
HALF = 28
"""The side of the tile's half in the middle of that square. The tile's bar is at the top."""
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) / 2
"""A half's corners, in sides from its middle. The first two are the bar's ends."""
_CUT_POINTS = (np.indices((CUT, CUT), np.float32)[::-1].reshape(2, -1).T + 0.5 - CUT / 2) / HALF


def white_of(picture: Floats | Pixels) -> float:
    """How bright it is at its brightest, glints apart."""
    rank = int(picture.size * 0.995)
    return float(np.partition(picture.ravel(), rank)[rank])


def level_photo(picture: Floats) -> Floats:
    """Takes out the exposure, for the finder."""
    white = max(white_of(picture[::3, ::3]), 24)
    levelled: Floats = np.minimum(picture * (3 / white), 4) - 1.5
    return levelled


def level_cuts(cuts: Floats) -> Floats:
    """Takes out each cut's own colour and contrast, for the reader."""
    middle = cuts[:, 6:-6:2, 6:-6:2]
    mean = middle.mean((1, 2), keepdims=True)
    spread = (middle - mean).std((1, 2, 3), keepdims=True) + 0.05 * mean.mean(3, keepdims=True) + 3
    levelled: Floats = np.clip((cuts - mean) / spread, -5, 5)
    return levelled


class Pyramid:
    """A photo and its ever smaller copies, so that a part of any size can be sampled without aliasing."""

    def __init__(self, photo: Pixels) -> None:
        self.height, self.width = photo.shape[:2]
        self._copies = [photo]
        while min(self._copies[-1].shape[:2]) >= 32:
            self._copies.append(_halved(self._copies[-1]))

    def resized(self, scale: float) -> Floats:
        level = self._level(1 / scale)
        picture: NDArray[Any] = self._copies[level]
        for axis, size in enumerate((self.height, self.width)):
            places = (np.arange(max(1, round(size * scale)), dtype=np.float32) + 0.5) / (
                scale * 2**level
            ) - 0.5
            before, after, part = _between(places, picture.shape[axis])
            part = part.reshape(-1, *[1] * (2 - axis))
            picture = picture.take(before, axis) * (1 - part) + picture.take(after, axis) * part
        return picture[..., :3].astype(np.float32)

    def cut(self, corners: Floats) -> Floats:
        """The half with these corners, made square, with its surroundings."""
        level = self._level(side_of(corners) / HALF * 1.15)
        picture = self._copies[level]
        height, width = picture.shape[:2]
        places = (within(corners, _CUT_POINTS) + 0.5) / 2**level - 0.5
        left, right, across = _between(places[:, 0], width)
        top, bottom, down = _between(places[:, 1], height)
        flat, across, down = picture.reshape(height * width, -1), across[:, None], down[:, None]
        upper, lower = (
            flat.take(row * width + left, 0) * (1 - across) + flat.take(row * width + right, 0) * across
            for row in (top, bottom)
        )
        cut: Floats = (upper * (1 - down) + lower * down)[:, :3].reshape(CUT, CUT, 3)
        return cut

    def _level(self, shrink: float) -> int:
        return int(np.clip(np.log2(max(shrink, 1)), 0, len(self._copies) - 1))


def within(corners: Floats, points: Floats) -> Floats:
    """Where points lie in the photo that are given as `CORNERS` is, for the half with these corners."""
    x, y = points[:, 0] + 0.5, points[:, 1] + 0.5
    places: Floats = np.stack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y], 1) @ corners
    return places


def side_of(corners: Floats) -> float:
    """The side of a square with the same area."""
    (a, b), (c, d) = corners[2] - corners[0], corners[3] - corners[1]
    return float(np.sqrt(abs(a * d - b * c) / 2))


def peaks(heat: Floats, least: float) -> list[tuple[int, int]]:
    """The row and column of each cell that none of its neighbours passes, highest first."""
    around = np.pad(heat, 1)
    around = np.maximum(np.maximum(around[:-2], around[1:-1]), around[2:])
    around = np.maximum(np.maximum(around[:, :-2], around[:, 1:-1]), around[:, 2:])
    rows, columns = np.nonzero((heat >= around) & (heat > least))
    return [(int(rows[index]), int(columns[index])) for index in np.argsort(-heat[rows, columns])]


def _halved(picture: Pixels) -> Pixels:
    height, width = (size // 2 * 2 for size in picture.shape[:2])
    rows = picture[0:height:2, :width].astype(np.uint16) + picture[1:height:2, :width]
    halved = np.empty((height // 2, width // 2, 3), np.uint8)
    for channel in range(3):  # NumPy is slow over a last axis as short as three.
        halved[..., channel] = (rows[:, 0::2, channel] + rows[:, 1::2, channel] + 2) >> 2
    return halved


def _between(places: Floats, size: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    places = np.clip(places, 0, size - 1)
    before = places.astype(np.intp)
    return before, np.minimum(before + 1, size - 1), (places - before).astype(np.float32)
