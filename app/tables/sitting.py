"""What the table screen needs of a table, wherever the match is held."""

from __future__ import annotations

from abc import ABC, abstractmethod

import flet as ft

from core.match import Finished
from core.record import Pair
from core.seats import PerTeam, Seat
from core.table import Action, Phase, TableView


class Sitting(ft.Observable, ABC):
    view: TableView
    """A seat's view while its owner is looking, and otherwise a spectator's."""
    teams: PerTeam[Pair]
    facing: Seat
    """The seat at the near edge of the screen."""
    own_seat: Seat | None = None
    """Set when this device belongs to one player, who can then be called "you" and "us"."""
    curtain: Seat | None = None
    """Who should take the device and ask for their hand."""
    offers_undo = False
    can_undo = False
    _games_seen = 0
    _draw_seen = False

    @abstractmethod
    async def act(self, action: Action) -> None: ...

    @abstractmethod
    async def run(self) -> None:
        """Keep the table going for as long as its screen is up."""

    def lift_curtain(self) -> None:
        """A table with no curtain has nothing to do here, nor in `cover` and `undo`."""

    def cover(self) -> None:
        """Hide any hand that another person at this device mustn't see."""

    async def undo(self) -> None:
        """Go back to before this player's last tile."""

    @property
    def unseen_result(self) -> Finished | None:
        """The last game, which stays up until it is dismissed."""
        finished = self.view.known.finished
        return finished[-1] if len(finished) > self._games_seen else None

    @property
    def is_over(self) -> bool:
        """The match is won, and its last game has been seen."""
        return self.view.phase is Phase.OVER and self.unseen_result is None

    @property
    def unseen_draw(self) -> bool:
        known = self.view.known
        return known.drawn is not None and not (self._draw_seen or known.finished or known.moves)

    def dismiss(self) -> None:
        """Move on from the opening draw or a game's result."""
        self._games_seen, self._draw_seen = len(self.view.known.finished), True
        self.notify()

    def _skip_what_was_seen(self) -> None:
        """On sitting down again, the last result is shown only if the next game hasn't begun."""
        self._games_seen = max(0, len(self.view.known.finished) - (self.view.phase is Phase.LOOK))
