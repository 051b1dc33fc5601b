"""A club's phones as the app runs them, but with a dict for storage."""

import itertools
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from core import codec
from core.club.ladder import Ladder
from core.documents.device import joining, parcels, taking
from core.documents.device.copy import Copy
from core.documents.device.membership import Membership, new_membership
from core.documents.device.sync import sync
from core.match.events import Score
from core.match.record import Pair, Record
from core.match.seats import Team

TONIGHT = datetime(2027, 1, 5, 20, tzinfo=UTC)
TOMORROW = int(TONIGHT.timestamp()) + 24 * 3600
_seeds = itertools.count()


def played(match_id, names="Ana,Cruz,Ben,Dee", lost=0, *, minutes=0, days=0):
    """The first two won by 150 to `lost`."""
    one, two, three, four = names.split(",")
    events = (*([Score(Team.B, lost)] if lost else []), Score(Team.A, 150))
    started = (TONIGHT + timedelta(days=days, minutes=minutes)).isoformat()
    return Record(teams=(Pair((one, two)), Pair((three, four))), events=events, id=match_id, started=started)


def finish(work):
    """Runs a coroutine that never really waits."""
    try:
        work.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("It waited")


def rungs(club, *, of_pairs=False):
    """As `GET /ladder` gives them."""
    standings = Ladder.of(club.season(), club.players, of_pairs=of_pairs).standings
    return [
        {"place": one.place, "name": one.title, "won": one.won, "lost": one.lost, "rating": one.rating}
        for one in standings
    ]


class CutOffError(Exception):
    pass


class Phone:
    """With no `club`, the keeper of a new one."""

    def __init__(self, club="", *, api=None, seed=None):
        self.api, self.storage, self.requests = api, {}, []
        self.time = TONIGHT.timestamp() + 4 * 3600
        self.cut_after = None
        """How many more requests and replies get through."""
        self._random = Random(next(_seeds) if seed is None else seed)
        self.copy = Copy(new_membership("Tuesday club", self.random_id, club=club), self.random_id, self.now)
        finish(self.save())

    def random_id(self):
        return self._random.randbytes(8).hex()

    def now(self):
        return self.time

    @property
    def club(self):
        return self.copy.club

    @property
    def membership(self):
        return self.copy.membership

    def totals(self):
        return {match.id: list(match.totals) for match in self.club.matches}

    def do(self, edit, *arguments, **keys):
        made = self.copy.edit(lambda edits: getattr(edits, edit)(*arguments, **keys))
        finish(self.save())
        return made

    def keep(self, *records):
        return [version for record in records for version in self.do("put_match", record)]

    def member(self, **keys):
        """Another phone in the same club, which has nothing yet."""
        return Phone(self.membership.club, api=self.api, **keys)

    def link(self):
        return parcels.read_link(parcels.link_of(self.copy))

    def file(self, **keys):
        return parcels.read_file(parcels.file_of(self.copy, **keys))

    def take(self, parcel, **keys):
        changes = taking.preview(self.copy, parcel, **keys)
        taking.take(self.copy, parcel, **keys)
        finish(self.save())
        return changes

    def start_server(self):
        self.ask(joining.put_on_server, "here")
        self.sync()
        return self

    def invite(self, phone=None, **keys):
        phone = phone or self.member(**keys)
        phone.scan(self.membership.code, self.ask(joining.view).invitation)
        return phone

    def scan(self, code, token):
        view = finish(joining.look_at(self.call, code, token))
        self.ask(joining.join, view, server="here", code=code, token=token)

    def sync(self):
        return self.ask(sync, self.save)

    def ask(self, work, *arguments, **keys):
        answer = finish(work(self.copy, self.call, *arguments, **keys))
        finish(self.save())
        return answer

    def restart(self):
        self.copy = Copy(codec.loads(Membership, self.storage["membership"]), self.random_id, self.now)
        self.copy.load(text for name, text in self.storage.items() if name != "membership")

    def change_membership(self, **changes):
        self.copy.membership = replace(self.membership, **changes)

    async def save(self):
        texts = self.copy.unsaved()
        self.storage.update(texts)
        for name in (name for name, text in texts.items() if text is None):
            del self.storage[name]
        self.copy.saved(texts)
        self.storage["membership"] = codec.dumps(self.membership)

    async def call(self, method, path, body, token):
        self._spend()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.api.request(method, path, json=body, headers=headers)
        self.requests.append((method, path, body, len(reply.content)))
        self._spend()
        return reply.status_code, json.loads(reply.content or "null")

    def _spend(self):
        if self.cut_after is not None:
            self.cut_after -= 1
            if self.cut_after < 0:
                self.cut_after = None
                raise CutOffError


def share(*phones):
    """Each takes each other's file."""
    for sender, reader in itertools.permutations(phones, 2):
        reader.take(sender.file())
