"""House rules as JSON."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from core import errors
from core.formats.fields import Field
from core.formats.json_text import shown
from core.rules import TARGETS, BlockWinner, CountedPips, Rules, TiedBlock, TileSet

_READERS: dict[str, Callable[[Field], Any]] = {
    "target": lambda field: field.number(TARGETS),
    "set": lambda field: field.choice(TileSet),
    "block_winner": lambda field: field.choice(BlockWinner),
    "tied_block": lambda field: field.choice(TiedBlock),
    "counted_pips": lambda field: field.choice(CountedPips),
    "five_doubles": Field.flag,
    "capicua": Field.flag,
}
_UNWRITTEN = asdict(Rules()) | {"target": None}


def read_rules(field: Field) -> Rules:
    if not field.given:
        return Rules()
    for key in field.mapping():
        if key not in _READERS:
            raise errors.UnknownRule(rule=shown(key))
    return Rules(**{key: _READERS[key](field[key]) for key in field.mapping()})


def write_rules(rules: Rules) -> dict[str, object]:
    """The target, and each rule that differs from the tournament's.

    A reader refuses a rule that it doesn't know, so a default is never written out.
    """
    return {key: value for key in _READERS if (value := getattr(rules, key)) != _UNWRITTEN[key]}
