"""Who has a stream open on another server. Each reports every few seconds, and an old report expires."""

import time
from collections.abc import Mapping

from core.match.seats import Seat
from server.store.database import Notification
from server.store.peers import Peers
from server.tables.live import LiveTable

RENEW_SECONDS = 3
_REPORT_SECONDS = 10
_PRESENT, _ASK_ALL, _REACTION = "present", "roll_call", "reaction"


class Presence:
    def __init__(self, peers: Peers, tables: Mapping[str, LiveTable]) -> None:
        self._peers, self._tables = peers, tables
        self._reports: dict[str, dict[str, tuple[float, list[str]]]] = {}
        """By code and then server: when it last reported, and the token prefixes that it listed."""
        peers.subscribe(_PRESENT, self._on_notification)
        peers.subscribe(_ASK_ALL, lambda _news, _sender: self.renew())
        peers.subscribe(_REACTION, self._on_reaction)
        peers.on_resync(self._ask_all)

    def track(self, table: LiveTable) -> None:
        """For a table that has just come into memory."""
        table.on_streams_changed = lambda changed: self._peers.broadcast(_present_at(changed))
        self._update_table(table.state.code)

    def react(self, table: LiveTable, seat: Seat, reaction: str) -> None:
        table.react(seat, reaction)
        self._peers.broadcast(Notification(_REACTION, table.state.code, [seat, reaction]))

    async def renew(self) -> None:
        if not self._peers.possible:
            return
        self._peers.broadcast(*(_present_at(table) for table in self._tables.values() if table.here))
        since = time.monotonic() - _REPORT_SECONDS
        for code, servers in list(self._reports.items()):
            for server in [server for server, (at, _) in servers.items() if at < since]:
                del servers[server]
                self._update_table(code)
            if not servers:
                del self._reports[code]

    async def _ask_all(self) -> None:
        self._peers.broadcast(Notification(_ASK_ALL))
        await self.renew()

    def _on_notification(self, notification: Notification, sender: str) -> None:
        self._reports.setdefault(notification.code, {})[sender] = time.monotonic(), notification.detail
        self._update_table(notification.code)

    def _on_reaction(self, notification: Notification, _sender: str) -> None:
        if (table := self._tables.get(notification.code)) is not None:
            table.react(*notification.detail)

    def _update_table(self, code: str) -> None:
        if (table := self._tables.get(code)) is not None:
            table.elsewhere = {
                prefix for _, prefixes in self._reports.get(code, {}).values() for prefix in prefixes
            }
            table.update_presence()


def _present_at(table: LiveTable) -> Notification:
    return Notification(_PRESENT, table.state.code, sorted(table.here))
