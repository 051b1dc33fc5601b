"""Which moves cost points, judged on what the player knew. `master` proposes, and playouts confirm."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

from core.bots import club, think
from core.bots.master.policy import rate
from core.match.events import Play
from core.match.record import Record
from core.match.seats import Seat, Team
from core.match.view import View, view_of
from core.review.playout import Playout
from core.review.reasons import EARNS_BONUS, Reason, explain
from core.review.sampling import Sampler
from core.review.timeline import trace
from core.table.state import Action, TableView

RIVALS = 2
"""How many of the plays that `master` rates above the one made are tried."""
BONUS_DEALS = 40
"""`master` knows no bonuses, so where a play can earn one, each is first tried on so many deals."""
TRIAL_DEALS = 250
PROOF_DEALS = 1800
DEALS_BETWEEN_PAUSES = 25
STANDARD_ERRORS = 3
"""Noise passes this about once in 700 moves."""
LEAST_POINTS = 1
LEAST_BONUS = 5


@dataclass(frozen=True, slots=True)
class Finding:
    step: int
    """An index into the game's moves."""
    played: Play
    better: Play
    points: float
    """How much the better play adds to the team's margin in this game, on average."""
    reason: Reason


class Gain(NamedTuple):
    mean: float
    error: float


class Suspect(NamedTuple):
    gap: float
    step: int
    view: View
    played: Play
    rivals: list[Play]
    for_bonus: Play | None
    """The rival that is there for its bonuses, if one is."""


def findings(record: Record, game_number: int, seats: Collection[Seat]) -> Iterator[Finding | None]:
    """The moves of those seats that cost points, likeliest first. None is only a pause for the screen."""
    game, tables, _ = yield from trace(record, game_number)
    suspects = []
    for step, move in enumerate(game.moves):
        if move.seat not in seats or not isinstance(move, Play):
            continue
        view = view_of(tables[step].match, move.seat)
        if len(view.legal) > 1:
            ratings = yield from rate(view)
            made = ratings[Play(move.seat, move.tile, move.on)]
            rivals = [play for play in _best_first(ratings)[:RIVALS] if ratings[play] > made + 1e-9]
            gap = ratings[rivals[0]] - made if rivals else 0
            for_bonus = (yield from _best_for_bonuses(view, move)) if view.rules.bonuses.for_plays else None
            rivals += [for_bonus] if for_bonus and for_bonus not in rivals else []
            if rivals:
                suspects.append(Suspect(gap, step, view, move, rivals, for_bonus))
    games_won = sum(earlier.outcome.team is not None for earlier in tables[0].match.finished)
    for suspect in sorted(suspects, key=lambda each: -each.gap):
        yield (yield from _judge(suspect, games_won))


def hint(view: TableView) -> Generator[None, None, tuple[Action, Reason | None]]:
    """What `master` would do. A choice among tiles comes with what sets it apart from the next best."""
    if len(view.known.legal) < 2 or not view.actions or club.before_playing(view):
        return (yield from think("master", view, Random(0))), None
    best, second, *_ = _best_first((yield from rate(view.known)))
    return best, explain(view.known, best, second)


def compare(
    view: View, played: Play, rivals: Sequence[Play], deals: int, random: Random, games_won: int = 0
) -> Generator[None, None, list[Gain]]:
    """What each rival gains over the play made, with all of them played out on the same hands."""
    sampler, playout = Sampler(view), Playout(view, played.seat, games_won)
    made, steps = playout.step(played), [playout.step(rival) for rival in rivals]
    sums, squares = [0] * len(steps), [0] * len(steps)
    for number in range(deals):
        if number % DEALS_BETWEEN_PAUSES == 0:
            yield
        hands = sampler.deal(random)
        margin = playout.margin(hands, made)
        for index, step in enumerate(steps):
            gain = playout.margin(hands, step) - margin
            sums[index] += gain
            squares[index] += gain * gain
    sign = 1 if played.seat.team is Team.A else -1
    return [
        Gain(sign * total / deals, sqrt((deals * square - total**2) / (deals - 1)) / deals)
        for total, square in zip(sums, squares, strict=True)
    ]


def _best_for_bonuses(view: View, played: Play) -> Generator[None, None, Play | None]:
    """The play that earns or denies the most in bonuses, if that is clearly more than the play made."""
    sampler, playout, random = Sampler(view), Playout(view, played.seat), Random(len(view.moves))
    deals, sign = [sampler.deal(random) for _ in range(BONUS_DEALS)], 1 if played.seat.team is Team.A else -1
    means = {}
    for play in view.legal:
        assert isinstance(play, Play)
        yield
        step = playout.step(play)
        means[play] = sign * sum(playout.points(hands, step).bonuses for hands in deals) / len(deals)
    best, made = max(means, key=means.__getitem__), means[Play(played.seat, played.tile, played.on)]
    return best if means[best] - made >= LEAST_BONUS else None


def _judge(suspect: Suspect, games_won: int) -> Generator[None, None, Finding | None]:
    _, step, view, played, rivals, for_bonus = suspect
    random = Random(step)
    trials = yield from compare(view, played, rivals, TRIAL_DEALS, random, games_won)
    trial, better = max(zip(trials, rivals, strict=True), key=lambda pair: pair[0].mean)
    if trial.mean + trial.error < LEAST_POINTS:
        return None
    # Fresh deals: the luck that made this rival the best of the trial must not count again.
    (gain,) = yield from compare(view, played, [better], PROOF_DEALS, random, games_won)
    if gain.mean < max(LEAST_POINTS, STANDARD_ERRORS * gain.error):
        return None
    reason = (
        Reason(EARNS_BONUS, {"tile": better.tile}) if better == for_bonus else explain(view, better, played)
    )
    return Finding(step, played, better, gain.mean, reason)


def _best_first(ratings: dict[Play, float]) -> list[Play]:
    return sorted(ratings, key=lambda play: -round(ratings[play], 9))
