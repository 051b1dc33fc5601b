"""A tournament's events as JSON. An event's keys are its fields' names."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, fields, replace
from typing import Any, cast

from core import errors
from core.errors import N_
from core.match.record import Pair
from core.match.rules import TARGETS, Rules
from core.messages.fields import Field
from core.messages.record_json import read_pair, write_pair
from core.messages.rules_json import read_rules, write_rules
from core.text.json_text import shown
from core.tournament import events as ev
from core.tournament.errors import TooManyTeams
from core.tournament.facts import CLOCK_SHIFTS, MAX_EVENTS, MAX_TEAMS, MAX_TEXT, POINTS, TABLES, TIME_CAPS

Reader = Callable[[Field], Any]
_LATEST_TIME = 10**11


def read_text(field: Field) -> str:
    return field.text(MAX_TEXT)


def read_score(field: Field) -> ev.Points:
    one, other = field.items(2)
    return one.number(POINTS), other.number(POINTS)


def read_two_teams(field: Field) -> ev.Teams:
    one, other = field.items(2)
    return read_text(one), read_text(other)


def read_pairs(field: Field) -> tuple[Pair, ...]:
    return tuple(read_pair(item) for item in _one_for_each_team(field))


def _ids(field: Field) -> tuple[str, ...]:
    return tuple(read_text(item) for item in _one_for_each_team(field))


def _one_for_each_team(field: Field) -> list[Field]:
    if isinstance(field.value, list) and len(field.value) > MAX_TEAMS:
        raise TooManyTeams(most=MAX_TEAMS)
    return field.items()


def _table(field: Field) -> int:
    return field.number(TABLES)


def _time(field: Field) -> float:
    value = field.value
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < _LATEST_TIME:
        field.refuse(N_("a time in seconds since 1970"))
    return value


def _or_off(allowed: range) -> Reader:
    return lambda field: field.number(allowed) if field.given else None


_SETTINGS: dict[str, Reader] = {
    "name": read_text,
    "rules": read_rules,
    "tables": _or_off(TABLES),
    "losers_target": _or_off(TARGETS),
    "time_cap": _or_off(TIME_CAPS),
    "approval": Field.flag,
    "wifi_name": read_text,
    "wifi_password": read_text,
}


def _changes(field: Field) -> ev.Changes:
    for key in field.mapping():
        if key not in _SETTINGS:
            raise errors.UnknownRule(rule=shown(key))
    return cast(ev.Changes, {key: _SETTINGS[key](field[key]) for key in field.mapping()})


def _late_team(field: Field) -> str | Pair:
    return read_pair(field) if isinstance(field.value, dict) else read_text(field)


def _flags(field: Field) -> tuple[bool, ...]:
    return tuple(item.flag() for item in _one_for_each_team(field))


def _proposed(field: Field) -> ev.Event:
    if field["change"].given:
        field.refuse(N_("a change that is no proposal"))
    return read_event(field)


_RESULT: dict[str, Reader] = {
    "match": read_text,
    "winner": read_text,
    "score": read_score,
    "forfeit": Field.flag,
}
_KINDS: dict[str, tuple[type[ev.Event], dict[str, Reader]]] = {
    "configure": (ev.Configure, {"changes": _changes}),
    "add_teams": (ev.AddTeams, {"teams": read_pairs, "checked_in": Field.flag, "paid": _flags}),
    "edit_team": (ev.EditTeam, {"team": read_text, "pair": read_pair}),
    "remove_team": (ev.RemoveTeam, {"team": read_text}),
    "check_in": (ev.CheckIn, {"teams": _ids, "present": Field.flag}),
    "draw": (ev.Draw, {"order": _ids}),
    "late_team": (ev.LateTeam, {"team": _late_team, "seed": lambda f: f.number(range(1, MAX_TEAMS + 1))}),
    "result": (ev.SetResult, _RESULT),
    "clear_result": (ev.ClearResult, {"match": read_text}),
    "withdraw": (ev.Withdraw, {"teams": _ids, "no_wins": Field.flag}),
    "move": (ev.Move, {"match": read_text, "table": _table}),
    "hold": (ev.Hold, {"match": read_text, "keeps_cap": Field.flag}),
    "release": (ev.Release, {"match": read_text, "restart": Field.flag}),
    "add_table": (ev.AddTable, {}),
    "close_table": (ev.CloseTable, {"table": _table}),
    "reopen_table": (ev.ReopenTable, {"table": _table}),
    "report": (ev.Report, {**_RESULT, "id": read_text, "teams": read_two_teams, "table": _table}),
    "approve": (ev.Approve, {"report": read_text}),
    "dismiss": (ev.Dismiss, {"report": read_text}),
    "undo": (ev.Undo, {"index": lambda field: field.number(range(MAX_EVENTS))}),
    "paid": (ev.SetPaid, {"teams": _ids, "paid": Field.flag}),
    "announce": (ev.Announce, {"text": read_text}),
    "open_sign_up": (ev.OpenSignUp, {"open": Field.flag}),
    "propose": (ev.Propose, {"id": read_text, "change": _proposed}),
    "decline": (ev.Decline, {}),
    "clock_set": (ev.ClockSet, {"seconds": lambda field: field.number(CLOCK_SHIFTS)}),
    "rejoin": (ev.Rejoin, {"length": lambda f: f.number(range(MAX_EVENTS + 1)), "digest": read_text}),
}
_COMMON: dict[str, Reader] = {"by": read_text, "at": _time, "force": Field.flag, "answers": read_text}
EVENT_TYPES = {kind: name for name, (kind, _) in _KINDS.items()}


def read_event(field: Field) -> ev.Event:
    name = read_text(field["type"])
    if name == "configure" and field["note"].given:
        name = read_text(field["note"])
    if name not in _KINDS:
        raise errors.UnknownEvent(type=shown(name))
    kind, readers = _KINDS[name]
    readers = readers | _COMMON
    wanted = [each.name for each in fields(kind) if each.default is MISSING or field[each.name].given]
    absent = {each.name: each.metadata[ev.IF_ABSENT] for each in fields(kind) if each.metadata}
    event = kind(**absent | {key: readers[key](field[key]) for key in wanted})
    if isinstance(event, ev.Report) and field["questioned_at"].given:
        return replace(event, table=_table(field["questioned_at"]), questioned=True)
    return event


def as_new(event: dict[str, object]) -> dict[str, object]:
    """An event that happens now follows today's rules, whichever release sent it."""
    return {**event, "no_wins": True, "keeps_cap": True}


def write_event(event: ev.Event) -> dict[str, object]:
    """A field at its default is left out."""
    given = [
        each.name
        for each in fields(event)
        if getattr(event, each.name) != each.metadata.get(ev.IF_ABSENT, each.default)
    ]
    name = EVENT_TYPES[type(event)]
    # The first release refuses a type that it doesn't know. This way its desk reads on past a note.
    head = (
        {"type": "configure", "changes": {}, "note": name} if isinstance(event, ev.Note) else {"type": name}
    )
    written: dict[str, object] = {**head, **{key: _plain(getattr(event, key)) for key in given}}
    if written.pop("questioned", False):
        # The first release's desk must hold it too, and it holds a report from another table.
        written["questioned_at"] = table = written["table"]
        written["table"] = TABLES[0] if table == TABLES[-1] else TABLES[-1]
    return written


def _plain(value: object) -> object:
    match value:
        case Pair():
            return write_pair(value)
        case Rules():
            return write_rules(value)
        case ev.Change():
            return write_event(cast(ev.Event, value))
        case tuple() | list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case _:
            return value
