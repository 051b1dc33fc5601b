"""From a type to its shape, once for each type."""

from __future__ import annotations

from dataclasses import MISSING, fields, is_dataclass
from enum import IntEnum, StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from core.codec import shapes
from core.codec.marks import (
    MAX_ITEMS,
    MAX_TEXT,
    Before,
    Check,
    Flag,
    IfAbsent,
    IfUnknown,
    Key,
    Longest,
    OneOf,
    options_of,
)
from core.codec.objects import Member, Object, Tagged, Untagged
from core.codec.shapes import Shape
from core.errors import UnknownEvent

Mark = TypeVar("Mark")
_SIMPLE: dict[object, Shape] = {object: Shape(), bool: shapes.Boolean(), float: shapes.Number()}


@cache
def shape_of(kind: Any) -> Shape:
    return _build(*_split(kind))


def _split(kind: Any) -> tuple[Any, tuple[object, ...]]:
    return (kind.__origin__, kind.__metadata__) if get_origin(kind) is Annotated else (kind, ())


def _find(marks: tuple[object, ...], kind: type[Mark]) -> Mark | None:
    return next((mark for mark in reversed(marks) if isinstance(mark, kind)), None)


def _build(kind: Any, marks: tuple[object, ...]) -> Shape:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and NoneType in parts:
        inner, own_marks = _split(Union[tuple(part for part in parts if part is not NoneType)])  # noqa: UP007
        return shapes.Nullable(_build(inner, own_marks + marks))
    shape = _generic(origin, parts, marks) if origin else _plain(kind, marks)
    for mark in marks:
        if isinstance(mark, Check):
            shape = shapes.Checked(shape_of(mark.read_as) if mark.read_as else shape, shape, mark)
        elif isinstance(mark, Before):
            shape = shapes.Adjusted(shape, mark)
    return shape


def _generic(origin: Any, parts: tuple[Any, ...], marks: tuple[object, ...]) -> Shape:
    if origin is Literal:
        return shapes.Word(parts)
    if origin in (Union, UnionType):
        return _union([shape_of(part) for part in parts], _find(marks, IfUnknown) or IfUnknown(UnknownEvent))
    if origin is dict:
        return shapes.Lookup(shape_of(parts[1]))
    if origin is tuple and parts[-1] is not ...:
        return shapes.Row([shape_of(part) for part in parts])
    if origin in (tuple, list, frozenset):
        longest = _find(marks, Longest) or Longest(MAX_ITEMS)
        return shapes.Many(origin, shape_of(parts[0]), longest, numbered=Flag.NUMBERED in marks)
    raise TypeError(f"The codec has no shape for {origin}")


def _union(members: list[Shape], if_unknown: IfUnknown) -> Shape:
    objects = [member for member in members if isinstance(member, Object)]
    others = [member for member in members if not isinstance(member, Object)]
    if not others and all(member.options.type for member in objects):
        return Tagged(objects, if_unknown.refusal)
    if objects and len(others) <= 1:
        return Untagged(objects, others[0] if others else None)
    raise TypeError("The codec can't tell this union's members apart")


def _plain(kind: Any, marks: tuple[object, ...]) -> Shape:
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if kind is int:
        return shapes.Whole(_find(marks, range))
    if kind is str:
        one_of, longest = _find(marks, OneOf), _find(marks, Longest) or Longest(MAX_TEXT)
        return shapes.Word(one_of.words) if one_of else shapes.Text(longest.most)
    return _class_shape(kind)


@cache
def _class_shape(cls: type) -> Shape:
    if hasattr(cls, "from_json") and hasattr(cls, "to_json"):
        taken, *_ = get_type_hints(cls.from_json, include_extras=True).values()
        given = get_type_hints(cls.to_json, include_extras=True)["return"]
        return shapes.Converted(cls, shape_of(taken), shape_of(given))
    if issubclass(cls, IntEnum):
        return shapes.Whole(range(min(cls), max(cls) + 1), cls)
    if issubclass(cls, StrEnum):
        return shapes.Word(cls)
    if is_dataclass(cls) or is_typeddict(cls):
        return Object(cls, _members)
    raise TypeError(f"The codec has no shape for {cls}")


def _members(cls: Any) -> list[Member]:
    hints = get_type_hints(cls, include_extras=True)
    if is_typeddict(cls):
        return [
            _member(cls, name, hint, MISSING, name in cls.__required_keys__) for name, hint in hints.items()
        ]
    members = []
    for field in fields(cls):
        # A factory's value is made afresh for each reading, by the class itself.
        required = field.default is MISSING and field.default_factory is MISSING
        members.append(_member(cls, field.name, hints[field.name], field.default, required))
    return members


def _member(cls: type, name: str, hint: Any, default: object, required: bool) -> Member:
    marks = _split(hint)[1]
    if if_absent := _find(marks, IfAbsent):
        default, required = if_absent.value, False
    required = required or Flag.REQUIRED in marks
    omits = Flag.OMIT_DEFAULT in marks or (options_of(cls).omit_defaults and Flag.ALWAYS not in marks)
    key = (_find(marks, Key) or Key(name)).name
    shape, lenient, flat = shape_of(hint), Flag.LENIENT in marks, Flag.FLAT in marks
    reads_null = required or options_of(cls).strict or isinstance(shape, shapes.Nullable)
    return Member(name, key, shape, default, required, omits, lenient, flat, reads_null)
