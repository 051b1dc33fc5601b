"""A match, and `apply`: the one checked step from an event to the next state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import assert_never

from core import errors
from core.match import bonuses, real_table, starting
from core.match import game as games
from core.match.bonuses import Earned
from core.match.events import (
    Adjust,
    Bonus,
    Count,
    Deal,
    Draw,
    EarlyEnd,
    End,
    Event,
    LayDown,
    Pass,
    Play,
    Score,
    Start,
    Substitute,
)
from core.match.game import Game
from core.match.players import check_players
from core.match.rules import FirstOpener, Rules
from core.match.scoring import Outcome
from core.match.seats import Seat, Team
from core.match.starting import Starter, StartReason
from core.match.tiles import Tile

MAX_ADJUST = 9999


@dataclass(frozen=True, slots=True)
class Finished:
    outcome: Outcome
    game: Game | None = None
    """The tiles as they lay at the end. None for a game at a real table."""
    bonuses: tuple[Earned, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules = field(default_factory=Rules)
    totals: tuple[int, ...] = (0, 0)
    starter: Starter | None = None
    """Who starts the game in hand or the next one. A real table may not have said."""
    drawn: tuple[Tile, ...] | None = None
    laid_down: tuple[Seat, ...] = ()
    """Who has laid down since the last finished game."""
    game: Game | None = None
    finished: tuple[Finished, ...] = ()
    winner: Team | None = None
    ended_early: EarlyEnd | None = None
    redeal_due: bool = False
    """A dealt hand was laid down, and nobody else can lay down that same deal."""
    bonuses: tuple[Earned, ...] = ()
    """Earned since the last finished game, and already in the totals."""

    @staticmethod
    def new(rules: Rules) -> Match:
        return Match(rules, (0,) * len(rules.teams))

    @property
    def highest_double_opens(self) -> bool:
        return self.rules.first_opener is FirstOpener.HIGHEST_DOUBLE and not self.finished


def apply(match: Match, event: Event) -> Match:
    """The match after one more event, or a named Refusal.

    >>> apply(Match(), Count((31, 12, 7, 14))).totals
    (26, 0)
    """
    if match.winner is not None:
        raise errors.MatchOver
    if isinstance(event, Play | Pass):
        return _move(match, event)
    if match.game is not None and not isinstance(event, LayDown | Adjust | End):
        raise errors.GameInProgress
    check_players(match.rules, event)
    return match if isinstance(event, Substitute) else _decide(match, event)


def _decide(
    match: Match, event: Draw | Start | Deal | LayDown | Score | Count | Bonus | Adjust | End
) -> Match:
    match event:
        case Draw():
            return _draw(match, event)
        case Start():
            return replace(match, starter=Starter(event.team, StartReason.NAMED))
        case Deal():
            return _deal(match, event)
        case LayDown():
            return _lay_down(match, event.seat)
        case Score() | Count():
            return _finish(match, _settle(match, event))
        case Bonus():
            return _earn(match, (bonuses.announced(match.rules, event),))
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
    match = Match.new(rules)
    for index, event in enumerate(events):
        try:
            match = apply(match, event)
        except errors.Refusal as refusal:
            refusal.event = index
            raise
        yield match


def replay(rules: Rules, events: Iterable[Event]) -> Match:
    last = Match.new(rules)
    for match in states(rules, events):
        last = match
    return last


def _draw(match: Match, draw: Draw) -> Match:
    if match.highest_double_opens:
        raise errors.NoDraw
    if match.starter is not None or match.finished:
        raise errors.DrawTooLate
    games.check_tiles(match.rules, draw.tiles)
    higher = max(match.rules.teams, key=lambda team: draw.tiles[team].rank)
    return replace(match, drawn=draw.tiles, starter=Starter(higher, StartReason.DRAW))


def _deal(match: Match, deal: Deal) -> Match:
    if match.starter is None and not match.highest_double_opens:
        raise errors.StartUnknown
    game = games.deal(match.rules, deal.hands, None if match.highest_double_opens else match.starter)
    return replace(match, game=game, starter=game.opening, redeal_due=False)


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
    starter = None if match.highest_double_opens else match.starter
    if starter is not None and starter.team is match.rules.team_of(seat):
        starter = starter.moved_on(match.rules, StartReason.LAY_DOWN)
    laid_down = (*match.laid_down, seat)
    return replace(match, game=None, starter=starter, laid_down=laid_down, redeal_due=match.game is not None)


def _move(match: Match, move: Play | Pass) -> Match:
    if match.game is None:
        raise errors.NoGame
    game, outcome = games.move(match.rules, match.game, move)
    match = _earn(match, bonuses.for_move(match.rules, match.game, move))
    return replace(match, game=game) if outcome is None else _finish(match, outcome, game)


def _settle(match: Match, event: Score | Count) -> Outcome:
    if isinstance(event, Score):
        return real_table.settle_score(match.rules, event)
    return real_table.settle_count(match.rules, event, match.starter.team if match.starter else None)


def _earn(match: Match, earned: tuple[Earned, ...]) -> Match:
    """A bonus counts at once, but only the end of a game can end the match."""
    for bonus in earned:
        match = replace(_add(match, bonus.team, bonus.points), bonuses=(*match.bonuses, bonus))
    return match


def _adjust(match: Match, adjust: Adjust) -> Match:
    if abs(adjust.points) > MAX_ADJUST:
        raise errors.AdjustTooLarge(most=MAX_ADJUST)
    after = _add(match, adjust.team, adjust.points)
    reaches_target = match.totals[adjust.team] < match.rules.target and _winner(after) is adjust.team
    return replace(after, game=None, winner=adjust.team) if reaches_target else after


def _finish(match: Match, outcome: Outcome, game: Game | None = None) -> Match:
    if outcome.team is not None:
        won_before = sum(finished.outcome.team is not None for finished in match.finished)
        match = _earn(match, bonuses.for_win(match.rules, outcome.team, won_before))
        match = _add(match, outcome.team, outcome.points)
    opened = match.starter
    if opened is not None and game is not None:
        opened = replace(opened, seat=game.moves[0].seat)
    return replace(
        match,
        game=None,
        laid_down=(),
        redeal_due=False,
        bonuses=(),
        starter=starting.after_game(match.rules, opened, outcome),
        finished=(*match.finished, Finished(outcome, game, match.bonuses)),
        winner=_winner(match),
    )


def added(totals: tuple[int, ...], team: Team, points: int) -> tuple[int, ...]:
    return (*totals[:team], totals[team] + points, *totals[team + 1 :])


def _add(match: Match, team: Team, points: int) -> Match:
    return replace(match, totals=added(match.totals, team, points))


def _winner(match: Match) -> Team | None:
    """Bonuses can bring both teams to the target. Then the higher total wins, and level totals play on."""
    leader = max(match.rules.teams, key=lambda team: match.totals[team])
    is_ahead = match.totals.count(match.totals[leader]) == 1
    return leader if is_ahead and match.totals[leader] >= match.rules.target else None
