"""Finds tournaments and their keys in the database. It changes neither, so a server may be running."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from server.api.tokens import TokenIssuer
from server.store.models import CODES, SECRETS, TOURNAMENT_RENEWALS, TOURNAMENTS
from server.tournaments.keys import ORGANISER, derive_token


class Listed(NamedTuple):
    code: str
    name: str
    created: datetime


def list_tournaments(connection: Connection) -> list[Listed]:
    query = select(TOURNAMENTS.c.code, TOURNAMENTS.c.name, CODES.c.at).join(CODES).order_by(CODES.c.at)
    return [
        Listed(code, name, datetime.fromtimestamp(at).astimezone())
        for code, name, at in connection.execute(query)
    ]


def current_key(connection: Connection, code: str) -> str:
    renewals = TOURNAMENT_RENEWALS.c
    newest = select(func.max(renewals.generation)).where(renewals.code == code, renewals.holder == ORGANISER)
    secret = connection.scalars(select(SECRETS.c.value).where(SECRETS.c.name == "tokens")).one()
    return derive_token(TokenIssuer(secret), code, ORGANISER, connection.scalar(newest) or 0)
