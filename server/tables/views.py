"""What leaves the server: a seat's view and the match record, each built from allowed fields."""

from core.match.fair_deal import Proof
from core.match.record import Pair, Record, Seating
from core.match.seats import Seat, per_seat, per_team
from core.match.view import View, counts_of, hand_of, view_of
from core.messages.public_table import LastGame, LastingKeys, Latecomer, OwnKeys, SeatedPlayer, TurnKeys
from core.messages.table_actions import Begin, without_seat
from core.table.state import actions_of
from server.tables.state import BOT_NAMES, Bot, Occupant, State
from server.tables.steps.latecomers import ticket_of


def turn_keys(state: State) -> TurnKeys:
    table, game = state.table, state.table.match.game
    return TurnKeys(
        version=state.version,
        phase=table.phase,
        counts=counts_of(table.match),
        ends=game.ends if game else None,
        awaited=() if state.setup.expired else table.awaited,
        deferred=table.deferred,
        deadline=state.deadline,
    )


def lasting_keys(state: State, host: Seat | None) -> LastingKeys:
    setup, known = state.setup, view_of(state.table.match, None)
    revealed_links = state.links if state.table.match.game is None else state.links[:-1]
    return LastingKeys(
        code=state.code,
        match_id=setup.match_id,
        totals=known.totals,
        winner=known.winner,
        ended_early=known.ended_early,
        rules=known.rules,
        players=per_seat(lambda s: _player(s, setup.occupants[s])),
        host=host,
        starter=known.starter,
        bonuses=known.bonuses,
        drawn=known.drawn,
        laid_down=known.laid_down,
        games=known.games,
        last=_last_game(known),
        proof=Proof(setup.chain_end, state.values, revealed_links),
        timer=setup.timer,
        host_is_late=setup.host_is_late,
        expired=setup.expired,
        fixture=setup.fixture,
        final=setup.final,
        names=setup.names,
        latecomers=tuple(Latecomer(person.name, ticket_of(person)) for person in setup.latecomers),
    )


def own_keys(state: State, seat: Seat | None, *, can_begin: bool) -> OwnKeys:
    if state.setup.expired:
        return OwnKeys(seat, (), ())
    legal = (Begin(),) if can_begin else tuple(map(without_seat, actions_of(state.table, seat)))
    return OwnKeys(seat, hand_of(state.table.match, seat), legal)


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


def _last_game(known: View) -> LastGame | None:
    if (last := known.last) is None or (game := last.game) is None:
        return None
    return LastGame(
        last.outcome, last.bonuses, game.starter, game.hands, game.moves, game.ends, known.laid_down
    )


def _player(seat: Seat, occupant: Occupant) -> SeatedPlayer | None:
    if occupant is None:
        return None
    if isinstance(occupant, Bot):
        return SeatedPlayer(BOT_NAMES[seat], occupant.level)
    return SeatedPlayer(occupant.name, None, occupant.stood_in, occupant.votes)
