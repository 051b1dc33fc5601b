"""A season runs from one start to the next. A match belongs to the one in which it began."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Annotated, TypeAlias

from core.codec.marks import Check, Longest
from core.match.summary import Summary

ALL_SEASONS = 0
"""The others count from 1, which is all that came before the first start."""
Start: TypeAlias = Annotated[int, range(10**10)]
"""In Unix time."""
Starts: TypeAlias = Annotated[list[Start], Longest(500), Check(lambda starts: sorted(set(starts)))]
"""Of each season but the first."""


def began_at(match: Summary) -> float:
    """In Unix time. A match with no date is older than any season."""
    return unix_time(match.started) if match.started else 0


def unix_time(iso: str) -> float:
    """With no zone it is UTC, so that every device agrees."""
    moment = datetime.fromisoformat(iso)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def latest_season(starts: Sequence[int]) -> int:
    return len(starts) + 1


def in_season(matches: Iterable[Summary], starts: Sequence[int], season: int) -> list[Summary]:
    return [match for match in matches if season in (ALL_SEASONS, bisect_right(starts, began_at(match)) + 1)]
