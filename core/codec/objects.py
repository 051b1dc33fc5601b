"""The shapes of definitions: a dataclass or a TypedDict as an object, and a union of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, replace
from functools import cached_property
from typing import Any, is_typeddict

from core import errors
from core.codec.marks import options_of
from core.codec.shapes import (
    MisfitError,
    Refer,
    Schema,
    Shape,
    Text,
    Whole,
    Writer,
    as_object,
    read_key,
)
from core.errors import Refusal
from core.text.json_text import shown

_TYPE = Text(100)


@dataclass(slots=True)
class Member:
    """A field, as its object holds it."""

    name: str
    key: str
    shape: Shape
    default: object
    """MISSING if it has none."""
    required: bool
    omits_default: bool
    lenient: bool
    flat: bool
    reads_null: bool
    """Otherwise a null counts as a missing key."""


class Object(Shape):
    def __init__(self, cls: type, find_members: Callable[[type], list[Member]]) -> None:
        self.cls, self._find_members, self._is_dict = cls, find_members, is_typeddict(cls)
        options = self.options = options_of(cls)
        self._head: dict[str, object] = {"type": options.type} if options.type else {}
        if options.format:
            self._head = {"format": options.format, "version": options.version}

    @cached_property
    def members(self) -> dict[str, Member]:
        """By key. Found at first use, so that starting costs nothing and a union may hold itself."""
        members = {member.key: member for member in self._find_members(self.cls)}
        return {key: members[key] for key in self.options.first} | members

    def read(self, value: object) -> Any:
        given, options = as_object(value), self.options
        if options.format:
            self._check_format(given)
        if options.strict and (unknown := [key for key in given if key not in self.members]):
            raise errors.UnknownRule(rule=shown(unknown[0]))
        found = {}
        for key, member in self.members.items():
            if member.flat:
                found[member.name] = member.shape.read(given)
            elif key in given and (given[key] is not None or member.reads_null):
                # An unreadable field is left out if its class makes the default.
                if (item := _read_member(member, given[key])) is not MISSING:
                    found[member.name] = item
            elif member.required:
                raise MisfitError(path=f".{key}")
            elif member.default is not MISSING:
                found[member.name] = member.default
        if self._is_dict:
            return {key: found[key] for key in given if key in found}
        made = self.cls(**found)
        return options.check(made) if options.check else made

    @cached_property
    def writer(self) -> Writer:
        """Compiled, as dataclasses does a method: a loop over the members takes three times as long."""
        if self._is_dict:
            writers = {key: member.shape.writer or _unchanged for key, member in self.members.items()}
            return lambda value: {key: writers[key](item) for key, item in value.items()}
        names: dict[str, Any] = {}
        lines = ["def write(value):", f"written = {self._head!r}"]
        for n, member in enumerate(self._spread_members()):
            names[f"write_{n}"], names[f"default_{n}"] = member.shape.writer, member.default
            item = f"value.{member.name}"
            unless = f"if {item} != default_{n}: " if member.omits_default else ""
            converted = f"write_{n}({item})" if member.shape.writer else item
            lines.append(f"{unless}written[{member.key!r}] = {converted}")
        exec("\n    ".join([*lines, "return written"]), names)
        write: Writer = names["write"]
        return write

    def _spread_members(self) -> list[Member]:
        """With each FLAT member's own in its place."""
        members = []
        for member in self.members.values():
            if member.flat and isinstance(member.shape, Object):
                inner = member.shape._spread_members()
                members += [replace(each, name=f"{member.name}.{each.name}") for each in inner]
            else:
                members.append(member)
        return members

    def has_its_keys(self, value: dict[str, object]) -> bool:
        return all(key in value for key, member in self.members.items() if member.required)

    def schema(self, refer: Refer) -> Schema:
        return refer(self.cls)

    def own_schema(self, refer: Refer) -> Schema:
        properties = {key: {"const": value} for key, value in self._head.items()}
        if self.options.format:
            properties["version"] = Whole(range(1, self.options.version + 1)).schema(refer)
        required = list(properties)
        for member in self._spread_members():
            properties[member.key] = member.shape.schema(refer)
            required += [member.key] if member.required else []
        closed = {"additionalProperties": False} if self.options.strict else {}
        return {"type": "object", "properties": properties, "required": required, **closed}

    def _check_format(self, value: dict[str, object]) -> None:
        if value.get("format") != self.options.format:
            raise errors.WrongFormat(expected=self.options.format)
        if (version := _read_required(Whole(), "version", value)) > self.options.version:
            raise errors.LaterVersion(version=version)
        read_key(Whole(range(1, self.options.version + 1)), "version", version)


class Tagged(Shape):
    """A union of definitions, told apart by their "type"."""

    def __init__(self, members: Sequence[Object], unknown: type[Refusal]) -> None:
        self._by_type = {member.options.type: member for member in members}
        self._by_class = {member.cls: member for member in members}
        self._unknown = unknown

    def read(self, value: object) -> Any:
        name = _read_required(_TYPE, "type", as_object(value))
        if name not in self._by_type:
            raise self._unknown(type=shown(name))
        return self._by_type[name].read(value)

    @property
    def writer(self) -> Writer:
        return lambda value: self._by_class[type(value)].writer(value)

    def schema(self, refer: Refer) -> Schema:
        return {"anyOf": [member.schema(refer) for member in self._by_type.values()]}


class Untagged(Shape):
    """A union of definitions told apart by their required keys, and at most one type that is no object."""

    def __init__(self, objects: Sequence[Object], other: Shape | None) -> None:
        self._by_class = {each.cls: each for each in objects}
        self._other = other or objects[0]

    def read(self, value: object) -> Any:
        if not isinstance(value, dict):
            return self._other.read(value)
        *earlier, last = self._by_class.values()
        return next((each for each in earlier if each.has_its_keys(value)), last).read(value)

    @property
    def writer(self) -> Writer:
        return lambda value: (self._by_class.get(type(value), self._other).writer or _unchanged)(value)

    def schema(self, refer: Refer) -> Schema:
        members = dict.fromkeys([*self._by_class.values(), self._other])
        return {"anyOf": [member.schema(refer) for member in members]}


def _unchanged(value: object) -> object:
    return value


def _read_member(member: Member, item: object) -> Any:
    try:
        return member.shape.read(item)
    except (MisfitError, Refusal) as error:
        if member.lenient:
            return member.default
        if isinstance(error, MisfitError):
            error.path = f".{member.key}{error.path}"
        raise


def _read_required(shape: Shape, key: str, parent: dict[str, object]) -> Any:
    if key not in parent:
        raise MisfitError(path=f".{key}")
    return read_key(shape, key, parent[key])
