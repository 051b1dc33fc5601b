"""What several jobs do with a stored match: start it, delete it, or save a damaged one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from app import routes
from app.device import web_page
from app.state.match_links import TournamentEntry
from app.state.matches import Damaged, MatchStore, Stored, new_record
from app.state.navigator import HOME
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _, explain
from app.widgets.sharing import save_file
from app.wording.names import Names, score_line
from core.match.record import Seating, Teams
from core.match.rules import Rules


async def start_match(
    ui: Ui, matches: MatchStore, rules: Rules, teams: Teams, seating: Seating | None = None
) -> None:
    """With a seating it is played on this device; without, it is scored at a real table."""
    record = replace(new_record(rules, teams), seating=seating)
    unused = None if seating else await _unused_copy(ui, matches, rules, teams)
    if unused is not None:
        record = replace(record, id=unused.record.id)
    await matches.save(record, replacing=unused)
    ui.navigator.replace(routes.table(record.id) if seating else routes.match(record.id))
    ui.run(web_page.ask_to_persist())


async def _unused_copy(ui: Ui, matches: MatchStore, rules: Rules, teams: Teams) -> Stored | None:
    """The same match, started before and left empty."""
    for summary in matches.open:
        if summary.teams == teams and not (
            summary.games or summary.is_played or await ui.collection(TournamentEntry).get(summary.id)
        ):
            stored = await matches.load(summary.id)
            if isinstance(stored, Stored) and stored.record.rules == rules and not stored.record.events:
                return stored
    return None


async def offer_damaged(ui: Ui, damaged: Damaged) -> None:
    text = explain(damaged.why) + "\n\n" + _("It stays on this device, untouched.")
    if await ui.prompts.ask(_("This match can’t be read"), [Option(_("Save it as a file"), True)], text=text):
        await save_file(
            ui,
            f"bones-damaged-{damaged.id[:8]}.json",
            "application/json",
            damaged.text.encode(errors="replace"),
        )


async def delete_match(ui: Ui, matches: MatchStore, current: Callable[[], Stored]) -> None:
    """`current` is asked again after the question, since bots play on meanwhile."""
    record = current().record
    text = score_line(Names.of(record), record.match.totals) + "\n\n" + _("This can’t be undone.")
    if await matches.is_in_club(record.id):
        text += " " + _("The club keeps its copy, which its keeper can remove.")
    if await ui.prompts.ask(_("Delete this match?"), [Option(_("Delete it"), True)], text=text):
        await matches.delete(current())
        ui.navigator.replace(HOME)
