"""House rules by name. Each island's is a common way to play there, and tables differ."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum

from core.match.rules import (
    BlockWinner,
    Bonuses,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)


class Preset(StrEnum):
    BROTHERHOOD = "brotherhood"
    CUBAN = "cuban"
    DOMINICAN = "dominican"
    PUERTO_RICAN = "puerto_rican"
    VENEZUELAN = "venezuelan"


_DOUBLE_SIX = Rules(set=TileSet.DOUBLE_SIX, first_opener=FirstOpener.HIGHEST_DOUBLE, five_doubles=False)

PRESETS: dict[Preset, Rules] = {
    Preset.BROTHERHOOD: Rules(),
    Preset.CUBAN: Rules(target=100),
    Preset.DOMINICAN: replace(
        _DOUBLE_SIX,
        target=200,
        later_opener=LaterOpener.WINNING_PLAYER,
        block_winner=BlockWinner.BLOCKER_OR_NEXT,
        tied_block=TiedBlock.OPENER_WINS,
        counted_pips=CountedPips.EVERY_HAND,
        bonuses=Bonuses(capicua=25, all_pass=25, opening_pass=25),
    ),
    Preset.PUERTO_RICAN: replace(
        _DOUBLE_SIX,
        target=500,
        later_opener=LaterOpener.WINNING_PLAYER,
        block_winner=BlockWinner.LOWEST_TEAM,
        tied_block=TiedBlock.SAME_TEAM_STARTS,
        counted_pips=CountedPips.EVERY_HAND,
        bonuses=Bonuses(capicua=100, double_blank=100, first_games=(100, 75, 50, 25)),
    ),
    Preset.VENEZUELAN: replace(
        _DOUBLE_SIX, target=100, later_opener=LaterOpener.ROTATING, block_winner=BlockWinner.LOWEST_TEAM
    ),
}
