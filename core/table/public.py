"""An online table as one seat, or a spectator, may know it."""

from __future__ import annotations

from dataclasses import dataclass

from core.match.fair_deal import Proof
from core.match.seats import SEATS, PerSeat, PerTeam, Seat
from core.table.state import Phase, TableView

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
    final: int | None = None
    """1 if it is the tournament's final, and 2 if the second."""
    names: tuple[str, ...] = ()
    """By seat, once the match has begun. They stay when people leave."""
    latecomers: tuple[Latecomer, ...] = ()

    @property
    def seat(self) -> Seat | None:
        return self.table.known.seat

    @property
    def in_play(self) -> bool:
        return self.table.phase in (Phase.LOOK, Phase.PLAY) and not self.expired

    @property
    def turn(self) -> object:
        """Changes with each deal and move, and with nothing else."""
        return self.match_id, len(self.proof.links), self.table.phase, len(self.table.known.moves)

    @property
    def stood_in(self) -> bool:
        return (own := self._own) is not None and own.stood_in

    @property
    def is_awaited(self) -> bool:
        return bool(self.table.actions) and not self.stood_in

    @property
    def is_doubted(self) -> bool:
        """Someone has voted that this seat's player has left."""
        return self.in_play and (own := self._own) is not None and bool(own.votes)

    @property
    def others_playing(self) -> dict[Seat, SeatedPlayer]:
        """For a player in a match, the other people who play their own seats."""
        if self.seat is None or not self.in_play:
            return {}
        others = {seat: self.players[seat] for seat in SEATS if seat is not self.seat}
        return {seat: one for seat, one in others.items() if one and not (one.bot or one.stood_in)}

    @property
    def may_vote_out(self) -> dict[Seat, SeatedPlayer]:
        return {seat: one for seat, one in self.others_playing.items() if self.seat not in one.votes}

    @property
    def votes_to_answer(self) -> list[Seat]:
        return [seat for seat, one in self.may_vote_out.items() if one.votes]

    @property
    def yet_to_agree(self) -> list[Seat]:
        """Those who haven't joined a vote that this seat has cast."""
        others = self.others_playing
        cast = [(seat, *one.votes) for seat, one in others.items() if self.seat in one.votes]
        return [seat for seat in others if any(seat not in settled for settled in cast)]

    @property
    def latecomers_to_answer(self) -> tuple[Latecomer, ...]:
        is_host = self.seat is not None and self.seat is self.host
        return self.latecomers if is_host and self.table.phase is not Phase.OVER else ()

    def needs_player_since(self, before: PublicTable) -> bool:
        """Their turn has come, or the table has a new question for them."""
        return (
            (self.is_awaited and (self.turn != before.turn or not before.table.actions))
            or (self.is_doubted and not before.is_doubted)
            or not set(self.votes_to_answer) <= set(before.votes_to_answer)
            or not set(self.latecomers_to_answer) <= set(before.latecomers_to_answer)
        )

    @property
    def _own(self) -> SeatedPlayer | None:
        return None if self.seat is None else self.players[self.seat]
