"""The bodies and replies of the tournaments' routes."""

from typing import Annotated, Literal

import pydantic
from pydantic import BaseModel

from core.match.record import Pair
from core.match.rules import Rules
from core.match.seats import PerTeam
from core.messages import tournament_json
from core.messages.fields import Field
from core.messages.rules_json import read_rules
from core.messages.tournament_events_json import (
    EVENT_TYPES,
    read_pairs,
    read_score,
    read_text,
    read_two_teams,
)
from core.roster.model import MAX_NAME
from core.tournament.bracket import Side
from core.tournament.events import Points, Teams
from core.tournament.facts import MAX_EVENTS, MAX_TEXT, TABLES
from core.tournament.views import HeldFor, Stage
from server.api.bodies import Body, Flag, OptionalId, RequestId, name_up_to, number_in, read_by, word_in
from server.api.replies import Created, MatchRecord, TeamNames

LENGTHS = range(MAX_EVENTS + 1)
_MAX_TEAMS_BODY = 256_000
Text = Annotated[str, read_by(read_text, str)]
Score = Annotated[Points, read_by(read_score, Points)]
Seeding = Annotated[str, word_in(("listed", "random"))]


class TournamentEvent(BaseModel):
    """docs/formats.md gives the keys of each type."""

    type: Annotated[str, word_in(tuple(EVENT_TYPES.values()))]
    by: str = ""
    at: float = 0
    force: bool = False


class TournamentFile(BaseModel):
    format: Literal["bones-tournament"]
    version: int
    id: str
    events: list[TournamentEvent]
    name: str = ""
    length: int = 0


class NewTournament(Body):
    max_bytes = _MAX_TEAMS_BODY
    name: Annotated[str, name_up_to(MAX_TEXT)]
    rules: Annotated[Rules, read_by(read_rules, Rules)] = Rules()
    tables: Annotated[int, number_in(TABLES)] | None = None
    teams: Annotated[tuple[Pair, ...], read_by(read_pairs, list[TeamNames])] | None = None
    seeding: Seeding | None = None
    id: OptionalId


class Import(Body):
    max_bytes = tournament_json.MAX_BYTES
    file: Annotated[dict[str, object], read_by(Field.mapping, TournamentFile)]
    id: OptionalId


class Rejoin(Body):
    max_bytes = tournament_json.MAX_BYTES
    file: Annotated[dict[str, object], read_by(Field.mapping, TournamentFile)]
    by: Text | None = None


class MakeDraw(Body):
    seeding: Seeding | None = None
    id: OptionalId


class Result(Body):
    winner: Text
    score: Score | None = None
    forfeit: Flag = False
    force: Flag = False
    id: RequestId


class Change(Body):
    max_bytes = _MAX_TEAMS_BODY
    event: Annotated[dict[str, object], read_by(Field.mapping, TournamentEvent)]
    length: Annotated[int, number_in(LENGTHS)] | None = None
    id: RequestId


class CardReport(Body):
    id: RequestId
    match: Text
    teams: Annotated[Teams, read_by(read_two_teams, Teams)]
    winner: Text
    score: Score | None = None
    forfeit: Flag = False


class Void(Body):
    online: Text


def _read_players(field: Field) -> tuple[str, str]:
    given = field.items()
    names = [item.text(MAX_NAME) for item in (given if len(given) == 1 else field.items(2))]
    return names[0], "".join(names[1:])


class SignUp(Body):
    max_bytes = 2000
    id: RequestId
    name: Annotated[str, read_by(lambda field: field.text(MAX_NAME), str)] = ""
    players: Annotated[tuple[str, str], read_by(_read_players, list[str])]


class SignedUp(BaseModel):
    sign_up: str


class NamedTeam(BaseModel):
    id: str
    name: str
    players: tuple[str, str]


class Entrant(NamedTeam):
    label: str
    checked_in: bool
    withdrawn: bool
    seed: int | None
    place: int | None
    wins: int
    losses: int


class Origin(BaseModel):
    takes: Literal["winner", "loser"]
    match: str
    number: int


class BracketMatch(BaseModel):
    id: str
    number: int
    round: int
    target: int
    side: Side
    teams: PerTeam[str | None]
    origins: PerTeam[Origin | None] = pydantic.Field(alias="from")
    state: Stage
    held: bool
    forfeit: bool
    reported: bool
    desk_chooses: bool
    table: int | None
    called_at: float | None
    deadline: float | None
    winner: str | None
    score: Points | None
    live: Points | None
    online: str | None


class TournamentTable(BaseModel):
    number: int
    open: bool
    match: str | None


class TournamentState(BaseModel):
    code: str
    name: str
    version: int
    drawn: bool
    approval: bool
    announcement: str
    champion: str | None
    now: float
    expected_finish: float | None
    rules: Rules
    losers_target: int | None
    time_cap: int | None
    teams: list[Entrant]
    matches: list[BracketMatch]
    tables: list[TournamentTable]
    up_next: list[str]


class Length(BaseModel):
    length: int


class Rejoined(Length):
    waiting: int


class Key(BaseModel):
    token: str


class Code(BaseModel):
    code: str


class Card(BaseModel):
    table: int
    token: str


class Cards(BaseModel):
    cards: list[Card]


class CardMatch(BaseModel):
    id: str
    number: int
    side: Side
    round: int
    teams: PerTeam[NamedTeam]
    rules: Rules
    winning_totals: tuple[int, int]
    most_for_losers: int
    reported: bool
    deadline: float | None
    keeper: Code | None
    online: str | None


class CardView(BaseModel):
    tournament: str
    table: int
    open: bool
    over: bool
    match: CardMatch | None
    now: float


class SecondFinal(BaseModel):
    table: int | None


class MatchNews(BaseModel):
    teams: PerTeam[str | None]
    state: Stage
    held: bool
    reported: bool
    table: int | None
    deadline: float | None
    winner: str | None
    score: Points | None
    keeper: Code | None
    second_final: SecondFinal | None
    over: bool
    now: float


class Verdict(BaseModel):
    status: Literal["accepted", "held"]
    reason: HeldFor | None = None


class Keeper(Created):
    record: MatchRecord | None
