"""Remembers which of the desk's test codes a phone has opened."""

import re

_NONCE = re.compile(r"[0-9a-fA-F]{1,32}")
_KEPT = 2000


class HallCheck:
    """In memory only: a check is asked for and answered within a minute."""

    def __init__(self) -> None:
        self._reached: dict[tuple[str, str], None] = {}

    def note(self, code: str, nonce: str) -> bool:
        """False for what is no nonce."""
        if not _NONCE.fullmatch(nonce):
            return False
        self._reached[code, nonce.lower()] = None
        if len(self._reached) > _KEPT:
            del self._reached[next(iter(self._reached))]
        return True

    def reached(self, code: str, nonce: str) -> bool:
        return (code, nonce.lower()) in self._reached
