"""Someone who finds no empty seat asks for a bot's, and the host answers."""

from dataclasses import replace

from core.match.names import unlike
from core.match.seats import Seat
from core.table.public import MAX_LATECOMERS
from core.table.state import Phase
from server.tables import refusals
from server.tables.state import BOT_NAMES, Bot, Person, State


def ticket_of(person: Person) -> str:
    """Names a request in public. Nothing of the token can be learnt from a part of its fingerprint."""
    return person.token[-16:]


def ask(state: State, person: Person) -> State:
    _check_bot_seat(state, *state.setup.occupants)
    # The oldest gives way, since a host who has walked away never answers.
    return state.with_setup(
        replace(state.setup, latecomers=(*state.setup.latecomers, person)[-MAX_LATECOMERS:])
    )


def admit(state: State, ticket: str, seat: Seat) -> State:
    person = next((one for one in state.setup.latecomers if ticket_of(one) == ticket), None)
    if person is None:
        raise refusals.UnknownTicket
    _check_bot_seat(state, state.setup.occupants[seat])
    person = replace(person, name=unlike(person.name, (*state.names, *BOT_NAMES)))
    in_play = state.table.phase is not Phase.LOBBY
    names = tuple(person.name if s == seat else name for s, name in enumerate(state.setup.names))
    # They may have given up waiting, so a bot plays on until they act.
    state = decline(state, ticket).with_occupant(seat, replace(person, stood_in=in_play))
    return state.with_setup(replace(state.setup, names=names))


def decline(state: State, ticket: str) -> State:
    others = tuple(one for one in state.setup.latecomers if ticket_of(one) != ticket)
    return state.with_setup(replace(state.setup, latecomers=others))


def _check_bot_seat(state: State, *occupants: object) -> None:
    if state.table.phase is Phase.OVER or not any(isinstance(one, Bot) for one in occupants):
        raise refusals.NoBotSeat
