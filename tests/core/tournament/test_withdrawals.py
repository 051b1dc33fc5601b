"""Teams that withdraw win nothing more, and tournaments that the first release stored stay as they were."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.messages import tournament_file
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.formats.format import Progress
from core.tournament.views import Stage
from tests.support.brackets import Evening, file_json, public_json
from tests.support.cases import SAMPLES
from tests.support.released import assert_as_released


def table(evening):
    return [(team.id, team.wins, team.place) for team in evening.state.standings]


@pytest.mark.parametrize("batches", [[("t4", "t5")], [("t5", "t4")], [("t4",), ("t5",)]])
def test_two_no_shows_win_nothing_and_share_last_place(batches):
    evening = Evening(5)
    for teams in batches:
        evening.do(ev.Withdraw, teams)
    assert (evening["W1"].state, evening["W1"].winner, evening["W1"].forfeit) == (Stage.DONE, None, True)
    evening.play_until()
    assert [(team.wins, team.losses, team.place) for team in evening.state.teams[3:]] == [(0, 2, 4)] * 2
    assert [team.place for team in evening.state.standings] == [1, 2, 3, 4, 4]


def test_a_team_keeps_what_it_won_before_it_withdrew():
    evening = Evening(8)
    for match in ("W1", "W2"):
        evening.win(match)
    evening.do(ev.Withdraw, ("t4",))
    evening.do(ev.Withdraw, ("t1",))
    evening.play_until()
    assert (evening.state.team("t1").wins, evening["W5"].winner) == (2, "t1")


def test_two_who_withdraw_as_they_meet_share_a_place():
    evening = Evening(4)
    evening.play_until("L1")
    evening.do(ev.Withdraw, evening["L1"].teams)
    evening.play_until()
    assert table(evening)[2:] == [("t3", 0, 3), ("t4", 0, 3)]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_finalists_who_withdraw_the_unbeaten_one_is_champion(order):
    evening = Evening(4)
    evening.play_until("F1")
    unbeaten, beaten = (evening.state.team(team) for team in evening["F1"].teams)
    evening.do(ev.Withdraw, evening["F1"].teams[::order])
    assert table(evening)[:2] == [(unbeaten.id, unbeaten.wins, 1), (beaten.id, beaten.wins, 2)]
    assert not evening.state.has_match("F2")


@pytest.mark.parametrize("slot", [0, 1])
@pytest.mark.parametrize("final", ["F1", "F2"])
def test_the_desk_chooses_between_level_finalists(final, slot):
    evening = Evening(4 if final == "F2" else 2)
    if final == "F2":
        evening.play_until("F1")
        evening.win("F1", 1)
    wins = [team.wins for team in evening.state.teams]
    withdrawal = evening.do(ev.Withdraw, evening.playing()[0].teams)
    state = evening.state
    assert (state.champion, evening.playing(), state.up_next) == (None, [], ())
    assert (evening[final].desk_chooses, [team.place for team in state.standings[:2]]) == (True, [None, None])
    with pytest.raises(errors.MatchDone):
        evening.do(ev.Move, final, 1)
    choice = evening.win(final, slot)
    assert (evening.state.champion, evening.state.matches[-1].id) == (evening[final].teams[slot], final)
    assert [team.wins for team in evening.state.teams] == wins
    for index in (choice, withdrawal):
        evening.do(ev.Undo, index, force=True)
    assert len(evening.playing()) == 1


@given(st.integers(2, 12), st.randoms(use_true_random=False))
def test_whoever_withdraws_and_whenever_the_places_add_up(teams, random):
    evening, most_wins = Evening(teams, tables=2), {}
    while (state := evening.state).champion is None:
        staying = [team.id for team in state.teams if team.place is None and not team.withdrawn]
        if staying and random.random() < 0.3:
            leaving = tuple(random.sample(staying, min(len(staying), random.randint(1, 3))))
            most_wins |= {team: state.team(team).wins for team in leaving}
            evening.do(ev.Withdraw, leaving)
        else:
            match = random.choice(evening.playing() or state.matches[-1:])
            evening.win(match.id, random.randrange(2))
        assert evening.state.progress == evening.state.format.follow(evening.state.facts, Progress(), {})
    assert all(state.team(team).wins <= most for team, most in most_wins.items())
    places = [team.place for team in state.standings]
    assert places == [1 + sum(other < place for other in places) for place in places]
    assert places.count(1) == 1
    played = {team for match in state.matches if not match.forfeit for team in match.teams}
    assert {state.team(team).place for team in most_wins.keys() - played - {state.champion}} <= {places[-1]}
    assert tournament_file.loads(tournament_file.dumps(state)).teams == state.teams


@pytest.mark.parametrize("name", ["no-shows", "finalists"])
def test_a_file_of_the_first_release_keeps_its_bracket_results_and_champion(name):
    data = (SAMPLES / f"tournament-v1-{name}.json").read_bytes()
    state = tournament_file.read_file(data)
    assert_as_released(name, public_json(state, 0))
    assert file_json(state) == json.loads(data)
