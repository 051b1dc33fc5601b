"""Each reason is checked against the position, by code that shares nothing with the one that gave it."""

from collections import Counter
from itertools import permutations
from string import Formatter

from core.match.events import Play
from core.match.rules import Rules, TileSet
from core.match.scoring import Ending
from core.match.seats import Seat
from core.match.state import apply
from core.match.view import view_of
from core.review import reasons
from tests.support.reasons import CLAIMS, Scene
from tests.support.reviews import played, positions


def choices():
    for rules, seeds in ((Rules(), range(40)), (Rules(set=TileSet.DOUBLE_SIX), range(60))):
        for seed in seeds:
            for table in positions(played(seed, rules=rules), 1)[:-1]:
                view = view_of(table.match, table.awaited[0])
                plays = [move for move in view.legal if isinstance(move, Play)]
                yield from ((table.match, view, *pair) for pair in permutations(plays[:4], 2))


def test_each_reason_is_true_of_its_position():
    given = Counter()
    for match, view, better, worse in choices():
        reason = reasons.explain(view, better, worse)
        slots = {name for _, name, _, _ in Formatter().parse(reason.template) if name}
        assert slots == reason.values.keys()
        assert all(isinstance(value, Seat) == (name == "player") for name, value in reason.values.items())
        assert Scene(match, better, worse).bears_out(reason), (reason, view, worse)
        if reason.template == reasons.BLOCKS:
            assert apply(match, better).finished[-1].outcome.ending in (Ending.BLOCKED, Ending.TIED)
        given[reason.template] += 1
    templates = {text for name, text in vars(reasons).items() if name.isupper() and isinstance(text, str)}
    # That one comes from playouts and not from the position, so test_review.py holds it.
    assert given.keys() == CLAIMS.keys() == templates - {reasons.EARNS_BONUS}
    assert given[reasons.NO_SINGLE_REASON] < given.total() / 3
