"""What holds for each level, who is asked next, and the yardstick's definition."""

from collections import Counter
from random import Random

import pytest

from core.bots import LEVELS, choose, next_bot
from core.match.events import LayDown
from core.match.rules import Rules
from core.match.seats import SEATS
from core.table.state import Defer, Ready, Table, act, table_view
from tests.support.positions import play, position
from tests.support.tables import HOUSE_RULES, dealt, opening, random_tables, with_hidden_tiles_shuffled

SOUTH, EAST, NORTH, WEST = SEATS
FIVE_DOUBLES = "9-9 8-8 7-7 6-6 5-5"


def choices(level, table, times=50):
    random, view = Random(0), table_view(table, SOUTH)
    return Counter(choose(level, view, random) for _ in range(times))


def asked(table, bots):
    return {next_bot(table, bots, Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("name", HOUSE_RULES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_a_listed_action(level, name):
    random, rules = Random(1), HOUSE_RULES[name]
    five_doubles = dealt("6-6 5-5 4-4 3-3 2-2", set=rules.set, five_doubles=rules.five_doubles)
    for table in (five_doubles, *random_tables(rules, 1), *random_tables(rules, 2)):
        for view in (table_view(table, seat) for seat in table.awaited):
            assert choose(level, view, random) in view.actions


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_tiles_never_change_a_choice(level):
    for number, table in enumerate(random_tables(Rules(target=100), 3)):
        for seat in table.awaited:
            twin = with_hidden_tiles_shuffled(table, seat, Random(number))
            one, other = (choose(level, table_view(each, seat), Random(number)) for each in (table, twin))
            assert one == other


def test_an_unknown_level_and_a_seat_off_turn_are_errors():
    with pytest.raises(ValueError, match="no bot called 'expert'"):
        choose("expert", table_view(dealt(), SOUTH), Random(0))
    with pytest.raises(ValueError, match="nothing to do"):
        choose("club", table_view(opening(), EAST), Random(0))


def test_random_takes_each_action_sooner_or_later():
    assert choices("random", dealt(FIVE_DOUBLES)).keys() == {Ready(SOUTH), LayDown(SOUTH)}
    assert choices("random", opening(), 300).keys() == set(table_view(opening(), SOUTH).actions)


def test_heavy_plays_its_heaviest_fitting_tile_on_either_end():
    table = Table(position((7, 3), "9-9 7-3 6-4 7-2 3-3", "1-1", "2-2", "0-0"))
    assert choices("heavy", table).keys() == {play(0, "7-3", 7), play(0, "7-3", 3)}


def test_heavy_gives_equal_tiles_an_equal_chance():
    counts = choices("heavy", Table(position((6, 4), "6-3 5-4 4-0", "1-1", "2-2", "0-0")), 1000)
    assert counts.keys() == {play(0, "6-3", 6), play(0, "5-4", 4)}
    assert min(counts.values()) > 450


def test_heavy_never_lays_down_or_defers():
    assert choices("heavy", dealt(FIVE_DOUBLES)).keys() == {Ready(SOUTH)}
    assert choices("heavy", opening(FIVE_DOUBLES)).keys() == {play(0, "9-9")}


def test_bots_look_at_their_hands_without_waiting_for_people():
    bots = (None, "club", None, "heavy")
    assert asked(dealt(), bots) <= {EAST, WEST}
    assert asked(dealt(ready=[EAST]), bots) == {WEST}
    assert asked(dealt(ready=[EAST, WEST]), bots) == {None}


def test_a_bot_waits_for_a_human_partner_to_open_or_defer():
    bots = (None, "club", "club", "club")
    assert asked(opening(), bots) == {None}
    assert asked(act(opening(), Defer(SOUTH))[0], bots) == {NORTH}


def test_a_coin_picks_between_two_bot_partners():
    assert asked(opening(), ("club", None, "heavy", None)) == {SOUTH, NORTH}


def test_in_play_only_a_bot_on_turn_is_asked():
    table, _ = act(opening("9-4", "9-1"), play(0, "9-4"))
    assert asked(table, (None, "club", None, None)) == {EAST}
    assert asked(table, ("club", None, "club", "club")) == {None}
    assert asked(Table(), ("club",) * 4) == {None}
