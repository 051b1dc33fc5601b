"""What a player is doing with their hand: its order, the lifted tile, and where it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import flet as ft

from app.state.app import App
from app.state.prompts import Option
from app.table.commentary import describe_hint
from app.table.line_layout import offered_bends
from app.table.session import TableSession
from app.table.slow_work import in_steps
from app.texts import _
from app.wording import Names
from core.events import Bend, Move, Play
from core.seats import Seat
from core.table import Action, Phase
from core.tiles import Hand, Tile


def plays_in(moves: tuple[Move, ...]) -> tuple[Play, ...]:
    return tuple(move for move in moves if isinstance(move, Play))


def _by_longest_suit(hand: Hand) -> list[Tile]:
    held = Counter(number for tile in hand for number in set(tile))
    return sorted(hand, key=lambda tile: (max((held[n], n) for n in tile), tile.pips), reverse=True)


_SORTS: tuple[Callable[[Hand], list[Tile]], ...] = (
    lambda hand: sorted(hand, reverse=True),
    lambda hand: sorted(hand, key=lambda tile: tile.rank, reverse=True),
    _by_longest_suit,
)


class HandControl(ft.Observable):
    def __init__(self, app: App, session: TableSession) -> None:
        self._app, self._session = app, session
        self._orders: dict[Seat | None, list[Tile]] = {}
        self._sort = 0
        self._dragged: Tile | None = None
        # Each holds for one position only, so nothing carries over to the next turn or player.
        self._lifted: tuple[object, Tile] | None = None
        self._message: tuple[object, str] | None = None
        self.turning = False
        """The next tile is to be laid at an angle."""

    @property
    def tiles(self) -> Hand:
        known = self._session.view.known
        order = self._orders.get(known.seat, [])
        arranged = [tile for tile in order if tile in known.hand]
        return tuple(arranged if len(arranged) == len(known.hand) else _SORTS[self._sort](known.hand))

    @property
    def lifted(self) -> Tile | None:
        """A tile that waits for its end to be chosen."""
        return self._lifted[1] if self._lifted and self._lifted[0] == self._position else None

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
            self.notify()
        else:
            # Where the end makes no difference, the shorter arm keeps the line in view.
            arms = Counter(play.end for play in plays_in(known.moves))
            self._play(min(plays, key=lambda play: arms[play.end]))

    def choose_end(self, end: int) -> None:
        if self.lifted is not None:
            self._play_at(self.lifted, end)

    def put_back(self) -> None:
        self._lifted = None
        self.notify()

    def pick_up(self, tile: Tile) -> None:
        self._dragged = tile

    def drop_on_table(self, end: int | None) -> None:
        if self._dragged is not None and end is not None:
            self._play_at(self._dragged, end)
        elif self._dragged is not None:
            self.tap(self._dragged)

    def drop_on_tile(self, target: Tile) -> None:
        order = list(self.tiles)
        if self._dragged in order and target in order:
            place = order.index(target)
            order.insert(place, order.pop(order.index(self._dragged)))
            self._orders[self._session.view.known.seat] = order
            self.notify()

    def sort(self) -> None:
        seat = self._session.view.known.seat
        if self._orders.pop(seat, None) is None:
            self._sort = (self._sort + 1) % len(_SORTS)
        self._say((_("Sorted by number."), _("Sorted by pips."), _("Sorted by longest suit."))[self._sort])

    def toggle_turning(self) -> None:
        self.turning = not self.turning
        self._say(_("Play a tile, then choose which way it turns.") if self.turning else "")

    def hint(self) -> None:
        self._app.run(self._hint())

    async def _hint(self) -> None:
        from core import review  # Its engine is slow to load.

        position, view = self._position, self._session.view
        if not view.actions:
            self._say(_("It isn’t your turn yet."))
            return
        action, reason = await in_steps(review.hint(view))
        if position == self._position:
            self._say(describe_hint(action, reason, Names(self._session.teams)))

    def do(self, action: Action) -> None:
        self._app.run(self._session.act(action))

    @property
    def _position(self) -> object:
        view = self._session.view
        return view.known.seat, view.known.hand, len(view.known.moves), view.phase

    def _say(self, message: str) -> None:
        self._message, self._lifted = (self._position, message), None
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
        self._lifted = self._message = None  # Undo can bring this position back.
        if self.turning and play.end is not None:
            self._app.run(self._play_turned(play))
        else:
            self.do(play)

    async def _play_turned(self, play: Play) -> None:
        position = self._position
        labels = {Bend.LEFT: _("Turn left"), Bend.RIGHT: _("Turn right")}
        bends = offered_bends(plays_in(self._session.view.known.moves), play)
        options = [Option(labels[bend], replace(play, bend=bend)) for bend in bends]
        text = (
            _("As seen along the line, towards its end.") if bends else _("There is no room to turn it here.")
        )
        # The tile isn't named: the question may outlast the curtain by a frame.
        chosen = await self._app.prompts.ask(
            _("Which way?"), [*options, Option(_("No turn"), play)], text=text
        )
        self.turning = False
        if chosen is not None and position == self._position:
            await self._session.act(chosen)
