"""Two phones may each keep the score of one match, which must count once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from core.club.players import Players
from core.club.seasons import began_at
from core.match.names import fold
from core.match.summary import Summary

_SAME_START_SECONDS = 20 * 60


def without_copies(sent: Iterable[tuple[str, Summary]], players: Players) -> list[Summary]:
    """Oldest first. A copy is another sender's match with the same names and score, begun about then."""
    kept: list[Summary] = []
    alike: dict[object, list[tuple[float, set[str]]]] = defaultdict(list)
    for sender, match in sorted(sent, key=lambda item: (began_at(item[1]), item[1].id)):
        began, earlier = began_at(match), alike[_result(match, players)]
        earlier[:] = [(at, senders) for at, senders in earlier if began - at <= _SAME_START_SECONDS]
        if original := next((senders for _at, senders in earlier if sender not in senders), None):
            original.add(sender)
        else:
            earlier.append((began, {sender}))
            kept.append(match)
    return kept


def _result(match: Summary, players: Players) -> object:
    """Each phone calls its own team "us", so the order says nothing."""
    names = (frozenset(map(fold, players.pair(pair).players)) for pair in match.teams)
    return frozenset(zip(names, match.totals, strict=True))
