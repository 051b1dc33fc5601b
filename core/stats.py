"""Wins and losses of players and pairs, over finished matches."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from core.record import Pair
from core.seats import TEAMS
from core.summary import Summary

Side: TypeAlias = tuple[str, ...]
"""One player, or a pair."""
SidesOf: TypeAlias = Callable[[Pair], list[Side]]


@dataclass(frozen=True, slots=True)
class Standing:
    side: Side
    won: int
    lost: int


def name_key(name: str) -> str:
    """ "ana " and "Ana" are one person; "Ana" and "Aña" are two."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def players(pair: Pair) -> list[Side]:
    return [(name,) for name in pair.players if name_key(name)]


def pairs(pair: Pair) -> list[Side]:
    if len(players(pair)) == 2:
        return [tuple(sorted(pair.players, key=name_key))]
    return [(pair.name,)] if name_key(pair.name) else []


def standings(matches: Iterable[Summary], sides_of: SidesOf, against: Side | None = None) -> list[Standing]:
    """Each side's record, best first. With `against`, only in matches against that side."""
    found: dict[Side, Standing] = {}
    for match in matches:
        if match.winner is None:
            continue
        for team in TEAMS:
            if against is not None and _key(against) not in map(_key, sides_of(match.teams[team.other])):
                continue
            won = match.winner is team
            for key, side in {_key(side): side for side in sides_of(match.teams[team])}.items():
                so_far = found.get(key, Standing(side, 0, 0))
                found[key] = Standing(so_far.side, so_far.won + won, so_far.lost + (not won))
    return sorted(found.values(), key=lambda standing: (-standing.won, standing.lost, _key(standing.side)))


def head_to_head(matches: Iterable[Summary], sides_of: SidesOf, side: Side) -> list[Standing]:
    """Each opponent of `side`, with what `side` won and lost against them, most met first."""
    theirs = standings(matches, sides_of, against=side)
    ours = [Standing(opponent.side, won=opponent.lost, lost=opponent.won) for opponent in theirs]
    return sorted(ours, key=lambda standing: (-standing.won - standing.lost, _key(standing.side)))


def _key(side: Side) -> Side:
    return tuple(map(name_key, side))
