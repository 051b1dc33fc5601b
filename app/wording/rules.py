"""House rules in a few words."""

from __future__ import annotations

from app.texts import _
from core.match.presets import PRESETS, Preset
from core.match.rules import (
    BlockWinner,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)


def bonus_name(kind: BonusKind) -> str:
    return {
        BonusKind.CAPICUA: _("Capicúa"),
        BonusKind.ALL_PASS: _("All pass"),
        BonusKind.OPENING_PASS: _("Opening pass"),
        BonusKind.DOUBLE_BLANK: _("Double blank"),
        BonusKind.FIRST_GAMES: _("First games"),
    }[kind]


def preset_names() -> dict[Preset, str]:
    return {
        Preset.BROTHERHOOD: _("Brotherhood"),
        Preset.CUBAN: _("Cuban"),
        Preset.DOMINICAN: _("Dominican"),
        Preset.PUERTO_RICAN: _("Puerto Rican"),
        Preset.VENEZUELAN: _("Venezuelan"),
    }


def house_rules(rules: Rules) -> str:
    """In short: by name, where they have one."""
    for preset, name in preset_names().items():
        if rules == PRESETS[preset]:
            return " · ".join([_("To {target}").format(target=rules.target), name])
    return differences(rules)


def differences(rules: Rules) -> str:
    """The target, then each rule that isn't the tournament's."""
    changed = {
        _("each for themselves"): not rules.is_partnership,
        _("double-six"): rules.set is TileSet.DOUBLE_SIX,
        _("the highest double opens"): rules.first_opener is FirstOpener.HIGHEST_DOUBLE,
        _("the winning player starts"): rules.later_opener is LaterOpener.WINNING_PLAYER,
        _("each seat starts in turn"): rules.later_opener is LaterOpener.ROTATING,
        _("the lower team sum wins a block"): rules.block_winner is BlockWinner.LOWEST_TEAM,
        _("a block is between its maker and the next player"): rules.block_winner
        is BlockWinner.BLOCKER_OR_NEXT,
        _("the same team starts after a tie"): rules.tied_block is TiedBlock.SAME_TEAM_STARTS,
        _("the openers win a tie"): rules.tied_block is TiedBlock.OPENER_WINS,
        _("every hand counts"): rules.counted_pips is CountedPips.EVERY_HAND,
        _("no laying down"): not rules.five_doubles,
        _("capicúa scores double"): rules.capicua,
    }
    extras = [words for words, differs in changed.items() if differs]
    extras += [f"{bonus_name(kind).lower()} +{points}" for kind, points in rules.bonuses.for_plays.items()]
    if prizes := rules.bonuses.first_games:
        extras.append(
            f"{bonus_name(BonusKind.FIRST_GAMES).lower()} {', '.join(f'+{each}' for each in prizes)}"
        )
    return " · ".join([_("To {target}").format(target=rules.target), *(extras or [_("tournament rules")])])
