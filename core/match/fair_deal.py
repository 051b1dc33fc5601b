"""Deals that anyone can check: a hash chain of the server's, mixed with the players' random values.

Every link and value is 64 lower-case hex digits, and is hashed as that text.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from core import errors
from core.codec.marks import REQUIRED, Check, Longest
from core.codec.shapes import misfit
from core.errors import N_
from core.match.dealing import deal_from, draw_from
from core.match.events import Deal, Draw, Event
from core.match.rules import Rules
from core.match.seats import SEATS
from core.match.tiles import Hand

CHAIN_LENGTH = 500
DIGEST = re.compile(r"[0-9a-f]{64}")


def _read_digest(value: object) -> str:
    if not isinstance(value, str) or not DIGEST.fullmatch(value):
        raise misfit(value, N_("64 lower-case hex digits"))
    return value


Digest: TypeAlias = Annotated[
    str, Check(_read_digest, {"type": "string", "pattern": f"^{DIGEST.pattern}$"}, read_as=object)
]


@dataclass(frozen=True, slots=True)
class Proof:
    chain_end: Digest
    """Link 0, published before any player's value."""
    values: Annotated[tuple[Digest, ...], Longest(len(SEATS)), REQUIRED] = ()
    links: Annotated[tuple[Digest, ...], REQUIRED] = ()
    """Links 1, 2, …: one for each shuffle that is over."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def link(secret: str, number: int) -> str:
    """The secret is the last link, and each link is the hash of the next."""
    if not 0 <= number <= CHAIN_LENGTH:
        raise ValueError(f"A chain has no link {number}")
    for _step in range(CHAIN_LENGTH - number):
        secret = digest(secret)
    return secret


def links_up_to(secret: str, number: int) -> tuple[str, ...]:
    """Links 1 to `number`."""
    chain = [link(secret, number)]
    for _step in range(number):
        chain.append(digest(chain[-1]))
    return tuple(reversed(chain[:-1]))


def shuffle(rules: Rules, chain_link: str, values: Iterable[str]) -> Hand:
    """The values are sorted, so that whoever sees them first gains nothing by ordering them."""
    seed = digest(" ".join([chain_link, *sorted(values)]))
    return tuple(sorted(rules.tiles, key=lambda tile: digest(f"{seed} {tile}")))


def check_chain(proof: Proof) -> None:
    chain = (proof.chain_end, *proof.links)
    for number in range(1, len(chain)):
        if digest(chain[number]) != chain[number - 1]:
            raise errors.BrokenChain(number=number)


def check_record(rules: Rules, events: Iterable[Event], proof: Proof) -> None:
    """Each draw and deal must be the one that its link and the values give."""
    check_chain(proof)
    shuffles = [(index, event) for index, event in enumerate(events) if isinstance(event, Draw | Deal)]
    if len(shuffles) != len(proof.links):
        raise errors.WrongLinkCount(links=len(proof.links), shuffles=len(shuffles))
    for number, (index, event) in enumerate(shuffles, start=1):
        tiles = shuffle(rules, proof.links[number - 1], proof.values)
        if isinstance(event, Draw):
            same = event == draw_from(tiles)
        else:
            same = list(map(set, event.hands)) == list(map(set, deal_from(rules, tiles).hands))
        if not same:
            refusal = errors.UnfairDeal(number=number)
            refusal.event = index
            raise refusal
