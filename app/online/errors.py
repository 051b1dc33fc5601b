"""The two ways in which a request fails. They are apart from the client, which is slow to import."""

from __future__ import annotations

from typing import Any

from app.texts import _


class UnreachableError(Exception):
    """No answer, or not a Bones server's. The request may or may not have been carried out."""


class RefusedError(Exception):
    def __init__(self, status: int, body: dict[str, Any]) -> None:
        super().__init__(body.get("message", status))
        self.status, self.body = status, body

    @property
    def is_final(self) -> bool:
        """The token or the code is no good, and will never be."""
        return self.status in (401, 403, 404)

    def explain(self) -> str:
        """The server speaks English, so the refusals that players meet are put in our own words."""
        return {
            401: _("This device no longer has that seat or key."),
            404: _("Nothing on this server has that code. Check it and try again."),
            429: _("Too many tries. Wait a minute, then try again."),
        }.get(self.status, str(self))
