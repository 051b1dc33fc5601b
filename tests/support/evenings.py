"""A tournament on a real server, driven through its API."""

import secrets
import time

import httpx

from core.tournament import events as ev
from tests.server.desk_client import Holder
from tests.server.table_client import ok
from tests.support import brackets


def long_names(count):
    """From a few letters to the 60 that a form takes."""
    stems = [
        "Los Tiburones del Caribe",
        "María de los Ángeles Fernández & Francisco Javier Montoya",
        "Ana & Cruz",
        "WOMEN OF THE WEST MEADOW DOMINO CLUB",
        "Christopher Washington & Guillermo Rodríguez",
    ]
    return [f"{stems[number % len(stems)]} {number}" for number in range(1, count + 1)]


class Evening:
    def __init__(self, bones, names, *, name="Friday dominoes", tables=6, draw=True, **more):
        self.api = httpx.Client(base_url=f"{bones.url}api/v1", trust_env=False, timeout=30)
        teams = [{"name": each, "players": [f"Ana {at}", f"Cruz {at}"]} for at, each in enumerate(names, 1)]
        body = {"name": name, "teams": teams, "seeding": "listed", "tables": tables, **more}
        made = self.api.post("/tournaments", json=body).raise_for_status().json()
        self.code, self.key = made["code"], made["token"]
        self.url = f"{bones.url}t/{self.code}"
        if draw:
            self.post("/draw")

    def get(self, path="", token=None):
        return self._ask("GET", f"/tournaments/{self.code}{path}", token, None)

    def post(self, path, token=None, **body):
        return self._ask(
            "POST", f"/tournaments/{self.code}{path}", token, {"id": secrets.token_hex(), **body}
        )

    def configure(self, **changes):
        self.post("/changes", event={"type": "configure", "changes": changes})

    def card(self, table):
        return self.get("/cards")["cards"][table - 1]["token"]

    def play(self, count):
        """The first team of the longest-running match wins, that many times or to the end."""
        state = self.get()
        for _ in range(count):
            if state["champion"]:
                return
            playing = [match for match in state["matches"] if match["state"] == "playing"]
            match = min(playing, key=lambda each: each["called_at"])
            state = self.post(f"/matches/{match['id']}/result", winner=match["teams"][0], score=[163, 88])

    def keep_score(self, table, totals):
        card = self.card(table)
        keeper = self.post(f"/matches/{self.get('/card', card)['match']['id']}/keeper", card)
        events = [{"type": "adjust", "team": team, "points": points} for team, points in enumerate(totals)]
        record = {"format": "bones-match", "version": 1, "teams": [{}, {}], "events": events}
        self._ask("PUT", f"/scores/{keeper['code']}", keeper["token"], {"version": 1, "record": record})

    def _ask(self, method, path, token, body):
        headers = {"Authorization": f"Bearer {token or self.key}", "Connection": "close"}
        response = self.api.request(method, path, json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()


def past_the_cap(api):
    """Four teams on two tables, whose first matches have run out of time."""
    evening = brackets.Evening(4, draw=False, tables=2, time_cap=30)
    evening.now = time.time() - 1900
    evening.do(ev.Draw, ("t1", "t2", "t3", "t4"))
    file = brackets.file_json(evening.state)
    return Holder(api, **ok(api.post("/tournaments/import", json={"file": file})))
