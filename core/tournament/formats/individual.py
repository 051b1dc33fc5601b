"""Swiss for people who come alone, with a new partner each round."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from core.tournament import errors
from core.tournament.choice import FormatChoice
from core.tournament.formats.matching import Field, in_order
from core.tournament.formats.swiss import Swiss

_REACH = 3
"""How many tables apart people may still trade seats."""


class Individual(Swiss):
    seats = 4

    def check_field(self, choice: FormatChoice, teams: int) -> None:
        if teams < self.seats:
            raise errors.TooFewPeople
        super().check_field(choice, teams)

    def seat(self, field: Field, first_round: bool) -> Sequence[Sequence[int]]:
        """The matching finds the byes and the fewest repeated partners.

        Each two nearby tables are then seated anew in the best of their 315 ways, until none gains.
        """
        best = cache(lambda four: _best_seating(field, *four))
        partners = sorted(field.best_pairs(field.partnered, len(field.order) % 4), key=sum)
        tables = [tuple(sorted(partners[at] + partners[at + 1])) for at in range(0, len(partners), 2)]
        before = None
        while tables != before:
            before = list(tables)
            for upper in range(len(tables)):
                for lower in range(upper + 1, min(len(tables), upper + 1 + _REACH)):
                    fours = list(combinations(sorted(tables[upper] + tables[lower]), 4))
                    ways = [(tables[upper], tables[lower]), *zip(fours[:35], reversed(fours), strict=False)]
                    tables[upper], tables[lower] = min(
                        ways, key=lambda two: best(two[0])[0] + best(two[1])[0]
                    )
        return [best(table)[1] for table in sorted(tables)]


def _best_seating(field: Field, a: int, b: int, c: int, d: int) -> tuple[int, tuple[int, ...]]:
    """The cost of four at one table, and their seats."""
    wins, opposed, partnered = field.wins, field.opposed, field.partnered
    twos = list(combinations((a, b, c, d), 2))
    wins_apart = sum((wins[one] - wins[other]) ** 2 for one, other in twos)
    places_apart = sum((one - other) ** 2 for one, other in twos)

    def cost(one: int, other: int, partner: int, other_partner: int) -> int:
        return in_order(
            partnered[one][partner] + partnered[other][other_partner],
            wins_apart,
            sum(opposed[ours][theirs] for ours in (one, partner) for theirs in (other, other_partner)),
            places_apart,
            abs(one + partner - other - other_partner),
        )

    return min((cost(*seats), seats) for seats in ((a, b, d, c), (a, b, c, d), (a, c, b, d)))
