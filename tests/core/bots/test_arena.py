"""The arena's pairing and its interval."""

from random import Random

import pytest

from core.bots.arena import play_match, play_round, player, standing
from core.match.rules import Rules
from tests.support.tables import HOUSE_RULES

CLUB, HEAVY = player("club"), player("heavy")


def deals(match):
    return [[set(hand) for hand in finished.game.dealt] for finished in match.finished]


def test_both_sides_get_the_same_deals_whatever_they_play():
    rules = Rules(five_doubles=False)
    one, other = (play_match(players, rules, "1") for players in [(CLUB, HEAVY), (HEAVY, CLUB)])
    shared = min(len(one.finished), len(other.finished))
    assert shared > 1
    assert (one.drawn, deals(one)[:shared]) == (other.drawn, deals(other)[:shared])
    assert deals(one)[0] != deals(play_match((CLUB, HEAVY), rules, "2"))[0]


def test_a_bot_splits_each_round_with_itself():
    assert {play_round((HEAVY, HEAVY), Rules(), 0, number) for number in range(6)} == {(0, 1), (1, 0)}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_match_reaches_its_target_under_each_house_rule(name):
    match = play_match((CLUB, player("random")), HOUSE_RULES[name], name)
    assert match.totals[match.winner] >= match.rules.target


def test_club_beats_heavy():
    result = standing(play_round((CLUB, HEAVY), Rules(), 5, number) for number in range(25))
    assert result.interval[0] > 0.5


def test_the_interval_is_wider_when_the_two_matches_of_a_round_agree():
    split, swept = standing([(0, 1)] * 100), standing([(0, 0), (1, 1)] * 50)
    assert split.wins == swept.wins == (100, 100)
    assert swept.interval == pytest.approx((0.4025, 0.5975), abs=1e-4)
    assert 0.48 < split.interval[0] < 0.5 < split.interval[1] < 0.52


def test_a_short_clean_sweep_is_not_certainty():
    result = standing([(0, 0), (0,)])
    assert (result.wins, result.matches, result.win_rate) == ((3, 0), 3, 1)
    assert result.interval[0] < 0.5
    assert result.interval[1] == 1


@pytest.mark.parametrize("rate", [0.5, 0.77, 0.95])
def test_the_interval_covers_the_true_rate(rate):
    random = Random(rate)
    runs = [standing([(int(random.random() > rate),) * 2 for _ in range(30)]) for _ in range(1000)]
    assert sum(run.interval[0] <= rate <= run.interval[1] for run in runs) >= 930
