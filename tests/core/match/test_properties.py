"""What holds for any match, under any house rules."""

import json
from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core import codec
from core.errors import Refusal
from core.match.events import Deal, Pass, Play, Start
from core.match.record import Record
from core.match.seats import SEATS, per_seat
from core.match.state import apply, replay, states
from core.match.view import view_of
from core.messages.match_file import matches_in_file
from tests.support.cases import SAMPLES
from tests.support.matches import as_count, as_score, house_rules, random_match, seeds

quick = settings(
    max_examples=30, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
records = st.builds(random_match, seeds, house_rules)


def in_play(record):
    return [match for match in states(record.rules, record.events) if match.game is not None]


@quick
@given(records)
def test_tiles_are_conserved(record):
    for event, match in zip(record.events, states(record.rules, record.events), strict=True):
        if isinstance(event, Deal):
            dealt = [sorted(hand) for hand in event.hands]
        if isinstance(event, Deal | Play | Pass):
            game = match.game or match.finished[-1].game
            assert [sorted(hand) for hand in game.dealt] == dealt


@quick
@given(records)
def test_a_record_round_trips(record):
    again = codec.loads(Record, codec.dumps(record))
    assert (again, again.match, codec.dumps(again)) == (record, record.match, codec.dumps(record))


@quick
@given(records, seeds)
def test_a_view_is_unchanged_when_the_tiles_hidden_from_it_are_shuffled(record, seed):
    random = Random(seed)
    for match in in_play(record)[::3]:
        for seat in (*SEATS, None):
            assert view_of(reshuffled(match, seat, random), seat) == view_of(match, seat)


def reshuffled(match, seat, random):
    game = match.game
    seen = {move.tile for move in game.moves if isinstance(move, Play)}
    seen.update(() if seat is None else game.hands[seat])
    hidden = [tile for tile in match.rules.tiles if tile not in seen]
    random.shuffle(hidden)
    hands = per_seat(lambda s: game.hands[s] if s is seat else tuple(hidden.pop() for _ in game.hands[s]))
    return replace(match, game=replace(game, hands=hands))


@quick
@given(records)
def test_a_real_table_can_report_each_played_game(record):
    for finished in record.match.finished:
        outcome, start = finished.outcome, Start(finished.game.starter)
        assert replay(record.rules, [start, as_count(outcome)]).finished[0].outcome == outcome
        scored = replay(record.rules, [start, as_score(outcome)]).finished[0].outcome
        assert (scored.team, scored.points) == (outcome.team, outcome.points)


def accepted(match, move):
    try:
        apply(match, move)
    except Refusal:
        return False
    return True


@quick
@given(records, seeds)
def test_the_listed_moves_are_exactly_those_accepted(record, seed):
    positions, random = in_play(record), Random(seed)
    for match in (positions[0], *random.sample(positions, 3)):
        numbers = range(match.rules.highest + 1) if match.game.moves else (None, 0, 6)
        for seat in SEATS:
            tiles = {*match.game.hands[seat], *random.sample(match.rules.tiles, 5)}
            tried = [Pass(seat), *(Play(seat, tile, on) for tile in tiles for on in numbers)]
            assert {move for move in tried if accepted(match, move)} == set(view_of(match, seat).legal)


FILES = [path.read_bytes() for path in sorted(SAMPLES.glob("match*-v1*.json"))]
ODD = [None, True, -1, 0, 1, 3, 9, 151, 10**30, 1.5, float("nan"), "", "9-4", "٩-٤", "\ud800", "play"]
ODD += [[], {}, [[]], [0, 0, 0, 0], ["1-1", "2-2"], {"type": "pass"}, {"type": []}]


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def check_read_or_refused(data):
    try:
        read = [codec.read(Record, value) for value in matches_in_file(data)]
    except Refusal as refusal:
        message = str(refusal)
    else:
        assert [codec.loads(Record, codec.dumps(record).encode().decode()) for record in read] == read
        return
    assert message.isprintable()


@settings(quick, max_examples=400)
@given(st.sampled_from(FILES), seeds)
def test_a_changed_value_is_read_or_refused(data, seed):
    random, value = Random(seed), json.loads(data)
    holder, key = random.choice(list(slots(value)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    check_read_or_refused(json.dumps(value).encode())


@settings(quick, max_examples=200)
@given(st.sampled_from(FILES), seeds, st.binary(max_size=4), st.integers(0, 4))
def test_changed_bytes_are_read_or_refused(data, seed, added, removed):
    at = Random(seed).randrange(len(data))
    check_read_or_refused(data[:at] + added + data[at + removed :])
