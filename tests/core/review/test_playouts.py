"""The review's fast simulator against `apply`, and its guesses at the hidden hands."""

from collections import Counter
from itertools import combinations
from math import prod, sqrt
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from core.match.events import Pass, Play
from core.match.rules import BlockWinner, Bonuses, CountedPips, Rules, TiedBlock, TileSet
from core.match.seats import SEATS
from core.match.state import apply
from core.match.view import view_of
from core.review.masks import TILE, mask_of
from core.review.playout import Playout
from core.review.sampling import Sampler
from tests.support.reviews import passed_on, played, positions

RULES = st.builds(
    Rules,
    set=st.sampled_from(TileSet),
    block_winner=st.sampled_from(BlockWinner),
    counted_pips=st.sampled_from(CountedPips),
    capicua=st.booleans(),
    tied_block=st.sampled_from(TiedBlock),
    bonuses=st.sampled_from([Bonuses(), Bonuses(100, 30, 25, 200, (400, 300))]),
)


def views(seeds, rules=None):
    for seed in seeds:
        for table in positions(played(seed, rules=rules), 1)[:-1]:
            yield view_of(table.match, table.awaited[0])


def unseen_by(view):
    seen = {*view.hand, *(move.tile for move in view.moves if isinstance(move, Play))}
    return {tile for tile in view.rules.tiles if tile not in seen}


@settings(max_examples=300, deadline=None, derandomize=True)
@given(RULES, st.integers(0, 10**6), st.booleans(), st.booleans())
def test_a_playout_is_a_legal_game_with_the_score_that_apply_gives(rules, seed, whims, forced):
    random, trail = Random(seed), []
    table = random.choice(positions(played(seed, rules=rules), 1)[:-1])
    match, seat = table.match, table.awaited[0]
    playout, move = Playout(view_of(match, None), seat), random.choice(view_of(match, seat).legal)
    first = playout.step(move) if forced and isinstance(move, Play) else None
    hands = [mask_of(hand) for hand in match.game.hands]

    points, before = playout.points(hands, first, random if whims else None, trail), match.totals

    assert first in (None, trail[0][1])
    for seat, step in trail:
        if step is None:
            match = apply(match, Pass(SEATS[seat]))
            continue
        bit, fresh, kept = step
        match = apply(match, Play(SEATS[seat], TILE[bit], match.game.ends and TILE[bit].other(fresh)))
        assert sorted((match.game or match.finished[-1].game).ends) == sorted((fresh, kept))
    (finished,) = match.finished
    assert abs(points.pips) == finished.outcome.points
    assert sum(points) == (match.totals[0] - before[0]) - (match.totals[1] - before[1])


def test_sampled_hands_agree_with_all_that_the_seat_has_seen():
    random = Random(0)
    for view in (*views(range(5)), *views(range(5), Rules(set=TileSet.DOUBLE_SIX))):
        sampler, lacks, unseen = Sampler(view), passed_on(view.moves), unseen_by(view)
        for _ in range(5):
            hands = [{tile for bit, tile in TILE.items() if bit & mask} for mask in sampler.deal(random)]
            assert tuple(map(len, hands)) == view.counts
            assert hands[view.seat] == set(view.hand)
            assert len(set().union(*hands) & unseen) == sum(view.counts) - len(view.hand)
            assert not any(lacks[seat] & set(tile) for seat in SEATS for tile in hands[seat])


def each_deal(view):
    lacks, deals = passed_on(view.moves), [()]
    for seat in SEATS:
        possible = [tile for tile in unseen_by(view) if not lacks[seat] & set(tile)]
        hands = [view.hand] if seat is view.seat else combinations(possible, view.counts[seat])
        masks = [mask_of(hand) for hand in hands]
        deals = [(*deal, mask) for deal in deals for mask in masks if not mask & sum(deal)]
    return deals


def test_each_deal_that_agrees_with_the_passes_is_as_likely_as_the_next():
    random, checked = Random(0), 0
    for view in views(range(12), Rules(set=TileSet.DOUBLE_SIX)):
        if prod(view.counts) > 40 or not 5 <= len(deals := each_deal(view)) <= 40:
            continue
        sampler, each = Sampler(view), 60
        counts = Counter(tuple(sampler.deal(random)) for _ in range(each * len(deals)))
        assert counts.keys() == set(deals)
        chi_squared = sum((count - each) ** 2 / each for count in counts.values())
        assert chi_squared < len(deals) + 5 * sqrt(2 * len(deals))
        checked += 1
    assert checked >= 20
