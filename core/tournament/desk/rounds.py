"""Pairing a round, the desk's say over it, and its choice among level leaders."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from core.tournament import errors
from core.tournament.events import CallRound, ChooseChampion, Pairing, PairRound, Swap
from core.tournament.facts import Facts, Round, changed_keys, without
from core.tournament.formats.kinds import format_of
from core.tournament.state import Tournament

PAIRING = "pairing"
"""Who pairs and calls a round, when nobody was asked."""


def next_event(state: Tournament, at: float) -> PairRound | CallRound:
    """While `needs_pairing`. For a large field it takes a while."""
    if state.preview:
        return CallRound(state.preview[0], by=PAIRING, at=at)
    paired, called = state.format.pair(state.facts, state.progress), not state.settings.look_first
    return PairRound(len(state.rounds) + 1, paired.tables, paired.byes, paired.cut, called, by=PAIRING, at=at)


def step(state: Tournament, event: Pairing) -> Facts:
    facts = state.facts
    match event:
        case PairRound():
            paired = _paired(state, event)
        case Swap():
            paired = _swapped(state, event)
        case CallRound():
            if (state.preview or (None,))[0] != event.round:
                raise errors.WrongRound(round=event.round)
            paired = replace(facts.rounds[event.round], called=True, bye_points=state.settings.rules.target)
        case ChooseChampion():
            if len(leaders := state.format.leaders(facts, state.progress)) < 2 or event.team not in leaders:
                raise errors.NotLevel
            return replace(facts, settings=replace(facts.settings, chosen=event.team))
        case _:
            assert_never(event)
    facts = replace(facts, rounds={**facts.rounds, event.round: paired})
    if not state.format.accepts(facts):
        raise errors.WrongPairing
    return facts


def without_outdated(before: Facts, facts: Facts) -> Facts:
    """Less the rounds that the format no longer has, and one that isn't called and whose standings moved."""
    was, now = before.settings, facts.settings
    if not (rounds := facts.rounds):
        return facts
    last = max(rounds)
    is_as_before = rounds.get(last) is before.rounds.get(last)
    if was.format != now.format:
        planned = format_of(now).planned_rounds(facts) or 0
        beyond = [number for number, paired in rounds.items() if number > planned and not paired.cut]
        rounds = without(rounds, *beyond, *([last] if is_as_before and rounds[last].cut else []))
    elif is_as_before and not rounds[last].called:
        moved = (
            changed_keys(getattr(before, it), getattr(facts, it)) for it in ("results", "withdrawn", "seeds")
        )
        if any(moved) or was.whole_totals != now.whole_totals:
            rounds = without(rounds, last)
    return replace(facts, rounds=rounds)


def _paired(state: Tournament, event: PairRound) -> Round:
    """With `force`, as from a desk's own copy, it needn't wait for the last round or list everyone."""
    facts, last = state.facts, len(state.rounds)
    may_go_on = state.drawn and (event.force or state.format.next_round(facts, state.progress) is not None)
    if not ((event.round == last + 1 and may_go_on) or (event.round == last and state.may_swap)):
        raise errors.WrongRound(round=event.round)
    paired = Round(event.tables, event.byes, event.cut, event.called, state.settings.rules.target)
    staying = set(facts.staying)
    if paired.cut:
        whole = staying >= set(paired.cut) and len(paired.cut) == min(
            len(staying), state.settings.format.cut or 0
        )
    else:
        whole = staying == set(paired.teams) and len(paired.byes) < state.format.seats
    if not (whole or event.force) or not (paired.cut or state.settings.format.kind.takes_rounds):
        raise errors.WrongPairing
    return _without_byes_of_withdrawn(facts, paired)


def _swapped(state: Tournament, event: Swap) -> Round:
    if event.round != len(state.rounds) or not state.may_swap:
        raise errors.WrongRound(round=event.round)
    paired, (one, other) = state.rounds[event.round], event.teams
    for team in map(state.team, event.teams):
        if team.seed is None:
            raise errors.TeamNotInDraw(team=team.name)
        if team.withdrawn and team.id not in paired.teams:
            raise errors.AlreadyWithdrawn(team=team.name)
    if (swapped := paired.renamed(lambda team: {one: other, other: one}.get(team, team))) == paired:
        raise errors.WrongPairing
    return _without_byes_of_withdrawn(state.facts, swapped)


def _without_byes_of_withdrawn(facts: Facts, paired: Round) -> Round:
    return replace(paired, byes=tuple(team for team in paired.byes if team not in facts.withdrawn))
