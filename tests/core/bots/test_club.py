"""A position for each of club's habits. Most come in pairs that differ in the one fact that matters."""

from random import Random

import pytest

from core.bots import choose
from core.bots.reading import read
from core.match.events import LayDown, Pass
from core.match.game import Game, place
from core.match.rules import BlockWinner, Rules
from core.match.seats import SEATS, Seat, Team
from core.match.state import Match
from core.match.tiles import Tile
from core.table.state import Defer, Ready, Table, act, table_view
from tests.support.positions import play, tiles
from tests.support.tables import dealt, opening

SOUTH = Seat.SOUTH


def view_after(line, hand, others=(5, 5, 5), **rules):
    """South's view, on turn. `line` has the moves in order, West's last: "tile", "tile@on" or "pass"."""
    rules, words, moves, ends = Rules(**rules), line.split(), [], None
    for index, word in enumerate(words):
        seat = SEATS[(index - len(words)) % 4]
        if word == "pass":
            moves.append(Pass(seat))
        else:
            tile, _, on = word.partition("@")
            move, ends = place(play(seat, tile, int(on) if on else None), ends)
            moves.append(move)
    # Only the sizes of the other hands reach a view.
    hands = (tiles(hand), *(rules.tiles[:size] for size in others))
    return table_view(Table(Match(rules, game=Game(Team.A, hands, tuple(moves), ends))), SOUTH)


def choice(*position, **rules):
    (tile,) = {choose("club", view_after(*position, **rules), Random(seed)).tile for seed in range(8)}
    return str(tile)


def first_action(table):
    return choose("club", table_view(table, SOUTH), Random(0))


def test_it_sheds_weight():
    assert choice("5-5", "9-5 5-1 3-2 4-0") == "9-5"


def test_it_sheds_a_double_before_a_heavier_tile():
    assert choice("5-4", "4-4 6-5 9-8 9-7 8-7 3-2 3-1 2-1 1-0 2-0", (10, 10, 9)) == "4-4"


def test_it_leaves_its_long_suit_open():
    assert choice("5-5", "6-5 5-4 4-3 4-2 4-1 4-0") == "5-4"
    assert choice("5-5", "6-5 5-4 6-3 6-2 6-1 6-0") == "6-5"


def test_it_plays_to_the_numbers_that_the_next_opponent_passed_on():
    hand = "6-5 5-4 1-0 2-1"
    assert choice("4-4 pass 9-4 9-5", hand) == "5-4"
    assert choice("6-6 pass 9-6 9-5", hand) == "6-5"


def test_it_covers_the_number_that_its_partner_passed_on():
    hand = "6-2 5-3 1-0 1-1"
    assert choice("9-5 pass 9-6", hand) == "5-3"
    assert choice("9-6 pass 9-5", hand) == "6-2"


def test_it_leaves_its_partners_number_and_covers_an_opponents():
    hand = "6-2 5-3 1-0 1-1"
    assert choice("9-8 9-6 8-5", hand) == "5-3"
    assert choice("9-8 9-5 8-6", hand) == "6-2"


def blocks(hand, others, **rules):
    """The ends are 9 and 2, and the hand has the last nine, 9-2: on the 2 it shuts the game."""
    line = "9-9 9-8 8-7 9-7@7 9-6 6-5 9-5@5 9-4 4-3 9-3@3 9-1 1-0 2-0"
    return choose("club", view_after(line, hand, others, **rules), Random(0)) == play(0, "9-2", 2)


def test_it_blocks_only_when_it_expects_the_lowest_count():
    assert blocks("9-2 0-0 1-1", (6, 6, 6))
    assert not blocks("9-2 8-8 7-7 8-6 7-6", (2, 6, 2))


def test_it_counts_its_partners_tiles_where_the_team_sum_wins_a_block():
    assert blocks("9-2 0-0 1-1", (2, 9, 2))
    assert not blocks("9-2 0-0 1-1", (2, 9, 2), block_winner=BlockWinner.LOWEST_TEAM)


@pytest.mark.parametrize(
    ("hand", "with_the_start", "without_it"),
    [
        ("0-0 1-1 2-2 3-3 4-4 1-0 2-0 3-0 4-0 5-0", Ready, Ready),
        ("9-9 8-8 2-2 3-3 4-4 9-0 8-0 7-0 6-0 5-0", Ready, LayDown),
        ("9-9 8-8 7-7 6-6 5-5 9-8 9-7 9-6 8-7 8-6", LayDown, LayDown),
    ],
)
def test_it_lays_down_heavy_doubles_and_values_the_start(hand, with_the_start, without_it):
    assert first_action(dealt(hand)) == with_the_start(SOUTH)
    assert first_action(dealt(hand, starter=Team.B)) == without_it(SOUTH)


def test_it_opens_with_a_backed_double_and_else_asks_its_partner():
    rest = "9-1 8-2 5-0 4-3 2-1 3-0 6-2"
    assert first_action(opening(f"7-7 7-4 7-1 {rest}")) == play(0, "7-7")
    assert first_action(opening(f"7-7 5-4 6-1 {rest}")) == Defer(SOUTH)


def test_it_opens_any_hand_once_its_partner_has_deferred():
    table, _ = act(opening("7-7 5-4 6-1 9-1 8-2 5-0 4-3 2-1 3-0 6-2"), Defer(Seat.NORTH))
    assert first_action(table) == play(0, "7-7")


def test_a_pass_rules_out_both_numbers_for_that_seat_alone():
    reading = read(view_after("9-4 pass 9-1 4-2", "5-5 1-0").known)
    assert len(reading.unseen) == 50
    assert set(reading.unseen) - set(reading.right.possible) == {t for t in reading.unseen if {9, 4} & {*t}}
    assert Tile(9, 9) in reading.partner.possible
    assert reading.right.passes((9, 4)) == 1
    assert 0 < reading.partner.passes((9, 4)) < 1
    assert (reading.partner.suits, reading.left.suits) == ({1}, {2})
