"""Typed reading of untrusted JSON. Each refusal names the field and what was found."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn, TypeVar

from core import errors
from core.errors import N_, Phrase
from core.match.seats import SEATS, TEAMS, Seat, Team
from core.match.tiles import Tile
from core.text.json_text import shown

Choice = TypeVar("Choice", bound=StrEnum)
MAX_ITEMS = 100_000
_ABSENT = object()
_LARGEST_NUMBER = 10**15
# Half a surrogate pair is legal JSON, but can be neither stored nor printed.
_HALF_PAIR = re.compile(r"[\ud800-\udfff]")


# Not frozen, which would double the cost of making one for each value read.
@dataclass(slots=True)
class Field:
    value: object
    name: str = ""

    def __getitem__(self, key: str) -> Field:
        return Field(self.mapping().get(key, _ABSENT), f"{self.name}.{key}" if self.name else key)

    @property
    def given(self) -> bool:
        """An optional field may be left out or null."""
        return self.value is not _ABSENT and self.value is not None

    def refuse(self, expected: str, *values: object) -> NoReturn:
        if self.value is _ABSENT:
            raise errors.MissingField(field=self.name)
        raise errors.BadField(field=self.name, expected=Phrase(expected, values), found=shown(self.value))

    def mapping(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            self.refuse(N_("an object"))
        return self.value

    def items(self, length: int | None = None) -> list[Field]:
        if length is not None and not (isinstance(self.value, list) and len(self.value) == length):
            self.refuse(N_("a list of {0}"), length)
        if not isinstance(self.value, list):
            self.refuse(N_("a list"))
        if len(self.value) > MAX_ITEMS:
            self.refuse(N_("a list of at most {0}"), MAX_ITEMS)
        return [Field(item, f"{self.name}[{index}]") for index, item in enumerate(self.value)]

    def number(self, allowed: range | None = None) -> int:
        # JSON has one kind of number, and some programs write 41 as 41.0.
        value = int(self.value) if isinstance(self.value, float) and self.value.is_integer() else self.value
        if allowed is not None and not (type(value) is int and value in allowed):
            self.refuse(N_("a whole number from {0} to {1}"), allowed[0], allowed[-1])
        if type(value) is not int or abs(value) >= _LARGEST_NUMBER:
            self.refuse(N_("a whole number"))
        return value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(N_("true or false"))
        return self.value

    def text(self, longest: int) -> str:
        value = self.value
        if not isinstance(value, str) or len(value) > longest or _HALF_PAIR.search(value):
            self.refuse(N_("text of at most {0} characters"), longest)
        return value

    def choice(self, kind: type[Choice]) -> Choice:
        return kind(self.word(list(kind)))

    def word(self, allowed: Sequence[str]) -> str:
        if not isinstance(self.value, str) or self.value not in allowed:
            self.refuse(N_("one of {0}"), ", ".join(allowed))
        return self.value

    def seat(self) -> Seat:
        return SEATS[self.number(range(4))]

    def team(self) -> Team:
        return TEAMS[self.number(range(2))]

    def tile(self) -> Tile:
        try:
            return Tile.parse(self.value if isinstance(self.value, str) else "")
        except ValueError:
            self.refuse(N_('a tile such as "9-4"'))

    def tiles(self) -> tuple[Tile, ...]:
        return tuple(item.tile() for item in self.items())


def open_format(value: object, name: str, newest: int) -> Field:
    """The top of one of our files, once its format and version are known to be readable."""
    if not isinstance(value, dict) or value.get("format") != name:
        raise errors.WrongFormat(expected=name)
    top = Field(value)
    if (version := top["version"].number()) > newest:
        raise errors.LaterVersion(version=version)
    top["version"].number(range(1, newest + 1))
    return top
