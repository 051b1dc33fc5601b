"""How a phone comes to keep one table's score, as a member's or as a guest's."""

from __future__ import annotations

from dataclasses import dataclass

from app import routes
from app.client.errors import RefusedError
from app.client.server import Server
from app.club.job import ClubJob
from app.device import web_page
from app.state.match_links import EveningTable, LiveScore
from app.state.matches import Stored
from app.state.prompts import Option
from app.texts import _
from app.widgets import theme
from core import codec
from core.club.evening.errors import TableTaken
from core.club.evening.log import Log
from core.documents.device.membership import Membership
from core.documents.evenings import evening_id
from core.documents.match_copies import says_all_of
from core.messages.evenings import EveningView, TableScore


@dataclass(frozen=True)
class Hall:
    """The way to an evening on its club's server."""

    server: Server
    code: str
    evening: str
    token: str

    @classmethod
    def of(cls, club: Membership, log: Log) -> Hall:
        return cls(Server.of(club), club.code, evening_id(log), club.key or club.token)

    @property
    def path(self) -> str:
        return f"clubs/{self.code}/evenings/{self.evening}"

    async def look(self) -> EveningView:
        return codec.read(EveningView, await self.server.call("GET", self.path, token=self.token))


async def open_table(job: ClubJob, hall: Hall, match_id: str, table: EveningTable | None = None) -> None:
    """Asks before it takes the match from another phone. The phone that runs the evening has no `table`."""
    if table:
        await job.collection(EveningTable).put(match_id, table)
    if not await job.collection(LiveScore).get(match_id):
        try:
            await keep_score(job, hall, match_id)
        except RefusedError as refusal:
            if refusal.body.get("error") != TableTaken.code:
                raise
            if not await job.prompts.ask(
                _("Another phone is keeping this table’s score."),
                [Option(_("Carry on from this phone"), True, theme.ACCENT_FILL)],
                text=_("The score so far comes with it, and the other phone stops."),
            ):
                return
            await keep_score(job, hall, match_id, take_over=True)
        job.run(web_page.ask_to_persist())
    job.navigator.open(routes.match(match_id))


async def keep_score(job: ClubJob, hall: Hall, match_id: str, *, take_over: bool = False) -> None:
    path, body = f"{hall.path}/matches/{match_id}", {"take_over": take_over}
    async with job.outbox.asking(hall.server, path, body, hall.token, about=str(take_over)) as reply:
        score, here = codec.read(TableScore, reply), await job.matches.load(match_id)
        if score.record.id != match_id:
            raise TableTaken
        if not isinstance(here, Stored):
            await job.matches.save(score.record)
        elif score.record.events and not says_all_of(here.record, score.record):
            await job.matches.save(score.record, replacing=here)
        share = LiveScore(hall.server.stored_as, score.code, score.token, score.version)
        await job.collection(LiveScore).put(match_id, share)
