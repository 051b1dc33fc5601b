"""The ways in which a request fails. They are apart from the client, which is slow to import."""

from __future__ import annotations

from typing import Any

from app.texts import _


class UnreachableError(Exception):
    """No answer, or not a Bones server's. The request may or may not have been carried out."""

    def explain(self) -> tuple[str, str]:
        """A title, and what to do."""
        return _("No server in reach"), _("Check the Wi-Fi, then try again. Nothing is lost.")

    def while_retrying(self) -> str:
        """Blank if only the connection is at fault, which each screen puts in its own words."""
        return ""


class DatabaseDownError(UnreachableError):
    def explain(self) -> tuple[str, str]:
        return _("The server can’t use its database"), _("Try again in a moment. Nothing is lost.")

    def while_retrying(self) -> str:
        return _("The server can’t use its database just now. Bones keeps trying.")


class DiskFullError(UnreachableError):
    def explain(self) -> tuple[str, str]:
        return _("Not saved: the server’s disk is full"), _("Tell whoever runs the server, then try again.")

    def while_retrying(self) -> str:
        return _("Not saved yet: the server’s disk is full. Tell whoever runs it. Bones keeps trying.")


class ServerFaultError(UnreachableError):
    """The server is there, and failed on this request."""


class AnotherServerError(UnreachableError):
    """What answers at a stored address can't show that it gave the token."""

    def explain(self) -> tuple[str, str]:
        return _("Another server has this address now"), _("Scan your server’s new link. Nothing is lost.")

    def while_retrying(self) -> str:
        return _("Another server has this address now. Scan your server’s new link, and all goes on.")


class OldServerError(UnreachableError):
    """It is from before a server could show who it is."""

    def explain(self) -> tuple[str, str]:
        return _("The server must be updated"), self.while_retrying()

    def while_retrying(self) -> str:
        return _("The server runs an older Bones than this app. Ask its host to update it. Nothing is lost.")


SERVER_TROUBLES: dict[str, type[UnreachableError]] = {
    "unavailable": DatabaseDownError,
    "disk_full": DiskFullError,
    "server_fault": ServerFaultError,
}
"""By the code in the reply."""


class RefusedError(Exception):
    def __init__(self, status: int, body: dict[str, Any]) -> None:
        super().__init__(body.get("message", status))
        self.status, self.body = status, body

    @property
    def is_final(self) -> bool:
        """The token or the code is no good, and will never be."""
        return self.status in (401, 403, 404)

    @property
    def may_pass(self) -> bool:
        """It came too slowly or too soon, so the same request may be taken later."""
        return self.status in (408, 429)

    def explain(self) -> str:
        """In the language in use, unless the code is a newer server's."""
        from app.client.refusals import in_own_words  # It brings in the tournament's code, which is slow.

        return in_own_words(self.body) or str(self)
