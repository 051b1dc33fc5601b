"""The shapes of definitions: a dataclass or a TypedDict as an object, and a union of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass
from functools import cached_property
from typing import Any, is_typeddict

from core import errors
from core.codec.marks import options_of
from core.codec.shapes import MisfitError, Nullable, Refer, Schema, Shape, Text, Whole, as_object, read_key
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
    writer: Callable[[Any], Any] | None


class Object(Shape):
    def __init__(self, cls: type, find_members: Callable[[type], list[Member]]) -> None:
        self.cls, self._find_members, self._is_dict = cls, find_members, is_typeddict(cls)
        options = self.options = options_of(cls)
        self._head: dict[str, object] = {"type": options.type} if options.type else {}
        if options.format:
            self._head = {"format": options.format, "version": options.version}

    @cached_property
    def members(self) -> dict[str, Member]:
        """By key. Found at first use, so that starting costs nothing and a definition may hold itself."""
        members = {member.key: member for member in self._find_members(self.cls)}
        return {key: members[key] for key in self.options.first} | members

    def read(self, value: object) -> Any:
        given, strict = as_object(value), self.options.strict
        if self.options.format:
            self._check_format(given)
        if strict and (unknown := [key for key in given if key not in self.members]):
            raise errors.UnknownRule(rule=shown(unknown[0]))
        found = {}
        for key, member in self.members.items():
            item = given.get(key, MISSING)
            if item is None and not (strict or member.required or isinstance(member.shape, Nullable)):
                item = MISSING
            if (item := _read_member(member, item, given)) is not MISSING:
                found[member.name] = item
        if self._is_dict:
            return {key: found[key] for key in given if key in found}
        made = self.cls(**found)
        return self.options.check(made) if self.options.check else made

    def write(self, value: Any) -> dict[str, Any]:
        if self._is_dict:
            return {key: self.members[key].shape.write(item) for key, item in value.items()}
        written = self._head.copy()
        for key, member in self.members.items():
            item = getattr(value, member.name)
            if member.flat:
                written |= member.shape.write(item)
            elif not (member.omits_default and item == member.default):
                written[key] = member.writer(item) if member.writer else item
        return written

    def has_its_keys(self, value: dict[str, object]) -> bool:
        return all(key in value for key, member in self.members.items() if member.required)

    def schema(self, refer: Refer) -> Schema:
        return refer(self.cls)

    def own_schema(self, refer: Refer) -> Schema:
        properties = {key: {"const": value} for key, value in self._head.items()}
        if self.options.format:
            properties["version"] = Whole(range(1, self.options.version + 1)).schema(refer)
        required = list(properties)
        for key, member in self.members.items():
            if member.flat and isinstance(member.shape, Object):
                inner = member.shape.own_schema(refer)
                properties |= inner["properties"]
                required += inner["required"]
            else:
                properties[key] = member.shape.schema(refer)
                required += [key] if member.required else []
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

    def write(self, value: Any) -> Any:
        return self._by_class[type(value)].write(value)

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

    def write(self, value: Any) -> Any:
        return self._by_class.get(type(value), self._other).write(value)

    def schema(self, refer: Refer) -> Schema:
        members = dict.fromkeys([*self._by_class.values(), self._other])
        return {"anyOf": [member.schema(refer) for member in members]}


def _read_member(member: Member, item: object, parent: dict[str, object]) -> Any:
    if member.flat:
        return member.shape.read(parent)
    if item is MISSING:
        if member.required:
            raise MisfitError(path=f".{member.key}")
        return member.default
    try:
        return read_key(member.shape, member.key, item)
    except (MisfitError, Refusal):
        if member.lenient:
            return member.default
        raise


def _read_required(shape: Shape, key: str, parent: dict[str, object]) -> Any:
    if key not in parent:
        raise MisfitError(path=f".{key}")
    return read_key(shape, key, parent[key])
