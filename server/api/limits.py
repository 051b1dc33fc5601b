"""How much one client may ask. An address may be a whole hall of 200 phones."""

import math
import time
from dataclasses import dataclass
from ipaddress import ip_network

from starlette.requests import Request

from server.api.refusals import TooFast, TooManyOpen

MAX_BODY = 8_000
BODY_SECONDS = 20
OPEN_PER_ADDRESS = 200
STREAMS_PER_ADDRESS = 600
STREAMS_PER_TOKEN = 4


@dataclass(frozen=True, slots=True)
class Rate:
    what: str
    burst: int
    per_second: float


REQUESTS = Rate("requests", 5000, 1000)
MISSES = Rate("wrong codes or tokens", 100, 0.5)
CREATIONS = Rate("new codes", 120, 0.2)
# A tournament's matches take codes by card or key, and a whole round may start at once in one hall.
MATCH_CODES = Rate("new codes for matches", 300, 0.2)
MATCH_CODES_OF_ALL = Rate("new codes for matches at this address", 1500, 1)
CHANGES = Rate("changes", 300, 20)
REACTIONS = Rate("reactions", 5, 0.3)
LATECOMERS = Rate("requests for a seat", 10, 0.1)
PROOFS = Rate("proofs", 2000, 30)
CLUB_WRITES = Rate("documents sent to clubs", 2000, 10)
CLUB_PAGES = Rate("pages of documents", 2000, 20)
CLUB_JOINS = Rate("new members", 300, 0.2)
CLUB_READS = Rate("lists of a club's matches", 200, 1)
CLUB_EXPORTS = Rate("exports", 10, 0.05)


def address_of(request: Request) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    host: str = client[0] if (client := request.scope.get("client")) else ""
    if ":" not in host or "." in host:
        return host
    try:
        return str(ip_network((host, 64), strict=False))
    except ValueError:
        return host


class Limiter:
    """A token bucket for each rate and client, kept as the time at which it will be full again."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._full_at: dict[tuple[str, str], float] = {}

    def check(self, rate: Rate, client: str) -> None:
        owed = self._full_at.get((rate.what, client), -math.inf) - time.monotonic()
        wait = owed - (rate.burst - 1) / rate.per_second
        if wait > 0:
            raise TooFast(rate.what, math.ceil(wait))

    def spend(self, rate: Rate, client: str) -> None:
        if self.enabled:
            self.check(rate, client)
            key, now = (rate.what, client), time.monotonic()
            self._full_at[key] = max(self._full_at.get(key, now), now) + 1 / rate.per_second

    def check_open(self, what: str, count: int, most: int) -> None:
        if self.enabled and count >= most:
            raise TooManyOpen(what=what, most=most)

    def forget_full(self) -> None:
        now = time.monotonic()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}
