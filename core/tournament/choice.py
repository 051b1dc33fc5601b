"""The format that an organiser has chosen."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from core.codec.marks import json_object
from core.codec.shapes import misfit
from core.errors import N_
from core.tournament import errors
from core.tournament.limits import CUTS, ROUNDS


class Kind(StrEnum):
    DOUBLE_ELIMINATION = "double_elimination"
    SINGLE_ELIMINATION = "single_elimination"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    INDIVIDUAL = "individual"

    @property
    def takes_rounds(self) -> bool:
        return self in (Kind.SWISS, Kind.INDIVIDUAL)

    @property
    def takes_cut(self) -> bool:
        return self in (Kind.SWISS, Kind.ROUND_ROBIN)

    @property
    def has_standings(self) -> bool:
        """Nobody is out, and places go by wins, margin and points."""
        return self.takes_rounds or self.takes_cut


def _whole(choice: FormatChoice) -> FormatChoice:
    if choice.rounds is not None and not choice.kind.takes_rounds:
        raise errors.RoundsNotSet
    if choice.cut is not None and not choice.kind.takes_cut:
        raise errors.NoCut
    if choice.cut not in (None, *CUTS):
        raise misfit(choice.cut, N_("2, 4 or 8")).refusal("cut")
    return choice


@json_object(check=_whole)
@dataclass(frozen=True, slots=True)
class FormatChoice:
    kind: Kind = Kind.DOUBLE_ELIMINATION
    rounds: Annotated[int, ROUNDS] | None = None
    """If left out, the draw sets as many as leave one team unbeaten."""
    cut: int | None = None
    """How many go on to single elimination."""
