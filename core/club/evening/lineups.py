"""Who plays next at each free table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from core.club.evening.events import Entrant, Lineup, Mode
from core.club.evening.rotation import pair_off
from core.club.evening.state import Evening


def next_lineups(evening: Evening) -> dict[int, Lineup]:
    """By table. One for which too few are free is left out."""
    tables = [table for table in range(1, evening.settings.tables + 1) if table not in evening.in_play]
    ready = [who for who in evening.free if who not in evening.skipping]
    if evening.finished:
        return {}
    choose = _winners_stay if evening.settings.mode is Mode.WINNERS_STAY else _rotate
    return choose(evening, tables, ready)


def repeats_partners(evening: Evening, lineup: Lineup) -> bool:
    earlier = {frozenset(team) for match in evening.matches for team in match.teams}
    return not earlier.isdisjoint(map(frozenset, lineup))


def _winners_stay(evening: Evening, tables: list[int], ready: list[Entrant]) -> dict[int, Lineup]:
    seats = _seats(evening)
    staying = {table: [who for who in evening.staying(table) if who in ready] for table in tables}
    # With too few for every table, those that have winners go first, and the other winners join the line.
    used = sorted(tables, key=lambda table: -len(staying[table]))[: len(ready) // seats]
    line = [who for who in ready if not any(who in staying[table] for table in used)]
    lineups = {}
    for table in sorted(used):
        called = seats - len(staying[table])
        lineups[table], line = _lineup([*staying[table], *line[:called]]), line[called:]
    return lineups


def _rotate(evening: Evening, tables: list[int], ready: list[Entrant]) -> dict[int, Lineup]:
    """Singles are paired as partners, and fixed pairs as opponents."""
    line, seats = evening.line, _seats(evening)
    tables = tables[: len(ready) // seats]
    places = {frozenset(who): place for place, who in enumerate(line)}
    met = Counter(
        (min(places[one], places[other]), max(places[one], places[other]))
        for one, other in _meetings(evening)
        if one in places and other in places
    )
    pairings = pair_off(
        [evening.turns[who] for who in line],
        met,
        away=frozenset(place for place, who in enumerate(line) if who not in ready),
        wanted=len(tables) * seats // 2,
        each_round=min(evening.settings.tables, len(line) // seats) * seats // 2,
    )
    seated = [line[place] for pairing in pairings for place in pairing]
    return {table: _lineup(seated[at * seats : (at + 1) * seats]) for at, table in enumerate(tables)}


def _meetings(evening: Evening) -> Iterator[tuple[frozenset[str], frozenset[str]]]:
    for match in evening.matches:
        if evening.settings.fixed_pairs:
            yield frozenset(match.teams[0]), frozenset(match.teams[1])
        else:
            yield from ((frozenset(team[:1]), frozenset(team[1:])) for team in match.teams)


def _seats(evening: Evening) -> int:
    """How many entrants fill a table."""
    return 2 if evening.settings.fixed_pairs else 4


def _lineup(seated: Sequence[Entrant]) -> Lineup:
    first, second, third, fourth = (name for who in seated for name in who)
    return (first, second), (third, fourth)
