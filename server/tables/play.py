"""During a match: deals, moves, and the bots that stand in for people who have gone."""

from collections.abc import Set
from dataclasses import replace

from core.fair_deal import CHAIN_LENGTH, link, shuffle
from core.match import end_at_time_cap, replay
from core.seats import Seat
from core.table import Action, Table, act, use_shuffle
from server.tables import refusals
from server.tables.state import State


def deal(state: State) -> State:
    """Shuffles until there is a game in hand or a winner."""
    setup = state.setup
    while state.table.needs_shuffle:
        if len(state.links) == CHAIN_LENGTH:
            return expire(state)
        next_link = link(setup.secret, len(state.links) + 1)
        table, event = use_shuffle(state.table, shuffle(setup.rules, next_link, setup.values))
        events, links = (*state.events, event), (*state.links, next_link)
        state = state._replace(table=table, events=events, links=links, dealt_version=state.version + 1)
    return state


def move(state: State, action: Action) -> State:
    table, event = act(state.table, action)
    return deal(state._replace(table=table, events=state.events if event is None else (*state.events, event)))


def end_at_cap(state: State) -> State:
    """Just after a game: the leader wins, and the new deal, which nobody has seen, is dropped."""
    match = state.table.match
    if match.game is None or (end := end_at_time_cap(match)) is None:
        return state
    events = (*state.events[:-1], end)
    return state._replace(table=Table(replay(match.rules, events)), events=events, links=state.links[:-1])


def leave(state: State, seat: Seat) -> State:
    return stand_in(state, seat) if _in_play(state) else state.with_occupant(seat, None)


def stand_in(state: State, seat: Seat) -> State:
    person = state.people[seat]
    if person.stood_in:
        return state
    state = state.with_occupant(seat, replace(person, stood_in=True, votes=()))
    return state.with_setup(replace(state.setup, last_stand_in=len(state.table.match.finished)))


def come_back(state: State, seat: Seat) -> State:
    person = state.people[seat]
    if not person.stood_in and not person.votes:
        return state
    return state.with_occupant(seat, replace(person, stood_in=False, votes=()))


def vote_out(state: State, seat: Seat, target: Seat, present: Set[Seat]) -> State:
    people = state.people
    if not _in_play(state):
        raise refusals.NotInPlay
    if target is seat or target not in people:
        raise refusals.WrongSeat
    votes = {*people[target].votes, seat}
    voters = {s for s, person in people.items() if s in present and s is not target and not person.stood_in}
    if voters <= votes or people[target].stood_in:
        return stand_in(state, target)
    return state.with_occupant(target, replace(people[target], votes=tuple(sorted(votes))))


def expire(state: State) -> State:
    return state.with_setup(replace(state.setup, expired=True))


def _in_play(state: State) -> bool:
    return state.table.match.game is not None
