"""Guesses at the hidden hands. Each way that agrees with the passes is equally likely."""

from __future__ import annotations

from itertools import accumulate, product
from math import comb, prod
from random import Random

from core.bots.reading import read
from core.match.view import View
from core.review.masks import BIT, mask_of


class Sampler:
    """Dealing to one seat after another would favour some ways, since each takes tiles that the next needs.

    So it first counts the ways for each split: how many tiles the right-hand seat takes of those that the
    partner, the left-hand seat, both or neither could hold, and how many the partner takes from the left's.
    """

    def __init__(self, view: View) -> None:
        reading = read(view)
        guesses = reading.right, reading.partner, reading.left
        right, partner, left = (mask_of(guess.possible) for guess in guesses)
        self._seat, self._hand = view.legal[0].seat, mask_of(view.hand)
        self._sizes = [guess.size for guess in guesses]
        kinds = (partner & left, partner & ~left, left & ~partner, ~partner & ~left)
        self._rights = [_bits(right & kind) for kind in kinds]
        self._shared, self._partners, self._lefts = _bits(kinds[0]), _bits(kinds[1]), _bits(left)
        ways = self._count_ways()
        self._splits, self._running_ways = list(ways), list(accumulate(ways.values()))

    def _count_ways(self) -> dict[tuple[tuple[int, ...], int], int]:
        right, partner, left = self._sizes
        ways = {}
        for some in product(*(range(min(len(kind), right) + 1) for kind in self._rights[:3])):
            if sum(some) > right:
                continue
            taken = (*some, right - sum(some))
            rights = prod(map(comb, map(len, self._rights), taken))
            shared, lefts = len(self._shared) - taken[0], len(self._lefts) - taken[0] - taken[2]
            for share in range(min(partner, shared) + 1 if rights else 0):
                partners = comb(shared, share) * comb(len(self._partners) - taken[1], partner - share)
                if count := rights * partners * comb(lefts - share, left):
                    ways[taken, share] = count
        return ways

    def deal(self, random: Random) -> list[int]:
        """All four hands as masks, by seat."""
        ((taken, share),) = random.choices(self._splits, cum_weights=self._running_ways)
        right = 0
        for kind, count in zip(self._rights, taken, strict=True):
            right |= _draw(kind, count, 0, random)
        partner = _draw(self._shared, share, right, random)
        partner |= _draw(self._partners, self._sizes[1] - share, right, random)
        left = _draw(self._lefts, self._sizes[2], right | partner, random)
        hands = [self._hand, right, partner, left]
        return hands[-self._seat :] + hands[: -self._seat]


def _bits(mask: int) -> list[int]:
    return [bit for bit in BIT.values() if bit & mask]


def _draw(bits: list[int], count: int, gone: int, random: Random) -> int:
    """Drawing again after a repeat is quicker here than `random.sample`."""
    taken, size, chance = gone, len(bits), random.random
    while count:
        bit = bits[int(chance() * size)]
        if not bit & taken:
            taken |= bit
            count -= 1
    return taken ^ gone
