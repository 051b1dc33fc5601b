"""Plays the arena's rounds in several processes, and times the bots' moves."""

from __future__ import annotations

import signal
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random
from time import perf_counter

from core.bots import choose
from core.bots.arena import Round, play_round, round_sizes
from core.match.rules import Rules
from core.match.seats import PerTeam, per_team
from core.table.state import Action, Phase, TableView

QUEUED_PER_JOB = 4


@dataclass(slots=True)
class TimedPlayer:
    level: str
    seconds: float = 0.0
    moves: int = 0

    def __call__(self, view: TableView, random: Random) -> Action:
        began = perf_counter()
        action = choose(self.level, view, random)
        # Forced moves take no time, and counting them would make a slow bot look fast.
        if view.phase is Phase.PLAY and len(view.actions) > 1:
            self.seconds += perf_counter() - began
            self.moves += 1
        return action


@dataclass(frozen=True, slots=True)
class TimedRound:
    winners: Round
    players: PerTeam[TimedPlayer]


def play_rounds(
    levels: PerTeam[str], rules: Rules, matches: int, seed: int, jobs: int
) -> Generator[TimedRound]:
    tasks = ((levels, rules, seed, number, size) for number, size in enumerate(round_sizes(matches)))
    jobs = min(jobs, (matches + 1) // 2)
    if jobs == 1:
        yield from (_play(*task) for task in tasks)
        return
    # A short queue keeps the memory flat and lets Ctrl+C end the run at once.
    queue: deque[Future[TimedRound]] = deque()
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _ignore_interrupts)
    try:
        for task in tasks:
            queue.append(pool.submit(_play, *task))
            if len(queue) == jobs * QUEUED_PER_JOB:
                yield queue.popleft().result()
        yield from (future.result() for future in queue)
    finally:
        pool.shutdown(cancel_futures=True)


def ms_per_move(rounds: Sequence[TimedRound]) -> PerTeam[float]:
    seconds = per_team(lambda team: sum(played.players[team].seconds for played in rounds))
    moves = per_team(lambda team: sum(played.players[team].moves for played in rounds))
    return per_team(lambda team: 1000 * seconds[team] / max(moves[team], 1))


def _play(levels: PerTeam[str], rules: Rules, seed: int, number: int, size: int) -> TimedRound:
    players = per_team(lambda team: TimedPlayer(levels[team]))
    return TimedRound(play_round(players, rules, seed, number, size), players)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
