"""During a match: deals, moves, and the bots that stand in for people who have gone."""

from collections.abc import Set
from dataclasses import replace

from core.match.fair_deal import CHAIN_LENGTH, link, shuffle
from core.match.seats import Seat
from core.match.state import end_at_time_cap, replay
from core.table.state import Action, Table, act, use_shuffle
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


def leave(state: State, seat: Seat, present: Set[Seat]) -> State:
    return count_votes(stand_in(state, seat), present) if _in_play(state) else state.with_occupant(seat, None)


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
    if people[target].stood_in:
        return state
    votes = tuple(sorted({*people[target].votes, seat}))
    return count_votes(state.with_occupant(target, replace(people[target], votes=votes)), present)


def in_doubt(state: State) -> set[Seat]:
    """The seats with a vote against them."""
    return {seat for seat, person in state.people.items() if person.votes} if _in_play(state) else set()


def count_votes(state: State, present: Set[Seat]) -> State:
    """A bot stands in for each person whom all the others who are here have voted out."""
    people = state.people
    voters = {seat for seat in people if seat in present and not people[seat].stood_in}
    for seat in in_doubt(state):
        if voters <= {seat, *people[seat].votes}:
            return count_votes(stand_in(state, seat), present)
    return state


def expire(state: State) -> State:
    return state.with_setup(replace(state.setup, expired=True))


def _in_play(state: State) -> bool:
    return state.table.match.game is not None
