"""Trains the photo counter on rendered scenes. See docs/photos.md for what it needs.

`render` puts scenes in the folder. `finder` and `reader` each train that network further, from the
folder's pip_counter.npz and into it. If there is no such file, both start from nothing.
"""

import argparse
import pickle
import time
from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from core.photo.count import WEIGHTS
from core.photo.finding import Sweep, lead_at
from core.photo.networks import CELL
from core.photo.pixels import Pixels, Pyramid, level_cuts, level_photo, peaks
from scripts.photo.camera import photograph
from scripts.photo.lessons import NO_HALF, WINDOW, finder_batch, reader_batch
from scripts.photo.models import Finder, Reader, load, unfold, weights_of
from scripts.photo.scenes import Scene, render
from scripts.photo.tables import paint_clutter

CLUTTER = 224
"""The side of a picture with no tiles."""


@torch.no_grad()
def _searched(rng: Generator, finder: Finder, pictures: int) -> Iterator[tuple[Pixels, np.ndarray]]:
    """New pictures with no tiles, and what the finder says of each."""
    for _ in range(pictures):
        picture = photograph(rng, paint_clutter(rng, CLUTTER))
        window = torch.from_numpy(level_photo(picture.astype(np.float32)))
        cells = finder.eval()(window[None].permute(0, 3, 1, 2))[0].permute(1, 2, 0)
        cells[..., :2].sigmoid_()
        yield picture, cells.numpy()


def finder_batches(rng: Generator, scenes: list[Scene], finder: Finder) -> Iterator[list[np.ndarray]]:
    """It keeps being shown the clutter that it now gets most wrong."""
    decoys = deque[Pixels](maxlen=1200)
    for step in count():
        if step % 100 == 0:
            found = []
            for picture, cells in _searched(rng, finder, 45 if decoys else 300):
                wrong = cv2.blur(2 * cells[..., 0] + cells[..., 1], (3, 3))
                for cell in peaks(wrong, 0)[:4]:
                    top, left = np.clip(
                        np.multiply(cell, CELL) - rng.integers(16, 80, 2), 0, CLUTTER - WINDOW
                    )
                    found.append((wrong[cell], picture[top : top + WINDOW, left : left + WINDOW]))
            decoys.extend(window for _, window in sorted(found, key=lambda each: each[0])[len(found) // 2 :])
        yield finder_batch(rng, scenes, decoys, 16)


def reader_batches(
    rng: Generator, scenes: list[Scene], finder: Finder, reader: Reader
) -> Iterator[list[np.ndarray]]:
    """Its decoys are those of the finder's mistakes that it is the nearest to sharing."""
    decoys = deque[Pixels](maxlen=6000)
    for step in count():
        if step % 100 == 0:
            cuts = []
            for picture, cells in _searched(rng, finder, 45 if decoys else 300):
                found, photo = Sweep(1, cells), Pyramid(picture)
                for cell in peaks(cells[..., 0], 0.01)[:6]:
                    cuts += [photo.cut(half) for half in lead_at(found, *cell).halves]
            with torch.no_grad():
                said, _ = reader.eval()(torch.from_numpy(level_cuts(np.array(cuts))).permute(0, 3, 1, 2))
            hardest = said[:, :-8].softmax(1)[:, NO_HALF].argsort()[: len(cuts) // 2]
            decoys.extend(cuts[index].astype(np.uint8) for index in hardest)
        yield reader_batch(rng, scenes, decoys, 64)


def orthogonal(step: Tensor) -> Tensor:
    """Muon's step (Jordan and others, 2024). PyTorch's own takes no convolutions, and is slow on a CPU."""
    matrix = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix.view(step.shape)


def train(
    network: Finder | Reader, batches: Iterator[list[np.ndarray]], steps: int, rate: float
) -> Iterator[str]:
    """Pauses at each hundredth step and the last, to tell the losses."""
    kernels = {p: torch.zeros_like(p) for name, p in network.named_parameters() if name.endswith(".0.weight")}
    adam = torch.optim.AdamW([p for p in network.parameters() if p not in kernels], betas=(0.9, 0.98))
    recent = torch.zeros(3)
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        pace = rate * min(step / 40, 1, (steps - step) / (0.8 * steps) + 0.01)
        losses = network.train().losses(*map(torch.from_numpy, batch))
        network.zero_grad()
        losses.sum().backward()
        adam.param_groups[0]["lr"] = pace * 0.3
        adam.step()
        with torch.no_grad():
            for kernel, momentum in kernels.items():
                momentum.lerp_(kernel.grad, 0.08)
                kernel.mul_(1 - pace * 0.03).sub_(orthogonal(kernel.grad.lerp(momentum, 0.92)), alpha=pace)
            recent += losses / 100
        if step % 100 == 0 or step == steps:
            yield f"{step} {recent.numpy().round(3)} {time.process_time():.0f} s"
            recent.zero_()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("job", choices=["render", "finder", "reader"])
    parser.add_argument("count", type=int, help="scenes, or steps")
    parser.add_argument("--rate", type=float, default=0.012)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng = np.random.default_rng([given.count, *given.job.encode()])
    rendered, file = given.folder / "scenes.pickle", given.folder / WEIGHTS
    if given.job == "render":
        with rendered.open("wb") as scenes_file:
            pickle.dump([render(rng) for _ in range(given.count)], scenes_file)
        return
    with rendered.open("rb") as scenes_file:
        scenes = pickle.load(scenes_file)
    finder, reader = (each.to(memory_format=torch.channels_last) for each in (Finder(), Reader()))
    if given.job == "finder":
        network, batches = finder, finder_batches(rng, scenes, finder)
    else:
        network, batches = reader, reader_batches(rng, scenes, finder, reader)
    weights = (
        dict(np.load(file)) if file.exists() else weights_of("finder", finder) | weights_of("reader", reader)
    )
    load("finder", finder, weights)
    load("reader", reader, weights)
    parts = zip(*(next(batches) for _ in range(10)), strict=True)
    unfold(network, [torch.from_numpy(np.concatenate(part)) for part in parts])
    for progress in train(network, batches, given.count, given.rate):
        print(progress, flush=True)
        np.savez(file, **weights | weights_of(given.job, network))


if __name__ == "__main__":
    main()
