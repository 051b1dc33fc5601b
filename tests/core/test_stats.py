from core import stats
from core.events import Score
from core.record import Pair
from core.seats import Team
from core.stats import Standing
from core.summary import summarise
from tests.support.device import scored


def match(ours, theirs, points=150):
    teams = (Pair(tuple(ours.split(","))), Pair(tuple(theirs.split(","))))
    return summarise(scored("any", Score(Team.A, points), teams=teams))


MATCHES = [
    match("Ana,Cruz", "Ben,Dee"),
    match("cruz ,ANA", "Ben,Eva"),
    match("Dee,Ben", "Ana,Cruz"),
    match("Ana,", ","),
    match("Ben,Dee", "Ana,Cruz", points=149),
]


def test_a_player_is_one_person_however_typed_and_open_matches_dont_count():
    assert stats.standings(MATCHES, stats.players) == [
        Standing(("Ana",), 3, 1),
        Standing(("Cruz",), 2, 1),
        Standing(("Dee",), 1, 1),
        Standing(("Ben",), 1, 2),
        Standing(("Eva",), 0, 1),
    ]


def test_a_pair_is_the_same_in_either_order():
    assert stats.standings(MATCHES, stats.pairs) == [
        Standing(("Ana", "Cruz"), 2, 1),
        Standing(("Ben", "Dee"), 1, 1),
        Standing(("Ben", "Eva"), 0, 1),
    ]


def test_head_to_head_counts_only_opponents():
    assert stats.head_to_head(MATCHES, stats.players, ("ana",)) == [
        Standing(("Ben",), 2, 1),
        Standing(("Dee",), 1, 1),
        Standing(("Eva",), 1, 0),
    ]
