"""Two phones may each keep the score of one match. Their records are twins, and count once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product

from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.documents.versions import Documents, is_removed
from core.match.names import fold
from core.match.summary import Summary
from core.messages.documents import Migrated, Version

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


def groups(matches: Documents, results: Results, partings: Iterable[Sequence[str]]) -> list[list[str]]:
    """The keys of each match. Those that began closest are joined first, and never two from one device."""
    parted = {frozenset(pair) for keys in partings for pair in combinations(keys, 2)}
    group_of = {key: [key] for key in matches}
    for _gap, one, other in sorted(_candidates(matches, results)):
        ours, theirs = group_of[one], group_of[other]
        if ours is not theirs and not any(
            _origin(matches[a]) == _origin(matches[b]) or frozenset((a, b)) in parted
            for a, b in product(ours, theirs)
        ):
            ours.extend(theirs)
            group_of.update(dict.fromkeys(theirs, ours))
    return [sorted(group) for key, group in group_of.items() if group[0] == key]


def _candidates(matches: Documents, results: Results) -> Iterator[tuple[float, str, str]]:
    alike: dict[object, set[tuple[float, str]]] = defaultdict(set)
    for key, versions in matches.items():
        # Before twins went together, removing one of two was how a keeper made a match count once.
        if any(one.migrated and one.body is None for one in versions) and is_removed(versions):
            continue
        for version in versions:
            if version.summary and version.summary.started:
                result = results.of(version.summary)
                if any(any(names) for names, _total in result):
                    alike[result].add((began_at(version.summary), key))
    for starts in alike.values():
        in_order = sorted(starts)
        for index, (began, key) in enumerate(in_order, start=1):
            for later, other in in_order[index : index + _NEIGHBOURS]:
                if later - began > _SAME_START_SECONDS:
                    break
                yield later - began, key, other


def _origin(versions: Sequence[Version]) -> str:
    """The device that kept the score, whichever corrected it since."""
    if len(versions) == 1:
        return versions[0].device
    on_server = Migrated.SERVER, Migrated.SERVER_CORRECTED
    first = min(
        versions,
        key=lambda one: (one.body is None, len(one.replaces), one.migrated not in on_server, one.revision),
    )
    return first.device
