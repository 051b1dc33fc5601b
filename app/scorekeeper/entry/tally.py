"""A sum being entered, such as 9 + 5 + 12, from keys or from tapped tiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

PLUS, DELETE = "+", "delete"
MAX_DIGITS = 4
MAX_TERMS = 40
Halves: TypeAlias = tuple[int, ...]
"""The pips on a tile's two halves, or on its first while the second is still to come."""


@dataclass(frozen=True)
class Tally:
    """
    >>> tally = Tally().press("9").press(PLUS).press("1").press("2").pick_half(3).pick_half(2)
    >>> str(tally), tally.value
    ('9 + 12 + 5', 26)
    """

    terms: tuple[str | Halves, ...] = ()
    """A last term of "" is a plus sign that waits for its number."""

    @staticmethod
    def of(value: int) -> Tally:
        return Tally((str(value),))

    @staticmethod
    def from_json(terms: tuple[tuple[str, Halves], ...]) -> Tally:
        return Tally(tuple(halves or digits for digits, halves in terms))

    def to_json(self) -> tuple[tuple[str, Halves], ...]:
        return tuple((term, ()) if isinstance(term, str) else ("", term) for term in self.terms)

    def __str__(self) -> str:
        return " + ".join(term if isinstance(term, str) else str(sum(term)) for term in self.terms).strip()

    @property
    def value(self) -> int | None:
        if not self.terms:
            return None
        return sum(int(term or 0) if isinstance(term, str) else sum(term) for term in self.terms)

    @property
    def tiles(self) -> tuple[Halves, ...]:
        return tuple(term for term in self.terms if isinstance(term, tuple))

    def press(self, key: str) -> Tally:
        earlier, last = self.terms[:-1], self.terms[-1] if self.terms else None
        if key == DELETE:
            if not last or (len(last) == 1 and (not earlier or isinstance(last, tuple))):
                return Tally(earlier)
            return Tally((*earlier, last[:-1]))
        if key == PLUS:
            return self._with("") if last else self
        if not isinstance(last, str):
            return self._with(key)
        return Tally((*earlier, str(int(last + key)))) if len(last) < MAX_DIGITS else self

    def pick_half(self, pips: int) -> Tally:
        earlier, last = self.terms[:-1], self.terms[-1] if self.terms else None
        if isinstance(last, tuple) and len(last) == 1:
            return Tally((*earlier, (*last, pips)))
        return (Tally(earlier) if last == "" else self)._with((pips,))

    def with_tiles(self, tiles: Sequence[Halves], highest: int) -> Tally:
        """A tile that the set lacks can't be drawn, and goes in as its number."""
        earlier = [term for term in self.terms if term]
        whole = Tally(
            (*earlier, *(tuple(tile) if max(tile) <= highest else str(sum(tile)) for tile in tiles))
        )
        return whole if len(whole.terms) <= MAX_TERMS else Tally.of(whole.value or 0)

    def _with(self, term: str | Halves) -> Tally:
        return Tally((*self.terms, term)) if len(self.terms) < MAX_TERMS else self
