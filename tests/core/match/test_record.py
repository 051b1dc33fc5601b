"""The record as a value, as a score sheet and as a file."""

import json
from dataclasses import fields
from typing import get_args

import pytest

from core import codec, errors
from core.match.events import Adjust, Event, LayDown, Score, Start
from core.match.record import Pair, Record
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.match.sheet import playable_length, rows
from core.match.view import view_of
from core.messages.match_file import dump_collection, matches_in_file
from tests.support.cases import SAMPLES, record_json
from tests.support.matches import random_match
from tests.support.positions import deal, play, tiles

A, B = Team


def read_file(data):
    return [codec.read(Record, value) for value in matches_in_file(data)]


def sample(name):
    return read_file((SAMPLES / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("match-v1-real-table.json", [((165, 49), A)]),
        ("match-v1-house-rules.json", [((48, 66), B)]),
        ("match-v1-bonuses.json", [((200, 30), A)]),
        ("match-v1-three-players.json", [((36, 0, 103), 2)]),
        ("match-v1-played.json", [((57, 0), None)]),
        ("matches-v1.json", [((41, 0), None), ((0, 30), B)]),
    ],
)
def test_a_stored_file_of_version_1_still_opens(name, results):
    assert [(record.match.totals, record.match.winner) for record in sample(name)] == results


def test_the_samples_hold_every_event_type_and_rule_key():
    records = [record for path in SAMPLES.glob("match-v1-*.json") for record in sample(path.name)]
    assert {type(event) for record in records for event in record.events} == set(get_args(Event))
    keys = {key for record in records for key in codec.write(record)["rules"]}
    assert keys == {field.name for field in fields(Rules)}


def test_a_collection_is_written_as_its_sample():
    stored = json.loads((SAMPLES / "matches-v1.json").read_bytes())
    assert json.loads(dump_collection(sample("matches-v1.json"))) == stored


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_windows_line_ends_are_read(encoding):
    text = (SAMPLES / "match-v1-real-table.json").read_text("utf-8").replace("\n", "\r\n")
    (record,) = read_file(text.encode(encoding))
    assert record.teams[B].title == "Iñaki & José"


def test_pasted_text_may_begin_with_a_byte_order_mark():
    assert codec.loads(Record, "\ufeff" + json.dumps(record_json())).teams[A].name == "Alpha"


@pytest.mark.parametrize("escaped", [True, False])
def test_a_file_cut_anywhere_is_called_cut_short(escaped):
    value = record_json(note=["ñ😀\\", True, False, None, -1.5e-30])
    data = json.dumps(value, ensure_ascii=escaped).encode()
    for length in range(1, len(data)):
        with pytest.raises(errors.CutShort):
            read_file(data[:length])


def test_stray_text_after_a_whole_record_is_not_called_cut_short():
    with pytest.raises(errors.NotJson):
        codec.loads(Record, json.dumps(record_json()) + ".")


def test_brackets_in_a_name_are_not_nesting():
    name = '\\"[' * 60
    assert codec.loads(Record, json.dumps(record_json(teams=[{"name": name}, {}]))).teams == (
        Pair(name=name),
        Pair(),
    )


def test_unknown_keys_are_ignored():
    plain = record_json({"type": "start", "team": 1})
    assert codec.read(Record, record_json({"type": "start", "team": 1, "by": "Ana"}, hall=[3])) == codec.read(
        Record, plain
    )


def test_a_whole_number_may_be_written_with_a_point():
    record = codec.read(Record, record_json({"type": "score", "team": 1.0, "points": 41.0}, version=1.0))
    assert json.dumps(record.match.totals) == "[0, 41]"


def test_a_tile_reads_either_way_round():
    assert codec.read(Record, record_json({"type": "draw", "tiles": ["4-9", "5-5"]})).match.drawn == tiles(
        "9-4 5-5"
    )


@pytest.mark.parametrize(
    ("started", "kept"), [("2026-03-14T19:30:00Z", True), ("last Friday", False), (1773516600, False)]
)
def test_a_start_time_is_kept_only_if_it_is_iso_8601(started, kept):
    assert codec.read(Record, record_json(started=started)).started == (started if kept else "")


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": {"target": 49}},
        {"rules": {"target": 501}},
        {"rules": {"set": "double_twelve"}},
        {"rules": {"capicua": 1}},
        {"rules": {"target": 150.5}},
        {"rules": {"target": float("inf")}},
        {"version": "1"},
        {"version": 0},
        {"version": True},
        {"events": {}},
        {"teams": [{}]},
        {"teams": [{"players": ["Ana", "Ben", "Cruz"]}, {}]},
        {"teams": [{"name": "x" * 201}, {}]},
        {"teams": [{"name": "\ud800"}, {}]},
    ],
    ids=lambda keys: ascii(keys)[:40],
)
def test_a_value_of_the_wrong_kind_is_refused(keys):
    with pytest.raises(errors.BadField):
        codec.read(Record, record_json(**keys))


def test_a_shared_record_loses_the_game_in_hand_but_not_a_penalty_given_during_it():
    record = Record().extended(Score(A, 41), deal("9-4"), play(0, "9-4"), Adjust(B, -10))
    shared = record.without_game_in_hand()
    assert shared.events == (Score(A, 41), Adjust(B, -10))
    assert shared.match.totals == record.match.totals
    assert (record.is_played, shared.is_played) == (True, False)


def test_a_spectator_sees_counts_but_no_hand_and_no_moves():
    view = view_of(Record().extended(Start(A), deal("9-4"), play(0, "9-4")).match, None)
    assert (view.hand, view.legal, view.counts, view.ends) == ((), (), (9, 10, 10, 10), (9, 4))


def test_the_sheet_has_a_row_for_each_entry_and_numbers_only_games():
    events = [Start(A), Score(None, 0), LayDown(Seat.EAST), Adjust(A, 5), Score(B, 30)]
    sheet = rows(Rules(), events)
    assert [row.event for row in sheet] == events
    assert [(row.game_number, row.totals) for row in sheet if row.outcome] == [
        (1, (0, 0)),
        (2, (5, 30)),
    ]


def test_a_played_game_is_one_row():
    record = random_match(1)
    outcomes = [row.outcome for row in rows(record.rules, record.events) if row.outcome]
    assert outcomes == [finished.outcome for finished in record.match.finished]


@pytest.mark.parametrize(("first", "length"), [(10, 3), (100, 2), (150, 1)])
def test_a_correction_can_strand_later_games(first, length):
    assert playable_length(Rules(), [Score(A, first), Score(A, 60), Score(B, 5)]) == length
