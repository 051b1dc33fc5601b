"""The app's own check of an online deal, against an honest dealer and dishonest ones."""

from dataclasses import replace
from random import Random

import pytest

from app.online.seen_deals import SeenDeals, Verdict
from core import bots
from core.match import fair_deal
from core.match.fair_deal import Proof, digest
from core.match.presets import PRESETS
from core.match.rules import Rules
from core.match.seats import Seat
from core.match.state import Match
from core.table.state import Table, act, table_view, use_shuffle

SECRET, OURS, THEIRS = digest("secret"), digest("ours"), digest("theirs")


def first_game(values=(OURS, THEIRS), secret=SECRET, stack=lambda tiles: tiles, skipped=0, rules=Rules()):  # noqa: B008
    """The publics that seat 0 is shown after the lobby, up to the second deal."""
    table, links, random = Table(Match(rules)), [], Random(1)
    while True:
        while table.needs_shuffle:
            if len(links) == 1:
                links += [fair_deal.link(secret, 2 + extra) for extra in range(skipped)]
            links.append(fair_deal.link(secret, len(links) + 1))
            tiles = fair_deal.shuffle(table.match.rules, links[-1], values)
            table, _event = use_shuffle(table, stack(tiles) if len(links) > 1 else tiles)
        yield public(table, Proof(fair_deal.link(secret, 0), values, tuple(links[:-1])))
        if table.match.finished:
            return
        table, _event = act(table, bots.choose("heavy", table_view(table, table.awaited[0]), random))


def public(table, proof):
    return table_view(table, Seat.SOUTH), proof


def judged(publics, lobby_values=(OURS, THEIRS), last=lambda public: public):
    chain_end = fair_deal.link(SECRET, 0)
    witness = SeenDeals(chain_end, OURS).updated_from(*public(Table(), Proof(chain_end, lobby_values)))
    for shown in publics:
        witness = witness.updated_from(*shown)
    return witness.judge(*last(shown))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_an_honest_deal_is_verified(rules):
    assert judged(first_game(rules=rules)) is Verdict.VERIFIED


def test_it_is_not_called_verified_if_our_value_came_too_late():
    assert judged(first_game(values=(THEIRS,)), lobby_values=(THEIRS,)) is Verdict.WITHOUT_OUR_VALUE


@pytest.mark.parametrize(
    "cheat",
    [
        {"values": (THEIRS,)},
        {"secret": digest("another")},
        {"stack": lambda tiles: tiles[::-1]},
        {"skipped": 3},
    ],
    ids=["our value dropped", "another chain", "a stacked deal", "links skipped"],
)
def test_a_cheating_dealer_is_caught(cheat):
    assert judged(first_game(**cheat)) is Verdict.FAILED


@pytest.mark.parametrize("links", [lambda links: links[:1], lambda links: (links[0], digest("forged"))])
def test_a_withheld_or_forged_link_is_caught(links):
    def tampered(shown):
        view, proof = shown
        return view, replace(proof, links=links(proof.links))

    assert judged(first_game(), last=tampered) is Verdict.FAILED
