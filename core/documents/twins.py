"""Two phones may each keep the score of one match. Their records are twins, and count once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, product

from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.documents.kinds import match_key, name_id
from core.documents.versions import Documents, is_removed
from core.match.names import fold
from core.match.record import Pair
from core.match.summary import Summary
from core.messages.documents import Forgotten, Migrated, Sides, Trace, Version

_SAME_START_SECONDS = 20 * 60
# Far more than the phones at one table. It keeps the work linear if thousands of records are alike.
_NEIGHBOURS = 32


def sides_of(match: Summary) -> Sides:
    return tuple(zip(map(_name_ids, match.teams), match.totals, strict=True))


@lru_cache(maxsize=8192)
def _name_ids(pair: Pair) -> tuple[str, ...]:
    """Its players', or else the team's own."""
    return tuple(map(name_id, list(filter(is_named, pair.players)) or filter(fold, [pair.name])))


class Results:
    """Tells whether two matches have the same sides and totals, through renames and forgotten names."""

    def __init__(self, players: Players, forgotten: Iterable[Forgotten]) -> None:
        now = {name_id(old): name_id(player.name) for player in players.all for old in player.known_as}
        gone = {name for someone in forgotten for name in someone.names}
        self._side = cache(
            lambda names: tuple(sorted(who for name in names if (who := now.get(name, name)) not in gone))
        )

    def of(self, sides: Sides) -> Sides:
        """Each phone calls its own team "us", so the order says nothing."""
        return tuple(sorted((self._side(names), total) for names, total in sides))


def marks(versions: Sequence[Version]) -> Iterator[tuple[int, Sides]]:
    """Those of a `Trace`."""
    # Before twins went together, removing one of two was how a keeper made a match count once.
    if any(one.migrated and one.body is None for one in versions) and is_removed(versions):
        return
    for version in versions:
        if version.summary and version.summary.started:
            yield int(began_at(version.summary)), sides_of(version.summary)


def groups(
    matches: Documents, results: Results, partings: Iterable[Sequence[str]], traces: Iterable[Trace]
) -> Generator[None, None, list[list[str]]]:
    """The keys of each match. Those that began closest are joined first, and never two from one device."""
    alike: dict[Sides, set[tuple[int, str]]] = defaultdict(set)
    traced = ((match_key(trace.match), trace.marks) for trace in traces if match_key(trace.match) in matches)
    for key, its_marks in chain(traced, ((key, marks(versions)) for key, versions in matches.items())):
        for began, sides in its_marks:
            alike[results.of(sides)].add((began, key))
        yield
    named = (starts for result, starts in alike.items() if any(names for names, _total in result))
    parted = {frozenset(pair) for keys in partings for pair in combinations(keys, 2)}
    group_of = {key: [key] for key in matches}
    for _gap, one, other in sorted(_candidates(named)):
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
