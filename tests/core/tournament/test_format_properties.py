"""Whole tournaments of each format, with withdrawals, corrections and all else that a desk can do."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.errors import Refusal
from core.match.record import Pair
from core.messages import tournament_file
from core.tournament import events as ev
from core.tournament.choice import Kind
from core.tournament.desk.forecast import expected_finish
from core.tournament.desk.transition import with_pairing
from core.tournament.errors import TeamsChanged
from core.tournament.rejoin.merge import merge
from core.tournament.views import Stage
from tests.support.brackets import random_change
from tests.support.formats import Hall, check_hall, meetings, seated
from tests.support.mutations import seeded

KINDS = [kind for kind in Kind if kind is not Kind.DOUBLE_ELIMINATION]
SIZES = [3, 4, 5, 6, 7, 9, 14, 23, 33]


def hall_for(kind, teams, random, **settings):
    cut = random.choice([None, *(cut for cut in (2, 4, 8) if cut <= teams)]) if kind.takes_cut else None
    return Hall(kind, max(teams, 4 * (kind is Kind.INDIVIDUAL)), cut=cut, **settings)


def play_to_the_end(hall, random, mishaps):
    while playing := hall.playing():
        for match in playing:
            hall.play(match, random) if random.random() < 0.95 else hall.win(match.id, forfeit=True)
        if mishaps and (staying := [team.id for team in hall.state.standings if not team.finished]):
            mishaps -= 1
            done = random.choice(
                [match for match in hall.state.matches if match.winner and not match.walkover]
            )
            hall.win(done.id, random.randrange(2), force=True)
            with suppress(Refusal):  # The correction may have put it out.
                hall.do(ev.Withdraw, (random.choice(staying),)) if mishaps % 2 else None
        if len(hall.state.progress.lineups) < 100:
            check_hall(hall.state)


@pytest.mark.parametrize(
    ("kind", "teams"),
    [
        *((kind, teams) for kind in KINDS for teams in SIZES),
        (Kind.SINGLE_ELIMINATION, 128),
        pytest.param(Kind.ROUND_ROBIN, 63, marks=pytest.mark.slow),
        *(pytest.param(kind, 128, marks=pytest.mark.slow) for kind in KINDS if kind.takes_rounds),
    ],
)
def test_it_ends_with_no_needless_repeat_and_the_standings_add_up(kind, teams):
    random = Random(teams)
    hall = hall_for(kind, teams, random)
    play_to_the_end(hall, random, mishaps=4)
    state = hall.state
    check_hall(state)
    assert state.champion or state.level_leaders
    assert all(team.finished and team.place for team in state.teams)
    if kind is Kind.ROUND_ROBIN:
        assert sorted(meetings(state).values()) == [1] * (teams * (teams - 1) // 2)
    elif kind.takes_rounds and teams > 8:  # Smaller fields may have to repeat: see test_pairing.
        assert set(meetings(state, ((0, 2), (1, 3)) if kind is Kind.INDIVIDUAL else ((0, 1),)).values()) == {
            1
        }
        byes = Counter(team for paired in state.rounds.values() for team in paired.byes)
        assert max(byes.values(), default=1) == 1 or byes.total() > len(state.facts.staying)
    if len(state.log) < 1000:
        assert tournament_file.loads(tournament_file.dumps(state)).teams == state.teams


def any_change(hall, random):
    state = hall.state
    teams, last, choice = (
        [team.id for team in state.teams] or ["t1"],
        len(state.rounds),
        state.settings.format,
    )
    other_format = random.choice(
        [
            replace(choice, rounds=random.randint(1, 4)),
            replace(choice, cut=random.choice([None, 2, 4])),
            replace(choice, kind=random.choice(KINDS), rounds=None, cut=None),
        ]
    )
    kind, *values = random.choice(
        [
            (ev.Configure, {"format": other_format}),
            (ev.Configure, {"look_first": random.random() < 0.5}),
            (ev.Swap, last, (random.choice(teams), random.choice(teams))),
            (ev.CallRound, last),
            (ev.ChooseChampion, random.choice(state.level_leaders or teams)),
        ]
    )
    if (dice := random.random()) < 0.25:
        return kind(*values, by="desk", at=hall.now, force=True)
    if dice < 0.6 and hall.playing():
        match = random.choice(hall.playing())
        return ev.SetResult(match.id, match.teams[0], (150, random.randrange(150)), by="desk", at=hall.now)
    return random_change(hall, random)


def carry_on(hall, random, changes):
    for _ in range(changes):
        hall.now += random.choice([1, 200])
        with suppress(Refusal):
            hall.make(any_change(hall, random))
        check_hall(hall.state)


@seeded(25)
@given(st.sampled_from(KINDS), st.integers(3, 9), st.integers(0, 10**6))
def test_any_changes_leave_it_sound_and_it_replays(kind, teams, seed):
    random = Random(seed)
    hall = hall_for(kind, teams, random, tables=3)
    for _ in range(6):
        carry_on(hall, random, 10)
        assert (expected_finish(hall.state, hall.now) or hall.now) > 0
    again = tournament_file.loads(tournament_file.dumps(hall.state))
    assert (again.teams, again.matches) == (hall.state.teams, hall.state.matches)


@seeded(25)
@given(st.sampled_from(KINDS), st.integers(3, 9), st.integers(0, 10**6))
@example(Kind.SWISS, 3, 140)
@example(Kind.SWISS, 3, 281)
@example(Kind.INDIVIDUAL, 5, 355)
def test_a_rejoin_is_sound_and_no_result_of_either_side_is_lost(kind, teams, seed):
    random = Random(seed)
    server = hall_for(kind, teams, random)
    carry_on(server, random, 5)
    device, known = server.parted(), results_of(server.state)
    carry_on(server, random, random.choice([1, 12]))
    carry_on(device, random, 20)
    merged = with_pairing(merge(server.state, device.state, by="phone", at=device.now), device.now)
    check_hall(merged)
    assert merge(merged, device.state, by="phone", at=device.now) is merged
    assert results_of(server.state) - known <= results_of(merged)
    # Teams that came later may have other ids.
    ours = {it for it in results_of(device.state) - known if all(int(team[1:]) <= teams for team in it[0])}
    waiting = len(merged.facts.pending) + len(merged.facts.proposals)
    assert len(ours - results_of(merged)) <= waiting


def results_of(state):
    done = [match for match in state.matches if match.state is Stage.DONE and not match.walkover]
    return {(frozenset(seated(match)), match.winner) for match in done}


def rejoined(server, device):
    server.state = with_pairing(merge(server.state, device.state, by="phone", at=server.now), server.now)
    return server.state


def test_a_round_that_both_sides_paired_alike_is_one_round():
    server = Hall("swiss", 8)
    device = server.parted()
    server.play_round()
    server.play(server.playing()[0])
    device.play_round()
    device.play_round()
    state = rejoined(server, device)
    assert (state.rounds, state.teams) == (device.state.rounds, device.state.teams)
    assert state.facts.pending == state.facts.proposals == {}


@pytest.mark.parametrize("kind", ["swiss", "individual"])
def test_the_hall_sits_where_the_copy_called_it_unless_the_server_s_round_has_a_result(kind):
    server = Hall(kind, 12)
    device = server.parted()
    server.do(ev.AddTeams, (Pair(name="Took the next id"),))
    for number, match in enumerate(server.playing()):
        server.win(match.id, score=(150, [90, 20, 70, 10, 50, 30][number]))
        device.win(match.id)
    device.do(ev.Swap, 2, (device.tables(2)[0][0], device.tables(2)[-1][0]), force=True)
    assert server.tables(2)[0] != device.tables(2)[0]
    device.play(device.playing()[0])
    begun = server.parted()
    state = rejoined(server, device)
    assert (server.tables(2), server["R1"].score) == (device.tables(2), (150, 90))
    assert [match.table for match in server.playing()] == [match.table for match in device.playing()]
    assert state.facts.pending == state.facts.proposals == {}

    begun.play(begun.playing()[0])
    its_own = begun.tables(2)
    state = rejoined(begun, device)
    assert (begun.tables(2), len(state.held_reports)) == (its_own, 1)
    (asked,) = state.facts.proposals.values()
    begun.make(replace(asked.change, answers=asked.id, force=True))
    begun.do(ev.Approve, state.held_reports[0].report.id)
    assert results_of(begun.state) == results_of(device.state)


def test_a_late_team_that_the_copy_paired_keeps_its_matches_under_the_server_s_id():
    server = Hall("swiss", 5)
    device = server.parted()
    server.do(ev.AddTeams, (Pair(name="Took the next id"),))
    device.do(ev.LateTeam, Pair(name="Late"))
    device.play_round()
    device.play_round()
    state = rejoined(server, device)
    assert (state.team("t7").name, server.record("t7")) == ("Late", device.record("t6"))
    assert (len(state.path("t7")), state.facts.proposals) == (3, {})


def test_a_copy_s_result_with_another_partner_cannot_be_approved_for_the_server_s():
    server = Hall("individual", 5)
    device = server.parted()
    server.do(ev.Configure, {"look_first": True})
    server.win("R1", 0)
    device.do(ev.Swap, 1, ("t4", "t5"), force=True)
    device.win("R1", 1)
    (held,) = rejoined(server, device).held_reports
    with pytest.raises(TeamsChanged):
        server.do(ev.Approve, held.report.id)
