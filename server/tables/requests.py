"""What a person may ask of a table. Each function gives the next state, or raises a Refusal."""

from collections.abc import Callable
from dataclasses import replace

from core.bots import LEVELS
from core.match.events import LayDown
from core.match.seats import Seat
from core.messages.fields import Field
from core.messages.proof_json import read_digest
from core.messages.public_table_json import read_action
from core.table.public import TIMERS
from core.table.state import Ready
from core.text.json_text import shown
from server.tables import latecomers, lobby, play, refusals
from server.tables.hosting import check_host
from server.tables.state import Moment, Person, State
from server.tables.timers import next_version


def _admit(state: State, seat: Seat, action: Field, moment: Moment) -> State:
    check_host(state, seat, moment.present)
    return latecomers.admit(state, action["ticket"].text(100), action["seat"].seat())


def _decline(state: State, seat: Seat, action: Field, moment: Moment) -> State:
    check_host(state, seat, moment.present)
    return latecomers.decline(state, action["ticket"].text(100))


_AT_ANY_VERSION: dict[str, Callable[[State, Seat, Field, Moment], State]] = {
    "random": lambda state, seat, action, _: lobby.add_value(
        state, seat, read_digest(action["value"]), read_digest(action["chain_end"])
    ),
    "sit": lambda state, seat, action, moment: lobby.sit(state, seat, action["seat"].seat(), moment.present),
    "bot": lambda state, seat, action, moment: lobby.seat_bot(
        state, seat, action["seat"].seat(), action["level"].word(LEVELS), moment.present
    ),
    "remove": lambda state, seat, action, moment: lobby.remove(
        state, seat, action["seat"].seat(), moment.present
    ),
    "timer": lambda state, seat, action, moment: lobby.set_timer(
        state, seat, _read_timer(action["seconds"]), moment.present
    ),
    "admit": _admit,
    "decline": _decline,
    "vote_out": lambda state, seat, action, moment: play.vote_out(
        state, seat, action["seat"].seat(), moment.present
    ),
    "back": lambda state, _seat, _action, _: state,
    "rematch": lambda state, _seat, _action, moment: lobby.rematch(state, moment),
}
ACTION_TYPES = ("begin", "ready", "lay_down", "defer", "play", "pass", "leave", *_AT_ANY_VERSION)


def join(state: State, person: Person, seat: Seat | None, moment: Moment) -> State:
    _check_open(state)
    return next_version(state, lobby.join(state, person, seat), moment.now, by_person=True)


def ask_for_seat(state: State, person: Person, moment: Moment) -> State:
    _check_open(state)
    return next_version(state, latecomers.ask(state, person), moment.now, by_person=False)


def move_token(state: State, old: str, new: str, moment: Moment) -> State:
    seat = state.seat_of(old)
    _check_open(state)
    after = state.with_occupant(seat, replace(state.people[seat], token=new))
    return next_version(state, after, moment.now, by_person=True)


def perform(state: State, token: str, version: Field, action: Field, moment: Moment) -> State:
    seat, kind = state.seat_of(token), action["type"].text(100)
    _check_open(state)
    if kind == "leave":
        return next_version(state, play.leave(state, seat, moment.present), moment.now, by_person=True)
    # Whoever acts is at the table, so their stand-in and the votes against them go.
    # Only `random` is sent by a phone in a pocket.
    after = state if kind == "random" else play.come_back(state, seat)
    if kind in _AT_ANY_VERSION:
        after = _AT_ANY_VERSION[kind](after, seat, action, moment)
    elif kind == "begin":
        _check_version(state, version, since=state.version)
        after = lobby.begin(after, seat, moment)
    elif (move := read_action(action, seat)) is not None:
        answers_deal = isinstance(move, Ready | LayDown)
        _check_version(state, version, since=state.dealt_version if answers_deal else state.version)
        after = play.move(after, move)
    else:
        raise refusals.UnknownAction(type=shown(kind))
    return next_version(state, after, moment.now, by_person=True)


def _read_timer(field: Field) -> int | None:
    return field.number(TIMERS) if field.given else None


def _check_version(state: State, version: Field, since: int) -> None:
    if not since <= version.number() <= state.version:
        raise refusals.StaleVersion


def _check_open(state: State) -> None:
    if state.setup.expired:
        raise refusals.TableExpired
