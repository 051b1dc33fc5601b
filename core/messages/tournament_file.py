"""A tournament as a file."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from core import codec
from core.codec.marks import LENIENT, NUMBERED, OMIT_DEFAULT, Before, Check, Longest, json_object
from core.codec.shapes import misfit
from core.errors import N_
from core.text import json_text
from core.tournament.desk.transition import replay
from core.tournament.errors import LogFull
from core.tournament.events import Event, without_password
from core.tournament.limits import MAX_EVENTS
from core.tournament.state import Tournament

MAX_BYTES = 5 * json_text.MEGABYTE


def migrated(event: object) -> object:
    """The second release wrote a note as a `configure`, and a questioned report as from another table."""
    if not isinstance(event, dict):
        return event
    if event.get("type") == "configure" and event.get("note") is not None:
        event = event | {"type": event["note"]}
    if event.get("questioned_at") is not None:
        event = event | {"table": event["questioned_at"], "questioned": True}
    return event | {"change": migrated(event["change"])} if "change" in event else event


def _storable(text: str) -> str:
    if "\0" in text:
        raise misfit(text, N_("text with no NUL character"))
    return text


StoredEvent: TypeAlias = Annotated[Event, Before(migrated)]


@json_object(format="bones-tournament", first=("id", "name"))
@dataclass(frozen=True)
class TournamentFile:
    id: Annotated[str, Check(_storable)]
    events: Annotated[tuple[StoredEvent, ...], Longest(MAX_EVENTS, LogFull), NUMBERED]
    name: Annotated[str, LENIENT] = ""
    """For whoever opens the file. A reader takes it from the events."""
    length: Annotated[int | None, LENIENT, OMIT_DEFAULT] = None
    """Of the whole log, where a server gives only its end."""

    @staticmethod
    def of(state: Tournament) -> TournamentFile:
        """The desk's own copy, with the Wi-Fi password."""
        return TournamentFile(state.id, state.events, state.settings.name)

    @staticmethod
    def to_share(state: Tournament) -> TournamentFile:
        return TournamentFile(state.id, tuple(map(without_password, state.events)), state.settings.name)

    def replay(self) -> Tournament:
        """A tournament whose every event is legal, or a Refusal."""
        return replay(self.id, self.events)


def read_file(data: bytes) -> Tournament:
    json_text.check_size(len(data), MAX_BYTES)
    return loads(json_text.decode(data))


def loads(text: str) -> Tournament:
    return codec.loads(TournamentFile, text).replay()


def dumps(state: Tournament) -> str:
    return codec.dumps(TournamentFile.of(state))
