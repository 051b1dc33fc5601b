"""Saving and opening a copy: the questions around `transfer`."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from datetime import datetime

from app import routes
from app.device import services, web_page
from app.history import reminder, transfer
from app.history.job import HistoryJob
from app.state.club import ClubFile
from app.state.prompts import Option
from app.texts import _, ngettext
from app.widgets import theme
from app.widgets.sharing import save_file
from app.wording.names import Names, score_line
from core.documents import match_copies
from core.match.record import Record
from core.messages import match_file
from core.text import json_text

_MOST_LINES = 8
_Step = Callable[[], Awaitable[None]] | None


async def export_all(job: HistoryJob, *, as_csv: bool = False) -> None:
    records = await transfer.shareable_records(job.matches)
    name = f"bones-matches-{datetime.now().astimezone():%Y-%m-%d}"
    if as_csv:
        await save_file(job, f"{name}.csv", "text/csv", transfer.as_csv(records))
    else:
        from app.history import backup  # It loads the tournament's and the evening's rules.

        text = match_file.dump_collection(records, **await backup.saved_parts(job))
        if await save_file(job, f"{name}.json", "application/json", text.encode()):
            await reminder.stop_counting(job, (record.id for record in records))
    if damaged := len(job.matches.damaged):
        await job.tell(
            ngettext("{n} damaged match was left out", "{n} damaged matches were left out", damaged)
        )


async def import_matches(job: HistoryJob) -> None:
    if files := await services.pick_files(match_file.MAX_COLLECTION_BYTES):
        await restore(job, files)


async def import_pasted(job: HistoryJob) -> None:
    """For a backup that could only be copied as text."""
    if text := (await web_page.ask_for_pasted_text()).strip():
        await restore(job, [(_("The pasted text"), text.encode(errors="replace"))])


async def restore(job: HistoryJob, files: list[tuple[str, bytes | None]], and_then: _Step = None) -> None:
    """`and_then` runs once all is stored, before the person is told."""
    job.club_files[:] = [
        ClubFile(json_text.parse(json_text.decode(data))) for _name, data in files if data and _is_club(data)
    ]
    if others := [(name, data) for name, data in files if not (data and _is_club(data))]:
        await _import_matches(job, others, and_then)
    if job.club_files:
        job.navigator.open(routes.RESULTS)


def _is_club(data: bytes) -> bool:
    """Such a file names its format first. Without its zeros, UTF-16 or 32 spells that as UTF-8 does."""
    first = re.search(rb'"format"\s*:\s*"([\w-]+)"', data[:1000].replace(b"\0", b""))
    return first is not None and first[1] == b"bones-club"


async def _import_matches(job: HistoryJob, files: list[tuple[str, bytes | None]], and_then: _Step) -> None:
    from app.history import backup

    before = await job.matches.finished_ids()
    restoring = backup.Restoring(job, is_new_device=not before and not job.matches.open)
    result = await transfer.import_files(job.matches, files)
    if result.different:
        await _ask_about_differences(job, result)
    for name, file in result.files:
        result.problems += [f"{name}, {problem}" for problem in await backup.restore_parts(restoring, file)]
    await job.players.add_from(await job.matches.summaries())
    if and_then:
        await and_then()
    if result.added or restoring.notes:
        job.run(web_page.ask_to_persist())
    await reminder.stop_counting(job, await job.matches.finished_ids() - before)
    counts = _("New: {added}. Brought up to date: {updated}. Already here: {known}.")
    lines = [counts.format(added=result.added, updated=result.updated, known=result.known)]
    if restoring.notes:
        lines.append("\n".join([_("Besides the matches:"), *restoring.notes]))
    lines += result.problems[:_MOST_LINES]
    if (more := len(result.problems) - _MOST_LINES) > 0:
        lines.append(ngettext("{n} more was refused.", "{n} more were refused.", more))
    await job.tell(_("Not all of it could be opened") if result.problems else _("Opened"), "\n\n".join(lines))


async def _ask_about_differences(job: HistoryJob, result: transfer.Imported) -> None:
    def score(record: Record) -> str:
        return score_line(Names.of(record), record.match.totals)

    count = len(result.different)
    title = ngettext("{n} match differs from the one here", "{n} matches differ from the ones here", count)
    lines = [
        _("Here: {here}\nIn the file: {there}").format(here=score(stored.record), there=score(record))
        for stored, record in result.different[:_MOST_LINES]
    ]
    options = [Option(_("Keep both"), "both", theme.ACCENT_FILL), Option(_("Use the file’s"), "file")]
    answer = await job.prompts.ask(title, options, text="\n\n".join(lines), dismiss=_("Keep what is here"))
    replaced: set[str] = set()
    for stored, record in result.different:
        if answer == "file" and record.id not in replaced:
            await job.matches.save(record, replacing=stored)
            replaced.add(record.id)
            result.updated += 1
        elif answer is not None:
            await job.matches.save(match_copies.as_copy(record))
            result.added += 1
        else:
            result.known += 1
