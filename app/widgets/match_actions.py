"""What several jobs do with a stored match: start it, delete it, or save a damaged one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from app import routes
from app.device import web_page
from app.state.app import App
from app.state.matches import Damaged, Stored, new_record
from app.state.navigator import HOME
from app.state.prompts import Option
from app.texts import _, explain
from app.widgets.sharing import save_file
from app.wording.names import Names, score_line
from core.match.record import Pair, Seating
from core.match.rules import Rules
from core.match.seats import PerTeam


async def start_match(app: App, rules: Rules, teams: PerTeam[Pair], seating: Seating | None = None) -> None:
    """With a seating it is played on this device; without, it is scored at a real table."""
    record = replace(new_record(rules, teams), seating=seating)
    unused = None if seating else await _unused_copy(app, rules, teams)
    if unused is not None:
        record = replace(record, id=unused.record.id)
    await app.matches.save(record, replacing=unused)
    app.navigator.replace(routes.table(record.id) if seating else routes.match(record.id))
    app.run(web_page.ask_to_persist())


async def _unused_copy(app: App, rules: Rules, teams: PerTeam[Pair]) -> Stored | None:
    """The same match, started before and left empty."""
    for summary in app.matches.open:
        if summary.teams == teams and not (
            summary.games or summary.is_played or await app.entries.get(summary.id)
        ):
            stored = await app.matches.load(summary.id)
            if isinstance(stored, Stored) and stored.record.rules == rules and not stored.record.events:
                return stored
    return None


async def offer_damaged(app: App, damaged: Damaged) -> None:
    text = explain(damaged.why) + "\n\n" + _("It stays on this device, untouched.")
    if await app.prompts.ask(_("This match can’t be read"), [Option(_("Save a copy"), True)], text=text):
        await save_file(
            app,
            f"bones-damaged-{damaged.id[:8]}.json",
            "application/json",
            damaged.text.encode(errors="replace"),
        )


async def delete_match(app: App, current: Callable[[], Stored]) -> None:
    """`current` is asked again after the question, since bots play on meanwhile."""
    record = current().record
    text = score_line(Names(record.teams), record.match.totals) + "\n\n" + _("This can’t be undone.")
    if await app.prompts.ask(_("Delete this match?"), [Option(_("Delete it"), True)], text=text):
        await app.matches.delete(current())
        app.navigator.replace(HOME)
