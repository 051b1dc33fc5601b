"""A table's views as JSON. A move is sent five times, so what it leaves alone isn't encoded again."""

import time

from core.formats.events_json import write_event
from core.formats.room_json import write_lasting, write_own, write_turn
from core.seats import SEATS, Seat
from core.table import actions_of
from core.view import hand_of
from server.api.replies import encode
from server.tables.state import State
from server.tables.views import room_of


class EncodedViews:
    """Each is joined from what is public, what only its seat does, and the time."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._lasting = self._shared = b""
        self._moves: list[bytes] = []
        self._own: dict[tuple[Seat | None, bool], bytes] = {}

    def advance(self, state: State) -> None:
        before, self._state, self._shared = self._state, state, b""
        if (seats := _seats_affected(before, state)) is None:
            self._lasting, self._moves, self._own = b"", [], {}
        for seat in seats or ():
            self._own.pop((seat, False), None)

    def view(self, seat: Seat | None, *, may_begin: bool) -> bytes:
        if (own := self._own.get((seat, may_begin))) is None:
            table, holder = self._state.table, None if self._state.setup.expired else seat
            hand, actions = hand_of(table.match, holder), actions_of(table, holder)
            own = _members(write_own(seat, hand, actions, can_begin=may_begin))
            self._own[seat, may_begin] = own
        self._shared = self._shared or self._encode_shared()
        return b'{%b,%b,"now":%.3f}' % (self._shared, own, time.time())

    def _encode_shared(self) -> bytes:
        state, game = self._state, self._state.table.match.game
        if not self._lasting:
            self._lasting = _members(write_lasting(room_of(state, None, can_begin=False, now=0)))
        for move in game.moves[len(self._moves) :] if game else ():
            self._moves.append(encode(write_event(move)))
        turn = _members(write_turn(state.table, state.version, state.deadline, expired=state.setup.expired))
        return b'%b,%b,"moves":[%b]' % (turn, self._lasting, b",".join(self._moves))


def _seats_affected(before: State, after: State) -> tuple[Seat, ...] | None:
    """None unless all that has happened is a move in the middle of a game, a `ready` or a `defer`."""
    old, new = before.table.match.game, after.table.match.game
    if old is None or new is None or after.setup is not before.setup or after.version != before.version + 1:
        return None
    if new is old:
        return SEATS
    if not old.moves or len(new.moves) != len(old.moves) + 1:
        return None
    return new.moves[-1].seat, new.moves[-1].seat.next


def _members(value: dict[str, object]) -> bytes:
    return encode(value)[1:-1]
