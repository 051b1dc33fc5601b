"""Teams typed, pasted or opened from a file, with a preview that can be mended before anything is added."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from random import SystemRandom

import flet as ft

from app import routes
from app.client.server import Server
from app.device import services
from app.state.drafts import AnyText
from app.state.ui import Ui
from app.texts import _, explain, ngettext, translated
from app.tournament.base_desk import Desk
from app.tournament.format_wording import Entrants, entrants, field_of
from app.tournament.remote_desk import RemoteDesk
from app.tournament.team_list.draft import DraftList, Preview
from app.tournament.team_list.files import rows_of_file
from app.tournament.team_list.preview import Actions, ColumnChoosers, TeamEditor, TeamRow, notes_on
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_once, use_task
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from core.errors import Refusal
from core.roster.model import MAX_BYTES, TITLE, Entry
from core.roster.refusals import NoTeams
from core.roster.rows import rows_of_text
from core.tournament.events import AddTeams, SetPaid

_TYPING_PAUSE_SECONDS = 0.3
_FEW_ROWS = 12
_EMPTY = DraftList.guessed([])


@ft.component
def AddTeamsScreen(ui: Ui, desk: Desk) -> ft.Control:
    parent, display = routes.desk(desk.id), ui.display
    words = entrants(alone := desk.state.come_alone)
    typed, set_typed = use_draft(ui, f"{parent}/add/typed", AnyText, "")
    file, set_file = use_draft(ui, f"{parent}/add/file", AnyText, "")
    draft, set_draft = use_draft(ui, f"{parent}/add/list", DraftList, _EMPTY)
    trouble, set_trouble = use_draft(ui, f"{parent}/add/trouble", AnyText, "")
    here, set_here = use_draft(ui, f"{parent}/add/here", bool, False)
    no_line: int | None = None
    editing, set_editing = ft.use_state(no_line)
    singled_out, single_out = ft.use_state(frozenset[int]())
    actions = ft.use_memo(lambda: Actions(set_draft, set_editing, alone), [alone])
    preview = ft.use_memo(lambda: draft.preview(desk.state.teams), [draft, id(desk.state)])

    async def read_typed() -> None:
        set_editing(None)
        single_out(frozenset())
        if file:
            return
        # With nothing typed, a late reading would wipe what a file has brought up meanwhile.
        await asyncio.sleep(_TYPING_PAUSE_SECONDS if typed else 0)
        try:
            set_draft(
                DraftList.guessed(rows_of_text(typed), alone=alone).with_changes_of if typed else _EMPTY
            )
            set_trouble("")
        except Refusal as refusal:
            set_draft(_EMPTY)
            set_trouble(explain(refusal))

    async def open_file() -> None:
        server = desk.server if isinstance(desk, RemoteDesk) else Server(ui.server_address)
        for name, data in (await services.pick_files(MAX_BYTES))[:1]:
            try:
                rows, sheet = await rows_of_file(data, server)
                if not rows:
                    raise NoTeams
            except Refusal as refusal:
                set_trouble(explain(refusal))
                return
            set_file(name)
            set_draft(DraftList.guessed(rows, alone=alone))
            set_trouble(sheet and _("Only the sheet “{0}” was read.").format(sheet))

    async def add() -> None:
        # Read again, in case another desk has added some of them meanwhile.
        now = draft.preview(desk.state.teams)
        if now.newly_paid:
            await desk.change(SetPaid(now.newly_paid, True, **desk.stamp()))
        if teams := now.teams:
            paid = tuple(team.paid for team in teams) if any(team.paid for team in teams) else ()
            await desk.change(AddTeams(tuple(team.pair for team in teams), here, paid, **desk.stamp()))
        ui.navigator.back(parent)

    use_task(ui, read_typed, [typed, file])
    on_add = use_once(ui, add)
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) - MARGIN * (panes - 1)) / panes
    tools = [
        *([] if file else [kit.chip(_("Open a file"), lambda: ui.run(open_file()))]),
        kit.chip(_("Check them in"), lambda: set_here(not here), chosen=here),
    ]
    top = [
        _file_name(file, lambda: set_file("")) if file else _typing_field(ui, words, typed, set_typed),
        kit.chips(tools),
        kit.column([kit.text(warning, 15, theme.ALERT) for warning in _warnings(trouble, draft)]),
        ColumnChoosers(ui, draft, actions.change, width),
    ]
    summary = _summary(preview, actions, bool(singled_out), single_out)
    shown = [entry for entry in preview.entries if not singled_out or entry.key in singled_out]
    items = [_item(actions, entry, entry.key == editing) for entry in shown]
    if display.wide:
        body = two_panes([kit.scrolling(top, 8)], [LongList(items, summary, searchable=False)])
    else:
        body = LongList(items, [*top, *summary], searchable=False)
    button = kit.main_button(_label(preview, alone), on_add if preview.teams or preview.newly_paid else None)
    return frame(display, [title_bar(ui, words.add, parent=parent), body, button], panes=panes)


def _typing_field(ui: Ui, words: Entrants, typed: str, on_change: kit.Typed) -> ft.Control:
    field = name_field(
        words.one_a_line,
        typed,
        theme.INK,
        on_change,
        longest=MAX_BYTES,
        multiline=True,
        min_lines=3,
        max_lines=ui.display.by_height(3, 5, 8),
        hint_text=words.example,
    )
    # The label floats above the field, where the list would cut it off.
    return ft.Container(kit.column([field]), padding=ft.Padding.only(top=8))


def _file_name(name: str, close: kit.Tap) -> ft.Control:
    words = kit.text(name, 15, expand=True)
    return kit.card(
        kit.row([words, kit.icon_button(ft.Icons.CLOSE, _("Close the file"), close)]),
        ft.Padding.only(left=14),
    )


def _warnings(trouble: str, draft: DraftList) -> list[str]:
    unclear = _("It is unclear which columns hold the players. Tap each to say what it is.")
    doubts = [unclear] if draft.choice.unclear else map(translated, draft.choice.doubts)
    return [*filter(None, [trouble]), *doubts]


def _summary(
    preview: Preview, actions: Actions, is_narrowed: bool, single_out: Callable[[frozenset[int]], None]
) -> list[ft.Control]:
    """What needs a look may be far down a long list, so it is counted at the top and can be shown alone."""
    entries, teams = preview.entries, preview.teams
    out = {entry.key for entry in entries if entry.left_out not in (None, TITLE)}
    doubtful = {entry.key for entry in entries if not entry.left_out and (entry.doubts or entry.fault)}
    counts = [
        *[field_of(actions.alone, len(teams))] * bool(entries),
        *[ngettext("{n} left out", "{n} left out", len(out))] * bool(out),
        *[ngettext("{n} to check", "{n} to check", len(doubtful))] * bool(doubtful),
    ]
    parts = [kit.heading(" · ".join(counts), 16)] if counts else []
    if is_narrowed:
        parts.append(kit.button(_("Show every row"), lambda: single_out(frozenset())))
    elif (out or doubtful) and len(entries) > _FEW_ROWS:
        parts.append(
            kit.button(_("Show only what needs a look"), lambda: single_out(frozenset(out | doubtful)))
        )
    if sum(len(team.players) < 2 for team in teams) > 1 and not actions.alone:
        pair_up = partial(actions.change, lambda draft: draft.paired(teams, SystemRandom()))
        parts.append(kit.button(_("Pair the single players at random"), pair_up))
    return [kit.column(parts, 8)]


def _item(actions: Actions, entry: Entry, is_open: bool) -> Item:
    row: Callable[[Actions, Entry, tuple[str, ...]], ft.Control] = TeamEditor if is_open else TeamRow
    return entry.pair.title, lambda: row(actions, entry, notes_on(entry))


def _label(preview: Preview, alone: bool) -> str:
    if preview.teams and alone:
        return ngettext("Add {n} player", "Add {n} players", len(preview.teams))
    if preview.teams:
        return ngettext("Add {n} team", "Add {n} teams", len(preview.teams))
    return _("Mark as paid") if preview.newly_paid else _("Add")
