"""What the table screen needs of a table, wherever the match is held."""

from __future__ import annotations

from abc import ABC, abstractmethod

import flet as ft

from core.match import Finished
from core.record import Pair
from core.seats import PerTeam, Seat
from core.table import Action, Phase, TableView


class TableSession(ft.Observable, ABC):
    view: TableView
    """A seat's view while its owner is looking, and otherwise a spectator's."""
    teams: PerTeam[Pair]
    facing: Seat
    """The seat at the near edge of the screen."""
    own_seat: Seat | None = None
    """Set when this device belongs to one player, who can then be called "you" and "us"."""
    curtain: Seat | None = None
    """Who should take the device and ask for their hand."""
    is_spectator = False
    is_alone = False
    """Everyone else is a bot, so hints are fair."""
    _last: Finished | None = None
    _last_number = 0
    _games_seen = 0
    _draw_seen = False

    @abstractmethod
    async def act(self, action: Action) -> None: ...

    @abstractmethod
    def review_route(self) -> str:
        """Of the last finished game."""

    def seat_note(self, seat: Seat) -> str:
        """A short note on whether its player is there."""
        return ""

    def result_note(self) -> str:
        """A short note on whether the dealing was checked."""
        return ""

    def lift_curtain(self) -> None:
        """A table with no curtain has nothing to do here, nor in `cover`."""

    def cover(self) -> None:
        """Hide any hand that another person at this device mustn't see."""

    @property
    def unseen_result(self) -> Finished | None:
        """The last game, which stays up until it is dismissed."""
        return self._last if self.view.known.games > self._games_seen else None

    @property
    def is_over(self) -> bool:
        """The match is won, and its last game has been seen."""
        return self.view.phase is Phase.OVER and self.unseen_result is None

    @property
    def unseen_draw(self) -> bool:
        known = self.view.known
        return known.drawn is not None and not (self._draw_seen or known.games or known.moves)

    def dismiss(self) -> None:
        """Move on from the opening draw or a game's result."""
        self._games_seen, self._draw_seen = self.view.known.games, True
        self.notify()

    def _present(self, view: TableView) -> None:
        """A view drops the last game at the next first tile, but this player may still be reading it."""
        known = view.known
        if known.last is not None or known.games != self._last_number:
            self._last, self._last_number = known.last, known.games
        self.view = view

    def _skip_what_was_seen(self) -> None:
        """On sitting down again, the last result is shown only if the next game hasn't begun."""
        self._draw_seen = self.view.phase is Phase.PLAY
        self._games_seen = max(0, self.view.known.games - (self.view.phase is Phase.LOOK))
