"""The codec, on definitions of its own."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import codec
from core.codec.marks import FLAT, LENIENT, NUMBERED, OMIT_DEFAULT, IfAbsent, Key, Longest, json_object
from core.errors import Refusal
from core.match.record import Pair
from core.match.seats import Seat
from core.match.tiles import Tile


@json_object(type="knock")
@dataclass(frozen=True)
class Knock:
    seats: frozenset[Seat] = frozenset()


@json_object(type="again", omit_defaults=True)
@dataclass(frozen=True)
class Again:
    what: "Knock | Again"
    loud: Annotated[bool, IfAbsent(False)] = True


@json_object(strict=True)
class Changes(TypedDict, total=False):
    target: Annotated[int, range(50, 501)]
    cap: int | None


@dataclass(frozen=True)
class Place:
    hall: Literal["east", "west"]
    table: Annotated[int | None, range(1, 10), LENIENT] = None


@json_object(format="test-sheet", version=2, first=("from",))
@dataclass(frozen=True)
class Sheet:
    place: Annotated[Place, FLAT]
    team: Annotated[str | Pair, Key("from")]
    tiles: Annotated[tuple[Tile, ...], Longest(2)] = ()
    events: Annotated[tuple[Knock | Again, ...], NUMBERED] = ()
    changes: Changes = field(default_factory=dict)
    at: Annotated[float, OMIT_DEFAULT] = 0


LEAST = {"format": "test-sheet", "version": 1, "hall": "east", "from": "t1"}
SHEET = Sheet(
    Place("west", 3),
    Pair(("Ana", "Cruz")),
    (Tile(9, 4),),
    (Again(Knock(frozenset({Seat.WEST, Seat.EAST}))), Again(Knock(), loud=False)),
    {"cap": None, "target": 100},
)
WRITTEN = (
    '{"format":"test-sheet","version":2,"from":{"name":"","players":["Ana","Cruz"]},"hall":"west","table":3,'
    '"tiles":["9-4"],"events":[{"type":"again","what":{"type":"knock","seats":[1,3]},"loud":true},'
    '{"type":"again","what":{"type":"knock","seats":[]}}],"changes":{"cap":null,"target":100}}'
)


def test_a_definition_is_written_in_order_and_reads_back():
    assert codec.dumps(SHEET) == WRITTEN
    assert codec.loads(Sheet, WRITTEN) == SHEET


def test_what_is_absent_null_unknown_or_lenient_gives_the_default():
    given = LEAST | {"tiles": None, "table": "near the door", "later": [1]}
    assert codec.read(Sheet, given) == Sheet(Place("east"), "t1")


@pytest.mark.parametrize(
    ("keys", "message", "event"),
    [
        ({"hall": None}, '"hall" should be one of east, west, not null.', None),
        ({"from": {"players": [7]}}, '"from.players[0]" should be text of at most 200', None),
        ({"from": "\ud800"}, '"from" should be text', None),
        ({"tiles": ["9-4", "nine"]}, '"tiles[1]" should be a tile', None),
        ({"tiles": [0, 0, 0]}, '"tiles" should be a list of at most 2', None),
        ({"at": float("nan")}, '"at" should be a number', None),
        ({"at": True}, '"at" should be a number', None),
        ({"changes": {"target": None}}, '"changes.target" should be a whole number from 50 to 500', None),
        ({"changes": {"zapato": 1}}, 'The house rule "zapato"', None),
        ({"events": [{"type": "knock"}, {"type": "again"}]}, '"events[1].what" is missing.', 1),
        ({"events": [{"type": "knock", "seats": [True]}]}, '"events[0].seats[0]" should be a whole', 0),
        ({"events": [{"type": "shout"}]}, 'The event type "shout"', 0),
        ({"version": 3}, "This is version 3", None),
        ({"format": "other"}, "This isn't a Bones file", None),
    ],
)
def test_a_refusal_names_the_field_and_the_event(keys, message, event):
    with pytest.raises(Refusal) as raised:
        codec.read(Sheet, LEAST | keys)
    assert (str(raised.value)[: len(message)], raised.value.event) == (message, event)


KEYS = st.sampled_from(["type", "what", "seats", "loud", "target", "cap", "name", "players"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["knock", "again", "9-4", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.sampled_from(["hall", "table", "from", "tiles", "events", "changes", "at", "version"]), ANY_JSON)
def test_any_json_is_refused_or_survives_a_round_trip(key, value):
    try:
        sheet = codec.read(Sheet, LEAST | {key: value})
    except Refusal:
        return
    assert codec.loads(Sheet, codec.dumps(sheet)) == sheet
