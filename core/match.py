"""A match, and `apply`: the one checked step from an event to the next state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import assert_never

from core import errors, real_table
from core import game as games
from core.events import Adjust, Count, Deal, Draw, EarlyEnd, End, Event, LayDown, Pass, Play, Score, Start
from core.game import Game
from core.rules import Rules, TiedBlock
from core.scoring import Outcome
from core.seats import TEAMS, PerTeam, Seat, Team, per_team
from core.tiles import Tile

MAX_ADJUST = 9999


class StartReason(StrEnum):
    DRAW = "draw"
    NAMED = "named"
    WON = "won"
    TIED = "tied"
    LAY_DOWN = "lay_down"


@dataclass(frozen=True, slots=True)
class Starter:
    team: Team
    reason: StartReason


@dataclass(frozen=True, slots=True)
class Finished:
    outcome: Outcome
    game: Game | None = None
    """The tiles as they lay at the end. None for a game at a real table."""


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules = field(default_factory=Rules)
    totals: PerTeam[int] = (0, 0)
    starter: Starter | None = None
    """Who starts the game in hand or the next one. A real table may not have said."""
    drawn: PerTeam[Tile] | None = None
    laid_down: tuple[Seat, ...] = ()
    """Who has laid down since the last finished game."""
    game: Game | None = None
    finished: tuple[Finished, ...] = ()
    winner: Team | None = None
    ended_early: EarlyEnd | None = None
    redeal_due: bool = False
    """A dealt hand was laid down, and nobody else can lay down that same deal."""


def apply(match: Match, event: Event) -> Match:
    """The match after one more event, or a named Refusal.

    >>> apply(Match(), Count((31, 12, 7, 14))).totals
    (26, 0)
    """
    if match.winner is not None:
        raise errors.MatchOver
    if match.game is not None and isinstance(event, Draw | Start | Deal | Score | Count):
        raise errors.GameInProgress
    match event:
        case Play() | Pass():
            return _move(match, event)
        case Draw():
            return _draw(match, event)
        case Start():
            return replace(match, starter=Starter(event.team, StartReason.NAMED))
        case Deal():
            return _deal(match, event)
        case LayDown():
            return _lay_down(match, event.seat)
        case Score():
            return _finish(match, Finished(real_table.settle_score(match.rules, event)))
        case Count():
            return _finish(match, Finished(real_table.settle_count(match.rules, event)))
        case Adjust():
            return _adjust(match, event)
        case End():
            return replace(match, game=None, winner=event.winner, ended_early=event.reason)
        case _:
            assert_never(event)


def end_at_time_cap(match: Match) -> End | None:
    """Once time is up the leader wins. None with the score level, when another game is played.

    >>> end_at_time_cap(Match(totals=(12, 40))).winner, end_at_time_cap(Match(totals=(40, 40)))
    (<Team.B: 1>, None)
    """
    first, second = match.totals
    return None if first == second else End(Team.A if first > second else Team.B, EarlyEnd.TIME_CAP)


def states(rules: Rules, events: Iterable[Event]) -> Iterator[Match]:
    """The match after each event. A Refusal carries the index of the event at fault."""
    match = Match(rules)
    for index, event in enumerate(events):
        try:
            match = apply(match, event)
        except errors.Refusal as refusal:
            refusal.event = index
            raise
        yield match


def replay(rules: Rules, events: Iterable[Event]) -> Match:
    last = Match(rules)
    for match in states(rules, events):
        last = match
    return last


def _draw(match: Match, draw: Draw) -> Match:
    if match.starter is not None or match.finished:
        raise errors.DrawTooLate
    games.check_tiles(match.rules, draw.tiles)
    higher = max(TEAMS, key=lambda team: draw.tiles[team].rank)
    return replace(match, drawn=draw.tiles, starter=Starter(higher, StartReason.DRAW))


def _deal(match: Match, deal: Deal) -> Match:
    if match.starter is None:
        raise errors.StartUnknown
    return replace(match, game=games.deal(match.rules, deal.hands, match.starter.team), redeal_due=False)


def _lay_down(match: Match, seat: Seat) -> Match:
    """A new deal with no score. A team that was due to start loses the start."""
    if not match.rules.five_doubles:
        raise errors.LayDownOff
    if match.redeal_due:
        raise errors.NoGame
    if match.game is not None and match.game.moves:
        raise errors.LayDownTooLate
    if match.game is not None and not games.may_lay_down(match.rules, match.game, seat):
        raise errors.TooFewDoubles(doubles=games.count_doubles(match.game.hands[seat]))
    starter = match.starter
    if starter is not None and starter.team is seat.team:
        starter = Starter(seat.team.other, StartReason.LAY_DOWN)
    laid_down = (*match.laid_down, seat)
    return replace(match, game=None, starter=starter, laid_down=laid_down, redeal_due=match.game is not None)


def _move(match: Match, move: Play | Pass) -> Match:
    if match.game is None:
        raise errors.NoGame
    game, outcome = games.move(match.rules, match.game, move)
    return replace(match, game=game) if outcome is None else _finish(match, Finished(outcome, game))


def _adjust(match: Match, adjust: Adjust) -> Match:
    if abs(adjust.points) > MAX_ADJUST:
        raise errors.AdjustTooLarge(most=MAX_ADJUST)
    return _add(match, adjust.team, adjust.points)


def _finish(match: Match, finished: Finished) -> Match:
    outcome = finished.outcome
    starter = _next_starter(match, outcome)
    history = (*match.finished, finished)
    match = replace(match, game=None, laid_down=(), redeal_due=False, starter=starter, finished=history)
    return match if outcome.team is None else _add(match, outcome.team, outcome.points)


def _next_starter(match: Match, outcome: Outcome) -> Starter | None:
    if outcome.team is not None:
        return Starter(outcome.team, StartReason.WON)
    if match.starter is None:
        return None
    same = match.rules.tied_block is TiedBlock.SAME_TEAM_STARTS
    return Starter(match.starter.team if same else match.starter.team.other, StartReason.TIED)


def _add(match: Match, team: Team, points: int) -> Match:
    totals = per_team(lambda t: match.totals[t] + (points if t is team else 0))
    if totals[team] >= match.rules.target:
        return replace(match, totals=totals, game=None, winner=team)
    return replace(match, totals=totals)
