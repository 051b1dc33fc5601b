"""A team's name where room is short. Each partner is shortened alone, so that both always show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import flet as ft

from app.widgets import kit, theme
from app.widgets.text_fit import width_of
from app.wording.names import Names
from core.match.seats import Team

# Cutting a name as short as this would save nothing.
_KEPT_WHOLE = width_of("Mae…")


def pair_name(
    names: Names,
    team: Team,
    size: float,
    color: str = "",
    *,
    weight: ft.FontWeight = kit.MEDIUM,
    two_lines: bool = False,
    centred: bool = False,
    **more: Any,
) -> ft.Control:
    """No wider than it needs, and in the team's colour by default: "María de l… & Francisc…".

    With `two_lines`, the second partner goes below the first where both don't fit.
    """

    def part(words: str) -> ft.Control:
        share = round(100 * width_of(words)) if width_of(words) > _KEPT_WHOLE else None
        ink = color or theme.TEAM_INK[team]
        return kit.text(
            words, size, ink, lines=1, no_wrap=True, weight=weight, expand=share, expand_loose=True
        )

    parts, space = [part(words) for words in names.team_parts(team)], theme.scaled(size) / 4
    if two_lines and len(parts) > 1:
        halves = [kit.row(half, space, tight=True) for half in (parts[:2], parts[2:])]
        return _wrapped(halves, size, centred, **more)
    return kit.row(parts, space, tight=True, **more)


def needs_two_lines(names: Names, size: float, width: float) -> bool:
    pairs = [names.team(team) for team in names.sides if len(names.team_parts(team)) > 1]
    return any(width_of(pair) * theme.scaled(size) > width for pair in pairs)


def about_pair(
    sentence: str, names: Names, team: Team, size: float, color: str, *, centred: bool = False
) -> ft.Control:
    """A few words that name the team, such as "… won". They go on a line of their own after a long name."""
    before, name, after = sentence.partition(names.team(team))

    def words(value: str) -> list[ft.Control]:
        align = kit.CENTRE if centred else None
        return (
            [kit.text(value.strip(), size, color, weight=kit.MEDIUM, text_align=align)]
            if value.strip()
            else []
        )

    pair = [pair_name(names, team, size, color)] if name else []
    return _wrapped([*words(before), *pair, *words(after)], size, centred)


def _wrapped(parts: Sequence[ft.Control], size: float, centred: bool, **more: Any) -> ft.Control:
    alignment = ft.MainAxisAlignment.CENTER if centred else ft.MainAxisAlignment.START
    return kit.row(parts, theme.scaled(size) / 4, wrap=True, run_spacing=0, alignment=alignment, **more)
