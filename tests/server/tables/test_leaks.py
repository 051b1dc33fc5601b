"""Each byte that a seat or a spectator is sent, held against the deals as the final record shows them."""

import json
import re
from dataclasses import dataclass
from random import Random

import pytest

from core import codec
from core.match.dealing import deal_from
from core.match.fair_deal import link, shuffle
from core.match.game import count_doubles
from core.match.rules import DOUBLES_TO_LAY_DOWN
from server.tables.state import Setup
from tests.server.table_client import four_people, is_over, ok

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

TILE = re.compile(r"\b\d-\d\b")
DIGEST = re.compile(r"[0-9a-f]{64}")
RULES = [{}, {"set": "double_six"}, {"counted_pips": "every_hand"}, {"capicua": True}]


@dataclass(frozen=True)
class Progress:
    """Counted by the test from the actions that it sent."""

    deals: int = 0
    games: int = 0
    played: tuple[str, ...] = ()
    over: bool = False

    def after(self, action, view):
        if view["games"] > self.games:
            return Progress(self.deals + (not is_over(view)), self.games + 1, (), is_over(view))
        if action["type"] in ("begin", "lay_down"):
            return Progress(self.deals + 1, self.games)
        return Progress(self.deals, self.games, self.played + ((action["tile"],) if "tile" in action else ()))


class Truth:
    def __init__(self, record):
        self.proof, self.events = record["deal_proof"], record["events"]
        self.deals, self.games = [], []
        for event in self.events[1:]:
            if event["type"] == "deal":
                self.deals.append(event["hands"])
                self.games.append([])
            if event["type"] == "lay_down":
                self.games.pop()
            else:
                self.games[-1].append(event)

    def check(self, text, seat, progress):
        """Takes out what is public, once it is seen to be just that, and searches all the rest."""
        body = json.loads(text)
        if "events" in body:
            self._check_record(body.pop("events"), progress)
        view = body.get("view", body)
        assert view.pop("drawn", None) in (None, self.events[0]["tiles"])
        if last := view.get("last"):
            deal, *moves = self.games[progress.games - 1]
            played = {move.get("tile") for move in moves}
            assert [{k: v for k, v in move.items() if k != "end"} for move in last.pop("moves")] == moves
            assert last.pop("hands") == [
                [tile for tile in hand if tile not in played] for hand in deal["hands"]
            ]
        in_hand = progress.deals and not progress.over and seat is not None
        known = {*progress.played, *(self.deals[progress.deals - 1][seat] if in_hand else ())}
        assert set(TILE.findall(json.dumps(body))) <= known
        # A link gives its whole deal away. The draw's comes first, so this stops short of the deal in hand.
        spent = self.proof["links"][: progress.deals + progress.over]
        assert set(DIGEST.findall(text)) <= {self.proof["chain_end"], *self.proof["values"], *spent}

    def _check_record(self, events, progress):
        assert events == self.events[: len(events)]
        finished = [event for game in self.games[: progress.games] for event in game]
        assert events[-1:] == (finished or self.events[: progress.deals > 0])[-1:]


def pry(guest, view, random):
    """The other ways to be told something: a fresh view, the record, and refusals."""
    guest.get()
    guest.get("/record")
    guest.get(f"/record?match={view['match_id']}")
    assert guest.send({"type": "pass"}, 0).is_error
    assert guest.send(
        {"type": "play", "tile": f"{random.randrange(10)}-0", "on": 77}, view["version"]
    ).is_error


def version_of(reply, otherwise):
    body = reply.json()
    return body["version"] if "phase" in body else otherwise


def value_for_a_lay_down(bones, code, random):
    """Chosen with the server's own secret, so that the first deal gives someone five doubles."""
    ((stored,),) = bones.sql("SELECT setup FROM table_changes WHERE code = :code AND version = 1", code=code)
    setup = codec.loads(Setup, stored)
    first_deal = link(setup.secret, 2)
    while True:
        value = random.randbytes(32).hex()
        hands = deal_from(setup.rules, shuffle(setup.rules, first_deal, [value])).hands
        if max(map(count_doubles, hands)) >= DOUBLES_TO_LAY_DOWN:
            return value


def play_and_listen(bones, api, seed):
    random = Random(seed)
    guests = four_people(api, rules={"target": 50, **RULES[seed]})
    readers = {**dict(enumerate(guests)), None: guests[0].spectator()}
    streams = [(seat, reader.stream()) for seat, reader in readers.items()]
    chain_end = guests[0].view()["deal_proof"]["chain_end"]
    value = value_for_a_lay_down(bones, guests[0].code, random)
    view = guests[1].do("random", value=value, chain_end=chain_end)
    progress = dict.fromkeys(range(view["version"] + 1), Progress())
    heard = []
    while not is_over(view):
        if random.random() < 0.2:
            seat = random.choice(list(readers))
            pry(readers[seat], view, random)
            if random.random() < 0.2:
                streams.append((seat, readers[seat].stream()))
        guest = guests[random.choice(view["awaited"] or [0])]
        legal = guest.view()["legal"]
        action = legal[-1] if view["phase"] == "look" else random.choice(legal)
        before, view = view["version"], ok(guest.send(action, view["version"]))
        progress[view["version"]] = progress[before].after(action, view)
        for seat, reader in readers.items():
            heard += [(seat, reply, version_of(reply, before)) for reply in reader.replies]
            reader.replies.clear()
    return guests[0].record(), progress, heard, streams


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_nobody_is_sent_a_tile_that_they_may_not_know(common_bones, api, seed):
    record, progress, heard, streams = play_and_listen(common_bones, api, seed)
    assert record["events"][2]["type"] == "lay_down"
    truth = Truth(record)
    for seat, reply, version in heard:
        assert not TILE.search(str(reply.headers.raw))
        truth.check(reply.text, seat, progress[version])
    for seat, stream in streams:
        stream.hang_up()
        for line in stream.lines:
            if '"version"' in line:
                text = line.removeprefix("data: ")
                truth.check(text, seat, progress[json.loads(text)["version"]])
            else:
                assert not TILE.search(line)
                assert not DIGEST.search(line)
    assert all(len(stream.named()) > 1 for _, stream in streams[:5])

    # The search would have found a leak.
    seat, reply, version = next(item for item in heard if item[1].json().get("hand"))
    hands = truth.deals[progress[version].deals - 1]
    for secret in (hands[(seat + 1) % 4][0], truth.proof["links"][-1]):
        with pytest.raises(AssertionError):
            truth.check(json.dumps(reply.json() | {"note": secret}), seat, progress[version])
