"""The desk's menu: pages for the room, exports, and moving the tournament between devices."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial

import flet as ft

from app import routes
from app.client.errors import RefusedError
from app.client.server import Server, new_id
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _
from app.tournament.base_desk import Desk, remove_desk
from app.tournament.desk import exports
from app.tournament.desk.bracket_picture import has_bracket
from app.tournament.job import TournamentJob
from app.tournament.local_desk import LocalDesk
from app.tournament.remote_desk import RemoteDesk, put_on_server
from app.tournament.wording import copy_age
from app.widgets.invitations import phones_kept_out, show_link
from app.widgets.sharing import save_file
from core import codec
from core.messages.common import OnlyId
from core.messages.tournament_cards import VoidTable, WithCode
from core.messages.tournament_file import TournamentFile
from core.tournament.views import Table


async def open_menu(job: TournamentJob, desk: Desk) -> None:
    choices = [job.page_choice(_("Settings and timing"), routes.desk(desk.id, "settings"), ft.Icons.TUNE)]
    if isinstance(desk, RemoteDesk):
        choices += [
            Option(_("TV board and printouts"), partial(_pages, job, desk), icon=ft.Icons.TV),
            job.page_choice(_("Announcement"), routes.desk(desk.id, "announcement"), ft.Icons.CAMPAIGN),
            Option(_("Hall check and second desk"), partial(_devices, job, desk), icon=ft.Icons.DEVICES),
        ]
        text = _("Code {code}").format(code=desk.code)
    else:
        choices.append(
            Option(
                _("Move it to the server"), partial(_move_to_server, job, desk), icon=ft.Icons.CLOUD_UPLOAD
            )
        )
        text = _("It is on this device only. On a server it also gets table cards, a TV board and printouts.")
    choices.append(Option(_("Save a copy"), partial(_export, job, desk), icon=ft.Icons.DOWNLOAD))
    choices.append(
        Option(_("Delete"), partial(_delete, job, desk), icon=ft.Icons.DELETE_OUTLINE, destroys=True)
    )
    await job.prompts.menu(desk.state.settings.name, text, choices)


def server_choices(ui: Ui, desk: Desk, table: Table) -> list[Choice]:
    if not isinstance(desk, RemoteDesk):
        return []

    async def play_online() -> None:
        assert table.match is not None
        code = codec.read(WithCode, await desk.call("POST", f"matches/{table.match.id}/online", {})).code
        text = _("The four players join with this code. The match reports itself.")
        await show_link(ui, _("Code {code}").format(code=code), text, desk.server, f"#{routes.by_code(code)}")

    async def void(match: str, code: str) -> None:
        text = _("Its games don’t count, and its code stops working. The match can then start again.")
        options = [Option(_("Void it and start a new one"), "again"), Option(_("Only void it"), "only")]
        if answer := await ui.prompts.ask(_("Void the online table?"), options, text=text):
            await desk.call("POST", f"matches/{match}/void", codec.write(VoidTable(code)))
            if answer == "again":
                await play_online()

    async def revoke() -> None:
        if await ui.prompts.ask(
            _("Revoke this table’s card?"),
            [Option(_("Revoke it"), True)],
            text=_("The printed card stops working. Print this table a new one."),
        ):
            await desk.call("POST", f"cards/{table.number}/revoke", codec.write(OnlyId(new_id())))

    online: list[Choice] = [Option(_("Play it at an online table"), play_online)] if table.match else []
    if table.match and (code := desk.online.get(table.match.id)):
        online = [
            Option(_("Show the players’ code"), play_online),
            Option(_("Void the online table"), partial(void, table.match.id, code)),
        ]
    return [*online, Option(_("Revoke its card"), revoke)]


async def carry_on_here(ui: Ui, desk: RemoteDesk) -> None:
    what_happens = _(
        "Whatever the server was told since then is missing from it. You type results in here, and cards "
        "and the TV board stop. When the server is back, the two merge under the same code and cards."
    )
    text = f"{copy_age(desk.heard_at, time.time())} {what_happens}"
    if await ui.prompts.ask(_("Carry on without the server?"), [Option(_("Carry on here"), True)], text=text):
        await desk.leave_server()


async def _pages(ui: Ui, desk: RemoteDesk) -> None:
    pages = {
        _("TV board"): f"#{desk.stored.token}",
        _("Print the table cards"): f"/print/cards#{desk.stored.token}",
        **({_("Print the bracket"): "/print/bracket"} if has_bracket(desk.state) else {}),
        _("Print score sheets"): "/print/sheets",
        _("Print the rules"): "/print/rules",
        _("Print the standings"): "/print/standings",
    }
    options = [
        Option(label, None, url=f"{desk.server.address}t/{desk.code}{path}") for label, path in pages.items()
    ]
    text = await desk.server.link(f"t/{desk.code}") or phones_kept_out()
    await ui.prompts.ask(_("TV board and printouts"), options, text=text)


async def _devices(ui: TournamentJob, desk: RemoteDesk) -> None:
    link = f"#/t/{desk.code}/key/{desk.stored.token}"
    private = _(
        "Whoever opens this can change the tournament. A second desk also keeps a current copy while it is "
        "open."
    )
    second = _("Open it on a second device")

    async def replace_key() -> None:
        await desk.replace_key()
        await ui.tell(_("The key is replaced"), _("Other desks need the new link."))

    choices: list[Choice] = [
        ui.page_choice(_("Hall check"), routes.desk(desk.id, "check"), ft.Icons.WIFI),
        Option(second, partial(show_link, ui, second, private, desk.server, link), icon=ft.Icons.DEVICES),
        Option(_("Replace the key"), replace_key, icon=ft.Icons.KEY),
        Option(_("Remove from this device"), partial(_remove, ui, desk), icon=ft.Icons.LOGOUT, destroys=True),
    ]
    await ui.prompts.offer(
        _("Hall check and second desk"), _("If this desk’s key is lost, the host’s page opens it."), choices
    )


async def _move_to_server(ui: Ui, desk: Desk) -> None:
    server = Server(ui.server_address)
    if isinstance(desk, LocalDesk) and desk.stored.left_code:
        try:
            return await desk.rejoin(Server.of(desk.stored))
        except RefusedError as refusal:
            text = f"{refusal.explain()} " + _("Under a new code, the table cards must be printed again.")
            options = [Option(_("Use a new code"), True)]
            if not await ui.prompts.ask(_("It can’t rejoin under its code"), options, text=text):
                return None
    return await put_on_server(ui, server, desk.id, desk.state)


async def _export(ui: Ui, desk: Desk) -> None:
    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        _("The whole tournament, to open in Bones"): (
            "tournament.json",
            lambda: codec.dumps(TournamentFile.to_share(desk.state)).encode(),
        ),
        _("Standings, as CSV"): ("standings.csv", lambda: exports.standings_csv(desk.state)),
        _("Matches, as CSV"): ("matches.csv", lambda: exports.matches_csv(desk.state)),
    }
    if chosen := await ui.prompts.ask(
        _("Save a copy"), [Option(label, file) for label, file in files.items()]
    ):
        name, content = chosen
        await save_file(
            ui, f"bones-{name}", "text/csv" if name.endswith("csv") else "application/json", content()
        )


async def _remove(job: TournamentJob, desk: Desk) -> None:
    text = _("It stays on the server, but this device forgets the key.")
    if await job.prompts.ask(_("Remove it from this device?"), [Option(_("Remove it"), True)], text=text):
        job.navigator.back(routes.DESKS)
        await remove_desk(job, desk.id)


async def _delete(job: TournamentJob, desk: Desk) -> None:
    text = (
        _("It goes from the server too, with its results, cards and board. This can’t be undone.")
        if isinstance(desk, RemoteDesk)
        else _("This can’t be undone.")
    )

    async def delete() -> None:
        if isinstance(desk, RemoteDesk):
            await desk.delete_from_server()
        job.navigator.back(routes.DESKS)
        await remove_desk(job, desk.id)

    # The last option comes up under the finger that has tapped Delete.
    choices: list[Choice] = [
        Option(_("Delete the tournament"), delete),
        Option(_("Save a copy first"), partial(_export, job, desk)),
    ]
    await job.prompts.offer(_("Delete “{name}”?").format(name=desk.state.settings.name), text, choices)
