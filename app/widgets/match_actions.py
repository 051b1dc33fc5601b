"""Opening a new match."""

from __future__ import annotations

from dataclasses import replace

from app import routes
from app.device import web_page
from app.state.app import App
from app.state.matches import Stored, new_record
from core.record import Pair, Seating
from core.rules import Rules
from core.seats import PerTeam


async def start_match(app: App, rules: Rules, teams: PerTeam[Pair], seating: Seating | None = None) -> None:
    """With a seating it is played on this device; without, it is scored at a real table."""
    record = replace(new_record(rules, teams), seating=seating)
    unused = None if seating else await _unused_twin(app, rules, teams)
    if unused is not None:
        record = replace(record, id=unused.record.id)
    await app.library.save(record, replacing=unused)
    app.navigator.replace(routes.table(record.id) if seating else routes.match(record.id))
    app.run(web_page.ask_to_persist())


async def _unused_twin(app: App, rules: Rules, teams: PerTeam[Pair]) -> Stored | None:
    """The same match, started before and left empty."""
    for summary in app.library.open:
        if summary.teams == teams and not (
            summary.games or summary.is_played or await app.entries.get(summary.id)
        ):
            stored = await app.library.load(summary.id)
            if isinstance(stored, Stored) and stored.record.rules == rules and not stored.record.events:
                return stored
    return None
