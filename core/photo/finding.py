"""The first step: where tiles may be, at each of four sizes of the photo."""

from dataclasses import dataclass

import numpy as np

from core.photo.networks import CELL, Networks
from core.photo.pixels import CORNERS, Floats, Pyramid, peaks

# Each copy has the area of a square with this side. The finder knows tiles from 11 to 34 pixels wide.
SIDES = (400, 200, 100, 50)
FINER_SIDES = (720,)
WIDTHS = (11, 34)
FAINTEST = 0.12
MOST = 80


@dataclass(frozen=True)
class Lead:
    """A place that the finder takes for a tile."""

    strength: float
    halves: Floats
    """Each half's four corners, with the bar's ends first."""


@dataclass(frozen=True)
class Sweep:
    """What the finder said of one copy of the photo."""

    scale: float
    cells: Floats

    def places(self, rows: Floats, columns: Floats) -> Floats:
        return (np.stack([columns, rows], -1) * CELL + 0.5) / self.scale - 0.5


def sweep(networks: Networks, photo: Pyramid, sides: tuple[int, ...] = SIDES) -> list[Sweep]:
    # A small photo is enlarged no more than twice, and a long thin one costs no more than any other.
    side = max((photo.width * photo.height) ** 0.5, max(photo.width, photo.height) / 3)
    scales = [size / side for size in sides if size <= 2 * side]
    return [Sweep(scale, networks.find(photo.resized(scale))) for scale in scales]


def leads_in(sweeps: list[Sweep]) -> list[Lead]:
    """The strongest first, and each once, though two copies may both show it."""
    found = [lead_at(each, *cell) for each in sweeps for cell in peaks(each.cells[..., 0], FAINTEST)[:MOST]]
    leads: list[Lead] = []
    for lead in sorted(found, key=lambda lead: -lead.strength):
        if not any(_same(lead, other) for other in leads):
            leads.append(lead)
    return leads[:MOST]


def lead_at(found: Sweep, row: int, column: int) -> Lead:
    strength, _, right, down, *turns, width, length = found.cells[row, column]
    middle = found.places(row + down, column + right)
    angles = np.arctan2(turns[2:], turns[:2]) / 2
    lengths = np.exp(np.clip([width, length], -4, 4) / 2) * 20 / found.scale
    axes = np.stack([np.cos(angles), np.sin(angles)], 1) * lengths[:, None]
    halves = [middle + (CORNERS + np.array([0, 0.5])) @ (axes * [[1], [side]]) for side in (-1, 1)]
    return Lead(float(strength), np.array(halves, np.float32))


def _same(one: Lead, other: Lead) -> bool:
    middles, others = one.halves.mean(1), other.halves.mean(1)
    apart = min(np.abs(middles - others).max(), np.abs(middles - others[::-1]).max())
    return bool(apart < 0.25 * np.hypot(*(middles[0] - middles[1])))
