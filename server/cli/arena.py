"""`bones arena`: play two bot teams against each other."""

from __future__ import annotations

import json
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from core.bots import LEVELS
from core.match.presets import PRESETS, Preset

if TYPE_CHECKING:
    from core.bots.arena import Standing

MAX_MATCHES = 1_000_000
MAX_JOBS = 61  # The most worker processes that Windows can wait on.


def _level(name: str) -> str:
    if name not in LEVELS:
        raise typer.BadParameter(f"There is no bot called {name!r}. The bots are {', '.join(LEVELS)}.")
    return name


def arena(
    first: Annotated[str, typer.Argument(metavar="BOT", callback=_level, help=f"{', '.join(LEVELS)}.")],
    second: Annotated[str, typer.Argument(metavar="BOT", callback=_level, help="Its opponent.")],
    matches: Annotated[int, typer.Option(min=1, max=MAX_MATCHES, help="How many matches to play.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same wins.")] = 0,
    rules: Annotated[Preset, typer.Option(help="The house rules to play by.")] = Preset.BROTHERHOOD,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, help="Processes to use.", show_default="one a core")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play two bot teams against each other."""
    from core.bots.arena import standing
    from server.cli.arena_runner import ms_per_move, play_rounds

    rounds, played = [], 0
    with closing(play_rounds((first, second), PRESETS[rules], matches, seed, jobs or _cores())) as results:
        for result in results:
            rounds.append(result)
            before, played = played, played + len(result.winners)
            _show_progress(before, played, matches)
    final, speeds = standing(result.winners for result in rounds), ms_per_move(rounds)
    if as_json:
        print(json.dumps(_json(final, speeds) | {"bots": [first, second], "seed": seed, "rules": rules}))
        return
    low, high = final.interval
    print(f"{first} won {final.win_rate:.1%} against {second} (95% interval {low:.1%} to {high:.1%})")
    print(f"Wins: {final.wins[0]} to {final.wins[1]}, with seed {seed}")
    print(f"Time a move: {first} {speeds[0]:.3f} ms, {second} {speeds[1]:.3f} ms")


def _cores() -> int:
    # A container may get only some of the machine's cores, which the affinity shows.
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), MAX_JOBS)
    return min(os.cpu_count() or 1, MAX_JOBS)


def _show_progress(before: int, played: int, matches: int) -> None:
    """A terminal gets one line that is redrawn; a log gets a line for each tenth."""
    line = f"Played {played} of {matches}"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if played == matches else "", file=sys.stderr, flush=True)
    elif played * 10 // matches > before * 10 // matches:
        print(line, file=sys.stderr, flush=True)


def _json(final: Standing, speeds: tuple[float, float]) -> dict[str, object]:
    return {
        "matches": final.matches,
        "wins": final.wins,
        "ms_per_move": [round(speed, 4) for speed in speeds],
        "win_rate": round(final.win_rate, 4),
        "interval": [round(bound, 4) for bound in final.interval],
    }
