"""Before a match: who sits where, and what they add to the shuffle."""

from collections.abc import Set
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from core.match.fair_deal import link
from core.match.names import unlike
from core.match.rules import Rules
from core.match.seats import SEATS, PerSeat, PerTeam, Seat, per_seat
from core.match.state import Match
from core.table.state import Phase, Table
from server.tables import refusals
from server.tables.state import BOT_NAMES, Bot, Moment, Occupant, Person, Setup, State
from server.tables.steps import play
from server.tables.steps.hosting import acting_host, check_host, check_may_go_on


class Leaders(NamedTuple):
    """It depends on who is here, so it can change within a version."""

    host: Seat | None
    may_begin: list[Seat]


def open_table(code: str, host: Person, rules: Rules, timer: int | None, moment: Moment) -> State:
    setup = _new_match(rules, timer, (host, None, None, None), Seat.SOUTH, moment)
    return State(code, 1, setup, Table(Match(rules)), moment.now, moment.now)


def open_tournament_table(
    code: str, teams: PerTeam[str], rules: Rules, cap_at: float | None, final: int | None, moment: Moment
) -> State:
    """A table for a tournament's match. The first to join is its host."""
    setup = replace(
        _new_match(rules, None, (None, None, None, None), None, moment),
        fixture=teams,
        final=final,
        cap_at=cap_at,
    )
    return State(code, 1, setup, Table(Match(rules)), moment.now, moment.now)


def rematch(state: State, moment: Moment) -> State:
    _check_friendly(state)
    old, people = state.setup, state.people
    if state.table.phase is not Phase.OVER:
        if old.is_rematch:
            return state  # Someone else asked first.
        raise refusals.NotOver
    kept = per_seat(lambda s: replace(people[s], value=None, votes=()) if s in people else old.occupants[s])
    setup = replace(_new_match(old.rules, old.timer, kept, old.host, moment), is_rematch=True)
    return State(state.code, state.version, setup, Table(Match(old.rules)), moment.now, moment.now)


def join(state: State, person: Person, seat: Seat | None) -> State:
    _check_lobby(state)
    empty = [s for s in SEATS if state.setup.occupants[s] is None]
    if not empty:
        raise refusals.TableFull
    if seat is not None and seat not in empty:
        raise refusals.SeatTaken
    person = replace(person, name=unlike(person.name, (*state.names, *BOT_NAMES)))
    return state.with_occupant(empty[0] if seat is None else seat, person)


def add_value(state: State, seat: Seat, value: str, chain_end: str) -> State:
    person = state.people[seat]
    if chain_end != state.setup.chain_end:
        raise refusals.StaleChain
    if person.value == value:
        return state
    _check_lobby(state)
    if person.value is not None:
        raise refusals.ValueGiven
    return state.with_occupant(seat, replace(person, value=value))


def sit(state: State, seat: Seat, target: Seat, present: Set[Seat]) -> State:
    _check_lobby(state)
    if target is seat:
        return state
    occupants, host = state.setup.occupants, state.setup.host
    if target in state.people and seat not in (host, acting_host(state, present)):
        raise refusals.SeatTaken
    state = state.with_occupant(seat, occupants[target]).with_occupant(target, occupants[seat])
    return state.with_setup(
        replace(state.setup, host=target if host is seat else seat if host is target else host)
    )


def seat_bot(state: State, seat: Seat, target: Seat, level: str, present: Set[Seat]) -> State:
    _check_friendly(state)
    check_may_go_on(state, seat, present)
    _check_lobby(state)
    if target in state.people:
        raise refusals.SeatTaken
    return state.with_occupant(target, Bot(level))


def remove(state: State, seat: Seat, target: Seat, present: Set[Seat]) -> State:
    _check_host(state, seat, present)
    if target is seat:
        raise refusals.WrongSeat
    return state.with_occupant(target, None)


def set_timer(state: State, seat: Seat, seconds: int | None, present: Set[Seat]) -> State:
    _check_host(state, seat, present)
    return state.with_setup(replace(state.setup, timer=seconds))


def leaders_of(state: State, present: Set[Seat]) -> Leaders:
    waiting = not state.events and not state.setup.expired and all(state.setup.occupants)
    may_begin = [seat for seat in SEATS if waiting and _leads(state, seat, present)]
    return Leaders(acting_host(state, present), may_begin)


def begin(state: State, seat: Seat, moment: Moment) -> State:
    _check_lobby(state)
    if not _leads(state, seat, moment.present):
        raise refusals.NotHost
    if not all(state.setup.occupants):
        raise refusals.SeatsEmpty
    setup = replace(state.setup, names=state.names, values=state.values, started=_iso(moment.now))
    return play.deal(state.with_setup(setup))


def _leads(state: State, seat: Seat, present: Set[Seat]) -> bool:
    """A host who has walked away, or whose phone has died, must not hold up the others."""
    host = state.setup.host
    return seat is host or state.setup.host_is_late or (seat in present and host not in present)


def _check_friendly(state: State) -> None:
    if state.setup.fixture:
        raise refusals.TournamentMatch


def _check_lobby(state: State) -> None:
    if state.table.phase is not Phase.LOBBY:
        raise refusals.AlreadyBegun


def _check_host(state: State, seat: Seat, present: Set[Seat]) -> None:
    check_host(state, seat, present)
    _check_lobby(state)


def _new_match(
    rules: Rules, timer: int | None, occupants: PerSeat[Occupant], host: Seat | None, moment: Moment
) -> Setup:
    match_id, secret = moment.entropy()[:32], moment.entropy()
    return Setup(rules, timer, occupants, host, match_id, _iso(moment.now), secret, link(secret, 0))


def _iso(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds")
