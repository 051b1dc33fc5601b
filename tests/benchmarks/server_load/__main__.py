"""The server under load, beside boardgame.io. docs/benchmarks.md has the method."""

import argparse
import resource
import time
from contextlib import ExitStack, contextmanager
from statistics import median

from tests.benchmarks.server_load.figures import Run, markdown, over, ratios
from tests.benchmarks.server_load.load import seated
from tests.benchmarks.server_load.processes import TITLES, resident_bytes, running
from tests.benchmarks.server_load.stall import stall_figures

HUMAN_PAUSE_SECONDS = 3
# About a game, so that paced tables are at every stage of one.
HEAD_START_MOVES = 45
# After a rest every table moves at the same moment.
RUN_UP_SECONDS = 0.25


@contextmanager
def warmed_up(options, side: str, tables: int, pause: float = 0, head_start: int = 0):
    """Gives the clients, which are playing, and a function that measures a stretch of their play."""
    with running(side, options.database) as server:
        idle = resident_bytes(server.pid)
        with seated(server, tables, pause, head_start) as clients:
            dealt = resident_bytes(server.pid)
            clients.play()
            time.sleep(options.warm_up)
            yield clients, lambda: Run(clients.measure(options.seconds), idle, dealt).figures()


def sides(options) -> list[str]:
    return [options.only] if options.only else list(TITLES)


def race(options) -> dict:
    """The sides take short turns, and take turns to go first, since a shared machine's speed drifts."""
    racers, rounds = {}, [{} for _ in range(options.rounds)]
    with ExitStack() as stack:
        for side in sides(options):
            clients, _ = racers[side] = stack.enter_context(warmed_up(options, side, options.tables))
            clients.rest()
        for number, figures in enumerate(rounds):
            for side in sides(options)[:: -1 if number % 2 else 1]:
                clients, measure = racers[side]
                clients.play()
                time.sleep(RUN_UP_SECONDS)
                figures[side] = measure()
                clients.rest()
    columns = {TITLES[side]: over([each[side] for each in rounds], median) for side in sides(options)}
    if options.only:
        return columns
    each = [ratios(figures["bones"], figures["rival"]) for figures in rounds]
    # Where the two halves disagree, more rounds are needed.
    first, second = each[: (len(each) + 1) // 2], each[len(each) // 2 :]
    return columns | {
        "Ratio": over(each, median),
        "First half": over(first, median),
        "Second half": over(second, median),
        "Lowest": over(each, min),
        "Highest": over(each, max),
    }


def pace(options) -> dict:
    def run(side: str, tables: int) -> dict[str, float]:
        with warmed_up(options, side, tables, HUMAN_PAUSE_SECONDS, options.head_start) as (_, measure):
            return measure()

    columns = {}
    for side in sides(options):
        few, many = (run(side, tables) for tables in options.tables)
        columns[f"{TITLES[side]}, {options.tables[0]:,} tables"] = few
        columns[f"{TITLES[side]}, {options.tables[1]:,} tables"] = many
        columns[f"{TITLES[side]}, ratio"] = ratios(many, few)
    return columns


def stall(options) -> dict:
    with running("bones", options.database) as server, seated(server, options.tables) as clients:
        clients.play()
        time.sleep(options.warm_up)
        return stall_figures(server, clients, options.seconds)


def at_least(least: int):
    def count(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return count


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.server_load", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(benchmark, summary: str, seconds: int) -> argparse.ArgumentParser:
        command = commands.add_parser(benchmark.__name__, help=summary)
        command.set_defaults(benchmark=benchmark)
        command.add_argument("--seconds", type=at_least(1), default=seconds, help="how long to measure")
        command.add_argument("--warm-up", type=at_least(0), default=8, help="seconds of play at the start")
        command.add_argument(
            "--database", metavar="URL", help="for Bones, in place of a temporary SQLite file"
        )
        return command

    racing = add(race, "tables at full speed", 2)
    racing.add_argument("--tables", type=at_least(1), default=100)
    racing.add_argument("--rounds", type=at_least(1), default=24)
    pacing = add(pace, "few tables and then many, at a move each 3 s", 60)
    pacing.add_argument("--tables", type=at_least(1), nargs=2, default=[100, 1000], metavar=("FEW", "MANY"))
    pacing.add_argument(
        "--head-start",
        type=at_least(0),
        default=HEAD_START_MOVES,
        help="the most moves that a table makes first",
    )
    for command in (racing, pacing):
        command.add_argument("--only", choices=TITLES)
    add(stall, "Bones with a stream that is never read", 30).add_argument(
        "--tables", type=at_least(2), default=2
    )
    return parser.parse_args()


if __name__ == "__main__":
    chosen = read_options()
    # A table takes eight sockets at each end.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(markdown(chosen.benchmark(chosen)))
