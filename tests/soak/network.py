"""A client on a bad network, in front of servers that come and go."""

import contextlib
import time
from collections import Counter
from random import Random

import httpx

from tests.server.table_client import api_of, hold_request

PATIENCE = 180


class BadNetwork:
    """Sends each request to any server, drops some replies, and repeats old requests. For one thread."""

    def __init__(self, servers, random: Random) -> None:
        self.tally = Counter()
        self._servers, self._random = servers, random
        self._apis = [api_of(server) for server in servers]
        self._acknowledged = []

    def close(self) -> None:
        for api in self._apis:
            api.close()

    def get(self, path, token=None):
        return self._until_answered("GET", path, token, None)

    def post(self, path, token, body):
        """Gives the reply's JSON. The caller asks only for what is allowed, so a refusal is a fault."""
        if self._random.random() < 0.15:
            self._drop(path, token, body)
        reply = self._until_answered("POST", path, token, body)
        self.tally["acknowledged actions"] += 1
        self._acknowledged.append((path, token, body))
        if self._random.random() < 0.15:
            self.tally["repeated requests"] += 1
            self._until_answered("POST", *self._random.choice(self._acknowledged[-100:]))
        return reply

    def _drop(self, path, token, body) -> None:
        """The retry then races it, perhaps on the other server."""
        server = self._random.choice(self._servers)
        with contextlib.suppress(OSError), hold_request(server, "POST", path, _bearer(token), body):
            time.sleep(self._random.choice((0, 0.001, 0.01)))
            self.tally["dropped replies"] += 1

    def _until_answered(self, method, path, token, body):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                reply = self._random.choice(self._apis).request(
                    method, path, json=body, headers=_bearer(token)
                )
            except httpx.TransportError:
                self.tally["failed connections"] += 1
            else:
                if reply.status_code != 503:
                    assert reply.is_success, f"{method} {path} {body}: {reply.text}"
                    return reply.json()
                self.tally["503s"] += 1
            time.sleep(0.05)
        raise AssertionError(f"No server answered {method} {path}.")


def _bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
