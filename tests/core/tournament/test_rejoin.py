"""A desk's copy and the server each carry on, and are then merged."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.errors import Refusal
from core.match.record import Pair
from core.messages import tournament_file
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk.transition import apply
from core.tournament.rejoin.merge import merge
from tests.support.brackets import Evening, check_sound, random_change
from tests.support.mutations import seeded


def parted(teams=8, **settings):
    server = Evening(teams, **{"tables": 2, **settings})
    device = copy(server)
    device.now += 0.5
    return server, device


def rejoin(server, device):
    server.state = merge(server.state, device.state, by="phone", at=server.now)
    return server.state


def test_with_nothing_new_on_the_server_it_gets_the_very_same_log():
    server, device = parted()
    device.play_until("F1")
    assert rejoin(server, device).events == device.state.events


def test_results_merge_and_a_conflict_waits_with_all_that_rests_on_it():
    server, device = parted(tables=4)
    server.win("W1", 0)
    server.win("W3", 0, score=(150, 20))
    server.win("W4", 1)
    for match, slot in (("W1", 1), ("W2", 0), ("W3", 0), ("W5", 0)):
        device.win(match, slot, forfeit=match == "W1")
    state = rejoin(server, device)
    assert [server[match].winner for match in ("W1", "W2", "W3", "W4", "W5")] == [
        "t1",
        "t4",
        "t2",
        "t6",
        None,
    ]
    assert server["W3"].score == (150, 20)
    assert [(received.report.match, received.held_for) for received in state.held_reports] == [
        ("W1", "conflict"),
        ("W5", "teams_changed"),
    ]
    for received in state.held_reports:
        server.do(ev.Approve, received.report.id, force=True)
    assert (server["W1"].winner, server["W1"].forfeit, server["W5"].winner) == ("t8", True, "t8")


def test_teams_added_on_both_sides_stay_themselves():
    server, device = parted(2, draw=False)
    server.do(ev.AddTeams, (Pair(name="Theirs"),))
    device.do(ev.AddTeams, (Pair(name="Ours"),))
    rejoin(server, device)  # Its reply is lost.
    device.do(ev.SetPaid, ("t3",))
    device.do(ev.CheckIn, ("t3",))
    device.do(ev.Draw, ("t1", "t2", "t3"))
    device.win("W1", 1)
    state = rejoin(server, device)
    assert [(team.name, team.paid, team.wins) for team in state.teams[2:]] == [
        ("Theirs", False, 0),
        ("Ours", True, 1),
    ]
    assert not state.facts.proposals


def test_two_names_for_one_team_wait_for_the_desk():
    server, device = parted()
    server.do(ev.EditTeam, "t1", Pair(name="Theirs"))
    device.do(ev.EditTeam, "t1", Pair(name="Ours"))
    state = rejoin(server, device)
    assert state.team("t1").name == "Theirs"
    assert [each.change.pair.name for each in state.facts.proposals.values()] == ["Ours"]


def test_a_sign_up_that_both_desks_approve_is_one_team():
    server, _ = parted(2, draw=False)
    server.do(ev.Propose, "p", ev.AddTeams((Pair(name="New"),), by="sign-up", at=0))
    device = copy(server)
    device.now += 1
    for desk in (server, device):
        desk.do(ev.AddTeams, (Pair(name="New"),), answers="p")
    device.do(ev.SetPaid, ("t3",))
    state = rejoin(server, device)
    assert ([team.paid for team in state.teams], state.facts.proposals) == ([False, False, True], {})


def test_teams_stay_at_the_tables_to_which_the_copy_called_them():
    server, device = parted()
    server.win("W2")
    device.win("W1")
    device.win("W2")
    rejoin(server, device)
    assert server.state.playing == device.state.playing


def test_a_repeat_does_not_bring_back_what_the_desk_has_since_cleared():
    server, device = parted()
    server.win("W2")
    device.win("W1")
    rejoin(server, device)
    server.do(ev.ClearResult, "W1", force=True)
    device.win("W3")
    rejoin(server, device)
    assert (server["W1"].winner, server["W3"].winner) == (None, "t2")


def test_a_second_final_that_the_copy_cleared_crowns_nobody():
    server, _ = parted(2)
    server.win("W1")
    device = copy(server)
    device.now += 0.5
    server.win("F1", 1)
    first_final = device.win("F1", 1)
    device.win("F2")
    device.do(ev.Undo, first_final, force=True)
    state = rejoin(server, device)
    assert (state.champion, server["F1"].winner) == (None, "t2")
    assert [(type(each.change), each.change.match) for each in state.facts.proposals.values()] == [
        (ev.ClearResult, "F1")
    ]


def test_a_result_that_the_server_cleared_waits_for_the_desk():
    server, device = parted()
    server.win("W1")
    server.do(ev.ClearResult, "W1", force=True)
    device.win("W1")
    state = rejoin(server, device)
    assert server["W1"].winner is None
    assert [each.change.winner for each in state.facts.proposals.values()] == ["t1"]


TIGERS = Pair(("José", "Ana"), "Tigres")


@pytest.mark.parametrize("in_two_steps", [False, True])
@pytest.mark.parametrize("typed", [TIGERS, Pair(name="TIGRES"), Pair(("ana", "Jose"))])
def test_the_same_late_team_on_both_sides_is_there_once(typed, in_two_steps):
    server, device = parted(5)
    server.do(ev.LateTeam, TIGERS, force=True)
    if in_two_steps:
        device.do(ev.AddTeams, (Pair(("Ben", "Dee"), "Tigres"), typed), paid=(False, True))
    device.do(ev.LateTeam, "t7" if in_two_steps else typed, force=True)
    late = device.state.teams[-1].id
    match = device.state.next_match(late).id
    for _ in range(2):  # The first reply is lost.
        state = rejoin(server, device)
        assert [team.pair for team in state.teams[5:]] == [TIGERS, Pair(("Ben", "Dee"), "Tigres")][
            : 1 + in_two_steps
        ]
        assert (state.team("t6").paid, state.facts.proposals, state.held_reports) == (in_two_steps, {}, ())
        device.do(ev.SetResult, match, late)
    assert server[match].winner == "t6"


@pytest.mark.parametrize("server_went_on", [False, True])
def test_a_copy_whose_clock_was_set_leaves_the_servers_time_caps_alone(server_went_on):
    server, device = parted(time_cap=30)
    deadline = server["W2"].deadline
    if server_went_on:
        server.do(ev.Announce, "Food")
    device.now += 3600
    device.do(ev.ClockSet, 3600)
    device.win("W1")
    assert (device["W2"].deadline, device["W3"].deadline) == (deadline + 3600, deadline + 3600.5)
    rejoin(server, device)
    assert (server["W2"].deadline, server["W3"].deadline) == (deadline, deadline + 0.5)


def test_another_tournament_is_refused():
    server, device = parted()
    with pytest.raises(errors.OtherTournament):
        merge(server.state, replace(device.state, id="another"), by="phone", at=0)


def carry_on(evening, random, changes, side):
    """Each team and each result gets a mark of its own, by which it is found again."""
    for _ in range(changes):
        evening.now += random.choice([10, 600])
        event, mark = random_change(evening, random), side * 1000 + len(evening.state.log)
        if isinstance(event, ev.SetResult):
            first = evening[event.match].teams[0] == event.winner
            event = replace(event, score=(mark, 0) if first else (0, mark))
        elif isinstance(event, ev.AddTeams):
            event = replace(event, teams=(Pair(name=f"Added {mark}"),))
        elif isinstance(event, ev.Report):
            event = replace(event, id=f"r{mark}")
        with suppress(Refusal):
            evening.state = apply(evening.state, event)


def entered(state):
    """The scores and added teams that stand."""
    scores = {max(match.score) for match in state.matches if match.score}
    return scores | {team.pair.name for team in state.teams if team.pair.name.startswith("Added")}


def waiting(state):
    changes = [
        *(each.change for each in state.facts.proposals.values()),
        *(f.report for f in state.held_reports),
    ]
    scores = {max(change.score) for change in changes if getattr(change, "score", None)}
    return scores | {change.teams[0].name for change in changes if isinstance(change, ev.AddTeams)}


@seeded(120)
@example(608, 3, True, [5, 10, 8, 12, 2])  # The same two teams meet, but in the other order.
@example(189917, 3, True, [1, 2, 7, 5, 6])  # The server cleared it, and a withdrawal then decided it.
@given(
    st.integers(0, 2**32),
    st.integers(2, 9),
    st.booleans(),
    st.lists(st.integers(0, 14), min_size=5, max_size=5),
)
def test_nothing_entered_on_either_side_is_lost_and_a_repeat_changes_nothing(seed, teams, drawn, lengths):
    random, server = Random(seed), Evening(teams, tables=2, draw=drawn)
    carry_on(server, random, lengths[0], 1)
    device = copy(server)
    device.now += 0.5
    # The second round follows a lost reply: the device never heard, and both went on.
    for theirs, ours in (lengths[1:3], lengths[3:5]):
        known = entered(device.state)
        carry_on(server, random, theirs, 2)
        carry_on(device, random, ours, 3)
        before = server.state
        state = rejoin(server, device)
        check_sound(state)
        assert state.events[: len(before.log)] == before.events
        assert entered(before) - known <= entered(state)
        assert entered(device.state) - known <= entered(state) | waiting(state)
        assert merge(state, device.state, by="phone", at=server.now + 1) is state
        assert tournament_file.loads(tournament_file.dumps(state)).facts == state.facts


def results(state):
    return {key: (frozenset(each.seating.teams), each.winner) for key, each in state.facts.results.items()}


def play_and_take_back(evening, random, changes):
    """Gives the meetings whose results were cleared, and haven't been entered again."""
    cleared = set()
    for _ in range(changes):
        evening.now += 10
        before, length = results(evening.state), len(evening.state.log)
        match = random.choice([*evening.playing() * 4, *evening.state.matches])
        kind, *values = random.choice(
            [
                *[(ev.SetResult, match.id, match.teams[random.random() < 0.7])] * 4,
                (ev.ClearResult, match.id),
                (ev.Undo, random.randrange(max(2, length - 4), length) + (length < 7)),
            ]
        )
        with suppress(Refusal):
            evening.do(kind, *values, force=True)
        cleared |= {(key, teams) for key, (teams, _) in before.items() if key not in results(evening.state)}
    return {(key, teams) for key, teams in cleared if key not in results(evening.state)}


@seeded(200)
@example(860327, 4, [2, 2, 8])  # The same team has since won that match against another.
@given(st.integers(0, 2**32), st.integers(2, 5), st.lists(st.integers(0, 9), min_size=3, max_size=3))
def test_a_cleared_result_never_returns_by_itself_and_disagreement_asks_the_desk(seed, teams, lengths):
    random, server = Random(seed), Evening(teams, tables=2)
    play_and_take_back(server, random, lengths[0])
    device = copy(server)
    device.now += 0.5
    cleared_there = play_and_take_back(server, random, lengths[1])
    cleared_here = play_and_take_back(device, random, lengths[2])
    theirs, ours = results(server.state), results(device.state)
    state = rejoin(server, device)
    asked = {each.change.match for each in state.facts.proposals.values() if hasattr(each.change, "match")}
    for key, (meeting, winner) in results(state).items():
        assert (meeting, winner) in (theirs.get(key), ours.get(key))
        assert (key, meeting) not in cleared_there
        if (key, meeting) in cleared_here and meeting == frozenset(
            device.state.progress.lineups.get(key, ())
        ):
            assert state.facts.labels[key].id in asked
