"""Who opens, who wins a block, and the bonuses, with dealt tiles and at a real table."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import bots, codec, errors
from core.match import sheet
from core.match.bonuses import Earned
from core.match.dealing import shuffled
from core.match.events import Adjust, Bonus, Count, Deal, Draw, LayDown, Pass, Score, Start
from core.match.presets import PRESETS, Preset
from core.match.record import Record
from core.match.rules import (
    BlockWinner,
    Bonuses,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)
from core.match.scoring import Ending
from core.match.seats import SEATS, Seat, Team
from core.match.state import Match, apply, replay
from core.match.view import view_of
from core.table.state import Table, act, table_view, use_shuffle
from tests.support.positions import deal, play, position, tiles

A, B = Team
DOMINICAN, PUERTO_RICAN = PRESETS[Preset.DOMINICAN], PRESETS[Preset.PUERTO_RICAN]
HIGHEST = Rules(first_opener=FirstOpener.HIGHEST_DOUBLE)


def after(match, *events):
    for event in events:
        match = apply(match, event)
    return match


def passes(*seats):
    return [Pass(Seat(seat)) for seat in seats]


def test_the_highest_double_opens_the_first_game_whoever_was_named():
    match = replay(HIGHEST, [Start(A), deal("7-7", "9-8 2-2", "0-0", "8-8 9-7")])
    assert [view_of(match, seat).legal for seat in SEATS] == [(), (), (), (play(3, "8-8"),)]
    for wrong, refusal in [
        (play(3, "9-7"), errors.WrongOpeningTile),
        (play(1, "9-8"), errors.NotYourTurn),
        (play(0, "7-7"), errors.WrongTeamOpens),
    ]:
        with pytest.raises(refusal):
            apply(match, wrong)
    with pytest.raises(errors.NoDraw):
        replay(HIGHEST, [Draw(tiles("6-4 5-5"))])


def test_with_no_double_the_highest_tile_opens():
    match = replay(HIGHEST, [deal("9-7", "", "9-8")])
    assert view_of(match, Seat.NORTH).legal == (play(2, "9-8"),)


def test_after_a_lay_down_the_new_deals_highest_double_opens():
    match = replay(HIGHEST, [deal("9-9 8-8 7-7 6-6 5-5"), LayDown(Seat.SOUTH), deal("", "", "3-3")])
    assert match.game.to_move == (Seat.NORTH,)


@pytest.mark.parametrize(
    ("block_winner", "count", "team", "seat"),
    [
        (BlockWinner.LOWEST_PLAYER, Count((9, 20, 0, 30), Seat.NORTH), A, Seat.NORTH),
        (BlockWinner.LOWEST_PLAYER, Count((19, 20, 30, 12)), B, Seat.WEST),
        (BlockWinner.LOWEST_PLAYER, Count((12, 20, 12, 30)), A, None),
        (BlockWinner.LOWEST_TEAM, Count((15, 9, 12, 30)), A, Seat.NORTH),
        (BlockWinner.LOWEST_TEAM, Count((12, 9, 12, 30)), A, None),
        (BlockWinner.BLOCKER_OR_NEXT, Count((20, 9, 10, 15), blocker=Seat.WEST), B, Seat.WEST),
        (BlockWinner.BLOCKER_OR_NEXT, Count((14, 9, 10, 15), blocker=Seat.WEST), A, Seat.SOUTH),
        (BlockWinner.LOWEST_PLAYER, Score(B, 30), B, None),
    ],
)
def test_the_winning_player_opens(block_winner, count, team, seat):
    rules = Rules(block_winner=block_winner, later_opener=LaterOpener.WINNING_PLAYER)
    match = replay(rules, [count, deal()])
    assert match.finished[0].outcome.team is team
    assert match.game.to_move == (team.seats if seat is None else (seat,))


@pytest.mark.parametrize(
    ("tied_block", "event", "opener"),
    [
        (TiedBlock.OTHER_TEAM_STARTS, Score(None, 0), Seat.WEST),
        (TiedBlock.SAME_TEAM_STARTS, Score(None, 0), Seat.NORTH),
        (TiedBlock.OTHER_TEAM_STARTS, LayDown(Seat.SOUTH), Seat.WEST),
        (TiedBlock.OTHER_TEAM_STARTS, LayDown(Seat.EAST), Seat.NORTH),
    ],
)
def test_where_one_player_opens_a_start_that_moves_goes_to_the_next_seat(tied_block, event, opener):
    rules = Rules(later_opener=LaterOpener.WINNING_PLAYER, tied_block=tied_block)
    assert replay(rules, [Count((9, 20, 0, 30), Seat.NORTH), event]).starter.seat is opener


def test_seats_open_in_turn_whoever_wins():
    rules = Rules(later_opener=LaterOpener.ROTATING)
    assert replay(rules, [Start(A), Score(A, 20)]).starter.team is B
    assert replay(rules, [Score(A, 20)]).starter is None
    opened_by_west = position((7, 2), "7-3", "1-1", "4-4", "5-5", later_opener=LaterOpener.ROTATING)
    opened_by_west = replace(opened_by_west, starter=replace(opened_by_west.starter, team=B))
    assert apply(opened_by_west, play(0, "7-3")).starter.seat is Seat.SOUTH


def test_a_level_block_goes_to_the_openers_and_a_real_table_must_say_what_that_needs():
    level = Count((10, 10, 4, 6), blocker=Seat.SOUTH)
    for team in Team:
        outcome = replay(DOMINICAN, [Start(team), level]).finished[0].outcome
        assert (outcome.ending, outcome.team, outcome.points) == (Ending.BLOCKED, team, 30)
    for event, refusal in [
        (level, errors.OpenerUnknown),
        (Count((10, 12, 4, 6)), errors.BlockerUnknown),
        (Score(None, 0), errors.NoTies),
    ]:
        with pytest.raises(refusal):
            replay(DOMINICAN, [event])


def test_all_pass_can_repeat_and_ends_no_match_by_itself():
    match = position((9, 9), "9-8 9-7 8-6 7-0", "1-1", "2-2", "3-3", target=50, bonuses=Bonuses(all_pass=30))
    match = after(match, play(0, "9-8"), *passes(1, 2, 3))
    assert match.totals == (0, 0)
    match = after(match, play(0, "9-7", 9), *passes(1, 2, 3), play(0, "8-6"))
    assert (match.totals, match.winner) == ((60, 0), None)
    match = after(match, *passes(1, 2, 3), play(0, "7-0"))
    assert (match.totals, match.winner, match.finished[0].outcome.points) == ((98, 0), A, 8)


@pytest.mark.parametrize(
    ("partner", "then", "totals"), [("9-1", play(2, "9-1"), (25, 0)), ("1-0", Pass(Seat.NORTH), (0, 0))]
)
def test_an_opening_pass_needs_the_partners_answer(partner, then, totals):
    rules = Rules(bonuses=Bonuses(opening_pass=25))
    nines = " ".join(f"9-{low}" for low in range(2, 10))
    match = replay(rules, [Start(A), deal(nines, "", partner, "9-0" + " 9-1" * (partner != "9-1"))])
    match = after(match, play(0, "9-9"), Pass(Seat.EAST))
    assert match.totals == (0, 0)  # It would tell what the partner holds.
    assert apply(match, then).totals == totals


@pytest.mark.parametrize(
    ("ends", "last", "on", "doubling", "total"),
    [
        ((7, 2), "7-2", 7, False, 112),
        ((7, 2), "7-2", 7, True, 124),
        ((7, 7), "7-2", 7, False, 12),
        ((7, 2), "7-7", 7, False, 12),
        ((0, 2), "0-0", 0, False, 62),
    ],
)
def test_bonuses_for_going_out(ends, last, on, doubling, total):
    bonuses = Bonuses(capicua=100, double_blank=50)
    match = position(ends, last, "1-1", "4-4", "5-5", capicua=doubling, bonuses=bonuses)
    assert apply(match, play(0, last, on)).totals == (total, 0)


def test_the_first_won_games_get_their_prizes_each_on_a_row_of_its_own():
    events = [Score(A, 10), Score(None, 0), Bonus(B, BonusKind.CAPICUA), *[Score(B, 10)] * 4]
    assert [(row.bonus and row.bonus.points, row.totals) for row in sheet.rows(PUERTO_RICAN, events)] == [
        (100, (100, 0)),
        (None, (110, 0)),
        (None, (110, 0)),
        (100, (110, 100)),
        (75, (110, 175)),
        (None, (110, 185)),
        (50, (110, 235)),
        (None, (110, 245)),
        (25, (110, 270)),
        (None, (110, 280)),
        (None, (110, 290)),
    ]


@pytest.mark.parametrize(("points", "winner"), [(10, A), (25, None), (26, B)])
def test_with_both_teams_at_the_target_the_higher_wins_and_level_plays_on(points, winner):
    events = [Adjust(A, 190), Adjust(B, 190), Bonus(A, BonusKind.ALL_PASS)]
    assert replay(DOMINICAN, [*events, Adjust(A, -1)]).winner is None
    assert replay(DOMINICAN, [*events, Score(B, points)]).winner is winner


def test_a_bonus_that_the_rules_lack_or_find_themselves_is_refused():
    for events, refusal in [
        ([Bonus(A, BonusKind.ALL_PASS)], errors.BonusOff),
        ([Bonus(A, BonusKind.FIRST_GAMES)], errors.BonusNeedsNoEntry),
        ([deal(rules=PUERTO_RICAN), Bonus(A, BonusKind.CAPICUA)], errors.GameInProgress),
    ]:
        with pytest.raises(refusal):
            replay(PUERTO_RICAN, events)


def test_the_records_keys():
    text = """{"format": "bones-match", "version": 1,
      "teams": [{"players": ["Ana", "Cruz"]}, {"players": ["Ben", "Dee"]}],
      "rules": {"block_winner": "blocker_or_next", "tied_block": "opener_wins",
                "first_opener": "highest_double",
                "later_opener": "winning_player", "bonuses": {"all_pass": 30, "first_games": [100, 75]}},
      "events": [{"type": "bonus", "team": 1, "kind": "all_pass"},
                 {"type": "count", "pips": [5, 6, 20, 21], "out": null, "blocker": 2}]}"""
    record = codec.loads(Record, text)
    assert record.match.totals == (127, 30)
    assert record.match.finished[0].bonuses == (
        Earned(B, BonusKind.ALL_PASS, 30),
        Earned(A, BonusKind.FIRST_GAMES, 100),
    )
    written, given_ = json.loads(codec.dumps(record)), json.loads(text)
    assert (written["rules"], written["events"]) == ({"target": 150, **given_["rules"]}, given_["events"])


@pytest.mark.parametrize(
    "bonuses",
    [{"zapato": 5}, {"capicua": -5}, {"capicua": True}, {"first_games": 5}, {"first_games": [1] * 11}, []],
)
def test_bad_bonuses_are_refused(bonuses):
    with pytest.raises(errors.Refusal):
        codec.read(Rules, {"bonuses": bonuses})


POINTS = st.sampled_from([0, 25])
ANY_RULES = st.sampled_from(list(PRESETS.values())) | st.builds(
    Rules,
    target=st.just(100),
    set=st.sampled_from(TileSet),
    first_opener=st.sampled_from(FirstOpener),
    later_opener=st.sampled_from(LaterOpener),
    block_winner=st.sampled_from(BlockWinner),
    tied_block=st.sampled_from(TiedBlock),
    counted_pips=st.sampled_from(CountedPips),
    five_doubles=st.booleans(),
    capicua=st.booleans(),
    bonuses=st.builds(Bonuses, POINTS, POINTS, POINTS, POINTS, st.sampled_from([(), (20, 10)])),
)


def as_a_real_table_reports(finished):
    outcome, game = finished.outcome, finished.game
    yield Start(game.starter)
    yield from (Bonus(bonus.team, bonus.kind) for bonus in finished.bonuses if bonus.kind != "first_games")
    last = game.moves[-1].seat
    yield Count(outcome.pips, last if outcome.ending is Ending.OUT else None, outcome.capicua, last)


@settings(max_examples=40, derandomize=True)
@given(ANY_RULES, st.builds(Random, st.integers()))
def test_bots_play_a_match_by_any_rules_and_a_real_table_scores_it_alike(rules, random):
    table, events = Table(Match(rules)), []
    while table.match.winner is None:
        if (seat := bots.next_bot(table, bots.LEVELS, random)) is None:
            table, event = use_shuffle(table, shuffled(rules, random))
        else:
            table, event = act(table, bots.choose(bots.LEVELS[seat], table_view(table, seat), random))
        events += [event] if event else []
    match = table.match
    assert isinstance(events[0], Draw if rules.first_opener is FirstOpener.DRAW else Deal)
    assert codec.read(Rules, codec.write(rules)) == rules
    assert codec.loads(Record, codec.dumps(Record(rules, events=tuple(events)))).match == match

    reported = replay(rules, [event for game in match.finished for event in as_a_real_table_reports(game)])
    assert (reported.totals, reported.winner) == (match.totals, match.winner)
    scored = [row.bonus or row.outcome for row in sheet.rows(rules, events) if row.bonus or row.outcome]
    assert match.totals == tuple(sum(each.points for each in scored if each.team is team) for team in Team)
