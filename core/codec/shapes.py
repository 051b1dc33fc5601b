"""How each kind of value is read, written and documented. `building` picks the shape for a type."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from core import errors
from core.codec.marks import Before, Check, Longest
from core.errors import N_, Phrase, Refusal
from core.text.json_text import shown

Schema: TypeAlias = dict[str, Any]
Writer: TypeAlias = Callable[[Any], Any]
Refer: TypeAlias = Callable[[type], Schema]
"""Gives the reference to a definition's own schema."""
_LARGEST_NUMBER = 10**15
# Half a surrogate pair is legal JSON, but can be neither stored nor printed.
_HALF_PAIR = re.compile(r"[\ud800-\udfff]")


class MisfitError(Exception):
    """A value of the wrong shape, or with no `expected` a missing one. It gathers its path as it rises."""

    def __init__(self, value: object = None, expected: Phrase | None = None, path: str = "") -> None:
        self.value, self.expected, self.path = value, expected, path
        self.event: int | None = None

    def refusal(self, name: str) -> Refusal:
        field = (name + self.path).removeprefix(".")
        refusal: Refusal = errors.MissingField(field=field)
        if self.expected is not None:
            refusal = errors.BadField(field=field, expected=self.expected, found=shown(self.value))
        refusal.event = self.event
        return refusal


def misfit(value: object, expected: str, *details: object) -> MisfitError:
    """To raise from a `Check` or a `from_json`. `expected` ends the sentence "It should be …"."""
    return MisfitError(value, Phrase(expected, details))


def as_object(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise misfit(value, N_("an object"))
    return value


class Shape:
    """Any JSON, left as it is."""

    def read(self, value: object) -> Any:
        return value

    @property
    def writer(self) -> Writer | None:
        """None where a value is written as it is."""
        return None

    def schema(self, _refer: Refer) -> Schema:
        return {}


class Boolean(Shape):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise misfit(value, N_("true or false"))
        return value

    def schema(self, _refer: Refer) -> Schema:
        return {"type": "boolean"}


class Whole(Shape):
    """`members` are those of an IntEnum."""

    def __init__(self, allowed: range | None = None, members: Iterable[int] = ()) -> None:
        self._allowed, self._members = allowed, {int(member): member for member in members}

    def read(self, value: object) -> int:
        # JSON has one kind of number, and some programs write 41 as 41.0.
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        allowed = self._allowed
        if allowed is not None and not (type(number) is int and number in allowed):
            raise misfit(value, N_("a whole number from {0} to {1}"), allowed[0], allowed[-1])
        if type(number) is not int or abs(number) >= _LARGEST_NUMBER:
            raise misfit(value, N_("a whole number"))
        return self._members.get(number, number)

    def schema(self, _refer: Refer) -> Schema:
        limits = {"minimum": self._allowed[0], "maximum": self._allowed[-1]} if self._allowed else {}
        return {"type": "integer", **limits}


class Number(Shape):
    def read(self, value: object) -> float:
        if not (type(value) is int or (type(value) is float and math.isfinite(value))):
            raise misfit(value, N_("a number"))
        return value

    def schema(self, _refer: Refer) -> Schema:
        return {"type": "number"}


class Text(Shape):
    def __init__(self, longest: int) -> None:
        self._longest = longest

    def read(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self._longest or _HALF_PAIR.search(value):
            raise misfit(value, N_("text of at most {0} characters"), self._longest)
        return value

    def schema(self, _refer: Refer) -> Schema:
        return {"type": "string", "maxLength": self._longest}


class Word(Shape):
    """One of a StrEnum's members, or of a Literal's words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {str(word): word for word in words}

    def read(self, value: object) -> str:
        if not isinstance(value, str) or value not in self._words:
            raise misfit(value, N_("one of {0}"), ", ".join(self._words))
        return self._words[value]

    def schema(self, _refer: Refer) -> Schema:
        return {"type": "string", "enum": list(self._words)}


class Nullable(Shape):
    def __init__(self, shape: Shape) -> None:
        self._shape = shape

    def read(self, value: object) -> Any:
        return None if value is None else self._shape.read(value)

    @property
    def writer(self) -> Writer | None:
        write = self._shape.writer
        return write and (lambda value: None if value is None else write(value))

    def schema(self, refer: Refer) -> Schema:
        return {"anyOf": [self._shape.schema(refer), {"type": "null"}]}


class Row(Shape):
    """A tuple of fixed length."""

    def __init__(self, items: Sequence[Shape]) -> None:
        self._items = items

    def read(self, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) != len(self._items):
            raise misfit(value, N_("a list of {0}"), len(self._items))
        return tuple(_read_items(self._items, value))

    @property
    def writer(self) -> Writer:
        writers = [item.writer for item in self._items]

        def write_row(value: Any) -> list[Any]:
            return [write(item) if write else item for write, item in zip(writers, value, strict=True)]

        return write_row if any(writers) else list

    def schema(self, refer: Refer) -> Schema:
        items = [item.schema(refer) for item in self._items]
        return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}


class Many(Shape):
    """A tuple, list or frozenset of any length. A set is written in order."""

    def __init__(self, container: type, item: Shape, longest: Longest, *, numbered: bool) -> None:
        self._container, self._item, self._longest, self._numbered = container, item, longest, numbered

    def read(self, value: object) -> Any:
        if not isinstance(value, list):
            raise misfit(value, N_("a list"))
        most, refusal = self._longest.most, self._longest.refusal
        if len(value) > most:
            raise refusal(most=most) if refusal else misfit(value, N_("a list of at most {0}"), most)
        return self._container(_read_items([self._item] * len(value), value, numbered=self._numbered))

    @property
    def writer(self) -> Writer:
        in_order: Writer = sorted if self._container is frozenset else list
        write = self._item.writer
        return (lambda value: list(map(write, in_order(value)))) if write else in_order

    def schema(self, refer: Refer) -> Schema:
        return {"type": "array", "items": self._item.schema(refer), "maxItems": self._longest.most}


class Lookup(Shape):
    """A dict with any texts for keys."""

    def __init__(self, item: Shape) -> None:
        self._item = item

    def read(self, value: object) -> dict[str, Any]:
        return {key: read_key(self._item, key, item) for key, item in as_object(value).items()}

    @property
    def writer(self) -> Writer:
        write = self._item.writer
        return (lambda value: {key: write(item) for key, item in value.items()}) if write else dict

    def schema(self, refer: Refer) -> Schema:
        return {"type": "object", "additionalProperties": self._item.schema(refer)}


class Checked(Shape):
    def __init__(self, taken: Shape, given: Shape, check: Check) -> None:
        self._taken, self._given, self._check = taken, given, check

    def read(self, value: object) -> Any:
        return self._check.check(self._taken.read(value))

    @property
    def writer(self) -> Writer | None:
        return self._given.writer

    def schema(self, refer: Refer) -> Schema:
        return self._taken.schema(refer) | self._check.schema


class Adjusted(Shape):
    def __init__(self, shape: Shape, before: Before) -> None:
        self._shape, self._before = shape, before

    def read(self, value: object) -> Any:
        return self._shape.read(self._before.adjust(value))

    @property
    def writer(self) -> Writer | None:
        return self._shape.writer

    def schema(self, refer: Refer) -> Schema:
        return self._shape.schema(refer)


class Converted(Shape):
    """A class that travels as another type: the one that its `from_json` takes and its `to_json` gives."""

    def __init__(self, cls: Any, taken: Shape, given: Shape) -> None:
        self._cls, self._taken, self._given = cls, taken, given

    def read(self, value: object) -> Any:
        return self._cls.from_json(self._taken.read(value))

    @property
    def writer(self) -> Writer | None:
        write = self._given.writer
        return (lambda value: write(value.to_json())) if write else self._cls.to_json

    def schema(self, refer: Refer) -> Schema:
        return self._given.schema(refer)


def read_key(shape: Shape, key: str, value: object) -> Any:
    try:
        return shape.read(value)
    except MisfitError as error:
        error.path = f".{key}{error.path}"
        raise


def _read_items(shapes: Sequence[Shape], values: list[object], *, numbered: bool = False) -> list[Any]:
    items: list[Any] = []
    try:
        for shape, value in zip(shapes, values, strict=True):
            items.append(shape.read(value))
    except (MisfitError, Refusal) as error:
        if isinstance(error, MisfitError):
            error.path = f"[{len(items)}]{error.path}"
        if numbered:
            error.event = len(items)
        raise
    return items
