"""A server and two of its phones, as the last release that only uploaded left them."""

import json
from itertools import permutations

import pytest

from core import codec
from core.club.players import Players
from core.documents.device.upgrade import upgraded
from tests.server.club_client import as_client
from tests.support.cases import SAMPLES
from tests.support.clubs import Phone, rungs

PHONES = json.loads((SAMPLES / "phones-v1-club.json").read_text("utf-8"))
LOSERS_POINTS = {
    "plain": 0,
    "stale": 11,  # The keeper corrected it, and the member's copy is from before.
    "twin-a": 20,
    "fixed-offline": 41,
    "after-405": 50,
    "offered": 60,
    "never-offered": 70,
}


def updated(stored, api):
    phone = Phone(api=api)
    players = codec.read(Players, json.loads(stored["players"])["players"])
    seasons = [json.loads(text)["at"] for key, text in stored.items() if key.startswith("season/")]
    phone.copy = upgraded(stored, players, seasons, phone.random_id, phone.now)
    return phone


@pytest.mark.parametrize("order", list(permutations(PHONES)), ids="-".join)
def test_after_the_update_all_three_agree_and_nothing_is_doubled_or_lost(serve_sample, order):
    with serve_sample("club-server-v4.sql") as api:
        phones = {name: updated(PHONES[name], api) for name in order}
        for phone in [*phones.values()] * 2:
            assert phone.sync().refused == []
        server = as_client(phones["keeper"])
        for phone in phones.values():
            club = phone.club
            assert (phone.totals(), rungs(club)) == (server.totals(), server.ladder()["players"])
            assert {one.id: one.totals[1] for one in club.matches if one.id != "both-fixed"} == LOSERS_POINTS
            (conflict,) = club.conflicts
            assert (conflict.id, sorted(one.summary.totals[1] for one in conflict.choices)) == (
                "both-fixed",
                [6, 7],
            )
            assert (club.seasons, club.players.name_of("Tito"), club.players.name_of("Ben")) == (
                [1_750_000_000],
                "Alberto",
                "Ben",
            )
            assert (len(club.documents["match/plain"]), phone.copy.waiting) == (1, [])


def test_a_keepers_unsent_merge_and_season_go_up(serve_sample):
    players = [{"name": "Alberto", "known_as": ["Tito"]}, {"name": "Pepe", "known_as": ["José"]}]
    unsent = {"players": json.dumps({"players": players}), "season/5": '{"at": 5}'}
    with serve_sample("club-server-v4.sql") as api:
        keeper = updated(PHONES["keeper"] | unsent, api)
        keeper.sync()
        assert (keeper.club.seasons, keeper.copy.waiting) == ([5, 1_750_000_000], [])
        assert {"Pepe", "Alberto"} < {one["name"] for one in as_client(keeper).ladder()["players"]}
