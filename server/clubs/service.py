"""Who may do what at a club, and what its matches add up to."""

import asyncio
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field

from core import codec
from core.club.copies import without_copies
from core.club.ladder import Ladder, Standing
from core.club.players import Players
from core.club.seasons import in_season
from core.match.summary import Summary, people_in
from core.messages import match_file
from core.messages.club import ClubSettings
from server.api.refusals import BadToken
from server.api.replies import encode
from server.api.services import Services
from server.api.tokens import fingerprint
from server.clubs.storage import ClubStorage
from server.store.models import Club

KIND = "club"
_CLUBS_KEPT = 8
_LINK_LENGTH = 20


@dataclass
class Results:
    """One version of a club."""

    matches: list[Summary]
    players: Players
    seasons: list[int]
    _ladders: dict[tuple[int, bool], list[Standing]] = field(default_factory=dict)

    async def standings(self, season: int, *, of_pairs: bool) -> list[Standing]:
        def rate() -> list[Standing]:
            matches = in_season(self.matches, self.seasons, season)
            return Ladder.of(matches, self.players, of_pairs=of_pairs).standings

        if (season, of_pairs) not in self._ladders:
            self._ladders[season, of_pairs] = await asyncio.to_thread(rate)
        return self._ladders[season, of_pairs]


class ClubService:
    def __init__(self, services: Services) -> None:
        self.storage = ClubStorage(services.database)
        self.working = asyncio.Lock()
        """Held while a ladder is worked out, so that a hall of readers waits for one result."""
        self._issuer = services.issuer
        self._results: dict[tuple[str, int], Results] = {}

    def invitation(self, club: Club) -> str:
        """The members' token."""
        return self._issuer.derive("club member", club.links)[: 2 * _LINK_LENGTH]

    def ladder_link(self, club: Club) -> str:
        return self._issuer.derive("club reader", club.links)[:_LINK_LENGTH]

    def check_token(self, club: Club, token: str) -> None:
        if token not in (club.key, fingerprint(self.invitation(club))):
            raise BadToken

    def is_ladder_link(self, club: Club, link: str) -> bool:
        return link.isascii() and hmac.compare_digest(link, self.ladder_link(club))

    async def results(self, club: Club) -> Results:
        if (key := (club.code, club.version)) in self._results:
            return self._results[key]
        results = await asyncio.to_thread(_read_results, club, await self.storage.summaries(club.code))
        others = [item for item in self._results.items() if item[0][0] != club.code]
        self._results = dict([*others, (key, results)][-_CLUBS_KEPT:])
        return results

    async def export(self, club: Club) -> bytes:
        """A collection of matches. The records are stored as JSON, and are joined unread."""
        results, records = await self.results(club), await self.storage.records(club.code)
        head = {
            "format": match_file.COLLECTION_FORMAT,
            "version": match_file.VERSION,
            "players": codec.write(results.players),
            "seasons": results.seasons,
        }
        matches = ",".join(filter(None, (records.get(match.id) for match in results.matches)))
        return encode(head)[:-1] + f',"matches":[{matches}]}}'.encode()


def _read_results(club: Club, rows: Sequence[tuple[str, str | None]]) -> Results:
    settings = codec.loads(ClubSettings, club.settings)
    players = settings.players
    matches = without_copies(((sender, codec.loads(Summary, text)) for sender, text in rows if text), players)
    return Results(matches, players.including(people_in(matches)), settings.seasons)
