"""An online table as one seat, or a spectator, may know it: the API's view.

Its keys are grouped by how often they change, since the server writes each group only when it has.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from core.codec.marks import FLAT, MAX_TEXT, Key, Longest
from core.match.bonuses import Earned
from core.match.events import EarlyEnd, Move
from core.match.fair_deal import Proof
from core.match.game import Ends, Game, legal_moves, may_lay_down
from core.match.rules import Rules
from core.match.scoring import Outcome
from core.match.seats import SEATS, PerSeat, PerTeam, Seat, Team, per_seat
from core.match.starting import Starter
from core.match.state import Finished
from core.match.tiles import Hand, Tile
from core.match.view import View
from core.messages.table_actions import Begin, GameAction, with_seat
from core.table.state import Phase, TableView

TeamTitle = Annotated[str, Longest(2 * MAX_TEXT + len(" & "))]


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
class LastGame:
    """The game before, whose hands were all turned up."""

    outcome: Annotated[Outcome, FLAT]
    bonuses: tuple[Earned, ...]
    starter: Team
    hands: PerSeat[Hand]
    moves: tuple[Move, ...]
    ends: Ends | None
    laid_down: tuple[Seat, ...]

    @property
    def finished(self) -> Finished:
        return Finished(self.outcome, Game(self.starter, self.hands, self.moves, self.ends), self.bonuses)


@dataclass(frozen=True)
class TurnKeys:
    """What each move changes."""

    version: int
    phase: Phase
    counts: PerSeat[int]
    ends: Ends | None
    awaited: tuple[Seat, ...]
    deferred: Seat | None
    deadline: float | None
    """When the timer runs out, in the server's Unix time."""


@dataclass(frozen=True)
class LastingKeys:
    """What a move in the middle of a game leaves alone."""

    code: str
    match_id: str
    """The record's id. A rematch has a new one."""
    totals: PerTeam[int]
    winner: Team | None
    ended_early: EarlyEnd | None
    rules: Rules
    players: Annotated[PerSeat[SeatedPlayer | None], Key("seats")]
    host: Seat | None
    starter: Starter | None
    bonuses: tuple[Earned, ...]
    drawn: PerTeam[Tile] | None
    laid_down: tuple[Seat, ...]
    games: int
    last: LastGame | None
    proof: Annotated[Proof, Key("deal_proof")]
    timer: int | None
    """Seconds for a turn."""
    expired: bool
    fixture: PerTeam[TeamTitle] | None
    """The two teams' names, if this is a tournament's match."""
    final: int | None
    """1 if it is the tournament's final, and 2 if the second."""
    names: tuple[str, ...]
    """By seat, once the match has begun. They stay when people leave."""
    latecomers: tuple[Latecomer, ...]
    host_is_late: bool
    """The table has waited too long for the host, so anyone may do what it waits for."""


@dataclass(frozen=True)
class OwnKeys:
    """What differs from seat to seat."""

    seat: Seat | None
    hand: Hand
    legal: tuple[GameAction | Begin, ...]


@dataclass(frozen=True)
class PublicTable(OwnKeys, LastingKeys, TurnKeys):
    moves: tuple[Move, ...]
    now: float
    """The server's Unix time as it made this view."""

    @cached_property
    def table(self) -> TableView:
        """As a table on the device would give it."""
        seat, game = self.seat, self._game
        known = View(
            seat=seat,
            rules=self.rules,
            totals=self.totals,
            winner=self.winner,
            ended_early=self.ended_early,
            starter=self.starter,
            drawn=self.drawn,
            laid_down=self.laid_down,
            games=self.games,
            last=self.last.finished if self.last else None,
            hand=self.hand,
            counts=self.counts,
            moves=self.moves,
            ends=self.ends,
            to_move=game.to_move if game else (),
            legal=legal_moves(game, seat) if game and self.hand and seat is not None else (),
            may_lay_down=game is not None and seat is not None and may_lay_down(self.rules, game, seat),
            bonuses=self.bonuses,
        )
        legal = [action for action in self.legal if not isinstance(action, Begin)]
        actions = () if seat is None else tuple(with_seat(action, seat) for action in legal)
        return TableView(known, self.phase, self.awaited, self.deferred, actions)

    @property
    def can_begin(self) -> bool:
        return Begin() in self.legal

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.LOOK, Phase.PLAY) and not self.expired

    @property
    def turn(self) -> object:
        """Changes with each deal and move, and with nothing else."""
        return self.match_id, len(self.proof.links), self.phase, len(self.moves)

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
    def may_fill_seats(self) -> bool:
        return self.seat is not None and (self.seat is self.host or self.host_is_late)

    @property
    def latecomers_to_answer(self) -> tuple[Latecomer, ...]:
        return self.latecomers if self.may_fill_seats and self.phase is not Phase.OVER else ()

    def needs_player_since(self, before: PublicTable) -> bool:
        """Their turn has come, or the table has a new question for them."""
        return (
            (self.is_awaited and (self.turn != before.turn or not before.table.actions))
            or (self.can_begin and self.host_is_late and not before.host_is_late)
            or (self.is_doubted and not before.is_doubted)
            or not set(self.votes_to_answer) <= set(before.votes_to_answer)
            or not set(self.latecomers_to_answer) <= set(before.latecomers_to_answer)
        )

    @property
    def _own(self) -> SeatedPlayer | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def _game(self) -> Game | None:
        """As far as this seat sees it, which is all that the rules need to judge its hand."""
        if self.starter is None or not any(self.counts):
            return None
        hands = per_seat(lambda seat: self.hand if seat is self.seat else ())
        return Game(self.starter.team, hands, self.moves, self.ends, None if self.moves else self.starter)
