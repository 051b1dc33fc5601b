"""An online table as one seat, or a spectator, may know it."""

from __future__ import annotations

from dataclasses import dataclass

from core.fair_deal import Proof
from core.seats import PerSeat, PerTeam, Seat
from core.table import TableView

CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
"""No two look alike, in either letter case."""
CODE_LENGTH = 6
MAX_NAME = 24
TIMERS = range(10, 601)
REACTIONS = ("well_played", "thanks", "wow", "sorry", "good_game")
NUDGE = "nudge"
"""Sent like a reaction, and meant for whoever the table is waiting for."""
MAX_LATECOMERS = 3


def tidy_code(typed: str) -> str:
    """
    >>> tidy_code(" ac3-K9x ")
    'AC3K9X'
    """
    return "".join(letter for letter in typed.upper() if letter.isalnum())


@dataclass(frozen=True, slots=True)
class SeatedPlayer:
    name: str
    bot: str | None = None
    """Its level, if the seat is a bot's own."""
    stood_in: bool = False
    """A bot plays this person's seat until they come back."""
    votes: tuple[Seat, ...] = ()
    """Who has said that this person has left."""


@dataclass(frozen=True, slots=True)
class Latecomer:
    """Someone who has asked the host for a bot's seat."""

    name: str
    ticket: str


@dataclass(frozen=True, slots=True)
class PublicTable:
    code: str
    version: int
    match_id: str
    """The record's id. A rematch has a new one."""
    table: TableView
    players: PerSeat[SeatedPlayer | None]
    host: Seat | None
    can_begin: bool
    proof: Proof
    timer: int | None = None
    """Seconds for a turn."""
    deadline: float | None = None
    """When the timer runs out, in the server's Unix time."""
    now: float = 0
    """The server's Unix time as it made this view."""
    expired: bool = False
    fixture: PerTeam[str] | None = None
    """The two teams' names, if this is a tournament's match."""
    names: tuple[str, ...] = ()
    """By seat, once the match has begun. They stay when people leave."""
    latecomers: tuple[Latecomer, ...] = ()
