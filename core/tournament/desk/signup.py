"""Settings, teams and the draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from random import Random
from typing import assert_never

from core.codec.shapes import misfit
from core.errors import N_
from core.match.record import Pair
from core.tournament import errors
from core.tournament.choice import Kind
from core.tournament.desk.checks import check_pair
from core.tournament.events import (
    AddTeams,
    Changes,
    CheckIn,
    Configure,
    Draw,
    EditTeam,
    LateTeam,
    RemoveTeam,
    SignUp,
)
from core.tournament.facts import Facts, TournamentSettings, without
from core.tournament.formats.kinds import format_of
from core.tournament.limits import MAX_TEAMS
from core.tournament.state import Tournament


def draw_order(state: Tournament, random: Random | None = None) -> tuple[str, ...]:
    """The checked-in teams as listed, or shuffled by `random`."""
    order = [team.id for team in state.teams if team.checked_in]
    if random is not None:
        random.shuffle(order)
    return tuple(order)


def step(state: Tournament, event: SignUp) -> Facts:
    facts = state.facts
    match event:
        case Configure():
            return _configure(state, event.changes)
        case AddTeams():
            return _add(state, event.teams, event.checked_in, event.paid)
        case EditTeam():
            check_pair(event.pair)
            state.pair(event.team)
            return replace(facts, pairs={**facts.pairs, event.team: event.pair})
        case RemoveTeam():
            team = _undrawn(state, event.team)
            return replace(facts, pairs=without(facts.pairs, team), present=without(facts.present, team))
        case CheckIn():
            return _check_in(state, event)
        case Draw():
            return _draw(state, event.order)
        case LateTeam():
            return _late_team(state, event)
        case _:
            assert_never(event)


def with_seeds(facts: Facts, order: Sequence[str]) -> Facts:
    """The draw, unless the format doesn't suit so many."""
    choice, chosen = facts.settings.format, format_of(facts.settings)
    chosen.check_field(choice, len(order))
    settings = replace(facts.settings, drawn_as=choice.kind)
    return chosen.draw(replace(facts, settings=settings, seeds=dict(enumerate(order, start=1))))


def check_entrants(settings: TournamentSettings, pairs: Iterable[Pair]) -> None:
    """In an individual event, an entry with a name of its own is that person."""
    for pair in pairs if settings.format.kind is Kind.INDIVIDUAL else ():
        if sum(map(bool, pair.players)) > 1 and not pair.name:
            raise errors.NotOnePerson(team=pair.title)


def _configure(state: Tournament, changes: Changes) -> Facts:
    was, settings = state.settings.format, replace(state.settings, **changes)
    if state.drawn and (choice := settings.format) != was:
        if choice.kind is not was.kind:
            raise errors.FormatFixed
        settings = replace(settings, format=replace(choice, rounds=choice.rounds or was.rounds))
        state.format.check_field(choice, len(state.facts.seeds))
    return replace(state.facts, settings=settings)


def _undrawn(state: Tournament, team: str) -> str:
    pair = state.pair(team)
    if team in state.facts.seeds.values():
        raise errors.TeamInDraw(team=pair.title)
    return team


def _add(state: Tournament, pairs: tuple[Pair, ...], checked_in: bool, paid: tuple[bool, ...] = ()) -> Facts:
    facts = state.facts
    if not pairs:
        raise errors.NoTeams
    if len(facts.pairs) + len(pairs) > MAX_TEAMS:
        raise errors.TooManyTeams(most=MAX_TEAMS)
    for pair in pairs:
        check_pair(pair)
    added = {f"t{number}": pair for number, pair in enumerate(pairs, start=state.team_ids_given + 1)}
    present = {**facts.present, **dict.fromkeys(added, True)} if checked_in else facts.present
    if paid:
        if len(paid) != len(pairs):
            raise misfit(list(paid), N_("a list of {0}"), len(pairs)).refusal("paid")
        facts = replace(facts, paid={**facts.paid, **dict.fromkeys(compress(added, paid), True)})
    return replace(facts, pairs={**facts.pairs, **added}, present=present)


def _check_in(state: Tournament, event: CheckIn) -> Facts:
    facts = state.facts
    if not event.teams:
        raise errors.NoTeams
    teams = [_undrawn(state, team) for team in dict.fromkeys(event.teams)]
    if event.present:
        return replace(facts, present={**facts.present, **dict.fromkeys(teams, True)})
    return replace(facts, present=without(facts.present, *teams))


def _draw(state: Tournament, order: tuple[str, ...]) -> Facts:
    if state.drawn:
        raise errors.AlreadyDrawn
    if len(state.facts.present) < 2:
        raise errors.TooFewTeams
    if sorted(order) != sorted(state.facts.present):
        raise errors.WrongDraw
    check_entrants(state.settings, map(state.pair, order))
    return with_seeds(state.facts, order)


def _late_team(state: Tournament, event: LateTeam) -> Facts:
    if not state.drawn:
        raise errors.NotDrawn
    seeds = [bye.seed for bye in state.open_byes]
    if not seeds:
        raise errors.NoOpenBye
    seed = seeds[0] if event.seed is None else event.seed
    if seed not in seeds:
        raise errors.ByeNotOpen
    if isinstance(event.team, Pair):
        facts, team = _add(state, (event.team,), True), f"t{state.team_ids_given + 1}"
    else:
        facts, team = state.facts, _undrawn(state, event.team)
    check_entrants(state.settings, [facts.pairs[team]])
    facts = replace(facts, present={**facts.present, team: True}, seeds={**facts.seeds, seed: team})
    return state.format.admit(facts, state.progress, team)
