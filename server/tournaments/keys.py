"""The organiser's key and the tables' cards. Each is derived, so none is stored and all can be reprinted."""

from collections.abc import Mapping

from core.tournament.limits import TABLES
from server.api.refusals import BadToken
from server.api.tokens import TokenIssuer, fingerprint
from server.tournaments.refusals import NotOrganiser

ORGANISER = 0
"""The holder of the key. A card's holder is its table's number."""
# 128 bits, and short enough for a QR code that a phone reads in a dim hall.
_LENGTH = 32


def derive_token(issuer: TokenIssuer, code: str, holder: int, generation: int) -> str:
    return issuer.derive("tournament", code, str(holder), str(generation))[:_LENGTH]


class Keys:
    """The checks take a token's fingerprint, as `server.api.tokens.bearer` gives it."""

    def __init__(self, issuer: TokenIssuer, code: str, generations: Mapping[int, int]) -> None:
        self._generations = generations
        self._tokens = {h: derive_token(issuer, code, h, self.generation(h)) for h in (ORGANISER, *TABLES)}
        self._holders = {fingerprint(token): holder for holder, token in self._tokens.items()}

    @property
    def key(self) -> str:
        return self._tokens[ORGANISER]

    @property
    def renewals(self) -> int:
        return sum(self._generations.values())

    def card(self, table: int) -> str:
        return self._tokens[table]

    def generation(self, holder: int) -> int:
        """How often this holder's token has been replaced."""
        return self._generations.get(holder, 0)

    def holder_of(self, token: str) -> int:
        if token not in self._holders:
            raise BadToken
        return self._holders[token]

    def check_key(self, token: str) -> None:
        if self.holder_of(token) != ORGANISER:
            raise NotOrganiser
