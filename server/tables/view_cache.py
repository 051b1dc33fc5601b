"""A table's views as JSON. A move is sent five times, so each part is written only when it changes."""

import time

from core import codec
from core.match.seats import Seat
from server.api.replies import encode
from server.tables.state import State
from server.tables.views import lasting_keys, own_keys, turn_keys


class ViewCache:
    """The state only says when a part is out of date. What is written comes from `views`."""

    def __init__(self) -> None:
        self._state: State | None = None
        self._host: Seat | None = None
        self._awaited: tuple[Seat, ...] = ()
        self._own: dict[Seat | None, tuple[object, bytes]] = {}
        self._public = self._lasting = b""
        self._lasting_key: object = None
        self._moves: list[bytes] = []

    def json(self, state: State, seat: Seat | None, host: Seat | None, *, may_begin: bool) -> bytes:
        if state is not self._state or host is not self._host:
            self._write_public(state, host)
        game = state.table.match.game
        hand = game.hands[seat] if game and seat is not None else ()
        # A seat that isn't awaited has no actions, so other seats' moves leave its part alone.
        key = hand, seat in self._awaited and state.version, may_begin, state.setup.expired
        if (own := self._own.get(seat)) is None or own[0] != key:
            own = self._own[seat] = key, _members(own_keys(state, seat, can_begin=may_begin))
        return b'{%b,%b,"now":%.3f}' % (self._public, own[1], time.time())

    def _write_public(self, state: State, host: Seat | None) -> None:
        match, turn = state.table.match, turn_keys(state)
        moves = match.game.moves if match.game else ()
        # The same from a game's first move until its last, or until a bonus.
        key = state.setup, host, len(state.events) - len(moves), bool(moves), match.totals
        if key != self._lasting_key:
            self._lasting, self._lasting_key, self._moves = _members(lasting_keys(state, host)), key, []
        self._moves += [encode(codec.write(move)) for move in moves[len(self._moves) :]]
        self._public = b'%b,%b,"moves":[%b]' % (_members(turn), self._lasting, b",".join(self._moves))
        self._state, self._host, self._awaited = state, host, turn.awaited


def _members(keys: object) -> bytes:
    return encode(codec.write(keys))[1:-1]
