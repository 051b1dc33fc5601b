"""A tournament as anyone with its code may read it. It holds no password, and not who has paid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any, TypeVar

from core.codec.marks import Key
from core.match.rules import Rules
from core.messages.tournament_cards import Title
from core.tournament.choice import FormatChoice
from core.tournament.desk.forecast import expected_finish
from core.tournament.events import Teams
from core.tournament.schedule import Lineup, Side
from core.tournament.state import Tournament
from core.tournament.views import Origin, Stage

T = TypeVar("T")


@dataclass(frozen=True)
class PublicTeam:
    id: str
    name: Title
    label: Title
    players: tuple[str, str]
    checked_in: bool
    seed: int | None
    wins: int
    losses: int
    margin: int
    points: int
    place: int | None
    withdrawn: bool


@dataclass(frozen=True)
class PublicMatch:
    id: str
    number: int
    side: Side
    round: int
    teams: Lineup
    partners: Teams | None
    origins: Annotated[tuple[Origin | None, Origin | None], Key("from")]
    state: Stage
    held: bool
    table: int | None
    target: int
    called_at: float | None
    deadline: float | None
    winner: str | None
    score: tuple[int, int] | None
    forfeit: bool
    reported: bool
    desk_chooses: bool
    live: tuple[int, int] | None
    online: str | None


@dataclass(frozen=True)
class PublicTournamentTable:
    number: int
    open: bool
    match: str | None


@dataclass(frozen=True)
class PublicRound:
    number: int
    byes: tuple[str, ...]


@dataclass(frozen=True)
class PublicTournament:
    code: str
    name: str
    version: int
    drawn: bool
    champion: str | None
    level_leaders: tuple[str, ...]
    expected_finish: float | None
    format: FormatChoice
    whole_totals: bool
    look_first: bool
    rules: Rules
    losers_target: int | None
    time_cap: int | None
    approval: bool
    announcement: str
    teams: list[PublicTeam]
    matches: list[PublicMatch]
    rounds: list[PublicRound]
    tables: list[PublicTournamentTable]
    up_next: list[str]
    now: float


def picked(kind: type[T], source: object, **others: Any) -> T:
    """Each of the definition's fields that isn't in `others` is the source's of that name."""
    names = (each.name for each in fields(kind) if each.name not in others)  # type: ignore[arg-type]
    return kind(**{name: getattr(source, name) for name in names}, **others)


def public_state(
    state: Tournament, now: float, code: str, live: Mapping[str, tuple[int, int]], online: Mapping[str, str]
) -> PublicTournament:
    """`live` has running totals and `online` tables' codes, by match."""
    teams = [
        picked(PublicTeam, team, name=team.pair.title, label=team.name, players=team.pair.players)
        for team in state.teams
    ]
    matches = [
        picked(
            PublicMatch,
            match,
            target=match.rules.target,
            reported=state.is_reported(match),
            live=live.get(match.id),
            online=online.get(match.id),
        )
        for match in state.matches
    ]
    return picked(
        PublicTournament,
        state.settings,
        code=code,
        version=len(state.log),
        drawn=state.drawn,
        champion=state.champion,
        level_leaders=state.level_leaders,
        expected_finish=expected_finish(state, now),
        teams=teams,
        matches=matches,
        rounds=[
            PublicRound(n, it.byes) for n, it in sorted(state.rounds.items()) if it.called and not it.cut
        ],
        tables=[
            PublicTournamentTable(table.number, table.open, table.match.id if table.match else None)
            for table in state.tables
        ],
        up_next=[match.id for match in state.up_next],
        now=now,
    )
