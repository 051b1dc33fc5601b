"""The server only reads an evening's steps. A table's match in play is an ordinary live score."""

import json
import time
from dataclasses import dataclass
from functools import lru_cache

from sqlmodel import col, or_, select, update
from starlette.requests import Request

from core import codec
from core.club.evening import errors
from core.club.evening.log import Log
from core.documents import evenings, kinds
from core.documents.club import Club as Contents
from core.documents.versions import current, heads, seen
from core.match.record import Record
from core.match.seats import PerTeam
from core.messages.documents import Version
from core.messages.evenings import EveningView, KeepScore, TableInPlay, TableScore
from core.messages.scores import ScoreView
from server.api.refusals import ApiRefusal, BadToken
from server.api.services import Services
from server.api.tokens import Receipt, fingerprint
from server.clubs.service import Caller, ClubService
from server.scores.service import KIND, LiveScoreService
from server.scores.storage import KEPT_SECONDS, first_rows
from server.store.codes import code_of_request
from server.store.models import Club, Code, Score

_TOKEN_LENGTH = 20


class EveningOver(ApiRefusal):
    status, code, template = 410, errors.EveningOver.code, errors.EveningOver.template


class TableTaken(ApiRefusal):
    status, code, template = 409, errors.TableTaken.code, errors.TableTaken.template


class NotInPlay(ApiRefusal):
    status, code, template = 409, errors.NotInPlay.code, errors.NotInPlay.template


@dataclass(frozen=True)
class EveningService:
    services: Services
    clubs: ClubService
    scores: LiveScoreService

    def token(self, club: Club, evening: str) -> str:
        """It also goes when the invitation does, since a device that is shut out has seen it."""
        return self.services.issuer.derive("evening", club.invitations, evening)[:_TOKEN_LENGTH]

    async def log(self, club: Club, evening: str) -> Log:
        if evenings.is_of_tonight(evening, time.time()) and (
            log := await self.clubs.derive(club, lambda results: _log(results.contents, evening))
        ):
            return log
        raise EveningOver

    async def view(self, club: Club, evening: str, log: Log) -> EveningView:
        playing = {_receipt(club, match.id).key: match for _, match in sorted(log.evening.in_play.items())}
        totals: dict[str, PerTeam[int]] = {}
        live = select(Code.request, Score.view).join(Score).where(col(Score.expires_at).is_not(None))
        for key, view in await self.services.database.read_with(
            lambda session: session.exec(live.where(col(Code.request).in_(playing))).all()
        ):
            first, second, *_third = json.loads(view)["totals"] if view else (0, 0)
            totals[key] = first, second
        tables = tuple(
            TableInPlay(one.table, one.id, one.teams, totals.get(key)) for key, one in playing.items()
        )
        return EveningView(club.club_id, club.name, self.token(club, evening), club.version, tables)

    async def keep_score(
        self, request: Request, club: Club, log: Log, match: str, asking: KeepScore
    ) -> TableScore:
        """A match has one live score. Taking it over replaces its token."""
        if all(one.id != match for one in log.evening.in_play.values()):
            raise NotInPlay
        token = self.services.issuer.derive("table's score", club.code, match, asking.id)
        code = await self.services.codes.claim(
            request, KIND, None, _receipt(club, match), lambda new: first_rows(new, fingerprint(token))
        )
        score = update(Score).where(col(Score.code) == code)
        if not asking.take_over:
            score = score.where(or_(col(Score.expires_at).is_(None), col(Score.token) == fingerprint(token)))
        await self.services.database.commit(
            score.values(token=fingerprint(token), expires_at=time.time() + KEPT_SECONDS)
        )
        stored = await self.services.database.first(select(Score).where(Score.code == code))
        if stored is None or stored.token != fingerprint(token):
            raise TableTaken
        so_far = codec.loads(ScoreView, stored.view).record if stored.view else None
        return TableScore(code, token, stored.version, so_far or log.new_record(match))

    async def file_result(self, club: Club, code: str, record: Record) -> int:
        """For a guest, whose live score is good for that one match, and for a week."""
        found = await code_of_request(self.services.database, _receipt(club, record.id).key)
        if found is None or found.code != code or found.at < time.time() - KEPT_SECONDS:
            raise BadToken
        key, body, device = kinds.match_key(record.id), kinds.body_of(record), f"guest-{code}"
        versions = await self.clubs.derive(club, lambda results: results.contents.documents.get(key, ()))
        own = [version for version in versions if version.device == device]
        if any(version.body == body for version in heads(own)):
            return 0
        version = Version(key, fingerprint(device, seen(own), body.text)[:16], seen(own), body, device)
        return await self.clubs.store(Caller(club, device), [version])


def _receipt(club: Club, match: str) -> Receipt:
    return Receipt.of(f"evening of {club.code}", match, None)


@lru_cache(maxsize=8)
def _log(contents: Contents, evening: str) -> Log | None:
    """With the results that the phone which runs it has yet to fetch. None once it has ended."""
    if (log := evenings.log_under_way(contents.documents, evening)) is None:
        return None
    return log.following(
        {
            match.id: kinds.record_of(version)
            for match in log.evening.in_play.values()
            for version in current(contents.documents.get(kinds.match_key(match.id), ()))[:1]
        }
    )
