"""The parts of a team list's preview: a chooser for each column, and a row for each team."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _, explain, translated
from app.tournament.team_list.draft import DraftList
from app.tournament.wording import name_labels
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.name_form import name_field
from core.roster.cells import excerpt
from core.roster.model import MAX_NAME, TITLE, Entry, Role

Change = Callable[[Callable[[DraftList], DraftList]], None]
_FEW_COLUMNS = 4
_NARROWEST_CHOOSER = 120
_SAMPLE_LETTERS = 14
_GAP = 8
_FOR_PEOPLE = (Role.PLAYER_1, Role.FIRST_NAME, Role.LAST_NAME, Role.PAID, Role.SKIP)


@dataclass(frozen=True)
class Actions:
    """Made once for a screen, so that a row is drawn again only when its team changes."""

    change: Change
    edit: Callable[[int | None], None]
    """Opens the row with this key for editing, and closes any other."""
    alone: bool


def _role_names(*, alone: bool) -> dict[Role, str]:
    if alone:
        names = _role_names(alone=False)
        people = dict.fromkeys((Role.TEAM, Role.PLAYER_1, Role.PLAYER_2, Role.PLAYERS), _("Name"))
        return names | people
    return {
        Role.TEAM: _("Team"),
        Role.PLAYER_1: _("Player {n}").format(n=1),
        Role.PLAYER_2: _("Player {n}").format(n=2),
        Role.PLAYERS: _("Both players"),
        Role.FIRST_NAME: _("First name"),
        Role.LAST_NAME: _("Last name"),
        Role.TEAM_NUMBER: _("Team number"),
        Role.PAID: _("Paid"),
        Role.SKIP: _("Not read"),
    }


def _samples(draft: DraftList) -> dict[int, list[str]]:
    """The heading and the first cells of each column that holds something."""
    headings = draft.choice.headings
    rows = [row for row in draft.rows if row.line and draft.choice.left_out.get(row.line) is not TITLE]
    cells = {
        column: [row[column] for row in rows if row[column]] for column in range(len(draft.choice.roles))
    }
    return {
        column: [excerpt(text) for text in (headings[column] * (headings.line > 0), *found[:3]) if text]
        for column, found in cells.items()
        if found
    }


@ft.component
def ColumnChoosers(ui: Ui, draft: DraftList, change: Change, width: float) -> ft.Control:
    """A form's export has dozens of columns, so those that aren't read share a line until it is tapped."""
    shows_all, set_shows_all = ft.use_state(False)
    samples, roles, names = (
        ft.use_memo(lambda: _samples(draft), [id(draft.rows)]),
        draft.choice.roles,
        _role_names(alone=draft.alone),
    )
    skipped = [column for column in samples if roles[column] is Role.SKIP]
    is_unclear = draft.choice.unclear or len(skipped) == len(samples)
    folded = [] if shows_all or is_unclear or len(samples) <= _FEW_COLUMNS or len(skipped) < 2 else skipped
    across = max(1, min(len(samples), int((width + _GAP) // (theme.scaled(_NARROWEST_CHOOSER) + _GAP))))

    async def choose(column: int) -> None:
        options = [
            Option(names[role], role, theme.ACCENT_FILL if names[role] == names[roles[column]] else None)
            for role in (_FOR_PEOPLE if draft.alone else Role)
        ]
        title = _("What is in this column?")
        if role := await ui.prompts.ask(title, options, text=" · ".join(samples[column])):
            change(lambda now: now.with_role(column, role))

    def chooser(column: int) -> ft.Control:
        role, sample = names[roles[column]], samples[column][0]
        start = sample if len(sample) <= _SAMPLE_LETTERS else sample[: _SAMPLE_LETTERS - 1].rstrip() + "…"
        ink = theme.MUTED if column in skipped else theme.ACCENT
        words = kit.column([kit.text(role, 14, ink, weight=kit.MEDIUM), kit.muted(start, 13)], 0, expand=True)
        inside = kit.row([words, ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=ink, size=20)], 0)
        return kit.pressable(
            kit.named(_("Column {sample}: {role}").format(sample=sample, role=role), inside),
            lambda: ui.run(choose(column)),
            fill=theme.KEY,
            radius=12,
            padding=ft.Padding(10, 12, 2, 12),
            width=(width + _GAP) // across - _GAP,
        )

    parts = [kit.chips([chooser(column) for column in samples if column not in folded])]
    if folded:
        label = _("Not read: {columns}").format(columns=", ".join(samples[column][0] for column in folded))
        parts.append(
            kit.link_card(kit.muted(label, 13), label, lambda: set_shows_all(True), ft.Icons.EXPAND_MORE)
        )
    return kit.column(parts, _GAP)


def notes_on(entry: Entry) -> tuple[str, ...]:
    if entry.left_out:
        return (translated(entry.left_out),)
    return (explain(entry.fault),) if entry.fault else tuple(map(translated, entry.doubts))


@memo
@ft.component
def TeamRow(actions: Actions, entry: Entry, notes: tuple[str, ...]) -> ft.Control:
    is_in, title = not entry.left_out and not entry.fault, excerpt(entry.name) or " & ".join(entry.players)

    def toggle() -> None:
        if entry.fault or not title:
            actions.edit(entry.key)
        actions.change(lambda draft: draft.ticked(entry.key, not is_in))

    icon = ft.Icons.CHECK_BOX if is_in else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    asks = _("Leave out {team}") if is_in else _("Put in {team}")
    tick = kit.icon_button(icon, asks.format(team=title), toggle, theme.ACCENT if is_in else theme.MUTED)
    details = " · ".join([*(entry.players if entry.name else ()), *[_("Paid")] * entry.paid])
    lines = [
        kit.text(title, 16, theme.INK if is_in else theme.MUTED),
        *([kit.muted(details, 13)] if details else []),
        *(kit.text(note, 13, theme.MUTED if entry.left_out else theme.ALERT, italic=True) for note in notes),
    ]
    inside = kit.row(
        [kit.column(lines, 0, expand=True), ft.Icon(ft.Icons.EDIT, color=theme.MUTED, size=18)], 6
    )
    name = ". ".join(filter(None, [_("Edit {team}").format(team=title), details, *notes]))
    names = kit.pressable(
        kit.named(name, inside),
        partial(actions.edit, entry.key),
        padding=ft.Padding(2, 12, 12, 12),
        expand=True,
    )
    edge = None if is_in else ft.Border.all(1, theme.RULE)
    fill = theme.CARD if is_in else None
    return ft.Container(kit.row([tick, names], 0), bgcolor=fill, border=edge, border_radius=theme.RADIUS)


@ft.component
def TeamEditor(actions: Actions, entry: Entry, notes: tuple[str, ...]) -> ft.Control:
    """Each letter counts at once, so nothing is lost by adding the teams with a row still open."""
    typed = ft.use_memo(lambda: [name[:MAX_NAME] for name in (entry.name, *entry.pair.players)], [entry.key])
    # What was wrong stays in view while it is mended.
    first_notes = ft.use_memo(lambda: notes, [entry.key])

    def put(index: int, text: str) -> None:
        typed[index] = text
        actions.change(lambda draft: draft.edited(entry.key, typed))

    def done() -> None:
        if entry.fault:
            put(0, typed[0])
        actions.edit(None)

    fields = [
        name_field(label, typed[index], theme.INK, partial(put, index), longest=MAX_NAME, dense=True)
        for index, label in name_labels(alone=actions.alone).items()
    ]
    said = [kit.muted(note, 13, italic=True) for note in first_notes]
    return kit.card(kit.column([*said, *fields, kit.button(_("Done"), done, fill=theme.KEY)], 12))
