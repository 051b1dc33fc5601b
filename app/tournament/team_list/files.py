"""From a file that the organiser opened to the rows of a team list."""

from __future__ import annotations

from app.client.errors import UnreachableError
from app.client.server import Server
from core import codec
from core.errors import FileTooLarge
from core.messages.rosters import Sheet
from core.roster import refusals
from core.roster.files import rows_of_bytes
from core.roster.model import MAX_BYTES, Row
from core.roster.rows import rows_of_cells
from core.text.json_text import MEGABYTE


async def rows_of_file(data: bytes | None, server: Server) -> tuple[list[Row], str]:
    """With the title of the sheet, if a workbook had several. `data` is None for a file over the limit."""
    if data is None:
        raise FileTooLarge(megabytes=MAX_BYTES // MEGABYTE)
    try:
        return rows_of_bytes(data), ""
    except refusals.NeedsServer as refusal:
        try:
            sheet = codec.read(Sheet, await server.call("POST", "rosters/cells", data))
        except UnreachableError:
            raise refusal from None
        return rows_of_cells(sheet.cells), sheet.title
