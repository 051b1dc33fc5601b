"""An online table's view as JSON: written by the server, read by the app."""

from __future__ import annotations

from dataclasses import asdict

from core.errors import N_
from core.match.bonuses import Earned
from core.match.events import EarlyEnd, LayDown, Move, Pass, Play
from core.match.game import Ends, Game, legal_moves, may_lay_down
from core.match.rules import BonusKind
from core.match.scoring import Ending, Outcome
from core.match.seats import Seat, per_seat, per_team
from core.match.starting import Starter, StartReason
from core.match.state import Finished
from core.match.view import View
from core.messages.events_json import read_event, read_play, write_event
from core.messages.fields import Field
from core.messages.proof_json import read_proof, write_proof
from core.messages.rules_json import read_rules, write_rules
from core.table.public import Latecomer, PublicTable, SeatedPlayer
from core.table.state import Action, Defer, Phase, Ready, TableView

_PLAIN_ACTIONS: dict[str, type[Ready | LayDown | Defer | Pass]] = {
    "ready": Ready,
    "lay_down": LayDown,
    "defer": Defer,
    "pass": Pass,
}
_ACTION_NAMES = {kind: name for name, kind in _PLAIN_ACTIONS.items()}
_TEXT = 200
_TITLE = 2 * _TEXT + len(" & ")


def write_action(action: Action) -> dict[str, object]:
    """Without its seat, which the token gives."""
    if isinstance(action, Play):
        play = write_event(action)
        del play["seat"]
        return play
    return {"type": _ACTION_NAMES[type(action)]}


def read_action(field: Field, seat: Seat) -> Action | None:
    """None if it is no game action."""
    kind = field["type"].text(_TEXT)
    if kind == "play":
        return read_play(field, seat)
    return _PLAIN_ACTIONS[kind](seat) if kind in _PLAIN_ACTIONS else None


def write_turn(table: TableView, version: int, deadline: float | None) -> dict[str, object]:
    """The public keys that each move changes, but for `moves`, which only grows, and the time, `now`."""
    return {
        "version": version,
        "phase": table.phase,
        "counts": table.known.counts,
        "ends": table.known.ends,
        "awaited": table.awaited,
        "deferred": table.deferred,
        "deadline": deadline,
    }


def write_lasting(public: PublicTable) -> dict[str, object]:
    """The public keys that a move in the middle of a game leaves alone."""
    known = public.table.known
    return {
        "code": public.code,
        "match_id": public.match_id,
        "totals": known.totals,
        "winner": known.winner,
        "ended_early": known.ended_early,
        "rules": write_rules(known.rules),
        "seats": [player and _write_player(player) for player in public.players],
        "host": public.host,
        "starter": known.starter and asdict(known.starter),
        "bonuses": [asdict(bonus) for bonus in known.bonuses],
        "drawn": known.drawn and [str(tile) for tile in known.drawn],
        "laid_down": known.laid_down,
        "games": known.games,
        "last": known.last and {**_write_finished(known.last), "laid_down": known.laid_down},
        "deal_proof": write_proof(public.proof),
        "timer": public.timer,
        "expired": public.expired,
        "fixture": public.fixture,
        "final": public.final,
        "names": public.names,
        "latecomers": [{"name": one.name, "ticket": one.ticket} for one in public.latecomers],
    }


def write_own(table: TableView, *, can_begin: bool) -> dict[str, object]:
    """The keys that differ from seat to seat."""
    return {
        "seat": table.known.seat,
        "hand": [f"{high}-{low}" for high, low in table.known.hand],
        "legal": [{"type": "begin"}] if can_begin else [write_action(action) for action in table.actions],
    }


def read_public_table(value: object) -> PublicTable:
    top = Field(value)
    seat = _optional_seat(top["seat"])
    listed = top["legal"].items()
    actions = tuple(action for item in listed if seat is not None and (action := read_action(item, seat)))
    known = _read_view(top, seat)
    table = TableView(
        known, top["phase"].choice(Phase), _seats(top["awaited"]), _optional_seat(top["deferred"]), actions
    )
    players = top["seats"].items(4)
    return PublicTable(
        code=top["code"].text(_TEXT),
        version=top["version"].number(),
        match_id=top["match_id"].text(_TEXT),
        table=table,
        players=per_seat(lambda s: _read_player(players[s]) if players[s].given else None),
        host=_optional_seat(top["host"]),
        can_begin=any(item["type"].value == "begin" for item in listed),
        proof=read_proof(top["deal_proof"]),
        timer=top["timer"].number() if top["timer"].given else None,
        deadline=_seconds(top["deadline"]) if top["deadline"].given else None,
        now=_seconds(top["now"]),
        expired=top["expired"].flag(),
        fixture=per_team(lambda team: top["fixture"].items(2)[team].text(_TITLE))
        if top["fixture"].given
        else None,
        final=top["final"].number() if top["final"].given else None,
        names=tuple(name.text(_TEXT) for name in _added_list(top["names"])),
        latecomers=tuple(
            Latecomer(one["name"].text(_TEXT), one["ticket"].text(_TEXT))
            for one in _added_list(top["latecomers"])
        ),
    )


def _added_list(field: Field) -> list[Field]:
    """The first release's server doesn't send it."""
    return list(field.items()) if field.given else []


def _read_view(top: Field, seat: Seat | None) -> View:
    counts, totals, moves = top["counts"].items(4), top["totals"].items(2), _moves(top["moves"])
    starter, drawn = None, top["drawn"]
    if top["starter"].given:
        given = top["starter"]
        starter = Starter(
            given["team"].team(), given["reason"].choice(StartReason), _optional_seat(given["seat"])
        )
    rules, hand, ends = read_rules(top["rules"]), top["hand"].tiles(), _ends(top["ends"])
    game = None
    if starter is not None and any(count.number() for count in counts):
        # The game as far as this seat sees it, which is all that the rules need to judge its hand.
        hands = per_seat(lambda s: hand if s is seat else ())
        game = Game(starter.team, hands, moves, ends, None if moves else starter)
    return View(
        seat=seat,
        rules=rules,
        totals=per_team(lambda team: totals[team].number()),
        winner=top["winner"].team() if top["winner"].given else None,
        ended_early=top["ended_early"].choice(EarlyEnd) if top["ended_early"].given else None,
        starter=starter,
        drawn=per_team(lambda team: drawn.items(2)[team].tile()) if drawn.given else None,
        laid_down=_seats(top["laid_down"]),
        games=top["games"].number(),
        last=_read_finished(top["last"]) if top["last"].given else None,
        hand=hand,
        counts=per_seat(lambda s: counts[s].number()),
        moves=moves,
        ends=ends,
        to_move=game.to_move if game else (),
        legal=legal_moves(game, seat) if game and hand and seat is not None else (),
        may_lay_down=game is not None and seat is not None and may_lay_down(rules, game, seat),
        bonuses=_bonuses(top["bonuses"]),
    )


def _write_player(player: SeatedPlayer) -> dict[str, object]:
    return {"name": player.name, "bot": player.bot, "stood_in": player.stood_in, "votes": player.votes}


def _read_player(field: Field) -> SeatedPlayer:
    bot = field["bot"].text(_TEXT) if field["bot"].given else None
    return SeatedPlayer(field["name"].text(_TEXT), bot, field["stood_in"].flag(), _seats(field["votes"]))


def _write_finished(finished: Finished) -> dict[str, object]:
    outcome, game = finished.outcome, finished.game
    assert game is not None  # Each game at an online table is played.
    return {
        "ending": outcome.ending,
        "team": outcome.team,
        "points": outcome.points,
        "pips": outcome.pips,
        "deciders": outcome.deciders,
        "capicua": outcome.capicua,
        "blocker": outcome.blocker,
        "won_as_opener": outcome.won_as_opener,
        "bonuses": [asdict(bonus) for bonus in finished.bonuses],
        "starter": game.starter,
        "hands": [[str(tile) for tile in hand] for hand in game.hands],
        "moves": [write_event(move) for move in game.moves],
        "ends": game.ends,
    }


def _read_finished(field: Field) -> Finished:
    pips, hands = field["pips"].items(4), field["hands"].items(4)
    outcome = Outcome(
        field["ending"].choice(Ending),
        field["team"].team() if field["team"].given else None,
        field["points"].number(),
        per_seat(lambda seat: pips[seat].number()),
        _seats(field["deciders"]),
        field["capicua"].flag(),
        _optional_seat(field["blocker"]),
        field["won_as_opener"].value is True,
    )
    shown = per_seat(lambda seat: hands[seat].tiles())
    game = Game(field["starter"].team(), shown, _moves(field["moves"]), _ends(field["ends"]))
    return Finished(outcome, game, _bonuses(field["bonuses"]))


def _bonuses(field: Field) -> tuple[Earned, ...]:
    return tuple(
        Earned(one["team"].team(), one["kind"].choice(BonusKind), one["points"].number())
        for one in _added_list(field)
    )


def _moves(field: Field) -> tuple[Move, ...]:
    return tuple(event for event in map(read_event, field.items()) if isinstance(event, Play | Pass))


def _ends(field: Field) -> Ends | None:
    return per_team(lambda end: field.items(2)[end].number()) if field.given else None


def _seats(field: Field) -> tuple[Seat, ...]:
    return tuple(item.seat() for item in field.items())


def _optional_seat(field: Field) -> Seat | None:
    return field.seat() if field.given else None


def _seconds(field: Field) -> float:
    if not isinstance(field.value, int | float):
        field.refuse(N_("a number"))
    return field.value
