"""A table's report. It stands apart, so that the app can read a stored one without loading tournaments."""

from dataclasses import dataclass

from core.codec.marks import json_object
from core.messages.common import RequestId


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class CardReport:
    id: RequestId
    match: str
    teams: tuple[str, str]
    winner: str
    score: tuple[int, int] | None = None
    forfeit: bool = False
    partners: tuple[str, str] | None = None
