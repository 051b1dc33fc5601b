"""A table's views as JSON. A move is sent five times, so each part is written only when it changes."""

import time

from core import codec
from core.match.seats import Seat
from core.messages.public_table import TurnKeys
from server.api.replies import encode
from server.tables.state import State
from server.tables.steps.lobby import Leaders
from server.tables.views import lasting_keys, own_keys, turn_keys


class ViewCache:
    """The state only says when a part is out of date. What is written comes from `views`."""

    def __init__(self) -> None:
        self._state: State | None = None
        self._leaders: Leaders | None = None
        self._turn: TurnKeys | None = None
        self._own: dict[Seat | None, bytes] = {}
        self._public = self._lasting = self._moves = b""
        self._lasting_key: object = None
        self._moves_written = 0

    def json(self, state: State, seat: Seat | None, leaders: Leaders) -> bytes:
        if state is not self._state or leaders is not self._leaders:
            self._catch_up(state, leaders)
        if seat not in self._own:
            self._own[seat] = _members(own_keys(state, seat, can_begin=seat in leaders.may_begin))
        return b"".join((self._public, self._own[seat], b',"now":%.3f}' % time.time()))

    def _catch_up(self, state: State, leaders: Leaders) -> None:
        match, before, turn = state.table.match, self._turn, turn_keys(state)
        moves = match.game.moves if match.game else ()
        # The same from a game's first move until its last, or until a bonus.
        key = state.setup, leaders, len(state.events) - len(moves), bool(moves), match.totals
        if key != self._lasting_key:
            self._lasting, self._lasting_key = _members(lasting_keys(state, leaders.host)), key
            self._moves, self._moves_written, self._own = b"", 0, {}
        elif before and turn.version == before.version + 1:
            # One step in a game changes only the hands and actions of those who were, or now are, awaited.
            for seat in (*before.awaited, *turn.awaited):
                self._own.pop(seat, None)
        else:
            self._own = {}
        for move in moves[self._moves_written :]:
            self._moves += b",%b" % encode(codec.write(move))
        self._public = b'{%b,%b,"moves":[%b],' % (_members(turn), self._lasting, self._moves[1:])
        self._state, self._leaders, self._turn, self._moves_written = state, leaders, turn, len(moves)


def _members(keys: object) -> bytes:
    return encode(codec.write(keys))[1:-1]
