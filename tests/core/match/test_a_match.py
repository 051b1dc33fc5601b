"""The rules of a match, one by one, with dealt tiles and at a real table."""

from random import Random

import pytest

from core import errors
from core.match.dealing import deal_from, draw_from, shuffled
from core.match.events import Adjust, Bend, Count, Draw, EarlyEnd, End, LayDown, Pass, Score, Start
from core.match.game import legal_moves
from core.match.rules import Rules
from core.match.scoring import Ending
from core.match.seats import SEATS, Team
from core.match.starting import Starter, StartReason
from core.match.state import Match, apply, replay
from tests.support.positions import deal, play, position, tiles

A, B = Team
S, E, N, W = SEATS
FIVE = "0-0 1-1 2-2 3-3 4-4"
OTHER_FIVE = "5-5 6-6 7-7 8-8 9-9"


def after(*events):
    return replay(Rules(), events)


def result(match):
    outcome = match.finished[-1].outcome
    return outcome.ending, outcome.team, outcome.points


def test_partners_sit_opposite_and_the_set_has_55_tiles():
    assert [seat.team for seat in SEATS] == [A, B, A, B]
    assert [seat.partner for seat in SEATS] == [N, W, S, E]
    assert len(set(Rules().tiles)) == 55


@pytest.mark.parametrize(
    ("drawn", "team"), [("9-3 5-5", A), ("9-0 5-5", B), ("6-4 5-5", A), ("5-5 6-4", B), ("0-0 1-0", B)]
)
def test_the_draw_goes_by_pips_and_then_by_the_higher_half(drawn, team):
    assert after(Draw(tiles(drawn))).starter == Starter(team, StartReason.DRAW)


def test_the_drawn_tiles_go_back_before_the_shuffle():
    match = after(Draw(tiles("9-3 5-5")), deal("5-5 9-3"))
    assert match.game.hands[S][:2] == tiles("5-5 9-3")


def test_each_player_takes_ten_tiles_and_fifteen_are_set_aside():
    order = shuffled(Rules(), Random(1))
    hands = after(draw_from(order), deal_from(Rules(), order)).game.hands
    assert [len(hand) for hand in hands] == [10] * 4
    assert len(set(order).difference(*hands)) == 15


@pytest.mark.parametrize("dealt", [(deal(FIVE),), (deal(FIVE + " 9-9"),), ()], ids=["five", "six", "real"])
@pytest.mark.parametrize(("due", "reason"), [(A, StartReason.LAY_DOWN), (B, StartReason.NAMED)])
def test_laying_down_costs_the_start_only_if_it_was_ours(dealt, due, reason):
    match = after(Start(due), *dealt, LayDown(S))
    assert match.starter == Starter(B, reason)
    assert (match.game, match.totals, match.finished) == (None, (0, 0), ())


def test_five_doubles_may_be_played_and_the_choice_ends_with_the_first_tile():
    match = after(Start(A), deal(FIVE, OTHER_FIVE), play(0, "4-4"))
    with pytest.raises(errors.LayDownTooLate):
        apply(match, LayDown(E))


def test_only_the_first_lay_down_of_a_deal_counts():
    match = after(Start(A), deal(FIVE, OTHER_FIVE), LayDown(S))
    with pytest.raises(errors.NoGame):
        apply(match, LayDown(E))


@pytest.mark.parametrize("dealt", [(deal(FIVE, OTHER_FIVE),), ()], ids=["played", "real"])
def test_the_start_can_go_back_on_the_next_deal(dealt):
    match = after(Start(A), *dealt, LayDown(S), *dealt, LayDown(E))
    assert (match.starter.team, match.laid_down) == (A, (S, E))


def test_a_finished_game_clears_the_lay_downs():
    match = after(Start(A), deal(FIVE), LayDown(S), Score(A, 20), LayDown(N))
    assert (match.laid_down, match.starter.team) == ((N,), B)


@pytest.mark.parametrize("seat", [E, W])
def test_either_partner_opens_with_any_tile(seat):
    match = after(Start(B), deal())
    moves = legal_moves(match.game, seat)
    assert {move.tile for move in moves} == set(match.game.hands[seat])
    assert all(apply(match, move).game.ends == move.tile for move in moves)
    assert legal_moves(match.game, seat.next) == ()


@pytest.mark.parametrize(("seat", "follower"), [(S, E), (E, N), (N, W), (W, S)])
def test_the_player_on_the_right_follows(seat, follower):
    match = after(Start(seat.team), deal())
    assert apply(match, legal_moves(match.game, seat)[0]).game.to_move == (follower,)


@pytest.mark.parametrize(
    ("move", "ends"),
    [
        (play(0, "7-1"), (1, 2)),
        (play(0, "7-7"), (7, 2)),
        (play(0, "7-2", 7), (2, 2)),
        (play(0, "7-2", 2), (7, 7)),
        (play(0, "7-1", bend=Bend.LEFT), (1, 2)),
        (play(0, "7-1", end=1), (1, 2)),
    ],
)
def test_a_tile_joins_one_end_by_its_number_whatever_the_picture(move, ends):
    match = position((7, 2), "7-1 7-7 7-2", "2-0", "7-0", "3-3")
    assert apply(match, move).game.ends == ends


@pytest.mark.parametrize(("end", "ends"), [(None, (1, 7)), (0, (1, 7)), (1, (7, 1))])
def test_two_equal_ends_are_one_move_that_may_be_drawn_at_either(end, ends):
    match = position((7, 7), "7-1 3-2", "2-0", "7-0", "3-3")
    assert legal_moves(match.game, S) == (play(0, "7-1", 7),)
    assert apply(match, play(0, "7-1", end=end)).game.ends == ends


def test_a_player_passes_only_with_no_fitting_tile():
    match = apply(position((7, 2), "5-4", "2-0", "6-0", "3-3"), Pass(S))
    assert match.game.to_move == (E,)
    with pytest.raises(errors.MustPlay):
        apply(match, Pass(E))


def test_going_out_scores_the_opponents_hands_and_not_the_partners():
    played = apply(position((7, 2), "7-1", "2-0 9-9", "8-8", "3-3"), play(0, "7-1"))
    assert result(played) == result(after(Count((0, 20, 16, 6), S))) == (Ending.OUT, A, 26)


def test_a_last_tile_that_shuts_both_ends_is_going_out():
    played = apply(position((7, 2), "7-2", "0-0", "8-8", "3-3"), play(0, "7-2", 2))
    assert result(played) == (Ending.OUT, A, 6)


@pytest.mark.parametrize(
    ("hands", "pips", "expected", "starts"),
    [
        (("9-9", "5-4", "2-1", "6-4"), (18, 9, 3, 10), (Ending.BLOCKED, A, 19), A),
        (("1-0", "0-0", "2-0", "9-9"), (1, 0, 2, 18), (Ending.BLOCKED, B, 3), B),
        (("9-9", "4-1", "6-0", "3-2"), (18, 5, 6, 5), (Ending.BLOCKED, B, 24), B),
        (("4-1", "3-2", "6-0", "9-9"), (5, 5, 6, 18), (Ending.TIED, None, 0), B),
        (("4-1", "3-2", "5-0", "9-9"), (5, 5, 5, 18), (Ending.TIED, None, 0), B),
    ],
    ids=["lowest player, higher sum", "0-0 is not out", "partners share", "opponents share", "three share"],
)
def test_a_block(hands, pips, expected, starts):
    played = apply(position((7, 2), hands[0] + " 7-2", *hands[1:]), play(0, "7-2", 2))
    for match in (played, after(Start(A), Count(pips))):
        assert (result(match), match.starter.team, match.game) == (expected, starts, None)
        assert match.finished[0].outcome.pips == pips


def test_a_tie_passes_the_start_each_time():
    assert after(Start(A), Score(None, 0)).starter == Starter(B, StartReason.TIED)
    assert after(Start(A), Score(None, 0), Score(None, 0)).starter == Starter(A, StartReason.TIED)


def test_the_winner_of_a_game_starts_the_next_unless_the_table_overrules():
    assert after(Start(A), Score(B, 30)).starter == Starter(B, StartReason.WON)
    assert after(Score(B, 30), Start(A), deal()).game.starter is A


def test_an_unnamed_start_stays_unknown_until_a_game_is_won():
    match = after(Score(None, 0), LayDown(S), Adjust(A, 40))
    assert match.starter is None
    assert apply(match, Score(B, 9)).starter.team is B


@pytest.mark.parametrize(("points", "winner"), [(49, None), (50, B), (51, B)])
def test_the_first_team_with_150_or_more_wins(points, winner):
    assert after(Score(B, 100), Score(A, 149), Score(B, points)).winner is winner


def test_the_tile_that_ends_a_game_can_end_the_match():
    match = apply(position((7, 2), "7-1", "9-9", "8-8", "3-3"), Adjust(A, 126))
    match = apply(match, play(0, "7-1"))
    assert (match.totals, match.winner) == ((150, 0), A)


def test_an_adjustment_is_no_game_and_leaves_the_start():
    match = after(Score(A, 5), Adjust(A, -10), Adjust(B, 60))
    assert (match.totals, len(match.finished), match.starter.team) == ((-5, 60), 1, A)
    assert apply(match, Adjust(B, 90)).winner is B


def test_an_early_end_names_the_winner_and_drops_the_game_in_hand():
    match = after(Score(A, 90), deal(), End(B, EarlyEnd.FORFEIT))
    assert (match.winner, match.ended_early, match.totals, match.game) == (B, "forfeit", (90, 0), None)


def test_apply_leaves_the_earlier_state_alone():
    match = Match()
    apply(match, Score(A, 41))
    assert match == Match()
