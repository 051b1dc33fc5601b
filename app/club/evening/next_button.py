"""On a finished match's screen: one tap starts its table's next match."""

from __future__ import annotations

import flet as ft

from app import routes
from app.club.evening import wording
from app.club.evening.store import use_evening
from app.club.job import ClubJob
from app.texts import _
from app.widgets import kit
from app.widgets.hooks import use_once
from core.club.evening.lineups import should_wait
from core.match.record import Record


@ft.component
def NextMatchButton(job: ClubJob, record: Record) -> ft.Control:
    store = use_evening(job)
    match = store.log.evening.match(record.id) if store.log else None
    is_tables_last = match is not None and match.winner is not None and not match.followed
    lineup = store.log.next_lineups.get(match.table) if store.log and match and is_tables_last else None

    if lineup and store.log and should_wait(store.log.evening, lineup):
        lineup = None

    async def go_on() -> None:
        if match and lineup:
            job.navigator.replace(routes.match(*await store.start({match.table: lineup})))
        else:
            job.navigator.replace(routes.EVENING)

    on_tap = use_once(job, go_on)
    label = _("Next: {match}").format(match=wording.versus(lineup)) if lineup else _("Back to club night")
    return kit.main_button(label if store.log else "", on_tap if store.log else None, size=17, expand=2)
