"""The two networks in PyTorch, and their weights to and from the file that Bones ships."""

from collections.abc import Iterator, Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scripts.photo.lessons import NO_HALF

KERNEL_SIZE = 1.5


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
        return torch.stack([middles, 3 * wrong[..., 1].mean(), 3 * (off * weight).sum() / (weight.sum() + 1)])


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


def _layers(name: str, network: nn.Module) -> Iterator[tuple[str, nn.Conv2d, nn.BatchNorm2d | None]]:
    for path, part in network.named_modules(prefix=name):
        if isinstance(part, nn.Sequential) and isinstance(part[0], nn.Conv2d):
            yield path, part[0], part[1]
        elif isinstance(part, nn.Conv2d) and part.bias is not None:
            yield path, part, None


def weights_of(name: str, network: nn.Module) -> dict[str, np.ndarray]:
    """Each layer's kernel (by row, column, input and output) and bias, with normalisation folded in."""
    weights = {}
    for path, convolution, norm in _layers(name, network.eval()):
        folded = nn.utils.fuse_conv_bn_eval(convolution, norm) if norm else convolution
        weights[f"{path}.kernel"] = folded.weight.detach().permute(2, 3, 1, 0).contiguous().half().numpy()
        weights[f"{path}.bias"] = folded.bias.detach().half().numpy()
    return weights


@torch.no_grad()
def load(name: str, network: nn.Module, weights: Mapping[str, np.ndarray]) -> None:
    for path, convolution, norm in _layers(name, network.eval()):
        kernel = torch.from_numpy(weights[f"{path}.kernel"]).float().permute(3, 2, 0, 1)
        (norm or convolution).bias.copy_(torch.from_numpy(weights[f"{path}.bias"]))
        if norm:  # Muon's steps are of one size, so each output's kernel must be too.
            norm.weight.copy_(kernel.flatten(1).norm(dim=1) / KERNEL_SIZE + 1e-8)
            kernel = kernel / norm.weight.view(-1, 1, 1, 1)
        convolution.weight.copy_(kernel)


@torch.no_grad()
def unfold(network: Finder | Reader, batch: list[Tensor]) -> None:
    """Gives loaded layers the means and spreads of this batch, and leaves what they answer as it is."""

    def measure(norm: nn.BatchNorm2d, given: tuple[Tensor]) -> None:
        norm.running_var, norm.running_mean = torch.var_mean(given[0], (0, 2, 3))
        norm.bias += norm.weight * norm.running_mean
        norm.weight *= (norm.running_var + norm.eps).sqrt()

    hooks = [norm.register_forward_pre_hook(measure) for *_, norm in _layers("", network) if norm]
    network.eval().losses(*batch)
    for hook in hooks:
        hook.remove()
