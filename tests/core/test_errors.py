"""Each named refusal, from a file or an action that earns it."""

import json
import re

import pytest

from core import codec, errors
from core.match.events import Pass, Start
from core.match.fair_deal import digest
from core.match.record import MAX_EVENTS, Record
from core.match.rules import Rules
from core.match.seats import SEATS, Seat, Team
from core.match.state import replay
from core.messages.match_file import MAX_RECORD_BYTES, matches_in_file
from core.table.state import Defer, Ready, Table, act
from tests.support.cases import TESTS, record_json
from tests.support.positions import deal

CODES = {kind.code for kind in errors.Refusal.__subclasses__() if kind.__module__ == errors.__name__}
START = {"type": "start", "team": 0}
DEALT = [START, codec.write(deal("9-4 0-0", "9-1 4-4 2-2"))]


def play(seat, tile, **keys):
    return {"type": "play", "seat": seat, "tile": tile, **keys}


def score(team, points, **keys):
    return {"type": "score", "team": team, "points": points, **keys}


def count(*pips, **keys):
    return {"type": "count", "pips": pips, **keys}


def proof(chain_end, *links):
    return {"chain_end": chain_end, "values": [], "links": links}


LINK = "0" * 64
DRAW = {"type": "draw", "tiles": ["9-3", "5-5"]}
OPENED = [*DEALT, play(0, "9-4")]
# In each of these the last event is the one at fault.
BAD_EVENTS = {
    "match_over": record_json(score(0, 150), START),
    "game_in_progress": record_json(*DEALT, score(0, 10)),
    "no_game": record_json(START, play(0, "9-4")),
    "start_unknown": record_json(DEALT[1]),
    "needs_four_players": record_json(START, DEALT[1], rules={"players": 2}, teams=[{}, {}]),
    "draw_too_late": record_json(START, {"type": "draw", "tiles": ["9-3", "5-5"]}),
    "tile_not_in_set": record_json({"type": "draw", "tiles": ["10-3", "5-5"]}),
    "tile_repeated": record_json({"type": "draw", "tiles": ["9-3", "3-9"]}),
    "wrong_hand_size": record_json(START, {"type": "deal", "hands": [[], [], [], []]}),
    "lay_down_off": record_json({"type": "lay_down", "seat": 0}, rules={"five_doubles": False}),
    "too_few_doubles": record_json(*DEALT, {"type": "lay_down", "seat": 1}),
    "lay_down_too_late": record_json(*OPENED, {"type": "lay_down", "seat": 1}),
    "wrong_team_opens": record_json(*DEALT, play(1, "9-1")),
    "not_your_turn": record_json(*OPENED, play(0, "0-0")),
    "tile_not_held": record_json(*DEALT, play(0, "9-1")),
    "tile_does_not_fit": record_json(*OPENED, play(1, "2-2")),
    "wrong_end": record_json(*OPENED, play(1, "9-1", on=4)),
    "end_not_named": record_json(
        START,
        codec.write(deal("9-1", "9-4", "4-1")),
        play(0, "9-1"),
        play(1, "9-4"),
        play(2, "4-1"),
    ),
    "must_play": record_json(*OPENED, {"type": "pass", "seat": 1}),
    "negative_points": record_json(count(5, -1, 7, 8)),
    "too_few_points": record_json(score(0, 0)),
    "too_many_points": record_json(score(0, 271)),
    "points_for_tie": record_json(score(None, 5)),
    "out_with_pips": record_json(count(5, 6, 7, 8, out=2)),
    "hand_too_heavy": record_json(count(5, 6, 153, 8)),
    "hands_too_heavy": record_json(count(140, 6, 131, 8)),
    "hands_too_light": record_json(count(0, 0, 7, 8)),
    "capicua_off": record_json(score(0, 10, capicua=True)),
    "capicua_not_out": record_json(count(5, 6, 7, 8, capicua=True), rules={"capicua": True}),
    "adjust_too_large": record_json({"type": "adjust", "team": 0, "points": -10_000}),
    "unfair_deal": record_json(DRAW, deal_proof=proof(digest(LINK), LINK)),
    "missing_field": record_json(START, {"type": "score", "points": 0}),
    "bad_field": record_json(START, score(True, 10)),
    "unknown_event": record_json(START, {"type": "zapato"}),
    "no_draw": record_json(DRAW, rules={"first_opener": "highest_double"}),
    "wrong_opening_tile": record_json(
        codec.write(deal("9-4 5-5")), play(0, "9-4"), rules={"first_opener": "highest_double"}
    ),
    "blocker_unknown": record_json(count(5, 6, 7, 8), rules={"block_winner": "blocker_or_next"}),
    "opener_unknown": record_json(count(5, 5, 7, 8), rules={"tied_block": "opener_wins"}),
    "no_ties": record_json(START, score(None, 0), rules={"tied_block": "opener_wins"}),
    "bonus_off": record_json({"type": "bonus", "team": 0, "kind": "all_pass"}),
    "bonus_needs_no_entry": record_json({"type": "bonus", "team": 0, "kind": "first_games"}),
}
BAD_FILES = {
    "empty_file": b" \r\n",
    "file_too_large": record_json(note="x" * MAX_RECORD_BYTES),
    "not_text": b"\x89PNG\r\n",
    "cut_short": b'{"format": "bones-ma',
    "not_json": b"Alpha,41\n",
    "number_too_long": b"[" + b"9" * 5000 + b"]",
    "key_repeated": b'{"points": true, "points": 1}',
    "nested_too_deep": b"[" * 100_000,
    "wrong_format": [],
    "too_many_events": record_json(*[START] * (MAX_EVENTS + 1)),
    "broken_chain": record_json(DRAW, deal_proof=proof(LINK, LINK)),
    "wrong_link_count": record_json(DRAW, deal_proof=proof(LINK)),
    "later_version": record_json(version=2),
    "unknown_rule": record_json(rules={"pollona": True}),
    "too_many_first_games": record_json(rules={"bonuses": {"first_games": [5] * 11}}),
}
# No record holds these: the seats that are ready, then the action at fault.
BAD_ACTIONS = {
    "already_answered": ([Seat.SOUTH], Ready(Seat.SOUTH)),
    "still_looking": ([Seat.SOUTH], Pass(Seat.SOUTH)),
    "cannot_defer": (SEATS, Defer(Seat.EAST)),
}


def refusal_of(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    with pytest.raises(errors.Refusal) as caught:
        codec.read(Record, matches_in_file(data)[0])
    return caught.value


@pytest.mark.parametrize("code", BAD_EVENTS)
def test_a_bad_event_is_named_with_its_index(code):
    refusal = refusal_of(BAD_EVENTS[code])
    assert (refusal.code, refusal.event) == (code, len(BAD_EVENTS[code]["events"]) - 1)


@pytest.mark.parametrize("code", BAD_FILES)
def test_a_bad_file_is_named_with_no_event(code):
    refusal = refusal_of(BAD_FILES[code])
    assert (refusal.code, refusal.event) == (code, None)


@pytest.mark.parametrize("code", BAD_ACTIONS)
def test_a_bad_action_at_the_table_is_named(code):
    ready, action = BAD_ACTIONS[code]
    with pytest.raises(errors.Refusal) as caught:
        act(Table(replay(Rules(), [Start(Team.A), deal()]), frozenset(ready)), action)
    assert caught.value.code == code


@pytest.mark.parametrize("code", ["later_version", "unknown_rule", "unknown_event"])
def test_what_a_newer_bones_wrote_asks_for_an_update(code):
    assert "Update Bones" in str(refusal_of((BAD_FILES | BAD_EVENTS)[code]))


def test_the_first_tile_joins_nothing():
    assert refusal_of(record_json(*DEALT, play(0, "9-4", on=9))).code == "wrong_end"


def test_a_message_quotes_a_value_legibly_and_safely():
    assert '"capicúa"' in str(refusal_of(record_json(rules={"capicúa": True})))
    message = str(refusal_of(record_json(rules={"\x1b[2J\n\x9b\ud800" * 99: True})))
    assert message.isprintable()
    assert len(message) < 120


def test_every_code_has_an_example_here():
    # Running out of memory takes a process of its own, in test_file_limits.py.
    # No file is refused for a name, only a new request: test_names.py.
    elsewhere = {"out_of_memory", "invisible_name"}
    assert BAD_EVENTS.keys() | BAD_FILES.keys() | BAD_ACTIONS.keys() == CODES - elsewhere


def test_the_manual_lists_every_code_and_no_other():
    manual = (TESTS.parent / "docs" / "formats.md").read_text("utf-8").split("## Error codes")[1]
    command_only = {"file_not_found", "not_a_file", "file_unreadable"}
    assert set(re.findall(r"`(\w+)`", manual)) == CODES | command_only
