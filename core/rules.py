"""House rules. The defaults are the tournament's."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from core.tiles import Hand, full_set

TARGETS = range(50, 501)
DOUBLES_TO_LAY_DOWN = 5


class TileSet(StrEnum):
    DOUBLE_NINE = "double_nine"
    DOUBLE_SIX = "double_six"


class BlockWinner(StrEnum):
    LOWEST_PLAYER = "lowest_player"
    LOWEST_TEAM = "lowest_team"


class TiedBlock(StrEnum):
    OTHER_TEAM_STARTS = "other_team_starts"
    SAME_TEAM_STARTS = "same_team_starts"


class CountedPips(StrEnum):
    OPPONENTS = "opponents"
    EVERY_HAND = "every_hand"


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 150
    set: TileSet = TileSet.DOUBLE_NINE
    block_winner: BlockWinner = BlockWinner.LOWEST_PLAYER
    tied_block: TiedBlock = TiedBlock.OTHER_TEAM_STARTS
    counted_pips: CountedPips = CountedPips.OPPONENTS
    five_doubles: bool = True
    capicua: bool = False

    @property
    def highest(self) -> int:
        return 9 if self.set is TileSet.DOUBLE_NINE else 6

    @property
    def hand_size(self) -> int:
        return 10 if self.set is TileSet.DOUBLE_NINE else 7

    @property
    def tiles(self) -> Hand:
        return full_set(self.highest)
