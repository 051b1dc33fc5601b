"""A server's deals, checked by the documented function and by `bones replay`."""

import copy
import json
from hashlib import sha256

import pytest

from core.match.fair_deal import CHAIN_LENGTH, link, links_up_to, shuffle
from core.match.rules import Rules
from server.site.build import ROOT
from tests.server.process import run_bones
from tests.server.table_client import api_of, four_people, is_over, play_until

VALUES = ["1" * 64, "e" * 64]


def sha(text):
    return sha256(text.encode()).hexdigest()


@pytest.fixture(scope="module")
def record(common_bones_on):
    with api_of(common_bones_on("sqlite")) as api:
        guests = four_people(api, rules={"target": 50})
        chain_end = guests[0].view()["deal_proof"]["chain_end"]
        for guest, value in zip(guests, reversed(VALUES), strict=False):
            guest.do("random", value=value, chain_end=chain_end)
        play_until(guests, is_over)
        record = guests[0].record()
    assert (record["deal_proof"]["chain_end"], record["deal_proof"]["values"]) == (chain_end, VALUES)
    return record


def replay(folder, records, *flags):
    paths = [folder / f"{number}.json" for number in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_text(json.dumps(record), encoding="utf-8")
    return run_bones("replay", *paths, *flags, check=False)


def test_the_documented_function_gives_each_draw_and_deal(record):
    proof = record["deal_proof"]
    assert [sha(each) for each in proof["links"]] == [proof["chain_end"], *proof["links"][:-1]]
    shuffles = [event for event in record["events"] if event["type"] in ("draw", "deal")]
    for each, event in zip(proof["links"], shuffles, strict=True):
        seed = sha(" ".join([each, *VALUES]))
        order = sorted(
            (sha(f"{seed} {high}-{low}"), f"{high}-{low}") for high in range(10) for low in range(high + 1)
        )
        tiles = [tile for _, tile in order]
        if event["type"] == "draw":
            assert event["tiles"] == tiles[:2]
        else:
            assert event["hands"] == [tiles[first : first + 10] for first in range(0, 40, 10)]


def test_the_manuals_worked_example_holds():
    first = " ".join(map(str, shuffle(Rules(), "0" * 64, VALUES)[:10]))
    assert f"`{first}`" in (ROOT / "docs" / "formats.md").read_text("utf-8")


def test_a_chain_runs_from_its_secret_down_to_its_end():
    secret = "0" * 64
    assert (link(secret, CHAIN_LENGTH), link(secret, CHAIN_LENGTH - 1)) == (secret, sha(secret))
    assert links_up_to(secret, 3) == tuple(link(secret, number) for number in (1, 2, 3))
    assert links_up_to(secret, 0) == ()


def test_replay_says_that_deals_are_verified_only_with_a_proof(record, tmp_path):
    proved, bare = replay(tmp_path, [record]), replay(tmp_path, [record | {"deal_proof": None}])
    assert (proved.returncode, bare.returncode) == (0, 0)
    assert "Deals verified" in proved.stdout
    assert "verified" not in bare.stdout


def test_replay_refuses_each_kind_of_tampering(record, tmp_path):
    def with_proof(**keys):
        return record | {"deal_proof": record["deal_proof"] | keys}

    links = record["deal_proof"]["links"]
    # Cut before the first move, so that the swap breaks no rule of play.
    swapped = copy.deepcopy(with_proof(links=links[:2]) | {"events": record["events"][:2]})
    hands = swapped["events"][1]["hands"]
    hands[0][0], hands[1][0] = hands[1][0], hands[0][0]
    cases = [
        ("unfair_deal", swapped),
        ("unfair_deal", with_proof(values=VALUES[:1])),
        ("broken_chain", with_proof(chain_end="0" * 64)),
        ("broken_chain", with_proof(links=[*links[:-1], "0" * 64])),
        ("wrong_link_count", with_proof(links=links[:-1])),
        ("bad_field", with_proof(values=["lucky"])),
    ]
    result = replay(tmp_path, [tampered for _, tampered in cases], "--json")
    assert result.returncode == 1
    assert [json.loads(line)["error"] for line in result.stdout.splitlines()] == [code for code, _ in cases]
