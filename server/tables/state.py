"""All that the server knows of one table, secrets included. Only `views` lets any of it out."""

from __future__ import annotations

from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from core.match.events import Event
from core.match.rules import Rules
from core.match.seats import SEATS, PerSeat, PerTeam, Seat, per_seat
from core.messages.public_table import TeamTitle
from core.table.state import Table
from server.api.refusals import BadToken

BOT_NAMES: PerSeat[str] = ("Bot Nena", "Bot Tito", "Bot Lola", "Bot Chuy")


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    token: str
    """Its fingerprint."""
    value: str | None = None
    """Their randomness for this match."""
    stood_in: bool = False
    votes: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Bot:
    level: str


Occupant: TypeAlias = Person | Bot | None


@dataclass(frozen=True)
class Setup:
    """What an ordinary move leaves alone, and so doesn't store again."""

    rules: Rules
    timer: int | None
    occupants: PerSeat[Occupant]
    host: Seat | None
    match_id: str
    started: str
    secret: str
    """The last link of this match's chain."""
    chain_end: str
    is_rematch: bool = False
    names: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    """Like `names`, fixed as the match begins: the record needs them after people have left."""
    last_stand_in: int = 0
    """How many games were finished when a bot last took over a seat."""
    expired: bool = False
    fixture: PerTeam[TeamTitle] | None = None
    """The two teams' names, if it is a tournament's match: for people only, and played once."""
    final: int | None = None
    """1 if it is the tournament's final, and 2 if the second."""
    cap_at: float | None = None
    """The first game to end after this time with one team ahead ends the match."""
    latecomers: tuple[Person, ...] = ()
    """Who has asked for a bot's seat, and has had no answer."""
    host_is_late: bool = False
    """The table has waited too long for the host, so anyone may do what it waits for."""

    @cached_property
    def has_bots(self) -> bool:
        """Stand-ins count."""
        return any(isinstance(one, Bot) or (one and one.stood_in) for one in self.occupants)

    @cached_property
    def people(self) -> dict[Seat, Person]:
        return {s: one for s, one in zip(SEATS, self.occupants, strict=True) if isinstance(one, Person)}

    @cached_property
    def seats_by_token(self) -> dict[str | None, Seat]:
        return {person.token: seat for seat, person in self.people.items()}


class State(NamedTuple):
    """A tuple, since each move copies it twice and a frozen dataclass is slow to make."""

    code: str
    version: int
    setup: Setup
    table: Table
    changed_at: float
    active_at: float
    """When a person last did something."""
    events: tuple[Event, ...] = ()
    links: tuple[str, ...] = ()
    """One for each shuffle so far. The last is secret while its deal is in hand."""
    dealt_version: int = 0
    deadline: float | None = None

    @property
    def people(self) -> dict[Seat, Person]:
        return self.setup.people

    @property
    def names(self) -> PerSeat[str]:
        people, occupants = self.people, self.setup.occupants
        return per_seat(lambda s: people[s].name if s in people else BOT_NAMES[s] if occupants[s] else "")

    @property
    def values(self) -> tuple[str, ...]:
        if self.events:
            return self.setup.values
        return tuple(sorted(person.value for person in self.people.values() if person.value))

    @property
    def has_votes(self) -> bool:
        occupants = self.setup.occupants
        return not self.setup.expired and any(isinstance(one, Person) and one.votes for one in occupants)

    def find(self, token: str | None) -> Seat | None:
        return self.setup.seats_by_token.get(token)

    def seat_of(self, token: str) -> Seat:
        if (seat := self.find(token)) is None:
            raise BadToken
        return seat

    def with_setup(self, setup: Setup) -> State:
        return self if setup == self.setup else self._replace(setup=setup)

    def with_occupant(self, seat: Seat, occupant: Occupant) -> State:
        occupants = per_seat(lambda s: occupant if s is seat else self.setup.occupants[s])
        return self.with_setup(replace(self.setup, occupants=occupants))


class Moment(NamedTuple):
    """The outside world, as one step sees it."""

    now: float
    present: Set[Seat]
    """The seats with an open stream."""
    entropy: Callable[[], str]
    """Gives 64 random hex digits."""
