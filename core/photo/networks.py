"""Runs the two small networks that scripts/photo/train.py trains."""

from io import BytesIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.photo.pixels import Floats, level_cuts, level_photo

CELL = 4
"""The finder answers once for each square of this many pixels."""


class Networks:
    def __init__(self, weights: bytes) -> None:
        with np.load(BytesIO(weights)) as arrays:
            self._weights: dict[str, Floats] = {name: arrays[name].astype(np.float32) for name in arrays}

    def find(self, picture: Floats) -> Floats:
        """For each cell: how near a tile's middle is, whether there are pips, and that tile's shape."""
        height, width = picture.shape[:2]
        padded = np.pad(level_photo(picture), ((0, -height % 16), (0, -width % 16), (0, 0)))
        fine = self._layers("finder.fine", padded[None], 2, 2, 1)
        medium = self._layers("finder.medium", fine, 2, 1)
        coarse = self._layers("finder.coarse", medium, 2, 1, 1)
        medium = self._layers("finder.rising", medium + _doubled(coarse), 1, 1)
        said = self._convolve("finder.head", self._layers("finder.last", fine + _doubled(medium), 1))[0]
        said[..., :2] = _chance(said[..., :2])
        cells: Floats = said[: -(-height // CELL), : -(-width // CELL)]
        return cells

    def read(self, cuts: Floats) -> tuple[Floats, Floats, Floats]:
        """For each cut: the chance of each number and of no half; its corners' errors; its pips."""
        fine = self._layers("reader.fine", level_cuts(cuts), 2, 1, 2, 1)
        flat = self._layers("reader.coarse", fine, 2).reshape(len(cuts), 1, 1, -1)
        said = self._convolve("reader.head", self._layers("reader.whole", flat, 1, 1))[:, 0, 0]
        odds = np.exp(said[:, :-8] - said[:, :-8].max(1, keepdims=True))
        side = fine.shape[1]
        spots = self._convolve("reader.spots", fine).reshape(-1, side, side, 2, 2).swapaxes(2, 3)
        return (
            odds / odds.sum(1, keepdims=True),
            said[:, -8:].reshape(-1, 4, 2) / 10,
            _chance(spots.reshape(-1, side * 2, side * 2)),
        )

    def _layers(self, name: str, values: Floats, *strides: int) -> Floats:
        for index, stride in enumerate(strides):
            values = self._convolve(f"{name}.{index}", values, stride)
            np.maximum(values, 0, out=values)
        return values

    def _convolve(self, name: str, values: Floats, stride: int = 1) -> Floats:
        kernel = self._weights[f"{name}.kernel"]
        side, _, inputs, outputs = kernel.shape
        edge = (side // 2, side // 2)
        windows = sliding_window_view(np.pad(values, ((0, 0), edge, edge, (0, 0))), (side, side), (1, 2))
        windows = windows[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
        # Pyodide's NumPy has no BLAS, and there this is half again as quick as `@`.
        by_output = np.ascontiguousarray(kernel.reshape(-1, outputs).T)
        sums: Floats = np.einsum("pk,ok->po", windows.reshape(-1, side * side * inputs), by_output)
        sums += self._weights[f"{name}.bias"]
        return sums.reshape(*windows.shape[:3], outputs)


def _doubled(values: Floats) -> Floats:
    return values.repeat(2, 1).repeat(2, 2)


def _chance(odds: Floats) -> Floats:
    chance: Floats = (np.tanh(odds / 2) + 1) / 2
    return chance
