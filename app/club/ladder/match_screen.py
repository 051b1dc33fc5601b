"""One of the club's matches: its games, correcting it, choosing between two corrections, and removing it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app import routes
from app.club.confirming import confirm
from app.club.job import ClubJob
from app.club.sharing.own_matches import copy_here
from app.state.prompts import Choice, Option
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import frame, title_bar
from app.wording.games import describe_row
from app.wording.names import Names, score_line
from app.wording.times import when
from core.documents import kinds
from core.documents.club import Club, ClubMatch
from core.documents.edits import Edits
from core.match import sheet
from core.messages.documents import Parting, Version

_DIFFERENCES_SHOWN = 6


def match_screen(job: ClubJob, club: Club, match_id: str) -> ft.Control:
    bar = partial(title_bar, job, parent=routes.ladder("matches"))
    if (match := club.match(match_id)) is None:
        return frame(job.display, [bar(_("Match")), kit.text(_("The club has no such match."))])
    is_keeper = job.club.stored and job.club.stored.membership.is_keeper
    more = [kit.more_button(lambda: job.run(_keepers_menu(job, club, match)))] if is_keeper else []
    top = bar(when(match.summary.started) or _("Match"), *more)
    if len(match.choices) > 1 and not match.removed:
        heading = kit.heading(_("Two people corrected this at once. Which is right?"), 20)
        note = kit.muted(_("Until someone chooses, the first one counts."), 15)
        return frame(
            job.display,
            [top, kit.scrolling([heading, note, *(_choice(job, match, one) for one in match.choices)])],
        )
    record, names = match.record, Names.of(match.record)
    body = [score_sheet.totals(record.match, names, 48)]
    if match.removed:
        body.append(kit.text(_("The keeper has removed this match, so it doesn’t count."), color=theme.ALERT))
    elif len(match.ids) > 1:
        body.append(
            kit.muted(_("Kept on {n} phones, counted once").format(n=len(match.ids)), text_align=kit.CENTRE)
        )
    body.append(kit.column(score_sheet.sheet_rows(sheet.rows(record.rules, record.events), names, None), 0))

    async def correct() -> None:
        job.navigator.open(routes.match(await copy_here(job, match)))

    button = (
        []
        if match.removed
        else [kit.button(_("Correct this match"), lambda: job.run_alone("correct", correct), fill=theme.KEY)]
    )
    return frame(job.display, [top, kit.scrolling(body), *button])


def _choice(job: ClubJob, match: ClubMatch, choice: Version) -> ft.Control:
    """Its score, and the rows that not all of the choices have."""

    def rows_of(version: Version) -> list[str]:
        record = kinds.record_of(version)
        return [describe_row(row, Names.of(record)) for row in sheet.rows(record.rules, record.events)]

    record = kinds.record_of(choice)
    common = set.intersection(*(set(rows_of(one)) for one in match.choices))
    own = [row for row in rows_of(choice) if row not in common][:_DIFFERENCES_SHOWN]
    score, label = score_line(Names.of(record), record.match.totals), _("This one is right")
    is_own = job.club.stored and choice.device == job.club.stored.membership.device
    parts = [
        kit.text(score, 18, weight=kit.MEDIUM),
        kit.muted(_("Corrected on this phone") if is_own else _("Corrected on another phone")),
        *(kit.text(row, 15) for row in own),
        kit.button(
            label,
            lambda: job.run(job.club.edit(lambda edits: edits.choose(choice))),
            fill=theme.ACCENT_FILL,
            name=f"{label}: {score}",
        ),
    ]
    return kit.card(kit.column(parts, 6))


async def _keepers_menu(job: ClubJob, club: Club, match: ClubMatch) -> None:
    def choice(
        label: str, icon: ft.IconData, edit: Callable[[Edits, str], list[Version]], warning: str = ""
    ) -> Choice:
        async def chosen() -> None:
            if not warning or await confirm(job, label, warning, takes_away=True):
                await job.club.edit(lambda edits: edit(edits, match.id))
                job.navigator.back(routes.ladder("matches"))

        return Option(label, chosen, icon=icon, destroys=bool(warning))

    choices = [
        choice(_("Bring the match back"), ft.Icons.RESTORE, Edits.bring_back)
        if match.removed
        else choice(_("Remove the match"), ft.Icons.REMOVE_CIRCLE_OUTLINE, Edits.remove_match)
    ]
    if len(match.ids) > 1:
        choices.append(choice(_("These were different matches"), ft.Icons.CALL_SPLIT, Edits.part))
    if any(match.id in parting.matches for parting in club.each(kinds.PARTING, Parting).values()):
        choices.append(choice(_("It was one match after all"), ft.Icons.MERGE, Edits.rejoin))
    warning = _("For an insult. Its names and scores leave every phone, and can’t be brought back.")
    choices.append(choice(_("Erase it for good"), ft.Icons.DELETE_FOREVER, Edits.erase_match, warning))
    await job.prompts.menu(
        _("This match"), score_line(Names(match.summary.teams), match.summary.totals), choices
    )
