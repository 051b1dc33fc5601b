"""The bracket's shape at each size, and the faults that other brackets have shipped."""

from collections import Counter
from random import Random

import pytest

from core.match.record import Pair
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.formats.bracket import first_round
from core.tournament.schedule import Takes
from core.tournament.views import Origin, Stage
from tests.support.brackets import ALLOWED_EXCESS, BRACKETS, Evening, mean_rematches


@pytest.mark.parametrize("teams", BRACKETS)
def test_each_size_has_the_references_first_round_tiers_and_length(teams):
    evening, expected = Evening(teams), BRACKETS[teams]
    pairs = [
        [one, other if other <= teams else None] for one, other in first_round(evening.state.schedule.size)
    ]
    assert pairs == expected["first_round"]
    opening = [
        list(match.teams) for match in evening.state.matches if match.id[0] == "W" and match.round == 1
    ]
    assert opening == [[f"t{one}", f"t{other}"] for one, other in pairs if other]
    depth = {}
    for match in evening.state.matches:
        depth[match.id] = 1 + max((depth[origin.match] for origin in match.origins if origin), default=0)
    assert depth["F1"] <= expected["rounds"]
    evening.play_until()
    tiers = sorted(Counter(team.place for team in evening.state.teams).items())
    assert [size for _, size in tiers] == expected["tier_sizes"]
    assert all(place == 1 + sum(size for _, size in tiers[:index]) for index, (place, _) in enumerate(tiers))


@pytest.mark.parametrize("teams", [5, 12, 19, 27, 40, 64])
def test_rematches_are_put_off(teams):
    assert mean_rematches(teams, 500) <= BRACKETS[teams]["rematches_mean"] + ALLOWED_EXCESS


@pytest.mark.parametrize("teams", [*range(2, 20), 23, 31, 32, 33, 47, 64, 65, 129])
def test_each_team_but_the_champion_loses_twice_and_none_is_in_two_places(teams):
    random = Random(teams)
    evening = Evening(teams, tables=random.choice([None, 1, 3, 6]))
    while evening.state.champion is None:
        waiting = [
            team for match in evening.state.matches if not match.winner for team in match.teams if team
        ]
        assert sorted(waiting) == sorted(team.id for team in evening.state.teams if team.losses < 2)
        playing = evening.playing()
        assert len({match.table for match in playing}) == len(playing)
        evening.win(random.choice(playing).id, random.randrange(2))
    state = evening.state
    assert {team.losses for team in state.teams if team.id != state.champion} == {2}
    assert len(state.matches) == 2 * teams - 2 + state.team(state.champion).losses


@pytest.mark.parametrize(("teams", "seat"), [(3, "L1"), (7, "L2")])
def test_a_first_round_loser_passes_a_bye_by_itself(teams, seat):
    evening = Evening(teams)
    evening.win("W1")
    assert evening.state.next_match(evening["W1"].loser).id == seat
    assert evening[seat].origins[1] == Origin(Takes.LOSER, "W1", 1)


@pytest.mark.parametrize("teams", [3, 7, 19])
def test_a_waiting_slot_names_the_match_whose_team_then_lands_there(teams):
    evening = Evening(teams)
    promised = {
        (match.id, slot): match.origins[slot]
        for match in evening.state.matches
        for slot in (0, 1)
        if match.teams[slot] is None
    }
    evening.play_until(random=Random(teams))
    for (match, slot), origin in promised.items():
        source = evening[origin.match]
        assert source.number == origin.number
        assert evening[match].teams[slot] == (source.loser if origin.takes is Takes.LOSER else source.winner)


def test_the_unbeaten_team_losing_the_final_brings_a_second():
    evening = Evening(4)
    evening.play_until("F1")
    evening.win("F1", 1)
    assert (evening.state.champion, evening["F2"].teams) == (None, evening["F1"].teams)
    assert [evening.state.team(team).place for team in evening["F2"].teams] == [None, None]
    evening.win("F2")
    assert evening.state.champion == "t1"


def test_the_unbeaten_team_winning_the_final_is_champion_at_once():
    evening = Evening(4)
    evening.play_until()
    assert (evening.state.champion, evening.state.has_match("F2")) == ("t1", False)


def test_a_correction_swaps_the_paths_and_clears_exactly_what_it_said():
    evening = Evening(8)
    for match in ("W1", "W2", "W3", "W4", "W5", "W6", "L1", "L2"):
        evening.win(match)
    before = evening.state
    touched = evening.preview(ev.SetResult, "W1", "t8")
    assert touched == ["W5", "L1", "L3", "L4", "W7"]
    with pytest.raises(errors.WouldAffect) as refused:
        evening.win("W1", 1)
    assert list(refused.value.affected) == touched
    evening.win("W1", 1, force=True)
    assert [evening.state.next_match(team).id for team in ("t8", "t1")] == ["W5", "L1"]
    assert all(evening[match].winner is None for match in touched)
    assert all(evening[match] == before.match(match) for match in ("W2", "W3", "W4", "W6", "L2"))


def test_a_new_score_for_the_same_winner_touches_nothing():
    evening = Evening(4)
    evening.play_until()
    evening.win("W1", score=(151, 20))
    assert (evening["W1"].score, evening.state.champion) == ((151, 20), "t1")


@pytest.mark.parametrize(
    "change",
    [
        lambda evening: evening.win("W2", score=(150, 70)),
        lambda evening: evening.win("W2", 1, forfeit=True),
        lambda evening: evening.do(ev.Withdraw, ("t4",)),
        lambda evening: evening.do(ev.Withdraw, ("t4", "t5")),
    ],
)
def test_undoing_a_result_a_forfeit_or_a_withdrawal_restores_all(change):
    evening = Evening(8, tables=2)
    before = evening.picture()
    index = change(evening)
    assert evening.picture() != before
    evening.now += 3600
    evening.do(ev.Undo, index, force=True)
    assert evening.picture() == before


@pytest.mark.parametrize("leaving", [("t1",), ("t1", "t8"), ("t1", "t8", "t4", "t5")])
def test_withdrawals_leave_no_hole(leaving):
    evening = Evening(8, tables=2)
    evening.do(ev.Withdraw, leaving)
    evening.play_until()
    state = evening.state
    assert all(match.walkover for team in leaving for match in state.path(team))
    assert state.champion not in leaving
    assert {team.losses for team in state.teams if team.id != state.champion} == {2}


def test_a_late_team_takes_an_open_bye_and_other_results_stand():
    evening = Evening(5, tables=1)
    evening.win("W1")
    evening.win("W3")
    before = evening.state
    assert [(bye.seed, bye.opponent, bye.affected) for bye in before.open_byes] == [(8, "t1", ("W2",))]
    with pytest.raises(errors.ByeNotOpen):
        evening.do(ev.LateTeam, Pair(name="Late"), 7)
    evening.do(ev.LateTeam, Pair(name="Late"), force=True)
    assert evening.state.next_match("t6").teams == ("t1", "t6")
    assert all(evening[match] == before.match(match) for match in ("W1", "W3"))
    assert all(evening[match.id].number == match.number for match in before.matches)
    assert (evening["W2"].state, evening["W2"].teams) == (Stage.WAITING, (None, "t4"))
    with pytest.raises(errors.NoOpenBye):
        evening.do(ev.LateTeam, Pair(name="Later"))
    evening.play_until()
    assert len(evening.state.matches) == 10


def test_the_standings_skip_tied_places():
    evening = Evening(8)
    evening.play_until(random=Random(1))
    standings = evening.state.standings
    assert [team.place for team in standings] == [1, 2, 3, 4, 5, 5, 7, 7]
    assert {team.id for team in standings[:2]} == set(evening["F1"].teams)
