"""Handing matches to other people and programs, and taking them in."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

from app.device import services
from app.history import transfer
from app.state.app import App
from app.state.matches import Damaged, Stored
from app.state.navigator import HOME
from app.state.prompts import Option
from app.texts import _, explain, ngettext
from app.widgets import theme
from app.wording import Names, score_line, sheet_text
from core import merge
from core.formats import record_json
from core.record import Record

_JSON = "application/json"
_MOST_LINES = 8


async def share_match(
    app: App, record: Record, picture: Callable[[], Awaitable[bytes]] | None = None
) -> None:
    record = record.without_game_in_hand()
    options = [Option(_("As text"), "text"), Option(_("Export the record"), "record")]
    if picture is not None:
        options.insert(0, Option(_("As a picture"), "picture"))
    match await app.prompts.ask(_("Share"), options):
        case "record":
            await export_match(record)
        case "text":
            await share(app, sheet_text(record))
        case "picture" if picture is not None:
            await share(app, score_line(Names(record.teams), record.match.totals), await picture())


async def share(app: App, text: str, png: bytes | None = None) -> None:
    match await services.share(text, png):
        case "copied":
            app.prompts.notify_briefly(_("Copied. Paste it anywhere."))
        case "downloaded":
            app.prompts.notify_briefly(_("The picture is in your downloads."))
        case "unavailable":
            await app.tell(_("This device can’t share it"), text)


async def show_link(app: App, title: str, text: str, link: str) -> None:
    from app.widgets.qr_code import QrCode  # Its library is slow to load.

    options = [Option(_("Share the link"), True)]
    if await app.prompts.ask(title, options, text=text, dismiss=_("OK"), picture=partial(QrCode, link)):
        await share(app, link)


async def export_match(record: Record) -> None:
    data = record_json.dumps(record.without_game_in_hand()).encode()
    await services.save_file(f"bones-match-{record.id[:8]}.json", _JSON, data)


async def export_all(app: App, *, as_csv: bool = False) -> None:
    records = await transfer.shareable_records(app.library)
    name = f"bones-matches-{datetime.now().astimezone():%Y-%m-%d}"
    if as_csv:
        await services.save_file(f"{name}.csv", "text/csv", transfer.as_csv(records))
    else:
        await services.save_file(f"{name}.json", _JSON, record_json.dump_collection(records).encode())
    if damaged := len(app.library.damaged):
        await app.tell(
            ngettext("{n} damaged match was left out", "{n} damaged matches were left out", damaged)
        )


async def offer_damaged(app: App, damaged: Damaged) -> None:
    text = explain(damaged.why) + "\n\n" + _("It stays on this device, untouched.")
    if await app.prompts.ask(_("This match can’t be read"), [Option(_("Save a copy"), True)], text=text):
        await services.save_file(
            f"bones-damaged-{damaged.id[:8]}.json", _JSON, damaged.text.encode(errors="replace")
        )


async def delete_match(app: App, current: Callable[[], Stored]) -> None:
    """`current` is asked again after the question, since bots play on meanwhile."""
    record = current().record
    text = score_line(Names(record.teams), record.match.totals) + "\n\n" + _("This can’t be undone.")
    if await app.prompts.ask(_("Delete this match?"), [Option(_("Delete it"), True)], text=text):
        await app.library.delete(current())
        app.navigator.replace(HOME)


async def import_matches(app: App) -> None:
    files = await services.pick_files(record_json.MAX_COLLECTION_BYTES)
    if not files:
        return
    result = await transfer.import_files(app.library, files)
    if result.different:
        await _settle_differences(app, result)
    counts = _("New: {added}. Brought up to date: {updated}. Already here: {known}.")
    lines = [counts.format(added=result.added, updated=result.updated, known=result.known)]
    lines += result.problems[:_MOST_LINES]
    if (more := len(result.problems) - _MOST_LINES) > 0:
        lines.append(ngettext("{n} more was refused.", "{n} more were refused.", more))
    await app.tell(
        _("Not all of it could be imported") if result.problems else _("Imported"), "\n\n".join(lines)
    )


async def _settle_differences(app: App, result: transfer.Imported) -> None:
    def score(record: Record) -> str:
        return score_line(Names(record.teams), record.match.totals)

    count = len(result.different)
    title = ngettext("{n} match differs from the one here", "{n} matches differ from the ones here", count)
    lines = [
        _("Here: {here}\nIn the file: {there}").format(here=score(stored.record), there=score(record))
        for stored, record in result.different[:_MOST_LINES]
    ]
    options = [Option(_("Keep both"), "both", theme.ACCENT_FILL), Option(_("Use the file’s"), "file")]
    answer = await app.prompts.ask(title, options, text="\n\n".join(lines), dismiss=_("Keep what is here"))
    replaced: set[str] = set()
    for stored, record in result.different:
        if answer == "file" and record.id not in replaced:
            await app.library.save(record, replacing=stored)
            replaced.add(record.id)
            result.updated += 1
        elif answer is not None:
            await app.library.save(merge.as_copy(record))
            result.added += 1
        else:
            result.known += 1
