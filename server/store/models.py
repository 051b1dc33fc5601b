"""The schema. A change here needs a migration. Times are Unix times."""

from sqlalchemy import BigInteger, Double, Index, Text, UniqueConstraint
from sqlmodel import Field, Session, SQLModel


class Secret(SQLModel, table=True):
    __tablename__ = "secrets"

    name: str = Field(primary_key=True)
    value: str


class Code(SQLModel, table=True):
    """Codes of every kind, so that no two are the same. None is ever used again, even once deleted."""

    __tablename__ = "codes"
    __table_args__ = (UniqueConstraint("request", name="one_code_a_request"),)

    code: str = Field(primary_key=True)
    kind: str
    owner: str = Field(index=True)
    """A keyed hash of the address that asked for it. Empty for a tournament's match."""
    request: str
    body: str
    """With `request`, the receipt of the request that asked for it."""
    at: float = Field(sa_type=Double)


class TableHead(SQLModel, table=True):
    """A table's newest version, updated in the same transaction as each change."""

    __tablename__ = "tables"

    code: str = Field(primary_key=True, foreign_key="codes.code")
    version: int
    match_id: str
    due_at: float | None = Field(default=None, sa_type=Double, index=True)
    """The next bot move, deadline or expiry. Null once the table has expired."""


class TableChange(SQLModel, table=True):
    """One step of a table, or the receipt of a request that changed nothing.

    They share a table, so that one constraint finds any repeated request with no read before a move.
    """

    __tablename__ = "table_changes"
    __table_args__ = (
        UniqueConstraint("code", "version", name="one_change_a_version"),
        UniqueConstraint("code", "request", name="one_change_a_request"),
    )
    # For the ORM alone: the database's own primary key could hold no null.
    __mapper_args__ = {"primary_key": ["code", "version"]}

    code: str = Field(foreign_key="tables.code")
    version: int | None
    """Null if nothing changed."""
    match_id: str
    at: float = Field(sa_type=Double)
    deadline: float | None = Field(default=None, sa_type=Double)
    events: str = Field(sa_type=Text)
    """What this change adds to the match record, as JSON."""
    turn: str = Field(sa_type=Text)
    setup: str | None = Field(default=None, sa_type=Text)
    """Null where it is as in the change before."""
    request: str | None = None
    body: str | None = None


class Score(SQLModel, table=True):
    __tablename__ = "scores"

    code: str = Field(primary_key=True, foreign_key="codes.code")
    token: str
    version: int = Field(sa_type=BigInteger)
    view: str | None = Field(default=None, sa_type=Text)
    """What readers get, as JSON. Null before the first record, and once sharing has stopped."""
    expires_at: float | None = Field(default=None, sa_type=Double, index=True)
    """Null once sharing has stopped."""


class TournamentHead(SQLModel, table=True):
    __tablename__ = "tournaments"

    code: str = Field(primary_key=True, foreign_key="codes.code")
    file_id: str
    seeding: str
    name: str
    """A copy, so that listing tournaments replays none."""
    under_way_at: float | None = Field(default=None, sa_type=Double)
    """Its last change, if it is drawn and has no champion."""
    changed_at: float = Field(sa_type=Double)


class TournamentEvent(SQLModel, table=True):
    __tablename__ = "tournament_events"
    __table_args__ = (UniqueConstraint("code", "request", name="one_event_a_request"),)

    code: str = Field(primary_key=True, foreign_key="tournaments.code")
    position: int = Field(primary_key=True)
    event: str = Field(sa_type=Text)
    request: str | None = None
    body: str | None = None


class TournamentRenewal(SQLModel, table=True):
    """One replacement of the organiser's key (holder 0) or of a table's card."""

    __tablename__ = "tournament_renewals"
    __table_args__ = (UniqueConstraint("code", "request", name="one_renewal_a_request"),)

    code: str = Field(primary_key=True, foreign_key="tournaments.code")
    holder: int = Field(primary_key=True)
    generation: int = Field(primary_key=True)
    request: str


class TournamentLink(SQLModel, table=True):
    """Binds a live score or an online table to a tournament's match."""

    __tablename__ = "tournament_links"

    code: str = Field(primary_key=True, foreign_key="tournaments.code")
    position: int = Field(primary_key=True)
    kind: str
    target: str = Field(foreign_key="codes.code")
    match_id: str
    first_team: str
    second_team: str
    inherited: str | None = Field(default=None, sa_type=Text)
    owes_report: bool = Field(index=True)


class Club(SQLModel, table=True):
    __tablename__ = "clubs"

    code: str = Field(primary_key=True, foreign_key="codes.code")
    name: str
    club_id: str
    """As its links and files name it. It stays the same on another server."""
    key: str
    previous_key: str = ""
    """It opens nothing, but may repeat the request that replaced it."""
    key_request: str = ""
    """That request's fingerprint."""
    key_is_restored: bool = False
    """It comes from a backup, so later ones may be about."""
    links: str
    """Random. The ladder's link is derived from it, so a new one revokes that."""
    invitations: str
    """The same for the invitation."""
    epoch: str = ""
    """Random, and new at each restore, so that no earlier cursor fits."""
    version: int = 0
    """The position of its last stored version."""
    count: int = 0
    size: int = 0
    """With `count`, how much of its limits it uses."""
    changed_at: float | None = Field(default=None, sa_type=Double)


class ClubVersion(SQLModel, table=True):
    __tablename__ = "club_versions"
    __table_args__ = (Index("club_versions_by_key", "code", "key"),)

    code: str = Field(primary_key=True, foreign_key="clubs.code")
    position: int = Field(primary_key=True)
    stamp: str
    """Random. A cursor holds it, and so doesn't fit a database that was put back by copying its file."""
    key: str
    revision: str
    size: int
    text: str | None = Field(default=None, sa_type=Text)
    """As JSON. Null once it is erased, or another body stands under its revision."""


class ClubMember(SQLModel, table=True):
    """One device."""

    __tablename__ = "club_members"

    code: str = Field(primary_key=True, foreign_key="clubs.code")
    member: str = Field(primary_key=True)
    token: str = Field(index=True)
    name: str
    joined: float = Field(sa_type=Double)
    shut_out: bool = False


def token_secret(session: Session) -> str:
    """The key from which every token is derived."""
    return session.get_one(Secret, "tokens").value
