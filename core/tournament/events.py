"""What can happen in a tournament. Teams are named by id ("t3"), and matches likewise ("W1")."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias, TypedDict

from core.match.record import Pair
from core.match.rules import Rules

Teams: TypeAlias = tuple[str, str]
Points: TypeAlias = tuple[int, int]
IF_ABSENT = "if absent"
"""In a field's metadata: its value in an event that the first release stored, which must replay as it did."""


class Changes(TypedDict, total=False):
    """Some of the fields of `Settings`."""

    name: str
    rules: Rules
    tables: int | None
    losers_target: int | None
    time_cap: int | None
    approval: bool
    wifi_name: str
    wifi_password: str


@dataclass(frozen=True, kw_only=True)
class Change:
    by: str
    at: float
    force: bool = False
    """Go ahead even though later matches are cleared."""
    answers: str = ""
    """The id of the proposal that it carries out or declines."""


@dataclass(frozen=True)
class Configure(Change):
    """A match that is already called keeps its rules, its cap and its table."""

    changes: Changes


@dataclass(frozen=True)
class AddTeams(Change):
    teams: tuple[Pair, ...]
    checked_in: bool = False
    paid: tuple[bool, ...] = ()
    """For each team in turn, whether it has already paid."""


@dataclass(frozen=True)
class EditTeam(Change):
    """A new name, or another player."""

    team: str
    pair: Pair


@dataclass(frozen=True)
class RemoveTeam(Change):
    team: str


@dataclass(frozen=True)
class CheckIn(Change):
    teams: tuple[str, ...]
    present: bool = True


@dataclass(frozen=True)
class Draw(Change):
    order: tuple[str, ...]
    """Each checked-in team, top seed first."""


@dataclass(frozen=True)
class LateTeam(Change):
    team: str | Pair
    """A team that missed the draw, or a new one."""
    seed: int | None = None
    """One of `open_byes`; the first, if left out."""


@dataclass(frozen=True)
class SetResult(Change):
    """A result, or the correction of one. A no-show is a forfeit."""

    match: str
    winner: str
    score: Points | None = None
    forfeit: bool = False


@dataclass(frozen=True)
class ClearResult(Change):
    match: str


@dataclass(frozen=True)
class Withdraw(Change):
    """Each forfeits all its remaining matches."""

    teams: tuple[str, ...]
    no_wins: bool = field(default=True, metadata={IF_ABSENT: False})
    """Where two withdrawn teams meet, neither wins. Without it, the later to withdraw does."""


@dataclass(frozen=True)
class Move(Change):
    """Two running matches swap tables. A match from the queue sends the running one back to it."""

    match: str
    table: int


@dataclass(frozen=True)
class Hold(Change):
    """The match leaves its table, if it has one, and isn't called until it is released."""

    match: str
    keeps_cap: bool = field(default=True, metadata={IF_ABSENT: False})
    """Its rules stay, and its time cap runs on."""


@dataclass(frozen=True)
class Release(Change):
    match: str
    restart: bool = False
    """For a match that hadn't begun: it is called as if for the first time."""


@dataclass(frozen=True)
class AddTable(Change):
    pass


@dataclass(frozen=True)
class CloseTable(Change):
    """A match in progress finishes there, and no other is called to it."""

    table: int


@dataclass(frozen=True)
class ReopenTable(Change):
    table: int


@dataclass(frozen=True)
class Report(Change):
    """A table's word on a result. `score` is in the order of `teams`."""

    id: str
    match: str
    teams: Teams
    winner: str
    score: Points | None = None
    table: int | None = None
    forfeit: bool = False
    questioned: bool = False
    """No match could end on its score, so it waits for the desk."""


@dataclass(frozen=True)
class Approve(Change):
    report: str


@dataclass(frozen=True)
class Dismiss(Change):
    report: str


@dataclass(frozen=True)
class Undo(Change):
    index: int
    """Of an earlier event, which may itself be an undo."""


@dataclass(frozen=True)
class SetPaid(Change):
    teams: tuple[str, ...]
    paid: bool = True


@dataclass(frozen=True)
class Announce(Change):
    text: str
    """The line on the board. Blank takes it down."""


@dataclass(frozen=True)
class OpenSignUp(Change):
    open: bool = True


@dataclass(frozen=True)
class Propose(Change):
    """A change that waits until the desk makes it or declines it."""

    id: str
    change: Event


@dataclass(frozen=True)
class Decline(Change):
    """Its `answers` names the proposal."""


@dataclass(frozen=True)
class Rejoin(Change):
    """A desk's own copy has been merged in, up to its first `length` events."""

    length: int
    digest: str
    """Of those events."""


@dataclass(frozen=True)
class ClockSet(Change):
    """The clock that stamps the events has jumped. Each match keeps the time that it had left."""

    seconds: int


Note: TypeAlias = SetPaid | Announce | OpenSignUp | Propose | Decline | Rejoin | ClockSet
"""The desk's own affairs, which touch no match."""
SignUp: TypeAlias = Configure | AddTeams | EditTeam | RemoveTeam | CheckIn | Draw | LateTeam
Outcome: TypeAlias = SetResult | ClearResult | Withdraw
Placing: TypeAlias = Move | Hold | Release | AddTable | CloseTable | ReopenTable
Reporting: TypeAlias = Report | Approve | Dismiss
Event: TypeAlias = SignUp | Outcome | Placing | Reporting | Note | Undo
