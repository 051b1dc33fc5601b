"""Who has paid, the announcement, and changes that wait for the desk."""

import json
from dataclasses import replace

import pytest

from core.errors import Refusal
from core.match.record import Pair
from core.messages import tournament_file
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk.transition import apply
from tests.support.brackets import Evening, public_json
from tests.support.cases import SAMPLES

LATE = (Pair(name="Late"), Pair(name="Later"))


def paid(evening):
    return [team.id for team in evening.state.teams if team.paid]


def test_a_team_is_entered_as_paid_or_ticked_at_any_time_and_the_public_never_sees():
    evening = Evening(3)
    public = public_json(evening.state, 0)
    ticked = evening.do(ev.SetPaid, ("t1", "t2"))
    assert public_json(evening.state, 0) == {**public, "version": ticked + 1}
    evening.do(ev.AddTeams, LATE, paid=(False, True))
    assert paid(evening) == ["t1", "t2", "t5"]
    evening.do(ev.Undo, ticked)
    assert paid(evening) == ["t5"]
    assert tournament_file.loads(tournament_file.dumps(evening.state)).teams == evening.state.teams
    with pytest.raises(Refusal, match="paid"):
        evening.do(ev.AddTeams, LATE, paid=(True,))


def test_a_proposal_is_answered_once_and_an_undo_brings_it_back():
    evening = Evening(2, draw=False)
    change = ev.AddTeams(LATE[:1], by="sign-up", at=evening.now)
    evening.do(ev.Propose, "p1", change)
    assert len(evening.state.teams) == 2
    evening.state = apply(evening.state, replace(change, answers="p1"))
    assert (len(evening.state.teams), evening.state.facts.proposals) == (3, {})
    for again in (replace(change, answers="p1"), ev.Decline(answers="p1", by="desk", at=0)):
        with pytest.raises(errors.UnknownProposal):
            apply(evening.state, again)
    evening.do(ev.Undo, len(evening.state.log) - 1)
    assert (len(evening.state.teams), list(evening.state.facts.proposals)) == (2, ["p1"])


def test_notes_and_a_questioned_report_are_migrated_from_the_second_releases_spelling():
    state = tournament_file.read_file((SAMPLES / "tournament-v1-rejoined.json").read_bytes())
    assert (state.settings.announcement, [team.paid for team in state.teams]) == (
        "Food at nine",
        [True, False, True, False],
    )
    assert [each.change.text for each in state.facts.proposals.values()] == ["Food at ten"]
    assert [(each.report.table, each.held_for) for each in state.held_reports] == [(1, "score")]
    written = tournament_file.dumps(state)
    assert [event["type"] for event in json.loads(written)["events"][2:7]] == [
        "open_sign_up",
        "propose",
        "decline",
        "open_sign_up",
        "paid",
    ]
    assert not any(word in written for word in ('"note"', "questioned_at"))
    assert tournament_file.loads(written).events == state.events
