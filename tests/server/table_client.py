"""A small client of the tables API, for tests."""

import contextlib
import json
import secrets
import socket
import threading
import time
from collections.abc import Callable
from random import Random

import httpx

PATIENCE = 60


def api_of(bones) -> httpx.Client:
    limits = httpx.Limits(max_connections=None)
    # It speaks no HTTPS, and reading the certificates would take longer than most tests.
    return httpx.Client(
        base_url=f"{bones.url}api/v1", timeout=PATIENCE, trust_env=False, limits=limits, verify=False
    )


def new_id() -> str:
    return secrets.token_hex(16)


def ok(response: httpx.Response):
    assert response.is_success, response.text
    return response.json()


def refusal(response: httpx.Response) -> tuple[int, str]:
    assert response.is_error, response.text
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


def eventually(test: Callable[[], object]):
    """What the test gives, once that is true."""
    began = time.monotonic()
    while not (result := test()):
        waited = time.monotonic() - began
        assert waited < PATIENCE, "It never happened."
        time.sleep(min(0.02 + waited / 8, 0.4))
    return result


class Stream:
    """Reads server-sent events on a thread, and keeps them all."""

    def __init__(self, api: httpx.Client, path: str, headers: dict[str, str], method: str = "GET") -> None:
        self.events: list[tuple[str, dict]] = []
        self.lines: list[str] = []
        self.ended = False
        self._changed = threading.Condition()
        self.response = api.send(api.build_request(method, path, headers=headers), stream=True)
        assert self.response.status_code == 200, self.response.read()
        threading.Thread(target=self._read, daemon=True).start()

    def named(self, name: str = "") -> list[dict]:
        return [data for event, data in self.events if event == name]

    def wait(self, test: Callable[[dict], object], name: str = "") -> dict:
        """The newest event of that name, once it passes the test."""

        def passed():
            return (found := self.named(name)) and test(found[-1]) and found[-1]

        with self._changed:
            self._changed.wait_for(lambda: passed() or self.ended, PATIENCE)
            assert passed(), self.events[-2:]
            return passed()

    def wait_for_end(self) -> None:
        with self._changed:
            assert self._changed.wait_for(lambda: self.ended, PATIENCE)

    def hang_up(self) -> None:
        with contextlib.suppress(OSError):  # The server may have ended it first.
            self.response.extensions["network_stream"].get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        self.wait_for_end()

    def _read(self) -> None:
        name = ""
        try:
            for line in self.response.iter_lines():
                with self._changed:
                    self.lines.append(line)
                    if line.startswith("event: "):
                        name = line.removeprefix("event: ")
                    elif line.startswith("data: "):
                        self.events.append((name, json.loads(line.removeprefix("data: "))))
                        name = ""
                        self._changed.notify_all()
        except httpx.TransportError:
            pass
        finally:
            self.response.close()
            with self._changed:
                self.ended = True
                self._changed.notify_all()


class Guest:
    """One person at one table, or a spectator if there is no token."""

    def __init__(self, api: httpx.Client, code: str, token: str | None = None) -> None:
        self.api, self.code, self.token = api, code, token
        self.path = f"/tables/{code}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.replies: list[httpx.Response] = []

    @classmethod
    def create(cls, api: httpx.Client, name: str = "Ana", **body) -> "Guest":
        made = ok(api.post("/tables", json={"name": name, "id": new_id(), **body}))
        return cls(api, made["code"], made["token"])

    def invite(self, name: str, **body) -> "Guest":
        seated = ok(self.api.post(f"{self.path}/seats", json={"name": name, "id": new_id(), **body}))
        return Guest(self.api, self.code, seated["token"])

    def spectator(self) -> "Guest":
        return Guest(self.api, self.code)

    def get(self, path: str = "") -> httpx.Response:
        self.replies.append(self.api.get(self.path + path, headers=self.headers))
        return self.replies[-1]

    def post(self, path: str, body: object) -> httpx.Response:
        self.replies.append(self.api.post(self.path + path, json=body, headers=self.headers))
        return self.replies[-1]

    def view(self) -> dict:
        return ok(self.get())

    def record(self) -> dict:
        return ok(self.get("/record"))

    def send(self, action: dict, version: int | None = None, request_id: str | None = None) -> httpx.Response:
        version = self.view()["version"] if version is None else version
        return self.post("/actions", {"id": request_id or new_id(), "version": version, "action": action})

    def attempt(self, kind: str, **keys) -> httpx.Response:
        return self.send({"type": kind, **keys})

    def do(self, kind: str, **keys) -> dict:
        return ok(self.attempt(kind, **keys))

    def stream(self) -> Stream:
        return Stream(self.api, f"{self.path}/events", self.headers)


def four_people(api: httpx.Client, **body) -> list[Guest]:
    host = Guest.create(api, **body)
    return [host, *(host.invite(name) for name in ("Ben", "Cruz", "Dee"))]


def one_with_bots(api: httpx.Client, **body) -> Guest:
    host = Guest.create(api, **body)
    for seat in (1, 2, 3):
        host.do("bot", seat=seat, level="heavy")
    return host


def play_until(guests: list[Guest], done: Callable[[dict], object], seed: int = 0) -> dict:
    """Four people, in seat order, play at random. Gives the view that ended it."""
    random, view = Random(seed), guests[0].view()
    while not done(view):
        guest = guests[random.choice(view["awaited"] or [view["host"]])]
        view = guest.view()
        view = ok(guest.send(random.choice(view["legal"]), view["version"]))
    return view


def in_play(view: dict) -> bool:
    return view["phase"] == "play"


def is_over(view: dict) -> bool:
    return view["phase"] == "over"


def hold_request(
    bones, method: str, path: str, headers: dict[str, str], body: object = None
) -> socket.socket:
    """Sends a request, and leaves its reply unread."""
    content = b"" if body is None else json.dumps(body).encode()
    fields = {"Host": "127.0.0.1", "Content-Length": len(content), **headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    connection = socket.create_connection(("127.0.0.1", bones.port), PATIENCE)
    connection.sendall(f"{method} /api/v1{path} HTTP/1.1\r\n{head}\r\n".encode() + content)
    return connection
