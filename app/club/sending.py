"""Sending finished matches to the shared club, when there is a connection. Nothing waits for this."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass, replace

from app.client.errors import RefusedError
from app.client.server import Server
from app.club.job import ClubJob
from app.state.club import ONLY, SharedClub, season_starts
from app.state.collection import LongText, StoredValue
from app.state.matches import Stored
from app.state.outbox import Letter
from core import codec
from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.match.fair_deal import digest
from core.match.summary import Summary


@dataclass(frozen=True)
class MatchForClub(StoredValue):
    """The newest version of a match that is meant for the club."""

    PREFIX = "offer/"
    digest: str
    version: int = 0
    """0 at first, so that an old copy from another phone replaces no correction. Then the time in ms."""
    answered: bool = False
    refusal: LongText = ""


async def send_to_club(job: ClubJob, _letter: Letter, _server: Server) -> None:
    await Sender(job).send()


class Sender:
    def __init__(self, job: ClubJob) -> None:
        self._job, self._clubs, self._offers = job, job.collection(SharedClub), job.collection(MatchForClub)

    async def send(self) -> None:
        if (club := await self._clubs.get(ONLY)) is None:
            return
        await self._make_offers(club)
        try:
            if not club.revoked:
                await self._send_settings(club)
                for match_id, offer in (await self._offers.all()).items():
                    if not offer.answered and await self._clubs.get(ONLY):
                        await self._send_match(club, match_id, offer)
        except RefusedError as refusal:
            if not refusal.is_final:
                raise
            await self._clubs.change(ONLY, lambda now: replace(now, revoked=now.token == club.token))

    async def _make_offers(self, club: SharedClub) -> None:
        matches = self._job.matches
        texts, finished = await matches.texts(), await matches.finished_ids()
        offers = await self._offers.all()
        new = finished.difference(offers)
        wanted = {one.id for one in await matches.summaries() if _belongs(one, club)} if new else set()
        for match_id, text in texts.items():
            if (offer := offers.get(match_id)) and offer.digest != digest(text):
                version = max(offer.version + 1, int(time.time() * 1000))
                await self._offers.put(match_id, MatchForClub(digest(text), version))
            elif not offer and match_id in wanted:
                await self._offers.put(match_id, MatchForClub(digest(text)))

    async def _send_match(self, club: SharedClub, match_id: str, offer: MatchForClub) -> None:
        stored, why = await self._job.matches.load(match_id), ""
        if not isinstance(stored, Stored):
            return await self._offers.remove(match_id)
        record = codec.write(stored.record.without_game_in_hand())
        body = {"sender": club.sender, "version": offer.version, "record": record}
        try:
            await Server.of(club).call("POST", f"clubs/{club.code}/matches", body, club.token)
        except RefusedError as refusal:
            why = _lasting_reason(refusal)
        answered = replace(offer, answered=True, refusal=why)
        await self._offers.change(match_id, lambda now: answered if now == offer else now)
        return None

    async def _send_settings(self, club: SharedClub) -> None:
        """Of the keeper's players, only those with several names: the others are nobody else's business."""
        renamed = Players(tuple(player for player in self._job.players.now.all if player.known_as))
        body = {"players": codec.write(renamed), "seasons": await season_starts(self._job)}
        if club.is_keeper and (sent := digest(json.dumps(body))) != club.sent_settings:
            try:
                await Server.of(club).call("PUT", f"clubs/{club.code}", body, club.token)
            except RefusedError as refusal:
                self._job.prompts.notify_briefly(_lasting_reason(refusal))
            await self._clubs.change(ONLY, lambda now: replace(now, sent_settings=sent))


def _lasting_reason(refusal: RefusedError) -> str:
    """Why this request will never be taken, though others may be. Any other refusal is raised again."""
    if refusal.is_final or refusal.may_pass:
        raise refusal
    return refusal.explain()


def _belongs(match: Summary, club: SharedClub) -> bool:
    has_names = any(is_named(name) for pair in match.teams for name in (pair.name, *pair.players))
    return match.winner is not None and has_names and not match.has_bots and began_at(match) >= club.since
