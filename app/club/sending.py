"""Sending finished matches to the shared club, when there is a connection. Nothing waits for this."""

from __future__ import annotations

import asyncio
import json
import time
from dataclasses import dataclass, replace

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.job import ClubJob
from app.state.club import ONLY, SeasonStart, SharedClub, season_starts
from app.state.collection import StoredValue
from app.state.matches import Stored
from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.match.fair_deal import digest
from core.match.summary import Summary
from core.messages.players_json import write_players
from core.messages.record_json import write_record

_PAUSE_SECONDS, _RETRY_SECONDS = 1, 10
_TOO_FAST, _TOO_SLOW = 429, 408


@dataclass(frozen=True)
class Offer(StoredValue):
    """The newest version of a match that is meant for the club."""

    PREFIX = "offer/"
    digest: str
    version: int = 0
    """0 at first, so that an old copy from another phone replaces no correction. Then the time in ms."""
    answered: bool = False
    refusal: str = ""


def keep_sending(job: ClubJob) -> None:
    job.run_alone("shared club", lambda: _send_for_ever(job))


async def _send_for_ever(job: ClubJob) -> None:
    changed, sender = asyncio.Event(), Sender(job)

    def on_change(*_what: object) -> None:
        changed.set()

    for source in (job.matches, job.players, job.collection(SeasonStart), job.collection(SharedClub)):
        source.subscribe(on_change)
    while True:
        changed.clear()
        await (changed.wait() if await sender.send() else asyncio.sleep(_RETRY_SECONDS))
        await asyncio.sleep(_PAUSE_SECONDS)


class Sender:
    def __init__(self, job: ClubJob) -> None:
        self._job, self._clubs, self._offers = job, job.collection(SharedClub), job.collection(Offer)
        self._seen: dict[tuple[str, str], int] = {}
        """A hash of each record that has been looked at since joining, so that a pass reads little."""

    async def send(self) -> bool:
        """False if it must be tried again."""
        if (club := await self._clubs.get(ONLY)) is None:
            return True
        try:
            await self._make_offers(club)
            if not club.revoked:
                await self._send_settings(club)
                for match_id, offer in (await self._offers.all()).items():
                    if not offer.answered and await self._clubs.get(ONLY):
                        await self._send_match(club, match_id, offer)
        except UnreachableError:
            return False
        except RefusedError as refusal:
            if refusal.is_final:
                await self._clubs.change(ONLY, lambda now: replace(now, revoked=now.token == club.token))
            return refusal.is_final
        return True

    async def _make_offers(self, club: SharedClub) -> None:
        matches = self._job.matches
        texts, finished = await matches.texts(), await matches.finished_ids()
        changed = {
            key: text for key, text in texts.items() if self._seen.get((club.sender, key)) != hash(text)
        }
        offers = await self._offers.all() if changed else {}
        new = finished.intersection(changed).difference(offers)
        wanted = {one.id for one in await matches.summaries() if _belongs(one, club)} if new else set()
        for match_id, text in changed.items():
            if (offer := offers.get(match_id)) and offer.digest != digest(text):
                version = max(offer.version + 1, int(time.time() * 1000))
                await self._offers.put(match_id, Offer(digest(text), version))
            elif not offer and match_id in wanted:
                await self._offers.put(match_id, Offer(digest(text)))
            self._seen[club.sender, match_id] = hash(text)

    async def _send_match(self, club: SharedClub, match_id: str, offer: Offer) -> None:
        stored, why = await self._job.matches.load(match_id), ""
        if not isinstance(stored, Stored):
            return await self._offers.remove(match_id)
        record = write_record(stored.record.without_game_in_hand())
        body = {"sender": club.sender, "version": offer.version, "record": record}
        try:
            await Server(club.server).call("POST", f"clubs/{club.code}/matches", body, club.token)
        except RefusedError as refusal:
            why = _lasting_reason(refusal)
        answered = replace(offer, answered=True, refusal=why)
        await self._offers.change(match_id, lambda now: answered if now == offer else now)
        return None

    async def _send_settings(self, club: SharedClub) -> None:
        """Of the keeper's players, only those with several names: the others are nobody else's business."""
        renamed = Players(tuple(player for player in self._job.players.now.all if player.known_as))
        body = {"players": write_players(renamed), "seasons": await season_starts(self._job)}
        if club.is_keeper and (sent := digest(json.dumps(body))) != club.sent_settings:
            try:
                await Server(club.server).call("PUT", f"clubs/{club.code}", body, club.token)
            except RefusedError as refusal:
                self._job.prompts.notify_briefly(_lasting_reason(refusal))
            await self._clubs.change(ONLY, lambda now: replace(now, sent_settings=sent))


def _lasting_reason(refusal: RefusedError) -> str:
    """Why this request will never be taken, though others may be. Any other refusal is raised again."""
    if refusal.is_final or refusal.status in (_TOO_FAST, _TOO_SLOW):
        raise refusal
    return refusal.explain()


def _belongs(match: Summary, club: SharedClub) -> bool:
    has_names = any(is_named(name) for pair in match.teams for name in (pair.name, *pair.players))
    return match.winner is not None and has_names and not match.has_bots and began_at(match) >= club.since
