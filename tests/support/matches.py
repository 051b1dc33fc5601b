"""Random legal matches. One seed always gives the same match."""

from random import Random

from hypothesis import strategies as st

from core.match.dealing import deal_from, draw_from, shuffled
from core.match.events import Bend, Count, LayDown, Play, Score
from core.match.game import legal_moves, may_lay_down
from core.match.record import Pair, Record
from core.match.rules import BlockWinner, CountedPips, Rules, TiedBlock, TileSet
from core.match.seats import SEATS

PAIRS = (Pair(("Ana", "Cruz"), "Alpha"), Pair(("Ben", "Dee"), "Bravo"))

seeds = st.integers(0, 2**32)
house_rules = st.builds(
    Rules,
    # Low targets keep the matches short.
    target=st.integers(50, 150),
    set=st.sampled_from(TileSet),
    block_winner=st.sampled_from(BlockWinner),
    tied_block=st.sampled_from(TiedBlock),
    counted_pips=st.sampled_from(CountedPips),
    five_doubles=st.booleans(),
    capicua=st.booleans(),
)


def next_event(match, random):
    """A random legal event for a match that is played with dealt tiles."""
    rules, game = match.rules, match.game
    if match.starter is None:
        return draw_from(shuffled(rules, random))
    if game is None:
        return deal_from(rules, shuffled(rules, random))
    for seat in SEATS:
        if may_lay_down(rules, game, seat) and random.random() < 0.7:
            return LayDown(seat)
    move = random.choice(legal_moves(game, random.choice(game.to_move)))
    if isinstance(move, Play) and game.moves and random.random() < 0.2:
        return Play(move.seat, move.tile, move.on, random.randrange(2), random.choice(list(Bend)))
    return move


def random_match(seed, rules=None):
    """The record of a match played to its end by four random players."""
    random = Random(seed)
    record = Record(rules or Rules(), PAIRS, id=f"match-{seed}", started="2026-03-14T19:30:00+00:00")
    while record.match.winner is None:
        record = record.extended(next_event(record.match, random))
    return record


def as_count(outcome):
    """A played game, as a real table would report it by four counts."""
    out = outcome.deciders[0] if outcome.ending == "out" else None
    return Count(outcome.pips, out, outcome.capicua, outcome.blocker)


def as_score(outcome):
    """A played game, as a real table would report it by its total."""
    return Score(outcome.team, outcome.points // 2 if outcome.capicua else outcome.points, outcome.capicua)
