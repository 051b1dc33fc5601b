"""What a type can't say about its JSON: marks for `Annotated`, and a decorator for a class.

A `range` is a mark too: the whole numbers allowed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

from core.errors import Refusal

T = TypeVar("T")
MAX_TEXT = 200
MAX_ITEMS = 100_000


@dataclass(frozen=True)
class Longest:
    """For a text or a list, in place of MAX_TEXT or MAX_ITEMS. A list's `refusal` is given `most`."""

    most: int
    refusal: type[Refusal] | None = None


@dataclass(frozen=True)
class OneOf:
    """The words allowed, where they are data and so no Literal."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Check:
    """Gives the value to keep, from the one read. It may raise a Refusal, or `misfit`."""

    check: Callable[[Any], Any]
    schema: dict[str, object] = field(default_factory=dict, compare=False)
    """What it asks, for the OpenAPI document."""
    read_as: object = None
    """The type to read and give to `check`, where more is accepted than is written."""


@dataclass(frozen=True)
class Before:
    """Gives the JSON to read, from the JSON that came: for an earlier spelling. That may be any value."""

    adjust: Callable[[Any], Any]


@dataclass(frozen=True)
class IfUnknown:
    """For a tagged union: the refusal, given `type`, in place of UnknownEvent."""

    refusal: type[Refusal]


@dataclass(frozen=True)
class Key:
    """A field's key, where that isn't its name."""

    name: str


@dataclass(frozen=True)
class IfAbsent:
    """What a missing key means, where that isn't the field's default."""

    value: object


class Flag(Enum):
    OMIT_DEFAULT = auto()
    """The field is written only when it differs from its default."""
    ALWAYS = auto()
    """The field is written even though its class omits defaults."""
    REQUIRED = auto()
    """The key must be there, even though the field has a default."""
    LENIENT = auto()
    """A value that can't be read counts as the field's default."""
    FLAT = auto()
    """The field's own keys stand in its parent's object."""
    NUMBERED = auto()
    """A list of events: a refusal's `event` is the index of the one at fault."""


OMIT_DEFAULT, ALWAYS, REQUIRED, LENIENT, FLAT, NUMBERED = Flag


@dataclass(frozen=True)
class Options:
    type: str = ""
    """Written first as "type", by which a union tells its members apart."""
    format: str = ""
    """A file's: written first with `version`. Another format, or a later version, is refused."""
    version: int = 1
    omit_defaults: bool = False
    strict: bool = False
    """For rules, which change a score: an unknown key is refused, and a null isn't taken for a default."""
    first: tuple[str, ...] = ()
    """The keys written before the others, which follow in their fields' order."""
    check: Callable[[Any], Any] | None = None
    """As `Check`, for the whole object."""


def json_object(**options: Any) -> Callable[[type[T]], type[T]]:
    """Gives a dataclass or a TypedDict some `Options`. Its subclasses inherit them."""

    def mark(cls: type[T]) -> type[T]:
        cls.__json__ = Options(**vars(options_of(cls)) | options)  # type: ignore[attr-defined]
        return cls

    return mark


def options_of(cls: type) -> Options:
    return getattr(cls, "__json__", None) or Options()
