"""The bodies and replies of the tables' routes."""

from typing import Annotated

from pydantic import BaseModel

from core.match.bonuses import Earned
from core.match.events import Bend, EarlyEnd
from core.match.fair_deal import Proof
from core.match.rules import Rules
from core.match.scoring import Ending
from core.match.seats import PerSeat, PerTeam, Seat, Team
from core.match.starting import Starter
from core.messages.fields import Field
from core.messages.rules_json import read_rules
from core.table.public import MAX_NAME, NUDGE, REACTIONS, TIMERS, Latecomer, SeatedPlayer
from core.table.state import Phase
from server.api.bodies import Body, OptionalId, RequestId, name_up_to, number_in, read_by, word_in
from server.tables.requests import ACTION_TYPES

Name = Annotated[str, name_up_to(MAX_NAME)]


class Action(BaseModel):
    """docs/api.md gives the keys of each type."""

    type: Annotated[str, word_in(ACTION_TYPES)]
    tile: str | None = None
    on: int | None = None
    end: int | None = None
    bend: Bend | None = None
    seat: Seat | None = None
    level: str | None = None
    seconds: int | None = None
    value: str | None = None
    chain_end: str | None = None
    ticket: str | None = None


class NewTable(Body):
    name: Name
    rules: Annotated[Rules, read_by(read_rules, Rules)] = Rules()
    timer: Annotated[int, number_in(TIMERS)] | None = None
    id: OptionalId


class AskForSeat(Body):
    name: Name
    id: OptionalId


class Join(AskForSeat):
    seat: Annotated[Seat, read_by(Field.seat, Seat)] | None = None


class Act(Body):
    id: RequestId
    action: Annotated[dict[str, object], read_by(Field.mapping, Action)]
    version: Annotated[object, read_by(lambda field: field.value, int)] = None
    """Read only for an action that needs it."""


class React(Body):
    reaction: Annotated[str, word_in((*REACTIONS, NUDGE))]


class Seated(BaseModel):
    seat: Seat
    token: str


class TableCreated(Seated):
    code: str


class Asked(BaseModel):
    ticket: str
    token: str


class LastGame(BaseModel):
    ending: Ending
    team: Team | None
    points: int
    pips: PerSeat[int]
    deciders: list[Seat]
    capicua: bool
    blocker: Seat | None
    won_as_opener: bool
    bonuses: list[Earned]
    starter: Team
    hands: PerSeat[list[str]]
    moves: list[Action]
    ends: tuple[int, int] | None
    laid_down: list[Seat]


class View(BaseModel):
    """A table as one seat, or a spectator, may know it."""

    code: str
    version: int
    match_id: str
    phase: Phase
    seat: Seat | None
    hand: list[str]
    legal: list[Action]
    counts: PerSeat[int]
    ends: tuple[int, int] | None
    totals: PerTeam[int]
    winner: Team | None
    ended_early: EarlyEnd | None
    rules: Rules
    seats: PerSeat[SeatedPlayer | None]
    host: Seat | None
    starter: Starter | None
    bonuses: list[Earned]
    drawn: PerTeam[str] | None
    laid_down: list[Seat]
    awaited: list[Seat]
    deferred: Seat | None
    moves: list[Action]
    games: int
    last: LastGame | None
    deal_proof: Proof
    timer: int | None
    deadline: float | None
    now: float
    expired: bool
    fixture: PerTeam[str] | None
    final: int | None
    names: list[str]
    latecomers: list[Latecomer]
