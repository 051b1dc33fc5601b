"""Finds tournaments and their keys in the database. It changes neither, so a server may be running."""

from datetime import datetime
from typing import NamedTuple

from sqlmodel import Session, col, func, select

from server.api.tokens import TokenIssuer
from server.store.models import Code, TournamentHead, TournamentRenewal, token_secret
from server.tournaments.keys import ORGANISER, derive_token


class TournamentSummary(NamedTuple):
    code: str
    name: str
    created: datetime


def list_tournaments(session: Session) -> list[TournamentSummary]:
    query = select(TournamentHead, Code).join(Code).order_by(col(Code.at))
    return [
        TournamentSummary(head.code, head.name, datetime.fromtimestamp(code.at).astimezone())
        for head, code in session.exec(query)
    ]


def current_key(session: Session, code: str) -> str:
    newest = select(func.max(TournamentRenewal.generation)).filter_by(code=code, holder=ORGANISER)
    return derive_token(TokenIssuer(token_secret(session)), code, ORGANISER, session.exec(newest).one() or 0)
