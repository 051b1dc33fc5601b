"""Each house rule, with dealt tiles and at a real table."""

import pytest

from core import errors
from core.match.events import Count, Draw, LayDown, Score, Start
from core.match.rules import BlockWinner, CountedPips, Rules, TiedBlock, TileSet
from core.match.seats import Seat, Team
from core.match.state import apply, replay
from core.match.view import view_of
from tests.support.positions import deal, play, position, tiles

A, B = Team


def blocked(hands, pips, **rules):
    """The same block, played and reported."""
    played = apply(position((7, 2), hands[0] + " 7-2", *hands[1:], **rules), play(0, "7-2", 2))
    return played, replay(Rules(**rules), [Start(A), Count(pips)])


@pytest.mark.parametrize(("target", "winner"), [(50, A), (200, A), (201, None), (500, None)])
def test_target(target, winner):
    assert replay(Rules(target=target), [Score(A, 200)]).winner is winner


def test_double_six_deals_all_28_tiles():
    rules = Rules(set=TileSet.DOUBLE_SIX)
    hands = replay(rules, [Start(A), deal(rules=rules)]).game.hands
    assert [len(hand) for hand in hands] == [7] * 4
    assert set().union(*hands) == set(rules.tiles)
    with pytest.raises(errors.TileNotInSet):
        replay(rules, [Draw(tiles("7-0 1-1"))])
    with pytest.raises(errors.WrongHandSize):
        replay(rules, [Start(A), deal()])


@pytest.mark.parametrize(
    ("hands", "pips", "totals"),
    [
        (("9-9", "5-4", "2-1", "6-4"), (18, 9, 3, 10), (0, 21)),
        (("9-9", "5-4", "1-0", "6-4"), (18, 9, 1, 10), (0, 0)),
        (("4-1", "3-2", "6-0", "9-9"), (5, 5, 6, 18), (23, 0)),
    ],
    ids=["sum beats the lowest player", "equal sums tie", "equal players don't"],
)
def test_the_lowest_team_sum_wins_a_block(hands, pips, totals):
    assert [m.totals for m in blocked(hands, pips, block_winner=BlockWinner.LOWEST_TEAM)] == [totals] * 2


def test_the_same_team_starts_after_a_tie():
    same = TiedBlock.SAME_TEAM_STARTS
    matches = (
        *blocked(("4-1", "3-2", "6-0", "9-9"), (5, 5, 6, 18), tied_block=same),
        replay(Rules(tied_block=same), [Start(A), Score(None, 0)]),
    )
    assert [(m.totals, m.starter.team) for m in matches] == [((0, 0), A)] * 3


def test_every_hand_counts():
    every = {"counted_pips": CountedPips.EVERY_HAND}
    assert [m.totals for m in blocked(("9-9", "5-4", "2-1", "6-4"), (18, 9, 3, 10), **every)] == [(40, 0)] * 2
    assert apply(position((7, 2), "7-1", "2-0", "8-8", "3-3", **every), play(0, "7-1")).totals == (24, 0)
    assert replay(Rules(**every), [Count((0, 2, 16, 6), Seat.SOUTH)]).totals == (24, 0)


@pytest.mark.parametrize("dealt", [(deal("0-0 1-1 2-2 3-3 4-4"),), ()], ids=["played", "real"])
def test_five_doubles_off(dealt):
    match = replay(Rules(five_doubles=False), [Start(A), *dealt])
    assert not view_of(match, Seat.SOUTH).may_lay_down
    with pytest.raises(errors.LayDownOff):
        apply(match, LayDown(Seat.SOUTH))


@pytest.mark.parametrize(
    ("capicua", "ends", "tile", "points"),
    [
        (True, (7, 2), "7-2", 30),
        (False, (7, 2), "7-2", 15),
        (True, (7, 2), "7-1", 15),
        (True, (7, 7), "7-2", 15),
        (True, (7, 7), "7-7", 15),
    ],
    ids=["both ends", "rule off", "one end", "equal ends", "a double"],
)
def test_capicua_takes_a_non_double_that_fits_two_different_ends(capicua, ends, tile, points):
    match = position(ends, tile, "5-4", "8-8", "3-3", capicua=capicua)
    assert apply(match, play(0, tile, 7)).totals == (points, 0)


def test_a_block_by_a_tile_that_fits_both_ends_is_no_capicua():
    played, _ = blocked(("9-9", "5-4", "2-1", "6-4"), (18, 9, 3, 10), capicua=True)
    assert played.totals == (19, 0)


@pytest.mark.parametrize("entry", [Score(A, 15, True), Count((0, 9, 16, 6), Seat.SOUTH, True)])
def test_a_real_tables_capicua_is_entered_undoubled(entry):
    assert replay(Rules(capicua=True), [entry]).totals == (30, 0)
