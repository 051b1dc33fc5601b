"""Who runs a table."""

from collections.abc import Set
from dataclasses import replace

from core.match.seats import SEATS, Seat
from server.tables import refusals
from server.tables.state import State

HOST_SECONDS = 30
EMPTY_SEAT_SECONDS = 120
"""Longer, since the host may be waiting for a friend."""


def with_host(state: State) -> State:
    """The host stays, or else the next person round the table who is playing their own seat."""
    people = state.people
    host = min(_from_host(state), key=lambda seat: people[seat].stood_in, default=None)
    return state.with_setup(replace(state.setup, host=host))


def acting_host(state: State, present: Set[Seat]) -> Seat | None:
    """While the host is away, the next person who is here. It isn't stored, so a reload costs nothing."""
    people = state.people
    here = (seat for seat in _from_host(state) if seat in present and not people[seat].stood_in)
    return next(here, state.setup.host)


def check_host(state: State, seat: Seat, present: Set[Seat]) -> None:
    """A host who asks is here, with or without a stream."""
    if seat not in (state.setup.host, acting_host(state, present)):
        raise refusals.NotHost


def check_may_go_on(state: State, seat: Seat, present: Set[Seat]) -> None:
    """For what a table can wait on: filling a seat with a bot, and answering a latecomer."""
    if not state.setup.host_is_late:
        check_host(state, seat, present)


def host_due_at(state: State) -> float | None:
    """When the others stop waiting for a host who does nothing."""
    setup = state.setup
    if setup.host_is_late or (state.events and not setup.latecomers) or len(state.people) < 2:
        return None
    return state.changed_at + (HOST_SECONDS if all(setup.occupants) else EMPTY_SEAT_SECONDS)


def with_late_host(state: State, is_late: bool) -> State:
    if state.setup.host_is_late is is_late:
        return state
    return state.with_setup(replace(state.setup, host_is_late=is_late))


def _from_host(state: State) -> list[Seat]:
    people, first = state.people, state.setup.host or 0
    return [seat for seat in (*SEATS[first:], *SEATS[:first]) if seat in people]
