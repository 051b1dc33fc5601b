"""Two phones may each keep the score of one match. Their records are twins, and count once."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product

from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.documents.kinds import match_key
from core.documents.versions import Documents, digest, is_removed
from core.match.names import fold
from core.match.summary import Summary
from core.messages.documents import Migrated, Trace, Version

_SAME_START_SECONDS = 20 * 60
# Far more than the phones at one table. It keeps the work linear if thousands of records are alike.
_NEIGHBOURS = 32


class Results:
    """Tells whether two summaries have the same sides and totals."""

    def __init__(self, players: Players) -> None:
        self._who = cache(lambda name: fold(players.name_of(name)) if is_named(name) else "")

    def of(self, match: Summary) -> tuple[tuple[tuple[str, ...], int], ...]:
        """Each phone calls its own team "us", so the order says nothing."""
        sides = [sorted(filter(None, map(self._who, pair.players))) for pair in match.teams]
        named = (side or [fold(pair.name)] for side, pair in zip(sides, match.teams, strict=True))
        return tuple(sorted(zip(map(tuple, named), match.totals, strict=True)))


def marks(versions: Sequence[Version], *ways: Results) -> Iterator[tuple[int, str]]:
    """Those of a `Trace`. Twins have one with the same digest."""
    # Before twins went together, removing one of two was how a keeper made a match count once.
    if any(one.migrated and one.body is None for one in versions) and is_removed(versions):
        return
    for version in versions:
        if version.summary and version.summary.started:
            for result in (way.of(version.summary) for way in ways):
                if any(any(names) for names, _total in result):
                    yield int(began_at(version.summary)), digest(json.dumps(result))


def groups(
    matches: Documents, results: Results, partings: Iterable[Sequence[str]], traces: Sequence[Trace]
) -> Generator[None, None, list[list[str]]]:
    """The keys of each match. Those that began closest are joined first, and never two from one device."""
    alike: dict[str, set[tuple[int, str]]] = defaultdict(set)
    for trace in (trace for trace in traces if match_key(trace.match) in matches):
        for began, mark in trace.marks:
            alike[mark].add((began, match_key(trace.match)))
    # A trace can't follow a rename that came after it.
    ways = (results, Results(Players())) if traces else (results,)
    for key, versions in matches.items():
        for began, mark in marks(versions, *ways):
            alike[mark].add((began, key))
        yield
    parted = {frozenset(pair) for keys in partings for pair in combinations(keys, 2)}
    group_of = {key: [key] for key in matches}
    for _gap, one, other in sorted(_candidates(alike.values())):
        ours, theirs = group_of[one], group_of[other]
        if ours is not theirs and not any(
            origin(matches[a]) == origin(matches[b]) or frozenset((a, b)) in parted
            for a, b in product(ours, theirs)
        ):
            ours.extend(theirs)
            group_of.update(dict.fromkeys(theirs, ours))
        yield
    return [sorted(group) for key, group in group_of.items() if group[0] == key]


def _candidates(alike: Iterable[set[tuple[int, str]]]) -> Iterator[tuple[int, str, str]]:
    for in_order in (sorted(starts) for starts in alike if len(starts) > 1):
        for index, (began, key) in enumerate(in_order, start=1):
            for later, other in in_order[index : index + _NEIGHBOURS]:
                if later - began > _SAME_START_SECONDS:
                    break
                yield later - began, key, other


def origin(versions: Sequence[Version]) -> str:
    """The device that kept the score, whichever corrected it since."""
    if len(versions) == 1:
        return versions[0].device
    on_server = Migrated.SERVER, Migrated.SERVER_CORRECTED
    first = min(
        versions,
        key=lambda one: (one.body is None, len(one.replaces), one.migrated not in on_server, one.revision),
    )
    return first.device
