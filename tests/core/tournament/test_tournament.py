"""Running an evening: sign-up, tables, reports, undo and the forecast."""

import pytest

from core.errors import BadField
from core.match.record import Pair
from core.match.rules import Rules
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk.forecast import expected_finish, preview
from core.tournament.desk.signup import draw_order
from core.tournament.views import HeldFor, Stage
from tests.support.brackets import Evening

HOUR = 3600


def seating(evening):
    return {table.number: table.match.id for table in evening.state.tables if table.match}


def hours_left(evening):
    return (expected_finish(evening.state, evening.now) - evening.now) / HOUR


def test_only_checked_in_teams_are_drawn_and_one_left_out_may_come_late():
    evening = Evening(5, draw=False, tables=1)
    evening.do(ev.RemoveTeam, "t5")
    evening.do(ev.AddTeams, (Pair(("Eva", "Flor")),))
    evening.do(ev.CheckIn, ("t1",), False)
    with pytest.raises(errors.WrongDraw):
        evening.do(ev.Draw, ("t1", "t2", "t3", "t4"))
    evening.do(ev.Draw, draw_order(evening.state))
    evening.do(ev.LateTeam, "t6")
    renamed = evening.do(ev.EditTeam, "t6", Pair(("Eva", "Gus")))
    assert [(team.id, team.seed) for team in evening.state.teams] == [
        ("t1", None),
        ("t2", 1),
        ("t3", 2),
        ("t4", 3),
        ("t6", 4),
    ]
    assert (evening.state.log[renamed].names, evening.state.team("t6").name) == (
        {"t6": "Eva & Flor"},
        "Eva & Gus",
    )


@pytest.mark.parametrize(
    ("refusal", "change"),
    [
        (errors.TooManyTeams, (ev.AddTeams, (Pair(name="A"),) * 253)),
        (errors.NamelessTeam, (ev.AddTeams, (Pair(name=" "),))),
        (errors.TeamInDraw, (ev.RemoveTeam, "t1")),
        (errors.AlreadyDrawn, (ev.Draw, ("t1", "t2", "t3", "t4"))),
        (errors.UnknownMatch, (ev.SetResult, "F2", "t1")),
        (errors.MatchNotReady, (ev.SetResult, "W3", "t1")),
        (errors.WinnerNotInMatch, (ev.SetResult, "W1", "t2")),
        (errors.WinnerBehind, (ev.SetResult, "W1", "t1", (20, 150))),
        (errors.NoResult, (ev.ClearResult, "W1")),
        (errors.UnknownTable, (ev.Move, "W1", 3)),
        (errors.TablesUnlimited, (ev.AddTable,)),
        (errors.UnknownReport, (ev.Approve, "none")),
        (errors.UnknownChange, (ev.Undo, 3)),
        (errors.Superseded, (ev.Undo, 1)),
        (BadField, (ev.Configure, {"time_cap": 0})),
    ],
)
def test_a_wrong_change_is_refused_by_name(refusal, change):
    with pytest.raises(refusal):
        Evening(4).do(*change)


def test_a_free_table_gets_the_match_with_the_longest_chain_after_it():
    evening = Evening(19, tables=3)
    assert seating(evening) == {1: "W1", 2: "W2", 3: "W3"}
    index = evening.win("W2")
    called = evening.state.tables[1].match
    assert evening.state.log[index].called == ((called.id, called.number, 2, (called.teams, None)),)

    def chain(match):
        fed = [later for later in evening.state.matches if match.id in [o.match for o in later.origins if o]]
        return 1 + max(map(chain, fed), default=0)

    queue = [chain(match) for match in (called, *evening.state.up_next)]
    assert queue == sorted(queue, reverse=True)


def test_new_settings_touch_only_matches_not_yet_called():
    evening = Evening(4, tables=1)
    evening.do(ev.Configure, {"time_cap": 30, "losers_target": 100, "rules": Rules(target=200)})
    assert (evening["W1"].rules.target, evening["W1"].deadline) == (150, None)
    evening.now += 600
    evening.win("W1")
    assert (evening["W2"].rules.target, evening["W2"].deadline) == (200, evening.now + 1800)
    assert (evening["L1"].rules.target, evening["F1"].rules.target) == (100, 200)


def test_matches_are_moved_held_and_released_and_tables_come_and_go():
    evening = Evening(8, tables=2)
    evening.do(ev.Move, "W1", 2)
    assert seating(evening) == {1: "W2", 2: "W1"}
    assert evening.preview(ev.Move, "W4", 1) == ["W2"]
    evening.do(ev.Hold, "W2")
    evening.do(ev.AddTable)
    assert seating(evening) == {1: "W3", 2: "W1", 3: "W4"}
    evening.do(ev.CloseTable, 3)
    evening.do(ev.Release, "W2")
    evening.win("W4")
    assert seating(evening) == {1: "W3", 2: "W1"}
    evening.do(ev.ReopenTable, 3)
    assert seating(evening)[3] == "W2"


def test_a_cleared_result_waits_for_a_table_and_unseats_nobody():
    evening = Evening(8, tables=1)
    evening.win("W1")
    evening.do(ev.ClearResult, "W1")
    assert (seating(evening), evening["W1"].state) == ({1: "W2"}, Stage.READY)


def test_undoing_an_old_result_leaves_unrelated_matches_at_their_tables():
    evening = Evening(16, tables=2)
    index = evening.win("W1")
    evening.now += HOUR
    evening.win("W2")
    before = seating(evening)
    assert evening.preview(ev.Undo, index) == []
    evening.do(ev.Undo, index)
    assert (seating(evening), evening["W1"].state, evening["W2"].state) == (before, Stage.READY, Stage.DONE)


def test_undoing_a_correction_brings_back_the_results_that_it_cleared():
    evening = Evening(8)
    evening.play_until()
    before = evening.picture()
    index = evening.win("W1", 1, force=True)
    evening.win("W5")
    with pytest.raises(errors.Superseded):
        evening.do(ev.Undo, 3, force=True)
    assert "W5" in evening.preview(ev.Undo, index)
    evening.do(ev.Undo, index, force=True)
    assert evening.picture() == before
    with pytest.raises(errors.AlreadyUndone):
        evening.do(ev.Undo, index, force=True)


def test_a_report_counts_once_even_after_it_is_undone():
    evening = Evening(4)
    report = (ev.Report, "r1", "W1", ("t4", "t1"), "t4", (150, 60), 1)
    index = evening.do(*report)
    assert (evening["W1"].winner, evening["W1"].score) == ("t4", (60, 150))
    evening.do(ev.Undo, index)
    assert (evening.do(*report), evening["W1"].winner) == (index + 1, None)
    with pytest.raises(errors.ReportRepeated):
        evening.do(ev.Report, "r1", "W1", ("t4", "t1"), "t1")


def test_doubtful_reports_wait_for_the_desk():
    evening = Evening(4, approval=True)
    evening.do(ev.Report, "first", "W1", ("t1", "t4"), "t1", None, 1)
    evening.do(ev.Report, "rival", "W1", ("t1", "t4"), "t4", None, 1)
    evening.do(ev.Report, "stale", "W2", ("t2", "t4"), "t2", None, 2)
    evening.do(ev.Report, "elsewhere", "W2", ("t2", "t3"), "t2", None, 1)
    reasons = [HeldFor.APPROVAL, HeldFor.CONFLICT, HeldFor.TEAMS_CHANGED, HeldFor.MOVED]
    assert [received.held_for for received in evening.state.held_reports] == reasons
    assert evening["W1"].winner is None
    with pytest.raises(errors.TeamsChanged):
        evening.do(ev.Approve, "stale")
    evening.do(ev.Dismiss, "stale")
    evening.do(ev.Approve, "first")
    evening.win("W2")
    assert [received.report.id for received in evening.state.held_reports] == ["rival"]
    assert evening.preview(ev.Approve, "rival") == ["W3", "L1"]


def test_19_teams_on_6_tables_take_over_six_hours_and_the_remedies_help():
    evening = Evening(19, draw=False, tables=6)
    usual = expected_finish(evening.state, evening.now)
    assert 6 < hours_left(evening) < 6.75
    for remedy in ({"losers_target": 100}, {"time_cap": 25}):
        assert preview(evening.state, remedy, evening.now) < usual - HOUR
    assert preview(evening.state, {"tables": 3}, evening.now) > usual + HOUR


def test_the_forecast_learns_the_evenings_pace():
    quick, slow = Evening(19, tables=6), Evening(19, tables=6)
    for evening, minutes in ((quick, 20), (slow, 50)):
        evening.now += 60 * minutes
        for match in evening.playing():
            evening.win(match.id)
    assert hours_left(quick) + 2 < hours_left(slow)
    quick.play_until()
    assert hours_left(quick) == 0


def test_there_is_no_forecast_without_an_open_table():
    evening = Evening(4, tables=1)
    evening.do(ev.CloseTable, 1)
    assert expected_finish(evening.state, evening.now) is None
