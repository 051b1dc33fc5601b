"""What can happen in a tournament. Teams are named by id ("t3"), and matches likewise ("W1")."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias, TypedDict

from core.codec.marks import Check, IfAbsent, Longest, json_object
from core.codec.shapes import misfit
from core.errors import N_
from core.match.record import Pair
from core.match.rules import TARGETS, Rules
from core.tournament.choice import FormatChoice
from core.tournament.errors import TooManyTeams
from core.tournament.limits import (
    CLOCK_SHIFTS,
    MAX_ANNOUNCEMENT,
    MAX_EVENTS,
    MAX_TEAMS,
    POINTS,
    TABLES,
    TIME_CAPS,
)
from core.tournament.schedule import Seating

_EACH_TEAM = Longest(MAX_TEAMS, TooManyTeams)
Teams: TypeAlias = tuple[str, str]
TeamIds: TypeAlias = Annotated[tuple[str, ...], _EACH_TEAM]
Pairs: TypeAlias = Annotated[tuple[Pair, ...], _EACH_TEAM]
Points: TypeAlias = tuple[Annotated[int, POINTS], Annotated[int, POINTS]]
TableNumber: TypeAlias = Annotated[int, TABLES]
RoundNumber: TypeAlias = Annotated[int, range(1, MAX_EVENTS)]
LogLength: TypeAlias = Annotated[int, range(MAX_EVENTS + 1)]


def _unix_time(at: float) -> float:
    if not 0 <= at < 10**11:
        raise misfit(at, N_("a time in seconds since 1970"))
    return at


def _no_proposal(change: Event) -> Event:
    if isinstance(change, Propose):
        raise misfit({"type": "propose"}, N_("a change that is no proposal"))
    return change


@json_object(strict=True)
class Changes(TypedDict, total=False):
    """Some of the fields of `TournamentSettings`."""

    name: str
    rules: Rules
    tables: TableNumber | None
    losers_target: Annotated[int, TARGETS] | None
    time_cap: Annotated[int, TIME_CAPS] | None
    approval: bool
    format: FormatChoice
    whole_totals: bool
    look_first: bool
    wifi_name: str
    wifi_password: str


@json_object(omit_defaults=True)
@dataclass(frozen=True, kw_only=True)
class Change:
    by: str
    at: Annotated[float, Check(_unix_time, {"minimum": 0})]
    force: bool = False
    """Go ahead even though later matches are cleared."""
    answers: str = ""
    """The id of the proposal that it carries out or declines."""


@json_object(type="configure")
@dataclass(frozen=True)
class Configure(Change):
    """A match that is already called keeps its rules, its cap and its table."""

    changes: Changes


@json_object(type="add_teams")
@dataclass(frozen=True)
class AddTeams(Change):
    teams: Pairs
    checked_in: bool = False
    paid: Annotated[tuple[bool, ...], _EACH_TEAM] = ()
    """For each team in turn, whether it has already paid."""


@json_object(type="edit_team")
@dataclass(frozen=True)
class EditTeam(Change):
    """A new name, or another player."""

    team: str
    pair: Pair


@json_object(type="remove_team")
@dataclass(frozen=True)
class RemoveTeam(Change):
    team: str


@json_object(type="check_in")
@dataclass(frozen=True)
class CheckIn(Change):
    teams: TeamIds
    present: bool = True


@json_object(type="draw")
@dataclass(frozen=True)
class Draw(Change):
    order: TeamIds
    """Each checked-in team, top seed first."""


@json_object(type="late_team")
@dataclass(frozen=True)
class LateTeam(Change):
    team: str | Pair
    """A team that missed the draw, or a new one."""
    seed: Annotated[int, range(1, MAX_TEAMS + 1)] | None = None
    """One of `open_byes`; the first, if left out."""


@json_object(type="pair_round")
@dataclass(frozen=True)
class PairRound(Change):
    """The next round, or the latest one anew. It is stored, so that no replay has to pair it."""

    round: RoundNumber
    tables: Annotated[tuple[Annotated[tuple[str, ...], Longest(4)], ...], _EACH_TEAM] = ()
    """Each match's two teams, and then their partners if they have any."""
    byes: TeamIds = ()
    cut: TeamIds = ()
    """In place of those two: who goes on to single elimination, top seed first."""
    called: bool = True
    """False while the desk looks at it."""


@json_object(type="swap")
@dataclass(frozen=True)
class Swap(Change):
    """Two teams change places in the latest round. One may have the bye, or be outside the cut."""

    round: RoundNumber
    teams: Teams


@json_object(type="call_round")
@dataclass(frozen=True)
class CallRound(Change):
    """The desk has looked at it."""

    round: RoundNumber


@json_object(type="choose_champion")
@dataclass(frozen=True)
class ChooseChampion(Change):
    """One of the leaders who have finished level."""

    team: str


@json_object(type="result")
@dataclass(frozen=True)
class SetResult(Change):
    """A result, or the correction of one. A no-show is a forfeit."""

    match: str
    winner: str
    score: Points | None = None
    forfeit: bool = False


@json_object(type="clear_result")
@dataclass(frozen=True)
class ClearResult(Change):
    match: str


@json_object(type="withdraw")
@dataclass(frozen=True)
class Withdraw(Change):
    """Each forfeits all its remaining matches."""

    teams: TeamIds
    no_wins: Annotated[bool, IfAbsent(False)] = True
    """Where two withdrawn teams meet, neither wins. In the first release, the later to withdraw did."""


@json_object(type="move")
@dataclass(frozen=True)
class Move(Change):
    """Two running matches swap tables. A match from the queue sends the running one back to it."""

    match: str
    table: TableNumber


@json_object(type="hold")
@dataclass(frozen=True)
class Hold(Change):
    """The match leaves its table, if it has one, and isn't called until it is released."""

    match: str
    keeps_cap: Annotated[bool, IfAbsent(False)] = True
    """Its rules stay, and its time cap runs on. In the first release they didn't."""


@json_object(type="release")
@dataclass(frozen=True)
class Release(Change):
    match: str
    restart: bool = False
    """For a match that hadn't begun: it is called as if for the first time."""


@json_object(type="add_table")
@dataclass(frozen=True)
class AddTable(Change):
    pass


@json_object(type="close_table")
@dataclass(frozen=True)
class CloseTable(Change):
    """A match in progress finishes there, and no other is called to it."""

    table: TableNumber


@json_object(type="reopen_table")
@dataclass(frozen=True)
class ReopenTable(Change):
    table: TableNumber


@json_object(type="report")
@dataclass(frozen=True)
class Report(Change):
    """A table's word on a result. `score` is in the order of `teams`."""

    id: str
    match: str
    teams: Teams
    winner: str
    score: Points | None = None
    table: TableNumber | None = None
    forfeit: bool = False
    questioned: bool = False
    """No match could end on its score, so it waits for the desk."""
    partners: Teams | None = None
    """In an individual event. It counts only while these play with `teams`."""

    @property
    def seating(self) -> Seating:
        return Seating(self.teams, self.partners)


@json_object(type="approve")
@dataclass(frozen=True)
class Approve(Change):
    report: str


@json_object(type="dismiss")
@dataclass(frozen=True)
class Dismiss(Change):
    report: str


@json_object(type="undo")
@dataclass(frozen=True)
class Undo(Change):
    index: Annotated[int, range(MAX_EVENTS)]
    """Of an earlier event, which may itself be an undo."""


@json_object(type="paid")
@dataclass(frozen=True)
class SetPaid(Change):
    teams: TeamIds
    paid: bool = True


@json_object(type="announce")
@dataclass(frozen=True)
class Announce(Change):
    text: Annotated[str, Longest(MAX_ANNOUNCEMENT)]
    """The line on the board. Blank takes it down."""


@json_object(type="open_sign_up")
@dataclass(frozen=True)
class OpenSignUp(Change):
    open: bool = True


@json_object(type="propose")
@dataclass(frozen=True)
class Propose(Change):
    """A change that waits until the desk makes it or declines it."""

    id: str
    change: Annotated[Event, Check(_no_proposal)]


@json_object(type="decline")
@dataclass(frozen=True)
class Decline(Change):
    """Its `answers` names the proposal."""


@json_object(type="rejoin")
@dataclass(frozen=True)
class Rejoin(Change):
    """A desk's own copy has been merged in, up to its first `length` events."""

    length: LogLength
    digest: str
    """Of those events."""


@json_object(type="clock_set")
@dataclass(frozen=True)
class ClockSet(Change):
    """The clock that stamps the events has jumped. Each match keeps the time that it had left."""

    seconds: Annotated[int, CLOCK_SHIFTS]


Note: TypeAlias = SetPaid | Announce | OpenSignUp | Propose | Decline | Rejoin | ClockSet
"""The desk's own affairs, which touch no match."""
SignUp: TypeAlias = Configure | AddTeams | EditTeam | RemoveTeam | CheckIn | Draw | LateTeam
Outcome: TypeAlias = SetResult | ClearResult | Withdraw
Placing: TypeAlias = Move | Hold | Release | AddTable | CloseTable | ReopenTable
Reporting: TypeAlias = Report | Approve | Dismiss
Pairing: TypeAlias = PairRound | Swap | CallRound | ChooseChampion
Event: TypeAlias = SignUp | Pairing | Outcome | Placing | Reporting | Note | Undo


def without_password(event: Event) -> Event:
    if isinstance(event, Propose):
        return replace(event, change=without_password(event.change))
    if isinstance(event, Configure) and "wifi_password" in event.changes:
        return replace(event, changes={**event.changes, "wifi_password": ""})
    return event
