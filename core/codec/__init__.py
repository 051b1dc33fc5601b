"""The one codec: any typed definition to JSON and back, for the app and the server alike.

A definition is a frozen dataclass whose fields are int, float, str, bool, an enum, a Literal, `object`
(left as it came), a tuple, list, frozenset or dict of them, another definition, or a union. `marks` has
what a type can't say.

>>> from core.match.events import Event
>>> dumps(loads(Event, '{"type": "play", "seat": 1, "tile": "4-9"}'))
'{"type":"play","seat":1,"tile":"9-4"}'
>>> read(list[Event], [{"type": "pass", "seat": 5}], "events")
Traceback (most recent call last):
core.errors.BadField: "events[0].seat" should be a whole number from 0 to 3, not 5.
"""

from __future__ import annotations

from typing import Any, TypeVar, overload

from core.codec.building import shape_of
from core.codec.objects import Object
from core.codec.shapes import MisfitError
from core.errors import WrongFormat
from core.text import json_text

T = TypeVar("T")


@overload
def read(kind: type[T], value: object, name: str = "") -> T: ...
@overload
def read(kind: object, value: object, name: str = "") -> Any: ...
def read(kind: object, value: object, name: str = "") -> Any:
    """From untrusted, parsed JSON. A Refusal names the field at fault, under `name`."""
    shape = shape_of(kind)
    if isinstance(shape, Object) and shape.options.format and not isinstance(value, dict):
        raise WrongFormat(expected=shape.options.format)
    try:
        return shape.read(value)
    except MisfitError as misfit:
        raise misfit.refusal(name) from None


def write(value: object, kind: object = None) -> Any:
    """To dicts and lists. `kind` is needed where the value's class isn't all of it, as for a list."""
    writer = shape_of(kind or type(value)).writer
    return writer(value) if writer else value


@overload
def loads(kind: type[T], text: str) -> T: ...
@overload
def loads(kind: object, text: str) -> Any: ...
def loads(kind: object, text: str) -> Any:
    return read(kind, json_text.parse(text))


def dumps(value: object, kind: object = None) -> str:
    return json_text.write(write(value, kind))
