"""What a table does by itself: it numbers each change, keeps a host, runs the timer and wakes its bots."""

from dataclasses import dataclass, replace
from random import Random

from core.bots import next_bot
from core.seats import SEATS, PerSeat, Seat
from core.table import Phase
from server.tables import play
from server.tables.state import Bot, Occupant, Person, State

LOOK_SECONDS = 30
STAND_IN_LEVEL = "club"
# It only picks which of two bot partners is asked to open.
_COIN = Random()


@dataclass(frozen=True, slots=True)
class Pace:
    bot_pause: float
    idle_seconds: float


def next_version(before: State, after: State, now: float, *, by_person: bool) -> State:
    """The next version of the table; or `before` itself, if nothing has changed."""
    if after is before:
        return before
    if after.setup is not before.setup:
        after = _with_host(after)
    past_cap = after.setup.cap_at is not None and now >= after.setup.cap_at
    if past_cap and len(after.table.match.finished) > len(before.table.match.finished):
        after = play.end_at_cap(after)
    return after._replace(
        version=before.version + 1,
        changed_at=now,
        active_at=now if by_person else before.active_at,
        deadline=_deadline(before, after, now),
    )


def time_out(state: State, now: float, pace: Pace) -> State:
    """The table once its idle time or its timer has run out."""
    after = state
    if now >= state.active_at + pace.idle_seconds:
        after = play.expire(state)
    elif state.deadline is not None and now >= state.deadline:
        for seat in _awaited_people(state):
            after = play.stand_in(after, seat)
    return next_version(state, after, now, by_person=False)


def wake_at(state: State, pace: Pace) -> float | None:
    if state.setup.expired:
        return None
    times = (state.active_at + pace.idle_seconds, state.deadline, _bot_time(state, pace))
    return min(filter(None, times))


def due_bot(state: State, now: float, pace: Pace) -> tuple[Seat, str] | None:
    """The seat and level of the bot whose pause is over."""
    time, levels = _bot_time(state, pace), _levels(state)
    seat = next_bot(state.table, levels, _COIN)
    if time is None or time > now or seat is None:
        return None
    return seat, levels[seat] or STAND_IN_LEVEL


def _bot_time(state: State, pace: Pace) -> float | None:
    levels, table = _levels(state), state.table
    if not any(levels):
        return None
    # With every person gone, the bots finish the game in hand and then wait.
    everyone_left = all(levels) and len(table.match.finished) > state.setup.last_stand_in
    if state.setup.expired or everyone_left or next_bot(table, levels, _COIN) is None:
        return None
    return state.changed_at + (0 if table.phase is Phase.LOOK else pace.bot_pause)


def _levels(state: State) -> PerSeat[str | None]:
    south, east, north, west = map(_level, state.setup.occupants)
    return south, east, north, west


def _level(occupant: Occupant) -> str | None:
    if isinstance(occupant, Bot):
        return occupant.level
    return STAND_IN_LEVEL if isinstance(occupant, Person) and occupant.stood_in else None


def _awaited_people(state: State) -> list[Seat]:
    return [seat for seat in state.table.awaited if _level(state.setup.occupants[seat]) is None]


def _deadline(before: State, after: State, now: float) -> float | None:
    timer, phase = after.setup.timer, after.table.phase
    if timer is None or after.setup.expired or not _awaited_people(after):
        return None
    same_turn = (
        len(after.events) == len(before.events)
        and phase is before.table.phase
        and after.table.deferred is before.table.deferred
    )
    if same_turn and before.deadline is not None:
        return before.deadline
    return now + (max(timer, LOOK_SECONDS) if phase is Phase.LOOK else timer)


def _with_host(state: State) -> State:
    """The host stays, or else the next person round the table who is playing their own seat."""
    people, first = state.people, state.setup.host or 0
    in_order = [seat for seat in (*SEATS[first:], *SEATS[:first]) if seat in people]
    host = min(in_order, key=lambda seat: people[seat].stood_in, default=None)
    return state.with_setup(replace(state.setup, host=host))
