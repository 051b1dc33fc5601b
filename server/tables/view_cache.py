"""A table's views as JSON. A move is sent five times, so each part is written only when it changes."""

import time

from core import codec
from core.match.seats import Seat
from core.table.state import TableView
from server.api.replies import encode
from server.tables.state import State
from server.tables.views import lasting_keys, own_keys, seen_from, turn_keys


class ViewCache:
    """The state only says when a part is out of date. What is written comes from a view."""

    def __init__(self) -> None:
        self._own: dict[Seat | None, tuple[object, bytes]] = {}
        self._public = self._lasting = b""
        self._public_state: State | None = None
        self._host: Seat | None = None
        self._lasting_key: object = None
        self._moves: list[bytes] = []

    def json(self, state: State, seat: Seat | None, host: Seat | None, *, may_begin: bool) -> bytes:
        game, view = state.table.match.game, None
        hand = game.hands[seat] if game and seat is not None else ()
        # A seat that isn't awaited has no actions, so other seats' moves leave its part alone.
        key = hand, seat in state.table.awaited and state.version, may_begin, state.setup.expired
        if seat not in self._own or self._own[seat][0] != key:
            view = seen_from(state, seat)
            self._own[seat] = key, _members(own_keys(view, can_begin=may_begin))
        if state is not self._public_state or host is not self._host:
            self._public = self._write_public(state, view or seen_from(state, None), host)
            self._public_state, self._host = state, host
        return b'{%b,%b,"now":%.3f}' % (self._public, self._own[seat][1], time.time())

    def _write_public(self, state: State, view: TableView, host: Seat | None) -> bytes:
        moves = view.known.moves
        # The same from a game's first move until its last, or until a bonus.
        key = state.setup, host, len(state.events) - len(moves), bool(moves), view.known.totals
        if key != self._lasting_key:
            self._lasting = _members(lasting_keys(state, view.known, host))
            self._lasting_key, self._moves = key, []
        self._moves += [encode(codec.write(move)) for move in moves[len(self._moves) :]]
        turn = _members(turn_keys(state, view))
        return b'%b,%b,"moves":[%b]' % (turn, self._lasting, b",".join(self._moves))


def _members(keys: object) -> bytes:
    return encode(codec.write(keys))[1:-1]
