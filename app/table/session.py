"""What the table screen needs of a table, wherever the match is held."""

from __future__ import annotations

from abc import ABC, abstractmethod

import flet as ft

from app.table.commentary import table_names
from app.wording.names import Names
from core.match.record import Teams
from core.match.seats import Seat
from core.match.state import Finished
from core.table.state import Action, Phase, Ready, TableView


class TableSession(ft.Observable, ABC):
    view: TableView
    """A seat's view while its owner is looking, and otherwise a spectator's."""
    match_id: str
    teams: Teams
    bots: frozenset[Seat] = frozenset()
    facing: Seat
    """The seat at the near edge of the screen."""
    own_seat: Seat | None = None
    """Set when this device belongs to one player, who can then be called "you" and "us"."""
    curtain: Seat | None = None
    """Who should take the device and ask for their hand."""
    is_spectator = False
    is_alone = False
    """Everyone else is a bot, so hints are fair."""
    guidance: str | None = None
    """What a lesson says now, in place of the table's own words."""
    results_seen = 0
    """Up to which game the results have been dismissed."""
    _last: Finished | None = None
    _last_number = 0

    @abstractmethod
    async def act(self, action: Action) -> None: ...

    @abstractmethod
    def review_route(self) -> str:
        """Of the last finished game. Blank where there is no review."""

    def seat_note(self, seat: Seat) -> str:
        """A short note on whether its player is there."""
        return ""

    def lift_curtain(self) -> None:
        """A table with no curtain has nothing to do here, nor in `cover`."""

    def cover(self) -> None:
        """Hide any hand that another person at this device mustn't see."""

    @property
    def names(self) -> Names:
        return table_names(self.teams, self.bots)

    @property
    def unseen_result(self) -> Finished | None:
        """The last game, which stays up until it is dismissed."""
        return self._last if self.view.known.games > self.results_seen else None

    @property
    def is_over(self) -> bool:
        """The match is won, and its last game has been seen."""
        return self.view.phase is Phase.OVER and self.unseen_result is None

    @property
    def needless_answer(self) -> Ready | None:
        """The table gives it unasked. With other people there, that would tell them who can't lay down."""
        actions = self.view.actions
        return actions[0] if self.is_alone and len(actions) == 1 and isinstance(actions[0], Ready) else None

    def dismiss(self) -> None:
        """Move on from a game's result."""
        self.results_seen = self.view.known.games

    def _present(self, view: TableView) -> None:
        """A view drops the last game at the next first tile, but this player may still be reading it."""
        known = view.known
        if known.last is not None or known.games != self._last_number:
            self._last, self._last_number = known.last, known.games
        self.view = view

    def _skip_what_was_seen(self) -> None:
        """On sitting down again, the last result is shown only if the next game hasn't begun."""
        self.results_seen = max(0, self.view.known.games - (self.view.phase is Phase.LOOK))
