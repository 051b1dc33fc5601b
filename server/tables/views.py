"""What leaves the server: a seat's view and the match record, each built from allowed fields."""

import time
from dataclasses import replace

from core.fair_deal import Proof
from core.formats.public_table_json import write_own, write_public
from core.public_table import PublicTable, SeatedPlayer
from core.record import Pair, Record, Seating
from core.seats import Seat, per_seat, per_team
from core.table import TableView, table_view
from server.api.replies import encode
from server.tables.state import BOT_NAMES, Bot, Occupant, State


def _seen_from(state: State, seat: Seat | None) -> TableView:
    if not state.setup.expired:
        return table_view(state.table, seat)
    public = table_view(state.table, None)
    return replace(public, known=replace(public.known, seat=seat), awaited=())


def public_table_of(state: State, seat: Seat | None, *, can_begin: bool, now: float) -> PublicTable:
    setup = state.setup
    revealed_links = state.links if state.table.match.game is None else state.links[:-1]
    return PublicTable(
        code=state.code,
        version=state.version,
        match_id=setup.match_id,
        table=_seen_from(state, seat),
        players=per_seat(lambda s: _sitter(s, setup.occupants[s])),
        host=setup.host,
        can_begin=can_begin,
        proof=Proof(setup.chain_end, state.values, revealed_links),
        timer=setup.timer,
        deadline=state.deadline,
        now=now,
        expired=setup.expired,
        fixture=setup.fixture,
    )


class ViewCache:
    """One table's views as JSON. A move is sent five times, so each part is written only when it changes."""

    def __init__(self) -> None:
        self._public: tuple[State, bytes] | None = None
        self._own: dict[Seat | None, tuple[object, bytes]] = {}

    def json(self, state: State, seat: Seat | None, *, may_begin: bool) -> bytes:
        if self._public is None or self._public[0] is not state:
            self._public = (
                state,
                encode(write_public(public_table_of(state, None, can_begin=False, now=0)))[1:-1],
            )
        game = state.table.match.game
        hand = game.hands[seat] if game and seat is not None else ()
        # A seat that isn't awaited has no actions, so other seats' moves leave its part alone.
        key = hand, seat in state.table.awaited and state.version, may_begin, state.setup.expired
        if seat not in self._own or self._own[seat][0] != key:
            self._own[seat] = key, encode(write_own(_seen_from(state, seat), can_begin=may_begin))[1:-1]
        return b'{%b,%b,"now":%.3f}' % (self._public[1], self._own[seat][1], time.time())


def record_of(state: State) -> Record:
    setup = state.setup
    names = setup.names or state.names
    bots = per_seat(lambda seat: one.level if isinstance(one := setup.occupants[seat], Bot) else None)
    return Record(
        rules=setup.rules,
        teams=per_team(
            lambda team: Pair((names[team], names[team + 2]), setup.fixture[team] if setup.fixture else "")
        ),
        events=state.events,
        id=setup.match_id,
        started=setup.started,
        seating=Seating(bots) if any(bots) else None,
        proof=Proof(setup.chain_end, state.values, state.links),
    ).up_to_last_finished_game()


def _sitter(seat: Seat, occupant: Occupant) -> SeatedPlayer | None:
    if occupant is None:
        return None
    if isinstance(occupant, Bot):
        return SeatedPlayer(BOT_NAMES[seat], occupant.level)
    return SeatedPlayer(occupant.name, None, occupant.stood_in, occupant.votes)
