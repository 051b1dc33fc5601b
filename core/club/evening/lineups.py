"""Who plays next at each free table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import TypeAlias

from core.club.evening.events import Entrant, Lineup, Mode
from core.club.evening.rotation import pair_off
from core.club.evening.state import Evening

MOST_TIMES_FACED = 4
Partners: TypeAlias = tuple[str, str]


def next_lineups(evening: Evening) -> dict[int, Lineup]:
    """By table. One for which too few are free is left out."""
    tables = [table for table in range(1, evening.settings.tables + 1) if table not in evening.in_play]
    ready = [who for who in in_turn(evening) if who not in evening.skipping]
    count = min(len(tables), sum(map(len, ready)) // 4)
    if evening.finished or not count:
        return {}
    if evening.settings.mode is Mode.WINNERS_STAY:
        return _winners_stay(evening, tables, count, ready)
    return dict(zip(tables, _rotate(evening, count, ready), strict=False))


def in_turn(evening: Evening) -> list[Entrant]:
    """Those who aren't playing, with whoever is due first."""
    if evening.settings.mode is Mode.WINNERS_STAY:
        return list(evening.free)
    return sorted(evening.free, key=_turns(evening).__getitem__)


def should_wait(evening: Evening, lineup: Lineup) -> bool:
    """These four have met too often, and another table will soon bring others."""
    if evening.settings.mode is not Mode.ROTATE or not evening.in_play:
        return False
    earlier, faced = {frozenset(team) for match in evening.matches for team in match.teams}, _faced(evening)
    alone = [team for team in lineup if len(evening.entrants(team)) > 1]
    most = MOST_TIMES_FACED if alone else 1
    return any(frozenset(team) in earlier for team in alone) or any(
        faced[two] >= most for two in product(*lineup)
    )


def _winners_stay(evening: Evening, tables: list[int], count: int, ready: list[Entrant]) -> dict[int, Lineup]:
    winners = {table: [who for who in evening.staying(table) if who in ready] for table in tables}
    # With too few for every table, those that have winners go first, and the other winners join the line.
    used = sorted(sorted(tables, key=lambda table: -sum(map(len, winners[table])))[:count])
    staying = {table: _teams(winners[table]) for table in used}
    without_partner = [who for table in used if not staying[table] for who in winners[table]]
    line = [who for who in ready if not any(who in winners[table] for table in used)]
    called = iter(_teams([*without_partner, *line]))
    return {table: (staying[table][0] if staying[table] else next(called), next(called)) for table in used}


def _teams(line: Sequence[Entrant]) -> list[Partners]:
    """In order. One who came alone is joined by the next who did."""
    alone: list[Entrant] = [who for who in line if len(who) == 1]
    joined = dict(zip(alone[::2], alone[1::2], strict=False))
    teams = ((*who, *joined.get(who, ())) for who in line)
    return [(team[0], team[1]) for team in teams if len(team) == 2]


def _rotate(evening: Evening, tables: int, ready: list[Entrant]) -> list[Lineup]:
    """Those who came alone get new partners, and then each team new opponents."""
    singles = [who for who in evening.line if len(who) == 1]
    if not singles:
        met = ((match.teams[0], match.teams[1]) for match in evening.matches)
        opponents = _pair_off(evening, evening.line, met, ready, tables, evening.settings.tables)
        return [((a[0], a[1]), (b[0], b[1])) for a, b in opponents]
    pairs = [team for team in _teams(ready)[: 2 * tables] if team in ready]
    partnered = ((team[:1], team[1:]) for match in evening.matches for team in match.teams)
    each_round = 2 * min(evening.settings.tables, sum(map(len, evening.line)) // 4)
    partners = _pair_off(evening, singles, partnered, ready, 2 * tables - len(pairs), each_round)
    return _opposed([*((a[0], b[0]) for a, b in partners), *pairs], _faced(evening))


def _pair_off(
    evening: Evening,
    line: Sequence[Entrant],
    meetings: Iterable[tuple[Entrant, Entrant]],
    ready: list[Entrant],
    wanted: int,
    each_round: int,
) -> list[tuple[Entrant, Entrant]]:
    places, turns = {frozenset(who): place for place, who in enumerate(line)}, _turns(evening)
    found = (sorted(places.get(frozenset(who), -1) for who in two) for two in meetings)
    pairings = pair_off(
        [turns[who] for who in line],
        Counter((one, other) for one, other in found),
        away=frozenset(place for place, who in enumerate(line) if who not in ready),
        wanted=wanted,
        each_round=min(each_round, len(line) // 2),
    )
    return [(line[one], line[other]) for one, other in pairings]


def _opposed(teams: list[Partners], faced: Counter[tuple[str, str]]) -> list[Lineup]:
    """Two tables trade teams for as long as that makes for newer opponents."""
    cost = {
        (one, other): sum(3 ** faced[two] for two in product(one, other))
        for one, other in product(teams, teams)
    }
    tables, has_changed = list(zip(teams[::2], teams[1::2], strict=True)), True
    while has_changed:
        has_changed = False
        for here, there in combinations(range(len(tables)), 2):
            (a, b), (c, d) = tables[here], tables[there]
            ways = ((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))
            tables[here], tables[there] = best = min(ways, key=lambda way: cost[way[0]] + cost[way[1]])
            has_changed |= best is not ways[0]
    return tables


def _faced(evening: Evening) -> Counter[tuple[str, str]]:
    faced = [two for match in evening.matches for two in product(match.teams[0], match.teams[1])]
    return Counter([*faced, *((other, one) for one, other in faced)])


def _turns(evening: Evening) -> dict[Entrant, int]:
    """While tables finish one by one, whoever sat out the last call goes before those who just got up."""
    just_up = {name for match in evening.matches if not match.followed for name in match.names}
    fewest = min((evening.turns[who] for who in evening.free if who[0] in just_up), default=None)
    waited = [who for who in evening.free if who[0] not in just_up]
    if fewest is None or not waited or not evening.in_play:
        return evening.turns
    ahead = max(0, max(evening.turns[who] for who in waited) - fewest + 1)
    return evening.turns | {who: evening.turns[who] - ahead for who in waited}
