"""A tournament as a file, and as the state that anyone may read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from core import errors
from core.errors import N_
from core.messages.fields import Field, open_format
from core.messages.rules_json import write_rules
from core.messages.tournament_events_json import read_event, read_text, write_event
from core.text import json_text
from core.tournament.errors import LogFull
from core.tournament.events import Configure, Event, Propose
from core.tournament.facts import MAX_EVENTS
from core.tournament.forecast import expected_finish
from core.tournament.state import Tournament
from core.tournament.transition import replay
from core.tournament.views import Entrant, Fixture

__all__ = [
    "dumps",
    "export",
    "loads",
    "read_event",
    "read_events",
    "read_file",
    "read_tournament",
    "write_event",
    "write_state",
    "write_tournament",
]

FORMAT = "bones-tournament"
VERSION = 1
MAX_BYTES = 5 * json_text.MEGABYTE


def read_tournament(value: object) -> Tournament:
    """A tournament whose every event is legal, or a Refusal."""
    top = open_format(value, FORMAT, VERSION)
    if "\0" in (tournament_id := read_text(top["id"])):
        top["id"].refuse(N_("text with no NUL character"))
    return replay(tournament_id, read_events(top["events"]))


def read_events(field: Field) -> list[Event]:
    """Each well formed, and not yet checked against a tournament."""
    if isinstance(field.value, list) and len(field.value) > MAX_EVENTS:
        raise LogFull(most=MAX_EVENTS)
    events = []
    for index, item in enumerate(field.items()):
        try:
            events.append(read_event(item))
        except errors.Refusal as refusal:
            refusal.event = index
            raise
    return events


def write_tournament(state: Tournament, since: int = 0, *, wifi_password: bool = True) -> dict[str, object]:
    """`name` is for whoever opens the file; a reader takes it from the events."""
    events = [event if wifi_password else _without_password(event) for event in state.events[since:]]
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": state.id,
        "name": state.settings.name,
        "events": [write_event(event) for event in events],
    }


def read_file(data: bytes) -> Tournament:
    json_text.check_size(len(data), MAX_BYTES)
    return loads(json_text.decode(data))


def loads(text: str) -> Tournament:
    return read_tournament(json_text.parse(text))


def dumps(state: Tournament) -> str:
    """The desk's own copy, with the Wi-Fi password."""
    return json_text.write(write_tournament(state))


def export(state: Tournament) -> str:
    """A file to take elsewhere, without the Wi-Fi password."""
    return json_text.write(write_tournament(state, wifi_password=False))


def write_state(
    state: Tournament, now: float, extras: Mapping[str, Mapping[str, object]] | None = None
) -> dict[str, object]:
    """`extras` adds, by match id, what only a server knows: `live` and `online`."""
    settings, extras = state.settings, extras or {}
    return {
        "name": settings.name,
        "version": len(state.log),
        "drawn": state.drawn,
        "champion": state.champion,
        "now": now,
        "expected_finish": expected_finish(state, now),
        "rules": write_rules(settings.rules),
        "losers_target": settings.losers_target,
        "time_cap": settings.time_cap,
        "approval": settings.approval,
        "announcement": settings.announcement,
        "teams": [_write_team(team) for team in state.teams],
        "matches": [{**_write_match(state, match), **extras.get(match.id, {})} for match in state.matches],
        "tables": [
            {"number": table.number, "open": table.open, "match": table.match and table.match.id}
            for table in state.tables
        ],
        "up_next": [match.id for match in state.up_next],
    }


def _without_password(event: Event) -> Event:
    if isinstance(event, Propose):
        return replace(event, change=_without_password(event.change))
    if isinstance(event, Configure) and "wifi_password" in event.changes:
        return replace(event, changes={**event.changes, "wifi_password": ""})
    return event


def _write_team(team: Entrant) -> dict[str, object]:
    return {
        "id": team.id,
        "name": team.pair.title,
        "label": team.name,
        "players": list(team.pair.players),
        "checked_in": team.checked_in,
        "seed": team.seed,
        "wins": team.wins,
        "losses": team.losses,
        "place": team.place,
        "withdrawn": team.withdrawn,
    }


def _write_match(state: Tournament, match: Fixture) -> dict[str, object]:
    return {
        "id": match.id,
        "number": match.number,
        "side": match.side.value,
        "round": match.round,
        "teams": list(match.teams),
        "from": [
            origin and {"takes": origin.takes.value, "match": origin.match, "number": origin.number}
            for origin in match.origins
        ],
        "state": match.state.value,
        "held": match.held,
        "table": match.table,
        "target": match.rules.target,
        "called_at": match.called_at,
        "deadline": match.deadline,
        "winner": match.winner,
        "score": match.score and list(match.score),
        "forfeit": match.forfeit,
        "reported": state.is_reported(match),
        "desk_chooses": match.desk_chooses,
        "live": None,
        "online": None,
    }
