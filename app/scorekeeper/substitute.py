"""A substitute takes a seat between two games."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.job import ScorekeeperJob
from app.texts import _
from app.widgets import kit, theme
from app.widgets.choices import choices
from app.widgets.drafts import use_draft, use_leaving_if_outdated
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, watch
from app.widgets.name_form import OFFERED, name_field
from app.wording.names import Names
from core.match.events import Substitute
from core.match.names import fold, typed_name
from core.match.seats import Seat


@ft.component
def SubstituteScreen(job: ScorekeeperJob, editor: MatchEditor, correcting: int | None) -> ft.Control:
    watch(job.players)
    base, players = ft.use_memo(lambda: editor.stored, []), job.players.now
    record, parent = base.record, routes.match(base.record.id)
    old = None if correcting is None else record.events[correcting]
    first: tuple[Seat | None, str] = (old.seat, old.name) if isinstance(old, Substitute) else (None, "")
    form = f"{parent}/substitute/{correcting}"
    use_leaving_if_outdated(job, form, base.text, parent)
    (seat, typed), enter = use_draft(job, form, tuple[Seat | None, str], first, base.text)
    names = Names.of(record).at(correcting)
    seated = {fold(players.name_of(name)) for pair in names.teams for name in pair.players}

    def set_name(name: str) -> None:
        enter(lambda now: (now[0], name))

    async def save() -> None:
        if seat is not None:
            name = players.name_of(typed_name(typed))
            await editor.commit(editor.entering(correcting, Substitute(seat, name), base=base))
            job.navigator.back(parent)
            await job.players.add([name])

    on_save = use_once(job, save)
    is_seated = bool(typed.strip()) and fold(players.name_of(typed)) in seated
    known = players.starting_with(typed) if typed.strip() else players.listed
    offers = [name for name in known if fold(name) not in seated and name != typed][:OFFERED]
    if is_seated:
        offers.insert(0, players.namesake(players.name_of(typed)))
    leaving: dict[Seat | None, str] = {each: names.seat(each) for each in record.rules.seats}
    body = [
        choices(_("Who leaves?"), leaving, seat, lambda chosen: enter(lambda now: (chosen, now[1]))),
        kit.card(name_field(_("Who takes the seat?"), typed, theme.INK, set_name)),
        kit.text(_("That name is at the table already."), 15, theme.ALERT, visible=is_seated),
        kit.chips([kit.chip(name, partial(set_name, name)) for name in offers]),
        kit.muted(_("The match counts for whoever plays more of its games in that seat.")),
    ]
    ready = seat is not None and typed.strip() and not is_seated
    bar = title_bar(job, _("Substitute"), parent=parent)
    return frame(
        job.display, [bar, kit.scrolling(body), kit.main_button(_("Save"), on_save if ready else None)]
    )
