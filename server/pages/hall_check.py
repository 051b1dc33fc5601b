"""Remembers which of the desk's test codes a phone has opened."""

import re

from server.store.database import Notification
from server.store.peers import Peers

_NONCE = re.compile(r"[0-9a-fA-F]{1,32}")
_KEPT = 2000
_TOPIC = "hall_check"


class HallCheck:
    """In memory only: a check is asked for and answered within a minute."""

    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._reached: dict[tuple[str, str], None] = {}
        peers.subscribe(
            _TOPIC, lambda notification, _sender: self._remember(notification.code, notification.detail)
        )

    def note(self, code: str, nonce: str) -> bool:
        """False for what is no nonce."""
        if not _NONCE.fullmatch(nonce):
            return False
        self._remember(code, nonce)
        self._peers.broadcast(Notification(_TOPIC, code, nonce))
        return True

    def reached(self, code: str, nonce: str) -> bool:
        return (code, nonce.lower()) in self._reached

    def _remember(self, code: str, nonce: str) -> None:
        self._reached[code, nonce.lower()] = None
        if len(self._reached) > _KEPT:
            del self._reached[next(iter(self._reached))]
