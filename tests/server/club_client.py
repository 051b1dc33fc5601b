"""A small client of the clubs API, as another program would write it."""

from core import codec
from core.match.events import Score
from core.match.seats import Team
from tests.server.table_client import new_id, ok
from tests.support.device import scored


def won(match_id, **labels):
    return scored(match_id, Score(Team.A, 150), **labels)


def version(record, revision="r1", *replaces, **keys):
    """Of a record, or the removal of the match with that id."""
    match_id, body = (record, None) if isinstance(record, str) else (record.id, codec.write(record))
    return {"key": f"match/{match_id}", "revision": revision, "replaces": replaces, "body": body, **keys}


class Member:
    def __init__(self, api, code, token, member=""):
        self.api, self.code, self.token, self.member = api, code, token, member

    @classmethod
    def keeper(cls, api, **keys):
        return cls(api, **ok(api.post("/clubs", json={"name": "Tuesday club", **keys})))

    def call(self, method, path="", **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.api.request(method, f"/clubs/{self.code}{path}", json=body or None, headers=headers)

    def invitation(self):
        return Member(self.api, self.code, ok(self.call("GET"))["invitation"])

    def join(self, name="Ana", request_id=None):
        return Member(
            self.api, self.code, **ok(self.call("POST", "/members", name=name, id=request_id or new_id()))
        )

    def invite(self, name="Ana"):
        return self.invitation().join(name)

    def offer(self, *versions):
        return self.call("POST", "/documents", documents=versions)

    def send(self, *versions):
        return ok(self.offer(*versions))["stored"]

    def fetch(self, cursor=""):
        """All since a cursor, and the next cursor."""
        found = []
        while (page := ok(self.call("GET", f"/documents?since={cursor}")))["documents"]:
            found, cursor = found + page["documents"], page["cursor"]
        return found, page["cursor"]

    def totals(self):
        return {match["id"]: match["totals"] for match in ok(self.call("GET", "/matches"))["matches"]}

    def ladder(self):
        return ok(self.call("GET", "/ladder"))

    def ladder_url(self):
        return str(self.api.base_url).removesuffix("api/v1/") + ok(self.call("GET"))["ladder"]


def as_client(phone):
    club = phone.membership
    return Member(phone.api, club.code, club.key or club.token)
