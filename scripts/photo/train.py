"""Trains the photo counter on rendered scenes. See docs/photos.md for what it needs.

The folder keeps the scenes and the networks. Each `render` adds scenes, and training carries on.
"""

import argparse
import pickle
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from core.photo.finding import Sweep, lead_at
from core.photo.pixels import Pixels, Pyramid, level_photo, peaks
from scripts.photo.clutter import paint_clutter
from scripts.photo.lessons import NO_HALF, finder_batch, reader_batch
from scripts.photo.scenes import render

WEIGHTS = Path(__file__).parents[2] / "assets/pip_counter.npz"


def layer(inputs: int, outputs: int, side: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """core/photo/networks.py runs the same steps in NumPy, as it does the reader's."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 3, 2), layer(16, 24, 3, 2), layer(24, 32))
        self.medium = nn.Sequential(layer(32, 48, 3, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 3, 2), layer(64, 64), layer(64, 48, 1))
        self.rising = nn.Sequential(layer(48, 48), layer(48, 32, 1))
        self.last = nn.Sequential(layer(32, 32))
        self.head = nn.Conv2d(32, 10, 1)
        self.head.bias.data[0] = -3

    def forward(self, windows: Tensor) -> Tensor:
        fine = self.fine(windows)
        medium = self.medium(fine)
        medium = self.rising(medium + functional.interpolate(self.coarse(medium), scale_factor=2))
        return self.head(self.last(fine + functional.interpolate(medium, scale_factor=2)))

    def losses(self, windows: Tensor, answers: Tensor) -> Tensor:
        said = self(windows.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        near = answers[..., 0]
        wrong = functional.binary_cross_entropy_with_logits(said[..., :2], answers[..., :2], reduction="none")
        weight = near * (near > 0.2)
        off = functional.smooth_l1_loss(said[..., 2:], answers[..., 2:], reduction="none", beta=0.1).mean(3)
        middles = (wrong[..., 0] * (1 + 2 * near)).mean() * 15
        return torch.stack([middles, wrong[..., 1].mean(), 3 * (off * weight).sum() / (weight.sum() + 1)])


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 24, 5, 2), layer(24, 24), layer(24, 48, 3, 2), layer(48, 48))
        self.spots = nn.Conv2d(48, 4, 1)
        self.coarse = nn.Sequential(layer(48, 64, 3, 2))
        self.whole = nn.Sequential(layer(1600, 96, 1), layer(96, 96, 1))
        self.head = nn.Conv2d(96, NO_HALF + 1 + 8, 1)
        self.spots.bias.data[:] = -3

    def forward(self, cuts: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(cuts)
        flat = self.coarse(fine).permute(0, 2, 3, 1).reshape(len(cuts), -1, 1, 1)
        return self.head(self.whole(flat)).flatten(1), functional.pixel_shuffle(self.spots(fine), 2)[:, 0]

    def losses(self, cuts: Tensor, numbers: Tensor, corners: Tensor, spots: Tensor) -> Tensor:
        said, seen = self(cuts.permute(0, 3, 1, 2))
        real = numbers != NO_HALF
        return torch.stack([
            functional.cross_entropy(said[:, :-8], numbers.long()),
            functional.smooth_l1_loss(said[real, -8:], corners[real], beta=0.2),
            functional.binary_cross_entropy_with_logits(seen[real], spots[real]) * 10,
        ])  # fmt: skip


def orthogonal(step: Tensor) -> Tensor:
    """Muon's step (Jordan and others, 2024). PyTorch's own takes no convolutions, and is slow on a CPU."""
    matrix = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix.view(step.shape)


def decoys_in(clutter: list[Pixels], finder: Finder) -> list[Pixels]:
    """Cuts of what the finder comes nearest to taking for tiles."""
    decoys = []
    for picture in clutter:
        with torch.no_grad():
            window = torch.from_numpy(level_photo(picture.astype(np.float32)))
            cells = finder.eval()(window[None].permute(0, 3, 1, 2))[0].permute(1, 2, 0)
        found, photo = Sweep(1, cells.numpy()), Pyramid(picture)
        for cell in peaks(cells[..., 0].sigmoid().numpy(), 0.08)[:12]:
            decoys += [photo.cut(half).astype(np.uint8) for half in lead_at(found, *cell).halves]
    return decoys


def train(network: Finder | Reader, batch: Callable[[], list], steps: int, rate: float, saved: Path) -> None:
    kernels = {p: torch.zeros_like(p) for name, p in network.named_parameters() if name.endswith(".0.weight")}
    adam = torch.optim.AdamW([p for p in network.parameters() if p not in kernels], betas=(0.9, 0.98))
    recent = torch.zeros(3)
    for step in range(1, steps + 1):
        pace = rate * min(step / 40, 1, (steps - step) / (0.7 * steps) + 0.01)
        losses = network.losses(*map(torch.from_numpy, batch()))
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
            print(step, recent.numpy().round(3), f"{time.process_time():.0f} s", flush=True)
            recent.zero_()
            torch.save(network.state_dict(), saved)


def weights_of(name: str, network: nn.Module) -> dict[str, np.ndarray]:
    """Each layer's kernel (by row, column, input and output) and bias, with normalisation folded in."""
    weights = {}
    for path, part in network.eval().named_modules(prefix=name):
        if isinstance(part, nn.Sequential) and isinstance(part[0], nn.Conv2d):
            convolution = nn.utils.fuse_conv_bn_eval(part[0], part[1])
        elif isinstance(part, nn.Conv2d) and part.bias is not None:
            convolution = part
        else:
            continue
        weights[f"{path}.kernel"] = (
            convolution.weight.detach().permute(2, 3, 1, 0).contiguous().half().numpy()
        )
        weights[f"{path}.bias"] = convolution.bias.detach().half().numpy()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("job", choices=["render", "finder", "reader", "export"])
    parser.add_argument("count", type=int, nargs="?", default=3000, help="scenes, or steps")
    parser.add_argument("--rate", type=float, default=0.02)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    given.folder.mkdir(exist_ok=True)
    rendered = sorted(given.folder.glob("scenes-*.pickle"))
    networks = {"finder": Finder(), "reader": Reader()}
    for name, network in networks.items():
        network.to(memory_format=torch.channels_last)
        if (given.folder / f"{name}.pt").exists():
            network.load_state_dict(torch.load(given.folder / f"{name}.pt"))
    if given.job == "render":
        rng = np.random.default_rng(len(rendered))
        with (given.folder / f"scenes-{len(rendered)}.pickle").open("wb") as file:
            pickle.dump([render(rng) for _ in range(given.count)], file)
    elif given.job == "export":
        np.savez(
            WEIGHTS, **weights_of("finder", networks["finder"]), **weights_of("reader", networks["reader"])
        )
    else:
        scenes = [scene for path in rendered for scene in pickle.loads(path.read_bytes())]
        rng = np.random.default_rng([len(scenes), given.count])
        clutter = [paint_clutter(rng) for _ in range(800)]
        if given.job == "finder":
            batch = partial(finder_batch, rng, scenes, clutter, 16)
        else:
            batch = partial(reader_batch, rng, scenes, decoys_in(clutter, networks["finder"]), 64)
        train(networks[given.job], batch, given.count, given.rate, given.folder / f"{given.job}.pt")


if __name__ == "__main__":
    main()
