"""Games reported from a real table. An entry is refused only when no hands could give it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from core import errors
from core.match.events import Count, Score
from core.match.rules import Rules
from core.match.scoring import Outcome, counted_seats, settle_block, settle_out, settle_total
from core.match.seats import Team
from core.match.tiles import full_set

# Above this count there are so many ways to make a hand that low tiles are never short.
_LIGHT_HAND = 8


def settle_score(rules: Rules, score: Score) -> Outcome:
    _check_capicua(rules, score.capicua, someone_out=score.team is not None)
    if score.points < 0:
        raise errors.NegativePoints
    if score.team is None:
        if score.points:
            raise errors.PointsForTie
        if not rules.has_ties:
            raise errors.NoTies
    elif score.points < (least := fewest_points(rules)):
        raise errors.TooFewPoints(least=least)
    elif score.points > (most := most_pips(rules, hands=_counted_hands(rules))):
        raise errors.TooManyPoints(points=score.points, most=most)
    return settle_total(score.team, score.points, capicua=score.capicua)


def settle_count(rules: Rules, count: Count, opened: Team | None = None) -> Outcome:
    _check_capicua(rules, count.capicua, someone_out=count.out is not None)
    if count.out is not None and count.pips[count.out] > 0:
        raise errors.OutWithPips
    if min(count.pips) < 0:
        raise errors.NegativePoints
    check_hands(rules, [count.pips[seat] for seat in rules.seats if seat is not count.out])
    if count.out is None:
        return settle_block(rules, count.pips, count.blocker, opened)
    return settle_out(rules, count.pips, count.out, capicua=count.capicua)


def check_hands(rules: Rules, counts: list[int]) -> None:
    """Refuse counts that separate hands, each of one tile or more, can't hold at once."""
    heaviest_first = sorted(counts, reverse=True)
    for hands in range(1, len(counts) + 1):
        pips, most = sum(heaviest_first[:hands]), most_pips(rules, hands)
        if pips > most and hands == 1:
            raise errors.HandTooHeavy(pips=pips, most=most)
        if pips > most:
            raise errors.HandsTooHeavy(pips=pips, hands=hands, most=most)
    light = sorted(count for count in counts if count <= _LIGHT_HAND)
    if not _can_share(tuple(w for w in _weights(rules.highest) if w <= _LIGHT_HAND), light):
        raise errors.HandsTooLight(counts=", ".join(map(str, light)))


def most_pips(rules: Rules, hands: int) -> int:
    """
    >>> most_pips(Rules(), 1), most_pips(Rules(), 2)
    (152, 270)
    """
    return sum(_weights(rules.highest)[-hands * rules.hand_size :])


def most_in_a_game(rules: Rules) -> int:
    """No game adds more to a team's total, its bonuses included.

    >>> most_in_a_game(Rules()), most_in_a_game(Rules(capicua=True))
    (270, 540)
    """
    hands, bonuses = _counted_hands(rules), rules.bonuses
    # A capicúa is a going-out, which empties one hand.
    pips = max(
        most_pips(rules, hands), 2 * most_pips(rules, min(hands, rules.players - 1)) if rules.capicua else 0
    )
    # The others can all pass after any of a partner's tiles but the last. The double blank is no capicúa.
    repeated = bonuses.all_pass * 2 * (rules.hand_size - 1)
    going_out = max(bonuses.capicua, bonuses.double_blank)
    return pips + repeated + going_out + bonuses.opening_pass + max(bonuses.first_games, default=0)


def fewest_points(rules: Rules) -> int:
    """After a going-out, each hand that counts still holds a tile."""
    return sum(_weights(rules.highest)[: min(_counted_hands(rules), rules.players - 1)])


def _counted_hands(rules: Rules) -> int:
    return len(counted_seats(rules, Team.A))


def _check_capicua(rules: Rules, capicua: bool, *, someone_out: bool) -> None:
    if capicua and not rules.capicua:
        raise errors.CapicuaOff
    if capicua and not someone_out:
        raise errors.CapicuaNotOut


@cache
def _weights(highest: int) -> tuple[int, ...]:
    return tuple(sorted(tile.pips for tile in full_set(highest)))


def _can_share(weights: tuple[int, ...], counts: list[int]) -> bool:
    return not counts or any(_can_share(left, counts[1:]) for left in _after_taking(weights, counts[0]))


def _after_taking(weights: tuple[int, ...], count: int) -> Iterator[tuple[int, ...]]:
    """What is left of the sorted `weights` after each way to take tiles worth `count`."""
    for index, weight in enumerate(weights):
        if weight == count:
            yield weights[:index] + weights[index + 1 :]
        elif 0 < weight < count:
            for rest in _after_taking(weights[index + 1 :], count - weight):
                yield weights[:index] + rest
