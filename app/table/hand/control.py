"""What a player is doing with their hand: its order, the lifted tile, and where it goes."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import flet as ft

from app.device import web_page
from app.state.ui import Ui
from app.table.commentary import describe_hint, plays_in
from app.table.line.layout import Way, open_ways
from app.table.memory import TableMemory
from app.table.session import TableSession
from app.table.slow_work import in_steps
from app.texts import _
from core.match.events import Bend, Play
from core.match.seats import Seat
from core.match.tiles import Hand, Tile
from core.table.state import Action, Phase


class HandControl(ft.Observable):
    def __init__(self, ui: Ui, session: TableSession, memory: TableMemory) -> None:
        self._ui, self._session, self.memory = ui, session, memory
        self.has_keyboard = web_page.facts().has_mouse
        """Or one has been used here, or asked about."""
        self._dragged: Tile | None = None
        self._turning: set[Seat | None] = set()
        # Each holds for one position only, so nothing carries over to the next turn or player.
        self._lifted: tuple[object, Tile] | None = None
        self._angled: tuple[object, Play] | None = None
        self._message: tuple[object, str] | None = None

    @property
    def tiles(self) -> Hand:
        known = self._session.view.known
        if known.seat is None:
            return ()
        return tuple(tile for tile in self.memory.order(known.seat, self._dealt) if tile in known.hand)

    @property
    def turning(self) -> bool:
        """This player's next tile is to be laid at an angle."""
        return self._session.view.known.seat in self._turning

    @property
    def lifted(self) -> Tile | None:
        """A tile that waits for its end to be chosen."""
        return self._lifted[1] if self._lifted and self._lifted[0] == self._position else None

    @property
    def angled(self) -> Play | None:
        """A play that waits for its way to be chosen."""
        return self._angled[1] if self._angled and self._angled[0] == self._position else None

    @property
    def ways(self) -> tuple[Way, ...]:
        return open_ways(plays_in(self._session.view.known.moves), self.angled) if self.angled else ()

    @property
    def message(self) -> str:
        return self._message[1] if self._message and self._message[0] == self._position else ""

    def plays_of(self, tile: Tile) -> list[Play]:
        """One for each end that the tile fits now, even where both ends show the same number."""
        view = self._session.view
        plays = [action for action in view.actions if isinstance(action, Play) and action.tile == tile]
        if view.known.ends is None:
            return plays
        return [
            replace(p, end=end) for end, number in enumerate(view.known.ends) for p in plays if p.on == number
        ]

    def tap(self, tile: Tile) -> None:
        plays, known = self.plays_of(tile), self._session.view.known
        if not plays:
            self._say(self._why_not(tile))
        elif len(plays) == 2 and (self.turning or (plays[0].on != plays[1].on and len(known.hand) > 1)):
            self._lifted, self._message = (None if self.lifted == tile else (self._position, tile)), None
            self._angled = None
            self.notify()
        else:
            # Where the end makes no difference, the shorter arm keeps the line in view.
            arms = Counter(play.end for play in plays_in(known.moves))
            self._play(min(plays, key=lambda play: arms[play.end]))

    def hold(self, tile: Tile) -> None:
        """A long press plays it at an angle."""
        known = self._session.view.known
        if known.moves and self.plays_of(tile):
            self._turning.add(known.seat)
        self._lifted = None
        self.tap(tile)

    def hold_end(self, end: int) -> None:
        """A long press lays the lifted tile there at an angle, or else the next tile."""
        if self.lifted is not None:
            self._turning.add(self._session.view.known.seat)
            self.choose_end(end)
        elif self.tiles:
            self.toggle_turning()

    def choose_end(self, end: int) -> None:
        if self.lifted is not None:
            self._play_at(self.lifted, end)

    def choose_way(self, bend: Bend | None) -> None:
        if play := self.angled:
            self._turning.discard(play.seat)
            self._angled = None
            self.notify()
            self.do(replace(play, bend=bend))

    def put_back(self) -> None:
        self._turning.discard(self._session.view.known.seat)
        self._say("")

    def pick_up(self, tile: Tile) -> None:
        self._dragged = tile

    def drop_on_table(self, end: int | None) -> None:
        if self._dragged is not None and end is not None:
            self._play_at(self._dragged, end)
        elif self._dragged is not None:
            self.tap(self._dragged)

    def drop_on_tile(self, target: Tile) -> None:
        seat = self._session.view.known.seat
        if seat is not None and self._dragged in self.tiles and target in self.tiles:
            order = list(self.memory.order(seat, self._dealt))
            place = order.index(target)
            order.insert(place, order.pop(order.index(self._dragged)))
            self.memory.arrange(seat, tuple(order))
            self.notify()

    def sort(self) -> None:
        known = self._session.view.known
        if known.seat is not None:
            sort = self.memory.sort(known.seat, self._dealt, known.hand)
            self._say((_("Sorted by number."), _("Sorted by pips."), _("Sorted by longest suit."))[sort])

    def toggle_turning(self) -> None:
        self._turning ^= {self._session.view.known.seat}
        self._say("")

    def hint(self) -> None:
        self._ui.run(self._hint())

    async def _hint(self) -> None:
        from core import review  # Its engine is slow to load.

        position, view = self._position, self._session.view
        if not view.actions:
            self._say(_("It isn’t your turn yet."))
            return
        action, reason = await in_steps(review.hint(view))
        if position == self._position:
            self._say(describe_hint(action, reason, self._session.names))

    def do(self, action: Action) -> None:
        self._ui.run(self._session.act(action))

    @property
    def _dealt(self) -> Hand:
        known = self._session.view.known
        return known.hand + tuple(play.tile for play in plays_in(known.moves) if play.seat is known.seat)

    @property
    def _position(self) -> object:
        view = self._session.view
        return view.known.seat, view.known.hand, len(view.known.moves), view.phase

    def _say(self, message: str) -> None:
        self._message, self._lifted, self._angled = (self._position, message), None, None
        self.notify()

    def _why_not(self, tile: Tile) -> str:
        view = self._session.view
        if view.phase is Phase.LOOK and view.actions:
            return _("First say that you’ll play this hand.")
        if not view.actions or view.known.ends is None:
            return _("It isn’t your turn yet.")
        one, other = view.known.ends
        if one == other:
            return _("{tile} doesn’t fit: both ends are {one}.").format(tile=tile, one=one)
        return _("{tile} doesn't fit: the ends are {one} and {other}.").format(
            tile=tile, one=one, other=other
        )

    def _play_at(self, tile: Tile, end: int) -> None:
        plays, ends = self.plays_of(tile), self._session.view.known.ends
        if play := next((play for play in plays if play.end in (end, None)), None):
            self._play(play)
        elif plays and ends:
            self._say(_("{tile} can't join the line by a {on}.").format(tile=tile, on=ends[end]))
        else:
            self._say(self._why_not(tile))

    def _play(self, play: Play) -> None:
        self._lifted = self._message = self._angled = None  # Undo can bring this position back.
        if self.turning and play.end is not None:
            self._angled = (self._position, play)
            self.notify()
        else:
            self.do(play)
