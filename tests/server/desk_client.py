"""A small client of the tournaments API, for tests."""

from tests.server.table_client import Guest, Stream, new_id, ok
from tests.support.cases import record_json


def creation(teams, **keys):
    listed = [{"name": f"Team {n}", "players": [f"Ana {n}", f"Cruz {n}"]} for n in range(1, teams + 1)]
    return {"name": "Club night", "teams": listed, "seeding": "listed", "id": new_id(), **keys}


class Holder:
    """Whoever holds the organiser's key, a card, or some other token."""

    def __init__(self, api, code, token):
        self.api, self.code, self.token = api, code, token
        self.path = f"/tournaments/{code}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def drawn(cls, api, teams=4, **keys):
        desk = cls(api, **ok(api.post("/tournaments", json=creation(teams, **keys))))
        ok(desk.post("/draw"))
        return desk

    def holding(self, token):
        return Holder(self.api, self.code, token)

    def card(self, table):
        return self.holding(ok(self.get("/cards"))["cards"][table - 1]["token"])

    def get(self, path):
        return self.api.get(self.path + path, headers=self.headers)

    def post(self, path, **body):
        return self.api.post(self.path + path, json={"id": new_id(), **body}, headers=self.headers)

    def state(self):
        return ok(self.api.get(self.path))

    def match(self, match):
        return match_in(self.state(), match)

    def result(self, match, winner, **body):
        return self.post(f"/matches/{match}/result", winner=winner, **body)

    def change(self, kind, **keys):
        return self.post("/changes", event={"type": kind, **keys})

    def stream(self):
        return Stream(self.api, f"{self.path}/events", {})


def match_in(state, match):
    return next(each for each in state["matches"] if each["id"] == match)


def publish(api, keeper, version, points):
    record = record_json({"type": "score", "team": 1, "points": points})
    headers = {"Authorization": f"Bearer {keeper['token']}"}
    return api.put(f"/scores/{keeper['code']}", json={"version": version, "record": record}, headers=headers)


def sit_down(api, code):
    return [Guest(api, code).invite(name) for name in ("Ana", "Ben", "Cruz", "Dee")]
