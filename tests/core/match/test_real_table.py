"""The bounds on what a real table may report."""

from itertools import combinations, combinations_with_replacement

import pytest

from core import errors
from core.match.events import Score
from core.match.real_table import check_hands, settle_score
from core.match.rules import CountedPips, Rules, TileSet
from core.match.seats import Team

LOW = 10


@pytest.mark.parametrize(
    ("tile_set", "counted", "least", "most"),
    [
        (TileSet.DOUBLE_NINE, CountedPips.OPPONENTS, 1, 270),
        (TileSet.DOUBLE_NINE, CountedPips.EVERY_HAND, 3, 439),
        (TileSet.DOUBLE_SIX, CountedPips.OPPONENTS, 1, 118),
        (TileSet.DOUBLE_SIX, CountedPips.EVERY_HAND, 3, 168),
    ],
)
def test_the_range_of_a_total(tile_set, counted, least, most):
    rules = Rules(set=tile_set, counted_pips=counted)
    assert [settle_score(rules, Score(Team.A, points)).points for points in (least, most)] == [least, most]
    with pytest.raises(errors.TooFewPoints):
        settle_score(rules, Score(Team.A, least - 1))
    with pytest.raises(errors.TooManyPoints):
        settle_score(rules, Score(Team.A, most + 1))


def accepts(rules, counts):
    try:
        check_hands(rules, list(counts))
    except errors.Refusal:
        return False
    return True


@pytest.mark.parametrize(
    ("tile_set", "counts"),
    [(TileSet.DOUBLE_NINE, [152, 118, 95, 74]), (TileSet.DOUBLE_SIX, [69, 49, 35, 15])],
)
def test_the_heaviest_hands_are_accepted_and_one_pip_more_is_not(tile_set, counts):
    rules = Rules(set=tile_set)
    for hands in range(1, 5):
        assert accepts(rules, counts[:hands])
        assert not accepts(rules, [*counts[: hands - 1], counts[hands - 1] + 1])


def low_hands(rules):
    """Every hand of each count up to LOW. None has over six tiles, as the seven lowest make 15."""
    hands = {count: [] for count in range(LOW + 1)}
    for size in range(1, 7):
        room = LOW - sum(sorted(tile.pips for tile in rules.tiles)[: size - 1])
        for hand in combinations([tile for tile in rules.tiles if tile.pips <= room], size):
            if (count := sum(tile.pips for tile in hand)) <= LOW:
                hands[count].append(frozenset(hand))
    return hands


def can_hold(hands, counts, used=frozenset()):
    return not counts or any(
        can_hold(hands, counts[1:], used | hand) for hand in hands[counts[0]] if not used & hand
    )


@pytest.mark.parametrize("tile_set", TileSet)
def test_low_counts_are_refused_exactly_when_no_hands_hold_them(tile_set):
    rules = Rules(set=tile_set)
    hands = low_hands(rules)
    every = [counts for size in (3, 4) for counts in combinations_with_replacement(range(LOW + 1), size)]
    impossible = {counts for counts in every if not can_hold(hands, counts)}
    assert {(0, 0, 9), (1, 1, 9), (2, 2, 2), (3, 3, 3, 3)} <= impossible
    assert {counts for counts in every if not accepts(rules, reversed(counts))} == impossible
