"""Who has paid, the announcement, and changes that wait for the desk."""

import json
from dataclasses import replace

import pytest

from core.errors import Refusal
from core.match.record import Pair
from core.messages import tournament_json
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.transition import apply
from tests.support.brackets import Evening

LATE = (Pair(name="Late"), Pair(name="Later"))


def paid(evening):
    return [team.id for team in evening.state.teams if team.paid]


def test_a_team_is_entered_as_paid_or_ticked_at_any_time_and_the_public_never_sees():
    evening = Evening(3)
    public = tournament_json.write_state(evening.state, 0)
    ticked = evening.do(ev.SetPaid, ("t1", "t2"))
    assert tournament_json.write_state(evening.state, 0) == {**public, "version": ticked + 1}
    evening.do(ev.AddTeams, LATE, paid=(False, True))
    assert paid(evening) == ["t1", "t2", "t5"]
    evening.do(ev.Undo, ticked)
    assert paid(evening) == ["t5"]
    assert tournament_json.loads(tournament_json.dumps(evening.state)).teams == evening.state.teams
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


def test_a_reader_that_knows_no_notes_finds_the_same_bracket():
    evening = Evening(4)
    evening.do(ev.Undo, evening.do(ev.SetPaid, ("t1",)))
    evening.do(ev.Announce, "Food is served")
    evening.do(ev.Propose, "p1", ev.Withdraw(("t2",), by="desk", at=0))
    evening.do(ev.Decline, answers="p1")
    evening.win("W1")
    file = json.loads(tournament_json.dumps(evening.state))
    assert tournament_json.read_tournament(file).events == evening.state.events
    for event in file["events"]:
        event.pop("note", None)
        event.pop("answers", None)
    assert tournament_json.read_tournament(file).matches == evening.state.matches
