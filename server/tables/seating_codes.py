"""A tournament's table has two codes. Its own is public and only watches; a second one seats the players."""

from server.api.tokens import Receipt

_PREFIX = "seats at "


def seating_receipt(table_code: str) -> Receipt:
    """Claims the second code. There is one code for a receipt, so a table gets only one."""
    return Receipt(_PREFIX + table_code, table_code)


def table_seated_by(request: str) -> str | None:
    """The table's own code, if this is the request that claimed its second."""
    return request.removeprefix(_PREFIX) if request.startswith(_PREFIX) else None


def under_code(view: bytes, own: str, asked_by: str) -> bytes:
    """A view names the code that its reader used, since a client joins by the code in its view."""
    return view.replace(b'"code":"%b"' % own.encode(), b'"code":"%b"' % asked_by.encode(), 1)
