"""Two or three players, each for themselves, and substitutes."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import codec, errors
from core.club.ladder import Ladder
from core.club.players import Players
from core.match.events import Adjust, Count, Score, Start, Substitute
from core.match.lineup import lineup
from core.match.record import Pair, Record, player_at
from core.match.rules import Rules, TileSet
from core.match.seats import SEATS, THIRD, Seat, Team
from core.match.state import Match, apply
from core.match.summary import Summary, people_in, summarise
from core.messages.tables import NewTable
from core.messages.tournaments import NewTournament
from tests.support.cases import record_json
from tests.support.device import scored

seeded = settings(derandomize=True, max_examples=60, deadline=None)
NAMES = ("Ana", "Ben", "Cruz")


def alone(players, *events, **rules):
    teams = [{"name": "", "players": [name]} for name in NAMES[:players]]
    return record_json(*events, rules={"target": 150, "players": players, **rules}, teams=teams)


def count(*pips, **keys):
    return {"type": "count", "pips": list(pips), "out": None, **keys}


def start(team):
    return {"type": "start", "team": team}


@seeded
@given(st.sampled_from([2, 3]), st.sampled_from(TileSet), st.randoms(use_true_random=False))
def test_hands_from_a_real_set_are_never_refused_and_score_as_on_paper(players, tile_set, random):
    rules = Rules(target=500, set=tile_set, players=players)
    totals, starter = [0] * players, random.randrange(players)
    match = apply(Match.new(rules), Start(Team(starter)))
    for _game in range(6):
        # The lightest tiles make ties, and the counts that are only just possible.
        pool = sorted(rules.tiles, key=lambda tile: tile.pips)[: random.choice([6, 55])]
        random.shuffle(pool)
        out, most = random.choice([None, *rules.seats]), min(rules.hand_size, len(pool) // players)
        sizes = [0 if seat == out else random.randint(1, most) for seat in range(players)]
        pips = [sum(pool.pop().pips for _tile in range(size)) for size in sizes]
        winners = [seat for seat in range(players) if pips[seat] == min(pips)] if out is None else [out]
        if len(winners) == 1:
            starter, points = winners[0], sum(pips) - pips[winners[0]]
            totals[starter] += points
            assert list(apply(match, Score(Team(starter), points)).totals) == totals
        else:
            starter = (starter + 1) % players
        match = apply(match, Count(tuple(pips), out))
        assert (list(match.totals), match.starter.team) == (totals, starter)
        assert match.winner == (starter if max(totals) >= 500 else None)
        if match.winner is not None:
            break


@pytest.mark.parametrize(
    ("rules", "events", "totals", "starter"),
    [
        ({}, [start(2), count(5, 5, 9)], (0, 0, 0), 0),
        ({}, [count(9, 9, 5)], (0, 0, 18), 2),
        ({}, [{"type": "draw", "tiles": ["5-5", "1-0", "6-4"]}], (0, 0, 0), 2),
        ({}, [start(2), {"type": "lay_down", "seat": 2}], (0, 0, 0), 0),
        ({}, [start(0), {"type": "lay_down", "seat": 2}], (0, 0, 0), 0),
        ({"block_winner": "lowest_team"}, [count(5, 8, 30)], (38, 0, 0), 0),
        ({"block_winner": "blocker_or_next"}, [count(7, 3, 9, blocker=2)], (12, 0, 0), 0),
        ({"counted_pips": "every_hand"}, [count(9, 9, 5)], (0, 0, 23), 2),
        ({"later_opener": "rotating"}, [start(1), count(5, 8, 9)], (17, 0, 0), 2),
        ({"later_opener": "winning_player"}, [count(9, 9, 5), count(5, 5, 9)], (0, 0, 18), 0),
        ({"tied_block": "same_team_starts"}, [start(2), count(5, 5, 9)], (0, 0, 0), 2),
        ({"tied_block": "opener_wins"}, [start(2), count(5, 9, 5)], (0, 0, 14), 2),
        ({"tied_block": "opener_wins"}, [start(1), count(5, 9, 5)], (0, 0, 0), 2),
        ({"capicua": True}, [count(4, 9, 0, out=2, capicua=True)], (0, 0, 26), 2),
    ],
)
def test_house_rules_among_three(rules, events, totals, starter):
    written = alone(3, *events, **rules)
    record = codec.read(Record, written)
    assert (record.match.totals, record.match.starter.team) == (totals, starter)
    assert codec.write(record) == written
    assert codec.loads(Summary, codec.dumps(summarise(record))) == summarise(record)


@pytest.mark.parametrize(
    ("code", "event", "written"),
    [
        ("bad_field", 0, alone(3, count(1, 2, 3, 4))),
        ("bad_field", 0, alone(2, count(1, 2, 3))),
        ("bad_field", 0, alone(3, count(1, 2, 3, out=3))),
        ("bad_field", 0, alone(2, start(2))),
        ("bad_field", 0, alone(3, {"type": "substitute", "seat": 3, "name": "Eli"})),
        ("bad_field", 0, alone(3, {"type": "draw", "tiles": ["5-5", "1-0"]})),
        ("bad_field", 0, record_json(count(1, 2, 3))),
        ("bad_field", 0, record_json({"type": "end", "winner": 2, "reason": "forfeit"})),
        ("bad_field", None, alone(3) | {"teams": [{}, {}]}),
        ("bad_field", None, alone(2) | {"teams": [{"players": ["Ana", "Cruz"]}, {}]}),
        ("bad_field", None, record_json(teams=[{}, {}, {}])),
        ("bad_field", None, alone(1)),
        ("needs_four_players", None, alone(2) | {"seating": {"bots": [None] * 4, "ready": []}}),
        ("too_many_points", 0, alone(2, {"type": "score", "team": 1, "points": 153})),
        ("too_few_points", 0, alone(3, {"type": "score", "team": 2, "points": 0})),
        ("hands_too_light", 0, alone(2, count(0, 0))),
        (
            "bonus_off",
            0,
            alone(3, {"type": "bonus", "team": 2, "kind": "opening_pass"}, bonuses={"opening_pass": 25}),
        ),
    ],
)
def test_what_no_such_table_could_give_is_refused(code, event, written):
    with pytest.raises(errors.Refusal) as caught:
        codec.read(Record, written)
    assert (caught.value.code, caught.value.event) == (code, event)


@pytest.mark.parametrize("kind", [NewTable, NewTournament])
def test_only_a_record_may_have_fewer_than_four(kind):
    with pytest.raises(errors.NeedsFourPlayers, match="for 3 players"):
        codec.read(kind, {"name": "Ana", "rules": {"players": 3}})
    with pytest.raises(errors.BadField):
        codec.loads(Team, json.dumps(THIRD))


@pytest.mark.parametrize("players", [2, 3])
def test_a_match_with_no_partners_is_not_on_the_ladder(players):
    record = codec.read(Record, alone(players, {"type": "score", "team": players - 1, "points": 150}))
    assert record.match.winner == players - 1
    assert Ladder.of([summarise(record)], Players()).standings == []


SUBSTITUTES = st.builds(Substitute, st.sampled_from(SEATS), st.sampled_from(["Eli", "Fay", "Cruz"]))


@seeded
@given(st.lists(SUBSTITUTES | st.sampled_from([Score(Team.B, 5), Score(None, 0)]), max_size=16))
def test_a_seat_counts_for_who_played_most_and_then_for_who_held_it_last(events):
    record = codec.loads(Record, codec.dumps(scored("m", *events)))
    won = record.extended(Adjust(Team.A, 150))
    assert won.match == replace(won, events=[e for e in won.events if not isinstance(e, Substitute)]).match
    for seat in SEATS:
        holders, games = [player_at(record.teams, seat)], Counter()
        for event in events:
            if isinstance(event, Score):
                games[holders[-1]] += 1
            elif event.seat is seat:
                holders.append(event.name)
        most = [name for name in holders if games[name] == max(games.values(), default=0)]
        assert (player_at(lineup(record), seat), player_at(lineup(won), seat)) == (holders[-1], most[-1])


@pytest.mark.parametrize(("before", "after", "counted"), [(2, 1, "Cruz"), (1, 1, "Eli"), (1, 2, "Eli")])
def test_the_ladder_counts_a_substitutes_match_once(before, after, counted):
    small = Score(Team.A, 5)
    events = [*[small] * before, Substitute(Seat.NORTH, "Eli"), *[small] * (after - 1), Score(Team.A, 150)]
    summary = summarise(scored("m", *events))
    won = {one.side[0] for one in Ladder.of([summary], Players()).standings if one.won}
    assert (won, summary.teams[0]) == ({"Ana", counted}, Pair(("Ana", counted)))
    assert set(people_in([summary])) == {"Ana", "Ben", "Cruz", "Dee", "Eli"}
