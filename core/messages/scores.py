"""The requests and replies of live scores."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from core.codec.marks import OMIT_DEFAULT
from core.match.record import Record
from core.match.seats import AnyTeam
from core.messages.common import RequestId


@dataclass(frozen=True)
class NewScore:
    id: RequestId | None = None


@dataclass(frozen=True)
class Publish:
    MAX_BYTES = 64_000

    version: Annotated[int, range(10**15)]
    record: Record


@dataclass(frozen=True)
class ScoreView:
    version: int
    record: Record | None
    totals: tuple[int, ...]
    winner: AnyTeam | None
    updated_at: Annotated[float | None, OMIT_DEFAULT] = None
