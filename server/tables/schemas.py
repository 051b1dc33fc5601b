"""The tables' part of the OpenAPI document."""

from core.bots import LEVELS
from core.events import Bend, EarlyEnd
from core.match import StartReason
from core.room import MAX_NAME, REACTIONS, TIMERS
from core.rules import TARGETS, BlockWinner, CountedPips, TiedBlock, TileSet
from core.scoring import Ending
from core.table import Phase
from server.api.openapi import (
    CODE,
    FLAG,
    INTEGER,
    REQUEST_ID,
    SEAT,
    TEAM,
    TEXT,
    array,
    named,
    nullable,
    one_of,
    record,
    whole,
)
from server.api.routing import Schema

_NAME: Schema = {"type": "string", "minLength": 1, "maxLength": MAX_NAME}
_TILE: Schema = {"type": "string", "pattern": "^[0-9]-[0-9]$"}
_DIGEST: Schema = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
_TIME: Schema = {"type": "number", "description": "The server's Unix time"}
_TIMER = nullable(whole(TIMERS))
_ENDS = nullable(array(INTEGER, 2))
_PLACING = {"on": whole(range(10)), "end": whole(range(2)), "bend": one_of(Bend)}
_MOVES = array(record({"type": one_of(["play", "pass"]), "seat": SEAT}, {"tile": _TILE, **_PLACING}))
_HOUSE_RULES = {
    "target": whole(TARGETS),
    "set": one_of(TileSet),
    "block_winner": one_of(BlockWinner),
    "tied_block": one_of(TiedBlock),
    "counted_pips": one_of(CountedPips),
    "five_doubles": FLAG,
    "capicua": FLAG,
}
_ACTIONS = [
    record({"type": one_of(["begin", "ready", "lay_down", "defer", "pass", "leave", "back", "rematch"])}),
    record({"type": one_of(["play"]), "tile": _TILE}, _PLACING),
    record({"type": one_of(["random"]), "value": _DIGEST, "chain_end": _DIGEST}),
    record({"type": one_of(["sit", "remove", "vote_out"]), "seat": SEAT}),
    record({"type": one_of(["bot"]), "seat": SEAT, "level": one_of(LEVELS)}),
    record({"type": one_of(["timer"]), "seconds": _TIMER}),
]
_SITTER = record({"name": TEXT, "bot": nullable(one_of(LEVELS)), "stood_in": FLAG, "votes": array(SEAT)})
_LAST = {
    "ending": one_of(Ending),
    "team": nullable(TEAM),
    "points": INTEGER,
    "pips": array(INTEGER, 4),
    "deciders": array(SEAT),
    "capicua": FLAG,
    "starter": TEAM,
    "hands": array(array(_TILE), 4),
    "moves": _MOVES,
    "ends": _ENDS,
    "laid_down": array(SEAT),
}
_VIEW = {
    "code": CODE,
    "version": INTEGER,
    "match_id": TEXT,
    "phase": one_of(Phase),
    "seat": nullable(SEAT),
    "hand": array(_TILE),
    "legal": array(named("Action")),
    "counts": array(INTEGER, 4),
    "ends": _ENDS,
    "totals": array(INTEGER, 2),
    "winner": nullable(TEAM),
    "ended_early": nullable(one_of(EarlyEnd)),
    "rules": named("Rules"),
    "seats": array(nullable(_SITTER), 4),
    "host": nullable(SEAT),
    "starter": nullable(record({"team": TEAM, "reason": one_of(StartReason)})),
    "drawn": nullable(array(_TILE, 2)),
    "laid_down": array(SEAT),
    "awaited": array(SEAT),
    "deferred": nullable(SEAT),
    "moves": _MOVES,
    "games": INTEGER,
    "last": nullable(record(_LAST)),
    "deal_proof": record({"chain_end": _DIGEST, "values": array(_DIGEST), "links": array(_DIGEST)}),
    "timer": _TIMER,
    "deadline": nullable(_TIME),
    "now": _TIME,
    "expired": FLAG,
    "fixture": nullable(array(TEXT, 2)),
}

NAMED: dict[str, Schema] = {
    "Rules": {**record({}, _HOUSE_RULES), "additionalProperties": False},
    "Action": {"oneOf": _ACTIONS},
    "View": record(_VIEW),
}
VIEW = named("View")
CREATE = record({"name": _NAME}, {"rules": named("Rules"), "timer": _TIMER, "id": REQUEST_ID})
CREATED = record({"code": CODE, "seat": SEAT, "token": TEXT})
JOIN = record({"name": _NAME}, {"seat": nullable(SEAT), "id": REQUEST_ID})
SEATED = record({"seat": SEAT, "token": TEXT})
ACT = record({"id": REQUEST_ID, "version": INTEGER, "action": named("Action")})
REACT = record({"reaction": one_of(REACTIONS)})
MOVE_SEAT = record({"id": REQUEST_ID})
