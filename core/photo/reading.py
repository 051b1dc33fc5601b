"""The second step: each lead is cut out, squared up and read, more than once."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from core.photo.finding import Lead
from core.photo.networks import Networks
from core.photo.pixels import CORNERS, CUT, HALF, Floats, Pyramid, peaks, side_of, within

MIRROR = [1, 0, 3, 2]
# Each further look is from a little aside, as (mirrored, size, shift), so that it errs in its own way.
LOOKS = ((False, 1.08, (0.02, 0.0)), (True, 0.95, (0.02, 0.02)), (False, 1.0, (-0.03, -0.02)))
PLAIN = 0.99
SETTLED = 0.1


@dataclass
class Reading:
    strength: float
    halves: Floats
    looks: list[Floats] = field(default_factory=list)
    """From each look, for each half: the chance of each number, and last of its being no half."""
    spots: list[list[tuple[float, Floats]]] = field(default_factory=list)
    """For each half, what looks like a pip: how much, and where. The likeliest is first."""
    moved: float = 0
    """How far the last look moved a corner, in widths."""
    numbers: tuple[int, int] = (0, 0)

    @property
    def real_halves(self) -> Floats:
        """The chance that each half is a tile's."""
        chances: Floats = 1 - np.mean(self.looks, 0)[:, -1]
        return chances

    @property
    def real(self) -> float:
        return float(self.real_halves.mean())

    @property
    def chances(self) -> Floats:
        """For each half, of each number, if this is a tile: by its whole pattern, and by its single pips."""
        chances: Floats = np.mean(self.looks, 0)[:, :-1] + 1e-6
        for half, spots in zip(chances, self.spots, strict=True):
            heats = [*(heat for heat, _ in spots), *[0.0] * len(half)][: len(half) - 1]
            is_pip = np.clip(np.array(heats) * 1.5, 0.1, 0.9)
            half[1:] *= np.cumprod(np.sqrt(is_pip / (1 - is_pip)))
        chances /= chances.sum(1, keepdims=True)
        return chances

    def choices(self) -> list[tuple[float, tuple[int, int]]]:
        """Each pair of numbers that it may well be, with its chance. The likeliest is first."""
        both = np.outer(*self.chances)
        pairs = np.argwhere(both >= both.max() / 10).tolist()
        return sorted(((float(both[one, other]), (one, other)) for one, other in pairs), reverse=True)

    @property
    def width(self) -> float:
        return (side_of(self.halves[0]) + side_of(self.halves[1])) / 2

    @property
    def middle(self) -> Floats:
        middle: Floats = self.halves[0, :2].mean(0)
        return middle

    def covers(self, points: Floats, margin: float = 0) -> NDArray[np.bool_]:
        """Which points are on the tile, or within a margin of it, given in widths."""
        across = (self.halves[:, 1:3] - self.halves[:, [0, 3]]).mean((0, 1))
        along = self.halves[1].mean(0) - self.halves[0].mean(0)
        local = np.abs((points - self.halves.mean((0, 1))) @ np.linalg.pinv(np.stack([across, along])))
        covered: NDArray[np.bool_] = (local[:, 0] < 0.5 + margin) & (local[:, 1] < 1 + margin)
        return covered


def read(networks: Networks, photo: Pyramid, leads: list[Lead]) -> list[Reading]:
    readings = [Reading(lead.strength, lead.halves) for lead in leads]
    for frame in (CORNERS, CORNERS[MIRROR]) * 2:
        # From a steep angle the finder's corners are far off, and take more than one look to mend.
        unsettled = [each for each in readings if len(each.looks) < 2 or each.moved > SETTLED]
        _look(networks, photo, unsettled, frame, aim=True)
        readings = [each for each in readings if each.real > 0.02 or each.strength > 0.4]
    unclear = [each for each in readings if np.mean(each.looks, 0).max(1).min() < PLAIN]
    for each in unclear:
        del each.looks[:-1]  # Those were less well aimed.
    for mirrored, size, shift in LOOKS:
        _look(networks, photo, unclear, (CORNERS[MIRROR] if mirrored else CORNERS) * size + np.array(shift))
    for each in readings:
        each.numbers = each.choices()[0][1]
    return readings


def _look(
    networks: Networks, photo: Pyramid, readings: list[Reading], frame: Floats, *, aim: bool = False
) -> None:
    """Adds a look to each reading. With `aim`, its corners move to where this look sees them."""
    if not readings:
        return
    frames = [within(half, frame) for reading in readings for half in reading.halves]
    chances, off, heat = networks.read(np.stack([photo.cut(corners) for corners in frames]))
    for index, reading in enumerate(readings):
        both = (2 * index, 2 * index + 1)
        reading.looks.append(chances[list(both)])
        if aim:
            reading.spots = [_spots(heat[half], frames[half]) for half in both]
            halves = np.stack(
                [within(frames[half], CORNERS + np.clip(off[half], -0.3, 0.3)) for half in both]
            )
            halves[:, :2] = halves[:, :2].mean(0)
            reading.halves, reading.moved = halves, float(np.abs(off[list(both)]).max())


def _spots(heat: Floats, corners: Floats) -> list[tuple[float, Floats]]:
    spots = []
    padded, steps = np.pad(heat, 1), np.array([-1, 0, 1])
    for row, column in peaks(heat, 0.05):
        near = padded[row : row + 3, column : column + 3]
        place = np.array([column + near.sum(0) @ steps / near.sum(), row + near.sum(1) @ steps / near.sum()])
        point = (place * 2 + 1 - CUT / 2) / HALF
        if np.abs(point).max() < 0.5:
            spots.append((float(heat[row, column]), within(corners, point[None])[0]))
    return spots
