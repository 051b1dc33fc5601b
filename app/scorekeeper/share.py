"""Sharing one match: as a picture, as text or as its record."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets.sharing import save_file, share
from app.wording.games import sheet_text
from app.wording.names import Names, score_line
from core import codec
from core.match.record import Record


async def share_match(ui: Ui, record: Record, picture: Callable[[], Awaitable[bytes]] | None = None) -> None:
    record = record.without_game_in_hand()
    options = [Option(_("As text"), "text"), Option(_("As a file"), "record")]
    if picture is not None:
        options.insert(0, Option(_("As a picture"), "picture"))
    match await ui.prompts.ask(_("Share"), options):
        case "record":
            name = f"bones-match-{record.id[:8]}.json"
            await save_file(ui, name, "application/json", codec.dumps(record).encode())
        case "text":
            await share(ui, sheet_text(record))
        case "picture" if picture is not None:
            await share(ui, score_line(Names.of(record), record.match.totals), await picture())
