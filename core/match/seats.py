"""Four seats in playing order, and the two teams that they form."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, TypeAlias, TypeVar

from core.codec.marks import Check

T = TypeVar("T")
PerSeat: TypeAlias = tuple[T, T, T, T]
PerTeam: TypeAlias = tuple[T, T]


class Team(IntEnum):
    A = 0
    B = 1

    @classmethod
    def _missing_(cls, value: object) -> Team | None:
        return THIRD if value == THIRD else None

    @property
    def other(self) -> Team:
        return TEAMS[1 - self]

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return SEATS[self], SEATS[self + 2]


class Seat(IntEnum):
    """Counter-clockwise round the table, so partners sit opposite."""

    SOUTH = 0
    EAST = 1
    NORTH = 2
    WEST = 3

    @property
    def team(self) -> Team:
        return TEAMS[self % 2]

    @property
    def next(self) -> Seat:
        """The player on the right."""
        return SEATS[(self + 1) % 4]

    @property
    def partner(self) -> Seat:
        return SEATS[(self + 2) % 4]


TEAMS: PerTeam[Team] = (Team.A, Team.B)
SEATS: PerSeat[Seat] = (Seat.SOUTH, Seat.EAST, Seat.NORTH, Seat.WEST)
THIRD = int.__new__(Team, 2)
"""Of three who each play for themselves. It is no listed member, so that only an `AnyTeam` is read as it."""
THIRD._name_, THIRD._value_ = "C", 2
THREE_TEAMS = (*TEAMS, THIRD)
AnyTeam: TypeAlias = Annotated[Team, Check(Team, read_as=Annotated[int, range(3)])]


def per_seat(value: Callable[[Seat], T]) -> PerSeat[T]:
    return value(SEATS[0]), value(SEATS[1]), value(SEATS[2]), value(SEATS[3])


def per_team(value: Callable[[Team], T]) -> PerTeam[T]:
    return value(TEAMS[0]), value(TEAMS[1])


def both(values: tuple[T, ...]) -> PerTeam[T]:
    """Where there are known to be two: a partnership match's teams, or a pair's players."""
    one, other = values
    return one, other
