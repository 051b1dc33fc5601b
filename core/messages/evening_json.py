"""A club's evening as JSON."""

from __future__ import annotations

from dataclasses import asdict

from core import errors
from core.club.evening import events
from core.club.evening.events import STREAK_LIMITS, TABLES, Entrant, Event, Lineup, Mode, Settings
from core.club.evening.log import Log
from core.match.seats import per_team
from core.messages.fields import Field, open_format
from core.messages.record_json import MAX_TEXT
from core.text import json_text

FORMAT = "bones-evening"
VERSION = 1
_TYPES: dict[type, str] = {
    events.Configure: "configure",
    events.Arrive: "arrive",
    events.Leave: "leave",
    events.Skip: "skip",
    events.MoveInLine: "move",
    events.StartMatch: "start",
    events.Result: "result",
    events.CallOff: "call_off",
    events.Finish: "finish",
}


def dumps(log: Log) -> str:
    written = [{"type": _TYPES[type(event)], **asdict(event)} for event in log.events]
    return json_text.write({"format": FORMAT, "version": VERSION, "started": log.started, "events": written})


def loads(text: str) -> Log:
    """An evening whose every event is legal, or a Refusal."""
    top = open_format(json_text.parse(text), FORMAT, VERSION)
    return Log(top["started"].text(MAX_TEXT)).extended(*map(_read_event, top["events"].items()))


def _read_event(item: Field) -> Event:
    match item["type"].text(MAX_TEXT):
        case "configure":
            return events.Configure(_read_settings(item["settings"]))
        case "arrive":
            return events.Arrive(_entrant(item["who"]))
        case "leave":
            return events.Leave(_entrant(item["who"]))
        case "skip":
            return events.Skip(_entrant(item["who"]), item["skips"].flag())
        case "move":
            return events.MoveInLine(_entrant(item["who"]), item["place"].number(range(events.MOST_PEOPLE)))
        case "start":
            return events.StartMatch(_match(item), item["table"].number(TABLES), _lineup(item["teams"]))
        case "result":
            winner, totals = item["winner"].team() if item["winner"].given else None, item["totals"].items(2)
            return events.Result(
                _match(item), _lineup(item["teams"]), winner, per_team(lambda team: totals[team].number())
            )
        case "call_off":
            return events.CallOff(_match(item), item["deleted"].flag())
        case "finish":
            return events.Finish()
        case unknown:
            raise errors.UnknownEvent(type=json_text.shown(unknown))


def _read_settings(field: Field) -> Settings:
    return Settings(
        field["name"].text(MAX_TEXT),
        field["mode"].choice(Mode),
        field["fixed_pairs"].flag(),
        field["tables"].number(TABLES),
        field["streak_limit"].number(STREAK_LIMITS) if field["streak_limit"].given else None,
    )


def _match(item: Field) -> str:
    return item["match"].text(MAX_TEXT)


def _entrant(field: Field) -> Entrant:
    return tuple(name.text(MAX_TEXT) for name in field.items())


def _lineup(field: Field) -> Lineup:
    teams = [team.items(2) for team in field.items(2)]
    return per_team(lambda team: (teams[team][0].text(MAX_TEXT), teams[team][1].text(MAX_TEXT)))
