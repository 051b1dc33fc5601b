"""What each page picks out of a tournament."""

from collections.abc import Sequence
from math import ceil

from core.tournament.desk.forecast import expected_finish
from core.tournament.drawing import SCREEN, Sheet, draw
from core.tournament.explaining import cross_table as cross_table
from core.tournament.explaining import why as why
from core.tournament.state import Tournament
from core.tournament.views import Entrant, Fixture, Line, Stage

_FINISH_STEP = 300
_COMING = 4
_PAGES_IN_A_ROUND = 6
CROSS_COLUMNS, CROSS_ON_TV = 16, 8
"""The teams that fit across a page, and down a TV."""


def round_in_play(state: Tournament) -> int | None:
    """Only of the rounds that count for the standings."""
    paired = state.rounds.get(state.current_round or 0)
    return state.current_round if paired and paired.called and not paired.cut and not state.champion else None


def cross_columns(state: Tournament) -> list[list[tuple[int, Entrant]]]:
    numbered = list(enumerate(state.standings, start=1))
    return [numbered[at : at + CROSS_COLUMNS] for at in range(0, len(numbered), CROSS_COLUMNS)]


def steps(state: Tournament, team: str, lines: Sequence[Line]) -> list[tuple[Fixture | None, Line | None]]:
    """What counts for its standing, byes included, and then the other matches that it has played."""
    played: dict[str | None, Fixture] = {m.id: m for m in state.path(team) if m.state is Stage.DONE}
    counted = [(played.pop(line.match, None), line) for line in lines]
    return [*counted, *((match, None) for match in played.values())]


def now_playing(state: Tournament) -> list[Fixture]:
    return [table.match for table in state.tables if table.match]


def coming(state: Tournament) -> list[Fixture]:
    """The queue for tables. A short one is filled up with matches that still wait for a team."""
    gone = state.facts.withdrawn.keys()
    waiting = [
        m for m in state.matches if m.state is Stage.WAITING and not m.held and gone.isdisjoint(m.teams)
    ]
    queue = [match for match in state.up_next if not state.is_reported(match)]
    waiting.sort(key=lambda match: (not any(match.teams), match.number))
    return [*queue, *waiting][: max(_COMING, len(queue))]


def bracket_pages(state: Tournament) -> list[tuple[list[Sheet], bool]]:
    """Each page, and whether a TV shows it. Of many, it skips those where no team waits or plays."""
    pages = draw(state, SCREEN)
    if len(pages) <= _PAGES_IN_A_ROUND or state.champion:
        return [(page, True) for page in pages]
    return [(page, any(_has_a_team_in(box.match) for sheet in page for box in sheet.boxes)) for page in pages]


def _has_a_team_in(match: Fixture) -> bool:
    return any(match.teams) and match.state is not Stage.DONE


def finish(state: Tournament, now: float) -> int | None:
    """To five minutes: it is an estimate, and shouldn't flicker."""
    at = None if state.champion else expected_finish(state, now)
    return None if at is None else ceil(at / _FINISH_STEP) * _FINISH_STEP


def by_name(teams: Sequence[Entrant]) -> list[Entrant]:
    return sorted(teams, key=lambda team: team.name.casefold())


def place_in_queue(state: Tournament, match: Fixture) -> int | None:
    return next((at for at, each in enumerate(state.up_next, start=1) if each.id == match.id), None)


def team_from(state: Tournament, sign_up: str) -> str | None:
    """The team that the desk made of a sign-up, while it is still on the list."""
    added = (team for entry in state.log if entry.event.answers == sign_up for team in entry.teams_added)
    return next((team for team in added if team in state.facts.pairs), None)
