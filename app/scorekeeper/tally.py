"""A sum being entered, such as 9 + 5 + 12, from keys or from tapped tiles."""

from __future__ import annotations

from dataclasses import dataclass

from core.tiles import Tile

PLUS, DELETE = "+", "delete"
MAX_DIGITS = 4
MAX_TERMS = 40


@dataclass(frozen=True)
class Tally:
    """
    >>> tally = Tally().press("9").press(PLUS).press("1").press("2").toggle(Tile(3, 2))
    >>> str(tally), tally.value
    ('9 + 12 + 5', 26)
    """

    terms: tuple[str | Tile, ...] = ()
    """A last term of "" is a plus sign that waits for its number."""

    @staticmethod
    def of(value: int) -> Tally:
        return Tally((str(value),))

    def __str__(self) -> str:
        return " + ".join(term if isinstance(term, str) else str(term.pips) for term in self.terms).strip()

    @property
    def value(self) -> int | None:
        if not self.terms:
            return None
        return sum(int(term or 0) if isinstance(term, str) else term.pips for term in self.terms)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(term for term in self.terms if isinstance(term, Tile))

    def press(self, key: str) -> Tally:
        earlier, last = self.terms[:-1], self.terms[-1] if self.terms else None
        if key == DELETE:
            if not isinstance(last, str) or not last or (len(last) == 1 and not earlier):
                return Tally(earlier)
            return Tally((*earlier, last[:-1]))
        if key == PLUS:
            return self._with("") if last else self
        if not isinstance(last, str):
            return self._with(key)
        return Tally((*earlier, str(int(last + key)))) if len(last) < MAX_DIGITS else self

    def toggle(self, tile: Tile) -> Tally:
        rest = Tally(tuple(term for term in self.terms if term not in ("", tile)))
        return rest if tile in self.terms else rest._with(tile)

    def _with(self, term: str | Tile) -> Tally:
        return Tally((*self.terms, term)) if len(self.terms) < MAX_TERMS else self
