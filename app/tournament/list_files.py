"""From a file that the organiser opened to the rows of a team list."""

from __future__ import annotations

from app.client.errors import UnreachableError
from app.client.server import Server
from core.errors import FileTooLarge
from core.messages.fields import Field
from core.roster import refusals
from core.roster.files import ENCODINGS, check_file
from core.roster.model import MAX_BYTES, Row
from core.roster.rows import rows_of_cells, rows_of_text
from core.text.json_text import MEGABYTE


async def rows_of_file(data: bytes | None, server: Server) -> tuple[list[Row], str]:
    """With the title of the sheet, if a workbook had several. `data` is None for a file over the limit."""
    if data is None:
        raise FileTooLarge(megabytes=MAX_BYTES // MEGABYTE)
    try:
        check_file(data)
    except refusals.NeedsServer as refusal:
        try:
            sheet = Field(await server.call("POST", "rosters/cells", data), "sheet")
        except UnreachableError:
            raise refusal from None
        cells = [[cell.value for cell in row.items()] for row in sheet["cells"].items()]
        return rows_of_cells(cells), sheet["title"].text(100)
    # Imported late, since it is slow to load and a pasted list doesn't need it.
    from charset_normalizer import from_bytes

    text = from_bytes(data, cp_isolation=ENCODINGS).best()
    if text is None:
        raise refusals.NotAList
    return rows_of_text(str(text)), ""
