"""What a person may ask of a table. Each function gives the next state, or raises a Refusal."""

from collections.abc import Set
from dataclasses import replace

from core.errors import MissingField
from core.match.seats import Seat
from core.messages import table_actions as actions
from server.tables import refusals
from server.tables.state import Moment, Person, State
from server.tables.steps import latecomers, lobby, play
from server.tables.steps.hosting import check_may_go_on, with_late_host
from server.tables.steps.timers import next_version


def join(state: State, person: Person, seat: Seat | None, moment: Moment) -> State:
    _check_open(state)
    after = with_late_host(lobby.join(state, person, seat), False)
    return next_version(state, after, moment.now, by_person=True)


def ask_for_seat(state: State, person: Person, moment: Moment) -> State:
    _check_open(state)
    after = with_late_host(latecomers.ask(state, person), False)
    return next_version(state, after, moment.now, by_person=False)


def move_token(state: State, old: str, new: str, moment: Moment) -> State:
    seat = state.seat_of(old)
    _check_open(state)
    after = state.with_occupant(seat, replace(state.people[seat], token=new))
    return next_version(state, after, moment.now, by_person=True)


def perform(state: State, token: str, version: int | None, action: actions.Action, moment: Moment) -> State:
    seat = state.seat_of(token)
    _check_open(state)
    match action:
        case actions.Leave():
            after = play.leave(state, seat, moment.present)
        case actions.AddRandomness():
            # A phone in a pocket sends it, so it doesn't show that its owner is at the table.
            after = lobby.add_value(state, seat, action.value, action.chain_end)
        case _:
            # Their stand-in and the votes against them go.
            after = _act(play.come_back(state, seat), seat, version, action, moment)
            if seat is state.setup.host:
                after = with_late_host(after, False)
    return next_version(state, after, moment.now, by_person=True)


def _act(state: State, seat: Seat, version: int | None, action: actions.Action, moment: Moment) -> State:
    if isinstance(action, actions.GameAction):
        answers_deal = isinstance(action, actions.Ready | actions.LayDown)
        _check_version(state, version, since=state.dealt_version if answers_deal else state.version)
        return play.move(state, actions.with_seat(action, seat))
    match action:
        case actions.Begin():
            _check_version(state, version, since=state.version)
            return lobby.begin(state, seat, moment)
        case actions.Rematch():
            return lobby.rematch(state, moment)
    return _arrange(state, seat, action, moment.present)


def _arrange(state: State, seat: Seat, action: actions.Action, present: Set[Seat]) -> State:
    """Who sits where, and the timer."""
    match action:
        case actions.Sit():
            return lobby.sit(state, seat, action.seat, present)
        case actions.SeatBot():
            return lobby.seat_bot(state, seat, action.seat, action.level, present)
        case actions.Remove():
            return lobby.remove(state, seat, action.seat, present)
        case actions.SetTimer():
            return lobby.set_timer(state, seat, action.seconds, present)
        case actions.Admit():
            check_may_go_on(state, seat, present)
            return latecomers.admit(state, action.ticket, action.seat)
        case actions.Decline():
            check_may_go_on(state, seat, present)
            return latecomers.decline(state, action.ticket)
        case actions.VoteOut():
            return play.vote_out(state, seat, action.seat, present)
    return state


def _check_version(state: State, version: int | None, since: int) -> None:
    if version is None:
        raise MissingField(field="version")
    if not since <= version <= state.version:
        raise refusals.StaleVersion


def _check_open(state: State) -> None:
    if state.setup.expired:
        raise refusals.TableExpired
