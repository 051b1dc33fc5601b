"""The addresses under /host. Only the empty page, its files and the notices need no host key."""

import asyncio
import hmac
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from sqlmodel import Session
from starlette.background import BackgroundTask

from core.table.public import tidy_code
from server.api.dependencies import OptionalToken, from_app
from server.api.limits import REQUESTS, address_of
from server.api.refusals import BadToken
from server.api.routing import MessageRoute
from server.api.tokens import fingerprint
from server.errors import SetupError
from server.host import backups
from server.host.access import Mode
from server.host.state import Host
from server.pages import rendering
from server.pages.qr import qr_code
from server.process import cloudflared
from server.site.archives import ROOT
from server.site.notices import NOTICES
from server.store.errors import DatabaseUnavailableError
from server.store.models import Club
from server.tournaments.recovery import TournamentSummary, current_key, list_tournaments

_TOURNAMENTS_SHOWN = _CLUBS_SHOWN = 100
_STATIC = resources.files(__package__) / "static"
TheHost = Annotated[Host, from_app("host")]


async def _has_key(request: Request, host: TheHost, token: OptionalToken) -> bool:
    """A wrong key isn't counted as a guess: it is too long to guess, and an old tab would lock others out."""
    host.games.services.limiter.spend(REQUESTS, address_of(request))
    if token is not None and not hmac.compare_digest(token, fingerprint(host.key)):
        raise BadToken
    return token is not None


HasKey = Annotated[bool, Depends(_has_key)]


async def _require_key(has_key: HasKey) -> None:
    if not has_key:
        raise BadToken


page = APIRouter(prefix="/host")
actions = APIRouter(prefix="/host", dependencies=[Depends(_require_key)], route_class=MessageRoute)


@dataclass(frozen=True)
class NewMode:
    mode: Mode


@dataclass(frozen=True)
class NewAddress:
    url: str


@page.get("")
async def show(request: Request, host: TheHost, has_key: HasKey) -> Response:
    """Asked for twice: by the browser, and then by the script with the key."""
    values: dict[str, object] = {"access": None}
    if has_key:
        values = {
            "access": host.access,
            "devices": len(host.visitors.devices),
            "desks": await _desks(host),
            "clubs": await _clubs(host),
            "most_desks": _TOURNAMENTS_SHOWN,
            "release": cloudflared.RELEASE,
            "release_file": cloudflared.release_file(),
        }
    return rendering.respond(request, rendering.render(request, "host", values, "server.host"))


@page.get("/host.css")
async def style(request: Request) -> Response:
    return rendering.respond(request, (_STATIC / "host.css").read_bytes(), media_type="text/css")


@page.get("/host.js")
async def script(request: Request) -> Response:
    return rendering.respond(request, (_STATIC / "host.js").read_bytes(), media_type="text/javascript")


@page.get("/notices")
async def notices() -> Response:
    """A download has its own, which add to the app's."""
    return FileResponse(ROOT / NOTICES) if (ROOT / NOTICES).is_file() else RedirectResponse(f"../{NOTICES}")


@actions.post("/mode")
async def switch(body: NewMode, host: TheHost) -> dict[str, str | None]:
    if not host.access.can_switch:
        raise SetupError("The flags that Bones was started with decide who can join.")
    await host.access.switch(body.mode)
    if host.access.mode is Mode.COMPUTER:
        host.visitors.devices.clear()
    return {"public_url": host.access.public_url}


@actions.post("/cloudflared", status_code=202)
async def fetch_cloudflared(host: TheHost) -> None:
    """This is the host's consent: nothing else downloads it."""
    name = cloudflared.release_file()
    if name is None:
        raise SetupError("Cloudflare has no release of cloudflared for this kind of computer.")
    host.access.tunnel.fetch_and_start(name)


@actions.post("/address")
async def choose_address(body: NewAddress, host: TheHost) -> dict[str, str | None]:
    if body.url not in host.access.direct_urls:
        raise SetupError("That is no address of this computer.")
    host.access.chosen_url = body.url
    return {"public_url": host.access.public_url}


@actions.post("/backup")
async def back_up(host: TheHost) -> Response:
    # If the backup fails, the folder is removed as it goes out of use.
    folder = TemporaryDirectory(prefix="bones-download-")
    file = Path(folder.name, backups.dated("bones"))
    async with host.database_work:
        await asyncio.to_thread(backups.write_backup, host.access.settings, file)
    return FileResponse(file, filename=file.name, background=BackgroundTask(folder.cleanup))


@actions.post("/restore")
async def restore(request: Request, host: TheHost) -> dict[str, str]:
    async with host.database_work:
        try:
            kept = await backups.restore_upload(host.access.settings, host.games, request.stream())
        finally:
            # As at a start, Bones doesn't run without its database.
            if not host.games.is_open.is_set():
                host.stop()
    return {"kept": str(kept)}


@actions.post("/clubs/{code}/key")
async def give_new_key(code: str, host: TheHost) -> dict[str, str]:
    """For a keeper whose phone is lost. That phone is keeper no more, and the members stay in."""
    async with host.database_work:
        key = await host.games.clubs.new_key(tidy_code(code))
    link = host.access.link(f"/shared-club/{tidy_code(code)}/{key}")
    return {"link": link, "qr": qr_code(link)}


@actions.post("/stop", status_code=204)
async def stop(host: TheHost) -> None:
    async with host.database_work:
        host.stop()


async def _clubs(host: Host) -> Sequence[Club]:
    with suppress(DatabaseUnavailableError):
        if host.games.is_open.is_set():
            return await host.games.clubs.storage.clubs(_CLUBS_SHOWN)
    return ()


async def _desks(host: Host) -> list[tuple[TournamentSummary, str]] | None:
    """The newest first, each with its key. None if the database can't be read just now."""

    def read(session: Session) -> list[tuple[TournamentSummary, str]]:
        newest = list_tournaments(session)[::-1][:_TOURNAMENTS_SHOWN]
        return [(each, current_key(session, each.code)) for each in newest]

    try:
        return await host.games.services.database.read_with(read) if host.games.is_open.is_set() else None
    except DatabaseUnavailableError:
        return None
