"""Taking all that is stored at a laptop's address to the lasting app, in a link that no server sees."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Annotated

import flet as ft

from app import routes
from app.client.address import tidy_address
from app.device import web_page
from app.history import backup, files, transfer
from app.history.job import HistoryJob
from app.state.club import MEMBERSHIP
from app.state.collection import LongText, parse_object
from app.state.navigator import HOME
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from core import codec
from core.codec.marks import Longest
from core.documents.device import parcels
from core.messages import match_file
from core.text import json_text
from core.text.links import is_blocked

_MOST_BYTES = match_file.MAX_COLLECTION_BYTES
_CLUB = "club/"
_TOKENS = (_CLUB, "desk/", "tournament/", "seat/", "entry/", "scoring/")
_AFTER_MATCHES = ("live/", "outbox/")
"""A live score whose match is missing would be stopped."""


@dataclass(frozen=True)
class _Luggage:
    address: LongText
    backup: Annotated[str, Longest(_MOST_BYTES)]
    stored: dict[str, Annotated[str, Longest(_MOST_BYTES)]]
    """What a backup leaves out, since it has tokens."""


async def leave_for_lasting_app(job: HistoryJob) -> None:
    """Nothing is removed here."""
    page, records = web_page.facts(), await transfer.shareable_records(job.matches)
    stored: dict[str, str] = {}
    for prefix in (*_TOKENS, *_AFTER_MATCHES):
        stored |= await job.storage.items(prefix)
    text = match_file.dump_collection(records, **await backup.saved_parts(job))
    data = codec.dumps(_Luggage(page.url, text, stored)).encode()
    link = f"{page.lasting_url}#{routes.BRING}/{parcels.pack(data)}"
    if len(link) <= routes.LONGEST_LINK and len(data) <= _MOST_BYTES:
        web_page.go_to(link)
    elif await job.prompts.ask(
        _("It is too much for one step"),
        [Option(_("Save a backup"), True, theme.ACCENT_FILL)],
        text=_("Save a backup, and open it in History at {address}").format(address=page.lasting_url),
    ):
        await files.export_all(job)


@ft.component
def BringScreen(job: HistoryJob, path: tuple[str, ...]) -> ft.Control:
    """Anyone can make such a link, so nothing is taken unasked."""

    async def bring() -> None:
        data = parcels.unpack("".join(path), routes.LONGEST_LINK, _MOST_BYTES)
        luggage = codec.read(_Luggage, json_text.parse(json_text.decode(data)))
        job.navigator.replace(HOME)
        await _take(job, luggage)

    body = [
        kit.text(_("Your matches, players, club and seats come here from the laptop’s address.")),
        kit.muted(
            _("Nothing here is replaced. Go on only if you asked for this yourself, on this phone."), 15
        ),
    ]
    parts = [title_bar(job, _("Bring your matches here")), kit.scrolling([kit.card(kit.column(body))])]
    return frame(job.display, [*parts, kit.main_button(_("Bring them here"), use_once(job, bring))])


async def _take(job: HistoryJob, luggage: _Luggage) -> None:
    stored, text = luggage.stored, luggage.backup
    if await job.storage.get(MEMBERSHIP):  # The backup's copy of the club is then shown, and merged.
        stored = {key: value for key, value in stored.items() if not key.startswith(_CLUB)}
    elif MEMBERSHIP in stored:
        text = json.dumps({**parse_object(text), "club": None})

    async def add(prefixes: tuple[str, ...]) -> None:
        here = {key for prefix in prefixes for key in await job.storage.keys(prefix)}
        new = [key for key in stored if key.startswith(prefixes) and key not in here]
        await job.storage.write({key: stored[key] for key in sorted(new, key=lambda key: key == MEMBERSHIP)})

    async def finish() -> None:
        await add(_AFTER_MATCHES)
        server = tidy_address(luggage.address)
        if server and not job.known_server and not is_blocked(web_page.facts().url, server):
            await job.preferences.set(server=server)
        job.other_tabs.changes += 1  # The club and the seats are then read again.
        await job.outbox.refresh()
        await job.matches.refresh()

    await add(_TOKENS)
    await files.restore(job, [(luggage.address, text.encode(errors="replace"))], finish)
