"""A club's evening on a real server, as another program would run and score it."""

from datetime import UTC, datetime
from itertools import count

import httpx

from core import codec
from core.club.evening.events import Arrive, Configure, EveningSettings, StartMatch
from core.club.evening.log import Log
from core.documents.evenings import evening_id, next_step
from core.documents.kinds import body_of
from core.match.rules import Rules
from core.messages.documents import Version
from tests.server.club_client import Member
from tests.server.table_client import new_id, ok

PEOPLE = (  # noqa: SIM905
    "Caridad Pepe Ñico Mirta Lázaro Olga Raúl Tomás Yolanda Chucho Berta Félix Nena Julio Ada Cuco "
    "Delia Gladys Hugo Inés Ana Ben Cruz Dee Luis Mae Ramón Tito"
).split()


class Hall:
    """Its matches are m1, m2…, to 100."""

    def __init__(self, api, tables=1, people=PEOPLE[:6], started=None):
        self.api, self.keeper, self._documents, self._numbers = api, Member.keeper(api), {}, count(1)
        self.log = Log((started or datetime.now(UTC)).isoformat())
        self.id = evening_id(self.log)
        self.add(Configure(EveningSettings(tables=tables)), *(Arrive((name,)) for name in people))
        self.call_tables()

    def add(self, *events):
        self.log = self.log.extended(*events)
        key, step = next_step(self._documents, self.log, "runner")
        self._documents[key] = (Version(key, "r", (), body_of(step)),)
        self.keeper.send(codec.write(self._documents[key][0]))

    def call_tables(self):
        lineups = self.log.next_lineups.items()
        self.add(*(StartMatch(f"m{next(self._numbers)}", *one, Rules(target=100)) for one in lineups))

    def look(self, who):
        return who.call("GET", f"/evenings/{self.id}")

    @property
    def guest(self):
        return Member(self.api, self.keeper.code, ok(self.look(self.keeper))["token"])

    @property
    def tv_url(self):
        site = str(self.api.base_url).removesuffix("api/v1/")
        return f"{site}t/{self.keeper.code}/tv/{self.id}/{self.guest.token}"

    def claim(self, match, **body):
        return self.guest.call("POST", f"/evenings/{self.id}/matches/{match}", **{"id": new_id(), **body})

    def score(self, match, *totals):
        table = Table(self, **ok(self.claim(match)))
        ok(table.publish(*totals))
        return table


class Table:
    def __init__(self, hall, code, token, version, record):
        self.hall, self.code, self.token, self.version, self.record = hall, code, token, version, record

    def publish(self, *totals, **changes):
        self.version += 1
        scores = sorted(enumerate(totals), key=lambda one: one[1])
        events = [{"type": "adjust", "team": team, "points": points} for team, points in scores if points]
        return self._call(
            "PUT", "", version=self.version, record={**self.record, "events": events, **changes}
        )

    def file(self):
        return self._call("POST", "/result", club=self.hall.keeper.code)

    def _call(self, method, path, **body) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.hall.api.request(method, f"/scores/{self.code}{path}", json=body, headers=headers)
