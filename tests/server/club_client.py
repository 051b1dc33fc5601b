"""A small client of the clubs API, for tests."""

from core import codec
from core.match.events import Score
from core.match.seats import Team
from tests.server.table_client import new_id, ok
from tests.support.device import scored


def won(match_id, **labels):
    return scored(match_id, Score(Team.A, 150), **labels)


class Member:
    def __init__(self, api, code, token):
        self.api, self.code, self.token, self.sender = api, code, token, new_id()

    @classmethod
    def keeper(cls, api, **keys):
        return cls(api, **ok(api.post("/clubs", json={"name": "Tuesday club", **keys})))

    def call(self, method, path="", **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.api.request(method, f"/clubs/{self.code}{path}", json=body or None, headers=headers)

    def invite(self):
        return Member(self.api, self.code, ok(self.call("GET"))["invitation"])

    def offer(self, record, version=0):
        return self.call("POST", "/matches", sender=self.sender, version=version, record=codec.write(record))

    def send(self, record, version=0):
        return ok(self.offer(record, version))["status"]

    def totals(self):
        return {match["id"]: match["totals"] for match in ok(self.call("GET", "/matches"))["matches"]}

    def ladder_url(self):
        return str(self.api.base_url).removesuffix("api/v1/") + ok(self.call("GET"))["ladder"]
