"""The chooser's advice, and the forecast on which it rests."""

import pytest

from core.match.rules import Rules
from core.tournament.choice import FormatChoice, Kind
from core.tournament.desk.chooser import option_for, options
from core.tournament.desk.forecast import expected_finish, match_seconds, preview
from core.tournament.facts import TournamentSettings
from tests.support.formats import Hall

TO_100 = TournamentSettings(rules=Rules(target=100))


def test_fourteen_teams_with_four_hours_get_five_rounds_and_a_final():
    found = options(TO_100, 14, 7, 4)
    assert [(it.format, it.least_matches, it.fits) for it in found] == [
        (FormatChoice(Kind.SWISS, 5, 2), 5, True),
        (FormatChoice(), 2, True),
        (FormatChoice(Kind.SINGLE_ELIMINATION), 1, True),
        (FormatChoice(Kind.ROUND_ROBIN), 13, False),
    ]
    # Each round lasts as long as its slowest match.
    assert 6 < found[0].seconds / match_seconds(TO_100.rules) < 9


@pytest.mark.parametrize(
    ("hall", "choice", "fits"),
    [
        ((14, 7, 2), FormatChoice(Kind.SWISS, 3), True),
        ((14, 2, 4), FormatChoice(Kind.SWISS, 2), True),
        ((14, 7, 0.5), FormatChoice(Kind.SWISS, 2), False),
        ((6, 3, 4), FormatChoice(Kind.ROUND_ROBIN), True),
        ((22, 5, 3, True), FormatChoice(Kind.INDIVIDUAL, 5), True),
    ],
)
def test_it_recommends_the_most_play_that_fits_or_else_the_shortest(hall, choice, fits):
    best = options(TO_100, *hall)[0]
    assert (best.format, best.fits) == (choice, fits)


def test_it_offers_only_what_the_field_allows():
    assert options(TO_100, 3, 1, 4, individual=True) == options(TO_100, 1, 1, 4) == []
    assert Kind.ROUND_ROBIN not in [it.format.kind for it in options(TO_100, 129, 64, 4)]


@pytest.mark.parametrize("teams", [5, 6, 8, 11])
def test_the_least_matches_are_what_the_unluckiest_team_then_plays(teams):
    for option in options(TO_100, teams, 2, 3) + options(TO_100, teams, 2, 3, individual=True):
        hall = Hall(option.format.kind, teams, option.format.rounds, option.format.cut)
        hall.play_out()
        assert min(len(hall.state.path(team.id)) for team in hall.state.teams) == option.least_matches


@pytest.mark.parametrize("choice", [("swiss", 8, 3, 4), ("individual", 9, 3), ("round_robin", 5, None, 2)])
def test_the_forecast_counts_the_rounds_that_are_not_paired_yet(choice):
    hall = Hall(*choice, tables=2)
    left = [expected_finish(hall.state, hall.now) - hall.now]
    assert left[0] == pytest.approx(option_for(hall.state.settings, choice[1], 2, 1).seconds, rel=0.1)
    while hall.playing():
        hall.play_round()
        left.append(expected_finish(hall.state, hall.now) - hall.now)
    assert (left, left[-1]) == (sorted(left, reverse=True), 0)


def test_it_tells_what_one_round_more_or_fewer_would_take():
    hall = Hall("swiss", 8, rounds=3)
    hall.play_round()
    ends = [
        preview(hall.state, {"format": FormatChoice(Kind.SWISS, n)}, hall.now) - hall.now
        for n in (1, 2, 3, 4)
    ]
    assert ends == pytest.approx([0, ends[1], 2 * ends[1], 3 * ends[1]], rel=0.1)
