"""A played match's ceremony: everyone looks at a new hand, and the starting partners choose who opens.

Local play, the server and the arena all sit at this table. Whoever holds it supplies the shuffles.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from core import errors
from core.match.dealing import deal_from, draw_from
from core.match.events import Deal, Draw, Event, LayDown, Pass, Play
from core.match.game import legal_moves, may_lay_down
from core.match.seats import SEATS, Seat
from core.match.state import Match, apply
from core.match.tiles import Hand
from core.match.view import View, view_of


class Phase(StrEnum):
    LOBBY = "lobby"
    LOOK = "look"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Ready:
    """I have seen my hand, and will play it."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Defer:
    """To the partner: "You open"."""

    seat: Seat


Action: TypeAlias = Ready | LayDown | Defer | Play | Pass


@dataclass(frozen=True, slots=True)
class Table:
    match: Match = field(default_factory=Match)
    ready: frozenset[Seat] = frozenset()
    deferred: Seat | None = None

    @property
    def needs_shuffle(self) -> bool:
        return self.match.winner is None and self.match.game is None

    @property
    def phase(self) -> Phase:
        game = self.match.game
        if game is None:
            return Phase.LOBBY if self.match.winner is None else Phase.OVER
        return Phase.PLAY if game.moves or len(self.ready) == len(SEATS) else Phase.LOOK

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that may act now."""
        game = self.match.game
        if game is None:
            return ()
        if game.moves:
            return game.to_move
        if self.phase is Phase.LOOK:
            return tuple(seat for seat in SEATS if seat not in self.ready)
        return tuple(seat for seat in game.to_move if seat is not self.deferred)


@dataclass(frozen=True, slots=True)
class TableView:
    """All that a screen or a bot gets."""

    known: View
    phase: Phase
    awaited: tuple[Seat, ...]
    deferred: Seat | None
    actions: tuple[Action, ...]
    """Each thing that this seat may do now."""


def use_shuffle(table: Table, tiles: Hand) -> tuple[Table, Draw | Deal]:
    """The opening draw if one is due, else a deal."""
    match = table.match
    draws = match.starter is None and not match.highest_double_opens
    event = draw_from(tiles) if draws else deal_from(match.rules, tiles)
    return Table(apply(match, event)), event


def act(table: Table, action: Action) -> tuple[Table, Event | None]:
    """The table after an action, and the event for the record if there is one; or a Refusal."""
    phase = table.phase
    if phase is Phase.OVER:
        raise errors.MatchOver
    if phase is Phase.LOBBY:
        raise errors.NoGame
    if isinstance(action, Ready | LayDown):
        if phase is not Phase.LOOK or action.seat in table.ready:
            raise errors.AlreadyAnswered
        if isinstance(action, Ready):
            return replace(table, ready=table.ready | {action.seat}), None
        return Table(apply(table.match, action)), action
    if phase is Phase.LOOK:
        raise errors.StillLooking
    if isinstance(action, Defer):
        if len(table.awaited) < 2 or action.seat not in table.awaited:
            raise errors.CannotDefer
        return replace(table, deferred=action.seat), None
    if action.seat is table.deferred:
        raise errors.NotYourTurn(turn=int(action.seat.partner), seat=int(action.seat))
    return Table(apply(table.match, action)), action


def actions_of(table: Table, seat: Seat | None) -> tuple[Action, ...]:
    game, awaited = table.match.game, table.awaited
    if game is None or seat is None or seat not in awaited:
        return ()
    if table.phase is Phase.LOOK:
        return (Ready(seat), LayDown(seat)) if may_lay_down(table.match.rules, game, seat) else (Ready(seat),)
    legal = legal_moves(game, seat)
    return (*legal, Defer(seat)) if len(awaited) > 1 else legal


def table_view(table: Table, seat: Seat | None) -> TableView:
    known = view_of(table.match, seat)
    # After the first tile there is no ceremony, and the legal moves needn't be found twice.
    actions = known.legal if known.moves else actions_of(table, seat)
    return TableView(known, table.phase, table.awaited, table.deferred, actions)
