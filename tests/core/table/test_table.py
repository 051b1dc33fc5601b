"""The ceremony round a played game: looking, laying down, and who opens."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from core import errors
from core.match.dealing import shuffled
from core.match.events import Deal, Draw, LayDown, Pass, Play
from core.match.rules import Rules
from core.match.scoring import Ending
from core.match.seats import SEATS, Seat, Team
from core.match.state import apply
from core.table.state import Defer, Phase, Ready, Table, act, table_view, use_shuffle
from tests.support.positions import play, position
from tests.support.tables import HOUSE_RULES, dealt, opening, random_tables, with_hidden_tiles_shuffled

SOUTH, EAST, NORTH, WEST = SEATS
FIVE_DOUBLES = "9-9 8-8 7-7 6-6 5-5"
HANDS = (f"9-4 {FIVE_DOUBLES}", "9-1", "4-2")


def after(table, *actions):
    for action in actions:
        table, _ = act(table, action)
    return table


def test_the_first_shuffle_is_the_draw_and_the_second_the_deal():
    tiles = shuffled(Rules(), Random(1))
    drawn, draw = use_shuffle(Table(), tiles)
    table, deal = use_shuffle(drawn, tiles)
    assert (type(draw), drawn.phase, drawn.needs_shuffle, drawn.awaited) == (Draw, Phase.LOBBY, True, ())
    assert (type(deal), table.phase, table.needs_shuffle, table.awaited) == (Deal, Phase.LOOK, False, SEATS)


def test_play_begins_once_all_four_have_answered_in_any_order():
    table = after(dealt(), Ready(WEST), Ready(SOUTH), Ready(NORTH))
    assert (table.phase, table.awaited) == (Phase.LOOK, (EAST,))
    table, event = act(table, Ready(EAST))
    assert (table.phase, table.awaited, event) == (Phase.PLAY, (SOUTH, NORTH), None)


def test_only_the_holder_of_five_doubles_is_offered_the_lay_down():
    assert table_view(dealt(FIVE_DOUBLES), SOUTH).actions == (Ready(SOUTH), LayDown(SOUTH))
    assert table_view(dealt(FIVE_DOUBLES), EAST).actions == (Ready(EAST),)
    assert table_view(dealt(FIVE_DOUBLES, five_doubles=False), SOUTH).actions == (Ready(SOUTH),)


def test_after_a_lay_down_everyone_looks_again():
    table, event = act(dealt(FIVE_DOUBLES, ready=[EAST, WEST]), LayDown(SOUTH))
    assert (event, table.needs_shuffle, table.match.starter.team) == (LayDown(SOUTH), True, Team.B)
    table, _ = use_shuffle(table, shuffled(Rules(), Random(1)))
    assert (table.phase, table.awaited) == (Phase.LOOK, SEATS)


def test_a_deferral_leaves_the_opening_to_the_partner_and_costs_no_later_turn():
    table, event = act(opening(*HANDS[:2], "4-2", "2-1"), Defer(SOUTH))
    assert (event, table.awaited, table_view(table, EAST).deferred) == (None, (NORTH,), SOUTH)
    table = after(table, play(2, "4-2"), play(3, "2-1"), play(0, "9-4"))
    assert table.awaited == (EAST,)


REFUSALS = {
    "before a deal": (Table(), Ready(SOUTH), errors.NoGame),
    "after the match": (list(random_tables(Rules(target=50), 1))[-1], Ready(SOUTH), errors.MatchOver),
    "ready twice": (dealt(ready=[SOUTH]), Ready(SOUTH), errors.AlreadyAnswered),
    "lay down once ready": (dealt(*HANDS, ready=[SOUTH]), LayDown(SOUTH), errors.AlreadyAnswered),
    "ready in play": (after(opening(*HANDS), play(0, "9-4")), Ready(EAST), errors.AlreadyAnswered),
    "lay down without doubles": (dealt(*HANDS), LayDown(EAST), errors.TooFewDoubles),
    "lay down with the rule off": (dealt(*HANDS, five_doubles=False), LayDown(SOUTH), errors.LayDownOff),
    "play while one looks": (dealt(*HANDS, ready=SEATS[:3]), play(0, "9-4"), errors.StillLooking),
    "defer while one looks": (dealt(ready=SEATS[:3]), Defer(SOUTH), errors.StillLooking),
    "defer without the start": (opening(), Defer(EAST), errors.CannotDefer),
    "defer twice": (after(opening(), Defer(SOUTH)), Defer(SOUTH), errors.CannotDefer),
    "defer back": (after(opening(), Defer(SOUTH)), Defer(NORTH), errors.CannotDefer),
    "defer in play": (after(opening(*HANDS), play(0, "9-4")), Defer(EAST), errors.CannotDefer),
    "open after deferring": (after(opening(*HANDS), Defer(SOUTH)), play(0, "9-4"), errors.NotYourTurn),
    "open without the start": (opening(*HANDS), play(1, "9-1"), errors.WrongTeamOpens),
    "pass the opening": (opening(), Pass(SOUTH), errors.MustPlay),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_has_its_name(case):
    table, action, refusal = REFUSALS[case]
    with pytest.raises(refusal):
        act(table, action)


def conceivable_actions(table, seat):
    game = table.match.game
    yield from (Ready(seat), LayDown(seat), Defer(seat), Pass(seat))
    if game is not None:
        # The partner's tiles stand for those that the seat doesn't hold.
        for tile in (*game.hands[seat], *game.hands[seat.partner][:2]):
            yield from (Play(seat, tile, on) for on in (set(tile) if game.moves else [None]))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_listed_actions_are_accepted_and_no_others(name):
    for table in (dealt(FIVE_DOUBLES), *random_tables(HOUSE_RULES[name], name)):
        for seat in SEATS:
            accepted = set()
            for action in conceivable_actions(table, seat):
                with suppress(errors.Refusal):
                    act(table, action)
                    accepted.add(action)
            assert accepted == set(table_view(table, seat).actions)
            assert bool(accepted) == (seat in table.awaited)


def test_the_event_is_all_that_changes_the_match():
    for table in random_tables(Rules(target=50), 2):
        for action in (action for seat in SEATS for action in table_view(table, seat).actions):
            then, event = act(table, action)
            assert then.match == (table.match if event is None else apply(table.match, event))


def test_nothing_carries_over_from_a_blocked_game():
    late = position((9, 4), "9-4 1-0", "8-8", "7-7", "6-6")
    table, _ = act(Table(late, frozenset(SEATS)), play(0, "9-4", 9))
    assert table.match.finished[-1].outcome.ending is Ending.BLOCKED
    table, _ = use_shuffle(table, shuffled(Rules(), Random(3)))
    for seat in SEATS:
        view = table_view(table, seat)
        assert (view.phase, view.awaited, view.deferred) == (Phase.LOOK, SEATS, None)
        assert (view.known.moves, view.known.ends, view.known.counts) == ((), None, (10, 10, 10, 10))


def test_each_deal_of_a_match_begins_with_a_clean_table():
    steps = pairwise(random_tables(Rules(target=500), 4))
    deals = [table for before, table in steps if before.needs_shuffle and table.match.game]
    assert Ending.BLOCKED in {game.outcome.ending for game in deals[-1].match.finished}
    assert {(table.ready, table.deferred, table.phase) for table in deals} == {
        (frozenset(), None, Phase.LOOK)
    }


@pytest.mark.parametrize("seat", [*Seat, None])
def test_a_view_is_the_same_whatever_the_hidden_tiles(seat):
    random = Random(5)
    for table in (dealt(FIVE_DOUBLES), *random_tables(Rules(target=100), 5)):
        if table.match.game is not None:
            assert table_view(with_hidden_tiles_shuffled(table, seat, random), seat) == table_view(
                table, seat
            )
