"""The desk's own affairs: who has paid, the board's announcement, and the changes that wait for a yes."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, assert_never

from core import codec
from core.match.record import Pair
from core.tournament import errors
from core.tournament.events import (
    AddTeams,
    Announce,
    ClockSet,
    Decline,
    Note,
    OpenSignUp,
    Propose,
    Rejoin,
    SetPaid,
)
from core.tournament.facts import Facts, without
from core.tournament.limits import CLOCK_SHIFTS, MAX_WAITING
from core.tournament.state import Tournament

SIGN_UP = "sign-up"
"""Who makes a proposal that comes from the sign-up page."""


def step(state: Tournament, event: Note) -> Facts:
    facts = state.facts
    match event:
        case SetPaid():
            if not (teams := event.teams):
                raise errors.NoTeams
            for team in teams:
                state.pair(team)
            paid = {**facts.paid, **dict.fromkeys(teams, True)} if event.paid else without(facts.paid, *teams)
            return replace(facts, paid=paid)
        case Announce():
            return replace(facts, settings=replace(facts.settings, announcement=event.text))
        case OpenSignUp():
            return replace(facts, settings=replace(facts.settings, sign_up_open=event.open))
        case Propose():
            if len(facts.proposals) >= MAX_WAITING:
                raise errors.TooManyWaiting(most=MAX_WAITING)
            return replace(facts, proposals={**facts.proposals, event.id: event})
        case ClockSet():
            codec.read(Annotated[int, CLOCK_SHIFTS], state.clock_shift + event.seconds, "seconds")
            return facts
        case Decline() | Rejoin():
            return facts
        case _:
            assert_never(event)


def answer(facts: Facts, proposal: str) -> Facts:
    """Only once, so that two desks can't both add a team that has signed up."""
    if proposal not in facts.proposals:
        raise errors.UnknownProposal
    return replace(facts, proposals=without(facts.proposals, proposal))


def signed_up(proposal: Propose) -> Pair | None:
    """The team, if the proposal is a team's own sign-up."""
    change = proposal.change
    return next(iter(change.teams), None) if proposal.by == SIGN_UP and isinstance(change, AddTeams) else None
