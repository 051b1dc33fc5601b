"""House rules as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from core import errors
from core.match.rules import (
    BONUS_POINTS,
    MOST_FIRST_GAMES,
    TARGETS,
    BlockWinner,
    Bonuses,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)
from core.messages.fields import Field
from core.text.json_text import shown

_Readers: TypeAlias = dict[str, Callable[[Field], Any]]


def _read_points(field: Field) -> int:
    return field.number(BONUS_POINTS)


def _read_first_games(field: Field) -> tuple[int, ...]:
    if len(games := field.items()) > MOST_FIRST_GAMES:
        raise errors.TooManyFirstGames(most=MOST_FIRST_GAMES)
    return tuple(map(_read_points, games))


_BONUS_READERS: _Readers = {
    kind.value: _read_first_games if kind is BonusKind.FIRST_GAMES else _read_points for kind in BonusKind
}
_READERS: _Readers = {
    "target": lambda field: field.number(TARGETS),
    "set": lambda field: field.choice(TileSet),
    "first_opener": lambda field: field.choice(FirstOpener),
    "later_opener": lambda field: field.choice(LaterOpener),
    "block_winner": lambda field: field.choice(BlockWinner),
    "tied_block": lambda field: field.choice(TiedBlock),
    "counted_pips": lambda field: field.choice(CountedPips),
    "five_doubles": Field.flag,
    "capicua": Field.flag,
    "bonuses": lambda field: Bonuses(**_read_keys(field, _BONUS_READERS)),
}


def read_rules(field: Field) -> Rules:
    return Rules(**_read_keys(field, _READERS)) if field.given else Rules()


def write_rules(rules: Rules) -> dict[str, object]:
    """The target, and each rule that differs from the tournament's.

    A reader refuses a rule that it doesn't know, so a default is never written out.
    """
    written = {"target": rules.target} | _changed(rules, Rules(), _READERS)
    if "bonuses" in written:
        written["bonuses"] = _changed(rules.bonuses, Bonuses(), _BONUS_READERS)
    return written


def _read_keys(field: Field, readers: _Readers) -> dict[str, Any]:
    for key in field.mapping():
        if key not in readers:
            raise errors.UnknownRule(rule=shown(key))
    return {key: readers[key](field[key]) for key in field.mapping()}


def _changed(value: object, default: object, keys: Iterable[str]) -> dict[str, object]:
    changed = {key: getattr(value, key) for key in keys if getattr(value, key) != getattr(default, key)}
    return {key: list(each) if isinstance(each, tuple) else each for key, each in changed.items()}
