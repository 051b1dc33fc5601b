"""A match's events as JSON."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from core import errors
from core.match.events import (
    Adjust,
    Bend,
    Bonus,
    Count,
    Deal,
    Draw,
    EarlyEnd,
    End,
    Event,
    LayDown,
    Pass,
    Play,
    Score,
    Start,
)
from core.match.rules import BonusKind
from core.match.seats import Seat, per_seat, per_team
from core.messages.fields import Field
from core.text.json_text import shown


def read_event(field: Field) -> Event:
    kind = field["type"].text(100)
    if kind not in _READERS:
        raise errors.UnknownEvent(type=shown(kind))
    return _READERS[kind](field)


def read_play(field: Field, seat: Seat) -> Play:
    # `end` and `bend` change only the picture, so another program's use of those names is ignored.
    keys, on = field.mapping(), field["on"]
    end, bend = keys.get("end"), keys.get("bend")
    return Play(
        seat,
        field["tile"].tile(),
        on.number() if on.given else None,
        end if type(end) is int and end in (0, 1) else None,
        None if bend is None else next((option for option in Bend if option == bend), None),
    )


def write_event(event: Event) -> dict[str, object]:
    match event:
        case Play():
            return _write_play(event)
        case Pass():
            return {"type": "pass", "seat": event.seat}
        case Draw():
            return {"type": "draw", "tiles": [str(tile) for tile in event.tiles]}
        case Start():
            return {"type": "start", "team": event.team}
        case Deal():
            return {"type": "deal", "hands": [[str(tile) for tile in hand] for hand in event.hands]}
        case LayDown():
            return {"type": "lay_down", "seat": event.seat}
        case Score():
            return {"type": "score", "team": event.team, "points": event.points, **_doubling(event)}
        case Count():
            blocker = {} if event.blocker is None else {"blocker": event.blocker}
            return {
                "type": "count",
                "pips": list(event.pips),
                "out": event.out,
                **_doubling(event),
                **blocker,
            }
        case Bonus():
            return {"type": "bonus", "team": event.team, "kind": event.kind}
        case Adjust():
            return {"type": "adjust", "team": event.team, "points": event.points}
        case End():
            return {"type": "end", "winner": event.winner, "reason": event.reason}
        case _:
            assert_never(event)


def _doubling(event: Score | Count) -> dict[str, object]:
    return {"capicua": True} if event.capicua else {}


def _capicua(field: Field) -> bool:
    return field["capicua"].given and field["capicua"].flag()


def _read_draw(field: Field) -> Draw:
    tiles = field["tiles"].items(2)
    return Draw(per_team(lambda team: tiles[team].tile()))


def _read_deal(field: Field) -> Deal:
    hands = field["hands"].items(4)
    return Deal(per_seat(lambda seat: hands[seat].tiles()))


def _read_score(field: Field) -> Score:
    # A tie says "team": null. A missing team is a slip, and is refused.
    team = None if field["team"].value is None else field["team"].team()
    return Score(team, field["points"].number(), _capicua(field))


def _read_count(field: Field) -> Count:
    pips = field["pips"].items(4)
    out = field["out"].seat() if field["out"].given else None
    blocker = field["blocker"].seat() if field["blocker"].given else None
    return Count(per_seat(lambda seat: pips[seat].number()), out, _capicua(field), blocker)


_READERS: dict[str, Callable[[Field], Event]] = {
    "draw": _read_draw,
    "start": lambda field: Start(field["team"].team()),
    "deal": _read_deal,
    "lay_down": lambda field: LayDown(field["seat"].seat()),
    "play": lambda field: read_play(field, field["seat"].seat()),
    "pass": lambda field: Pass(field["seat"].seat()),
    "score": _read_score,
    "count": _read_count,
    "bonus": lambda field: Bonus(field["team"].team(), field["kind"].choice(BonusKind)),
    "adjust": lambda field: Adjust(field["team"].team(), field["points"].number()),
    "end": lambda field: End(field["winner"].team(), field["reason"].choice(EarlyEnd)),
}


def _write_play(play: Play) -> dict[str, object]:
    written: dict[str, object] = {"type": "play", "seat": play.seat, "tile": str(play.tile)}
    if play.on is not None:
        written["on"] = play.on
    if play.end is not None:
        written["end"] = play.end
    if play.bend is not None:
        written["bend"] = play.bend
    return written
