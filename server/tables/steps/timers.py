"""What a table does by itself: it numbers each change, runs the timer, recounts votes and wakes its bots."""

from collections.abc import Set
from dataclasses import dataclass
from random import Random

from core.bots import next_bot
from core.match.seats import PerSeat, Seat
from core.table.state import Phase
from server.tables.state import Bot, Occupant, Person, State
from server.tables.steps import play
from server.tables.steps.hosting import host_due_at, with_host, with_late_host

LOOK_SECONDS = 30
ANSWER_SECONDS = 10
"""How long someone with a vote against them still counts as a voter, while the table stands still."""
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
        after = with_host(after)
    past_cap = after.setup.cap_at is not None and now >= after.setup.cap_at
    if past_cap and len(after.table.match.finished) > len(before.table.match.finished):
        after = play.end_at_cap(after)
    return after._replace(
        version=before.version + 1,
        changed_at=now,
        active_at=now if by_person else before.active_at,
        deadline=_deadline(before, after, now),
    )


def time_out(state: State, now: float, pace: Pace, present: Set[Seat]) -> State:
    """The table once its idle time, its timer or its wait for the host has run out."""
    after = state
    if now >= state.active_at + pace.idle_seconds:
        after = play.expire(state)
    elif state.deadline is not None and now >= state.deadline:
        for seat in _awaited_people(state):
            after = play.stand_in(after, seat)
        after = play.count_votes(after, present)
    elif (due := host_due_at(state)) is not None and now >= due:
        after = with_late_host(state, True)
    return next_version(state, after, now, by_person=False)


def recount(state: State, now: float, present: Set[Seat]) -> State:
    """Two who have walked away from their open streams must not keep each other in."""
    if now >= state.changed_at + ANSWER_SECONDS:
        present = present - play.in_doubt(state)
    return next_version(state, play.count_votes(state, present), now, by_person=False)


def resume(state: State, now: float, missed: float) -> State:
    """After an outage the turn starts again, and the `missed` seconds were not idle.

    The version stays, so that a move which was sent meanwhile still holds.
    """
    return state._replace(
        changed_at=now,
        active_at=min(state.active_at + missed, now),
        deadline=_new_deadline(state, now),
    )


def due_at(state: State, pace: Pace) -> float | None:
    if state.setup.expired:
        return None
    times = (state.active_at + pace.idle_seconds, state.deadline, host_due_at(state), _bot_time(state, pace))
    return min(filter(None, times))


def due_bot(state: State, now: float, pace: Pace) -> tuple[Seat, str] | None:
    """The seat and level of the bot whose pause is over."""
    time, levels = _bot_time(state, pace), _levels(state)
    seat = next_bot(state.table, levels, _COIN)
    if time is None or time > now or seat is None:
        return None
    return seat, levels[seat] or STAND_IN_LEVEL


def _bot_time(state: State, pace: Pace) -> float | None:
    if not state.setup.has_bots:
        return None
    levels, table = _levels(state), state.table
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
    if (deadline := _new_deadline(after, now)) is None or before.deadline is None:
        return deadline
    same_turn = (
        len(after.events) == len(before.events)
        and after.table.phase is before.table.phase
        and after.table.deferred is before.table.deferred
    )
    return before.deadline if same_turn else deadline


def _new_deadline(state: State, now: float) -> float | None:
    timer = state.setup.timer
    if timer is None or state.setup.expired or not _awaited_people(state):
        return None
    return now + (max(timer, LOOK_SECONDS) if state.table.phase is Phase.LOOK else timer)
