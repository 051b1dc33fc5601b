"""What many requests and replies have in common, and those about the server as a whole."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from core.codec.marks import OMIT_DEFAULT, Check, Longest
from core.codec.shapes import misfit
from core.errors import N_
from core.match.names import check_visible
from core.text.direction import without_direction_marks

RELEASE = "0.1.0"
"""As in pyproject.toml, which the app's download doesn't have."""
MAX_ID = 128


def _not_blank(text: str) -> str:
    if not text:
        raise misfit(text, N_("a random string"))
    return text


RequestId: TypeAlias = Annotated[
    str, Longest(MAX_ID), Check(_not_blank, {"minLength": 1, "description": "Random and secret"})
]
"""A request that is sent again under its id is carried out once."""


def person_name(longest: int) -> Check:
    """For a name that a person typed. It goes with `Longest(longest)`."""

    def tidy(typed: str) -> str:
        name = " ".join(without_direction_marks(typed).split())
        if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
            raise misfit(typed, N_("a name of 1 to {0} characters"), longest)
        check_visible(name)
        return name

    return Check(tidy, {"minLength": 1})


@dataclass(frozen=True)
class OnlyId:
    id: RequestId


@dataclass(frozen=True)
class Refused:
    """What each error's reply has. Some have more."""

    error: str
    message: Annotated[str, Longest(10_000)]


@dataclass(frozen=True)
class Created:
    code: str
    token: str


@dataclass(frozen=True)
class Info:
    name: Literal["bones"]
    version: str
    public_url: Annotated[str, Longest(2000)] | None
    id: str = ""
    """It is public, and so proves nothing."""
    app_url: Annotated[str, Longest(2000)] | None = None


@dataclass(frozen=True)
class Clock:
    now: float


@dataclass(frozen=True)
class CodeKind:
    kind: Literal["table", "score", "tournament"]
    watch_only: Annotated[bool, OMIT_DEFAULT] = False
