"""A run's figures, and the Markdown table that sets runs side by side."""

from dataclasses import dataclass

from tests.benchmarks.server_load.load import Stretch


@dataclass(frozen=True)
class Run:
    stretch: Stretch
    idle_resident: int
    seated_resident: int

    def figures(self) -> dict[str, float]:
        run, moves, tables = self.stretch, self.stretch.moves, len(self.stretch.tables)
        return {
            "Moves a second": moves / run.seconds,
            "Server CPU per move, ms": 1000 * run.server_cpu / moves,
            "Sent to seen, p50, ms": run.delay(0.5),
            "Sent to seen, p99, ms": run.delay(0.99),
            "Sent to seen, longest, ms": run.longest_delay,
            "Bytes per move": run.wire_bytes / moves,
            "Memory per table when dealt, kB": (self.seated_resident - self.idle_resident) / tables / 1e3,
            "Memory per table at the end, kB": (run.resident - self.idle_resident) / tables / 1e3,
            "Server memory at the end, MB": run.resident / 1e6,
            "Server CPU, % of a core": 100 * run.server_cpu / run.seconds,
            "Clients' CPU, % of a core": 100 * run.clients_cpu / run.seconds,
            "Moves at the slowest table": min(len(table["delays"]) for table in run.tables),
            "Passes per 100 moves": 100 * run.total("passes") / moves,
            "`ready` answers per 100 moves": 100 * run.total("readies") / moves,
            "Matches finished": run.total("matches"),
        }


def ratios(ours: dict[str, float], base: dict[str, float]) -> dict[str, float | None]:
    return {name: ours[name] / base[name] if base[name] > 0 else None for name in ours}


def over(rounds: list[dict], pick) -> dict[str, float | None]:
    """Such as each figure's median over the rounds."""
    columns = {name: [each[name] for each in rounds] for name in rounds[0]}
    return {name: None if None in column else pick(column) for name, column in columns.items()}


def markdown(columns: dict[str, dict[str, float | None]]) -> str:
    names = next(iter(columns.values()))
    rows = [["", *columns], ["---", *["---:"] * len(columns)]]
    rows += [[name, *(_number(column[name]) for column in columns.values())] for name in names]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _number(value: float | None) -> str:
    if value is None:
        return ""
    places = 0 if isinstance(value, int) or abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    return f"{value:,.{places}f}"
