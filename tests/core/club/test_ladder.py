from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from core.club.ladder import FIRST_RATING, NAMELESS, Ladder, Meeting
from core.club.players import Players
from core.club.seasons import ALL_SEASONS, began_at, in_season
from core.match.events import Score
from core.match.record import Pair, Seating
from core.match.seats import Team
from core.match.summary import summarise
from tests.support.device import scored

NOBODY = Players()


def evening(*results):
    """Each is the winners, the losers, and the losers' points."""
    return [
        summarise(
            scored(
                f"m{number:03}",
                *([Score(Team.B, points)] if points else []),
                Score(Team.A, 150),
                teams=(Pair(tuple(winners.split(","))), Pair(tuple(losers.split(",")))),
            )
        )
        for number, (winners, losers, points) in enumerate(results)
    ]


MATCHES = evening(
    ("Ana,Ramón", "Ben,Dee", 0),
    ("ramon ,ANA", "Ben,Eva", 100),
    ("Dee,Ben", "Ana,Ramon", 140),
    ("Ana,", "Player 2,", 50),
)


def records(ladder):
    return {one.title: (one.won, one.lost) for one in ladder.standings if one.side != NAMELESS}


def places(ladder):
    return {one.title: one.place for one in ladder.standings}


def test_a_player_is_one_person_however_typed():
    ladder = Ladder.of(MATCHES, NOBODY)
    assert records(ladder) == {"Ana": (3, 1), "Ramón": (2, 1), "Dee": (1, 1), "Ben": (1, 2), "Eva": (0, 1)}
    ana, eva = ladder.find(("ana",)), ladder.find(("Eva",))
    assert (ana.difference, ana.shutouts, ana.streak, ana.best_streak) == (290, 1, 1, 2)
    assert (eva.difference, eva.shutouts, eva.streak, eva.best_streak) == (-50, 0, -1, 0)
    assert ana.head_to_head == [Meeting(("Ben",), 2, 1), Meeting(("Dee",), 1, 1), Meeting(("Eva",), 1, 0)]
    assert (ladder.standings[0], ladder.standings[-2]) == (ana, eva)


def test_a_pair_is_the_same_in_either_order():
    ladder = Ladder.of(MATCHES, NOBODY, of_pairs=True)
    assert records(ladder) == {"Ana & Ramón": (2, 1), "Ben & Dee": (1, 1), "Ben & Eva": (0, 1)}


def test_open_matches_and_those_with_bots_stay_out():
    won = scored("won", Score(Team.A, 150))
    with_bot = replace(won, seating=Seating((None, "club", None, None)))
    assert Ladder.of(map(summarise, [with_bot, scored("open", Score(Team.A, 149))]), NOBODY).standings == []
    assert len(Ladder.of([summarise(replace(won, seating=Seating()))], NOBODY).standings) == 4


def test_a_merge_flows_through_and_nobody_meets_themselves():
    ladder = Ladder.of(MATCHES, NOBODY.renamed("Eva", "Dee"))
    assert records(ladder)["Dee"] == (1, 2)
    # As when the match arrives after the merge.
    assert records(Ladder.of(MATCHES, NOBODY.renamed("Ben", "Ana"))) == records(Ladder.of(MATCHES, NOBODY))


def test_two_of_one_name_at_a_table_are_two():
    assert records(Ladder.of(evening(("Ana,", "ana,", 0)), NOBODY)) == {"Ana": (1, 0), "ana (2)": (0, 1)}
    ladder = Ladder.of(evening(("Jose,A", "José,B", 0)), NOBODY.including(["José"]))
    assert records(ladder) == {"Jose (2)": (1, 0), "A": (1, 0), "José": (0, 1), "B": (0, 1)}


def test_those_level_on_everything_share_a_place():
    ladder = Ladder.of(evening(("A,B", "C,D", 10), ("E,F", "G,H", 20)), NOBODY)
    assert places(ladder) == {"A": 1, "B": 1, "E": 3, "F": 3, "G": 5, "H": 5, "C": 7, "D": 7}


def test_a_place_takes_five_matches_or_half_of_the_busiest_players():
    def guest(regulars_matches, guests_matches):
        matches = evening(*[("A,B", "C,D", 0)] * regulars_matches, *[("Guest,", "E,F", 0)] * guests_matches)
        standings = Ladder.of(matches, NOBODY).standings
        assert sorted(standings, key=lambda one: one.place is None) == standings
        return next((one.place is not None, one.needs) for one in standings if one.title == "Guest")

    assert [guest(4, 2), guest(5, 2), guest(20, 2), guest(20, 5)] == [
        (True, 0),
        (False, 1),
        (False, 3),
        (True, 0),
    ]


def test_movement_is_since_the_evening_before():
    first, *tonight = evening(("A,B", "C,D", 0), ("C,D", "A,B", 0), ("C,D", "A,New", 0))
    before = replace(first, started="2025-12-25T20:00:00+00:00")
    past_midnight = replace(tonight[1], started="2026-01-02T01:00:00+00:00")
    ladder = Ladder.of([before, tonight[0], past_midnight], NOBODY)
    assert {one.title: one.moved for one in ladder.standings} == {"C": 2, "D": 2, "B": -2, "A": -3, "New": 0}


def test_form_best_partner_and_hardest_opponent():
    matches = evening(*[("A,B", "C,D", 0)] * 3, ("A,C", "B,D", 0), *[("E,D", "A,C", 0)] * 2, ("A,", "B,C", 0))
    ladder = Ladder.of(matches, NOBODY)
    a, e = ladder.find(("A",)), ladder.find(("E",))
    assert a.form == (True, True, False, False, True)
    assert (a.best_partner, a.hardest_opponent) == (Meeting(("B",), 3, 0), Meeting(("E",), 0, 2))
    assert e.hardest_opponent is None


def test_the_rating_allows_for_partner_and_opponents():
    def after(winners, losers):
        matches = evening(*[("Ace,Top", "Low,Last", 0)] * 5, (winners, losers, 0))
        return Ladder.of(matches, NOBODY).find(("New",)).rating

    assert after("New,A", "Ace,Top") > after("New,A", "B,C") > after("New,A", "Low,Last") > FIRST_RATING
    assert after("New,Low", "B,C") > after("New,Ace", "B,C")


def test_a_match_is_in_the_season_in_which_it_began_in_any_time_zone():
    dates = ["", "2026-01-01T23:00:00+04:00", "2026-01-01T20:00:00", "2026-01-01T17:00:00-04:00"]
    matches = [replace(MATCHES[0], started=date) for date in dates]
    starts = [int(began_at(matches[2]))]
    assert [in_season(matches, starts, n) for n in (1, 2, ALL_SEASONS)] == [matches[:2], matches[2:], matches]


@settings(max_examples=30, derandomize=True)
@given(
    st.lists(
        st.tuples(st.permutations(["A", "B", "C", "José", "Jose", "jose (2)", "", ""]), st.integers(0, 149)),
        max_size=12,
    ),
    st.booleans(),
)
def test_the_books_balance_in_whatever_order_the_matches_arrive(tables, of_pairs):
    matches = evening(*((",".join(names[:2]), ",".join(names[2:4]), points) for names, points in tables))
    standings = Ladder.of(matches, NOBODY, of_pairs=of_pairs).standings
    assert sum(one.won - one.lost for one in standings) == sum(one.difference for one in standings) == 0
    assert all((one.rating - one.ratings[-2]) * one.streak >= 0 for one in standings)
    assert all(one.side not in {side for side, _ in one.against} - {NAMELESS} for one in standings)
    backwards = Ladder.of(reversed(matches), NOBODY, of_pairs=of_pairs).standings
    assert [one.ratings for one in backwards] == [one.ratings for one in standings]
