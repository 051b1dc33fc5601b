"""Tournament: those on this device, a new one, or one from a file or a key's link."""

from __future__ import annotations

import secrets
import time
from dataclasses import replace
from functools import partial

import flet as ft

from app import routes
from app.device import services, web_page
from app.state.desks import StoredDesk, add_desk
from app.state.ui import Ui
from app.texts import _
from app.tournament.job import TournamentJob
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, use_once, use_task, watch
from app.widgets.name_form import name_field
from app.widgets.server_card import ServerCard, code_and_address, use_server
from core import codec
from core.errors import FileTooLarge
from core.match.names import typed_name
from core.messages import tournament_file
from core.table.public import tidy_code
from core.text.json_text import MEGABYTE
from core.tournament.desk.transition import apply
from core.tournament.events import Configure
from core.tournament.state import Tournament


@ft.component
def DesksScreen(job: TournamentJob, _path: tuple[str, ...]) -> ft.Control:
    status = use_server(job)
    name, set_name = use_draft(job, routes.DESKS, str, "")
    stored_desks = job.collection(StoredDesk)
    watch(stored_desks)
    desks = use_loaded(job, stored_desks.all, [stored_desks.revision]) or {}

    async def create(*, on_server: bool) -> None:
        named = Configure({"name": typed_name(name) or _("Tournament")}, by=_("desk"), at=time.time())
        state = apply(Tournament(secrets.token_hex(12)), named)
        desk_id = await add_desk(job.storage, stored_desks, state)
        set_name("")  # It exists now, however long the server takes.
        if on_server:
            from app.client.server import Server
            from app.tournament.remote_desk import put_on_server

            await job.attempt(put_on_server(job, Server(status.address), desk_id, state))
        job.navigator.replace(routes.desk(desk_id))
        job.navigator.open(routes.desk(desk_id, "format"))
        job.run(web_page.ask_to_persist())

    async def open_file() -> None:
        for _name, data in (await services.pick_files(tournament_file.MAX_BYTES))[:1]:
            if data is None:
                raise FileTooLarge(megabytes=tournament_file.MAX_BYTES // MEGABYTE)
            state = tournament_file.read_file(data)
            job.navigator.replace(routes.desk(await add_desk(job.storage, stored_desks, state)))

    on_server, on_device = (
        use_once(job, partial(create, on_server=True)),
        use_once(job, partial(create, on_server=False)),
    )
    new = [
        kit.heading(_("New tournament"), 16),
        name_field(_("Tournament name"), name, theme.INK, set_name, longest=60),
        kit.main_button(_("Start it with a TV and cards"), on_server if status.answered else None, size=17),
        kit.muted(_("Each table sends its own result, and anyone can follow it.")),
        kit.button(_("Start it on this device only"), on_device, fill=theme.KEY),
        kit.muted(_("You type each result in. It can move to a server later.")),
    ]
    body = [
        kit.column([_desk_card(job, desk_id, stored) for desk_id, stored in desks.items()], 8),
        kit.card(kit.column(new, 8)),
        kit.button(_("Open a saved tournament"), lambda: job.run(open_file())),
        ServerCard(job, status),
    ]
    return frame(job.display, [title_bar(job, _("Tournament")), kit.scrolling(body)])


@ft.component
def KeyScreen(ui: Ui, path: tuple[str, ...]) -> ft.Control:
    """Takes the organiser's key out of the address, and opens its desk."""

    async def take_key() -> None:
        if len(path) != 3:
            return ui.navigator.replace(routes.DESKS)
        from app.client.server import Server

        typed, address = code_and_address(ui, path[0])
        code, server = tidy_code(typed), Server(address)
        # Checked first, so that an old link can't replace a key that works.
        sent = await server.call("GET", f"tournaments/{code}/file", token=path[2])
        file = codec.read(tournament_file.TournamentFile, sent)
        desks = ui.collection(StoredDesk)
        # The first release forgot the code when it carried on without the server, but kept the key.
        known = [
            (name, one)
            for name, one in (await desks.all()).items()
            if one.token == path[2] or (code in (one.code, one.left_code) and Server.of(one).is_same(server))
        ]
        desk_id, stored = (
            known[0] if known else (secrets.token_hex(8), StoredDesk(file.name, _("second desk")))
        )
        # A copy that has carried on alone must be merged in, not replaced.
        joined = replace(stored, left_code=code) if known and not stored.code else replace(stored, code=code)
        await desks.put(desk_id, replace(joined, server=server.stored_as, token=path[2]))
        return ui.navigator.replace(routes.desk(desk_id))

    use_task(ui, lambda: ui.retry_or_leave(take_key))
    return frame(ui.display, [title_bar(ui, _("Tournament"))])


def _desk_card(ui: Ui, desk_id: str, stored: StoredDesk) -> ft.Control:
    name = stored.name or _("Tournament")
    where = _("Code {code}").format(code=stored.code) if stored.code else _("on this device only")
    inside = kit.column([kit.text(name, 17, weight=kit.MEDIUM, lines=1), kit.muted(where, 13)], 2)
    return kit.link_card(inside, f"{name}. {where}", partial(ui.navigator.open, routes.desk(desk_id)))
