"""A team's name where room is short. Each partner is shortened alone, so that both always show."""

from __future__ import annotations

from typing import Any

import flet as ft

from app.widgets import kit, theme
from app.widgets.text_fit import width_of
from app.wording import Names
from core.seats import Team

# Cutting a name as short as this would save nothing.
_KEPT_WHOLE = width_of("Mae…")


def pair_name(
    names: Names, team: Team, size: float, color: str = "", *, weight: ft.FontWeight = kit.MEDIUM, **more: Any
) -> ft.Control:
    """One line, no wider than it needs: "María de l… & Francisc…". It takes the team's colour by default."""

    def part(words: str) -> ft.Control:
        share = round(100 * width_of(words)) if width_of(words) > _KEPT_WHOLE else None
        ink = color or theme.TEAM_INK[team]
        return kit.text(
            words, size, ink, lines=1, no_wrap=True, weight=weight, expand=share, expand_loose=True
        )

    parts = [part(words) for words in names.team_parts(team)]
    return kit.row(parts, theme.scaled(size) / 4, tight=True, **more)


def about_pair(sentence: str, names: Names, team: Team, size: float, color: str, **more: Any) -> ft.Control:
    """A few words that name the team, such as "… won". They go on a second line after a long name."""
    before, name, after = sentence.partition(names.team(team))

    def words(value: str) -> list[ft.Control]:
        return [kit.text(value.strip(), size, color, weight=kit.MEDIUM)] if value.strip() else []

    parts = [*words(before), pair_name(names, team, size, color), *words(after)] if name else words(sentence)
    return kit.row(parts, theme.scaled(size) / 4, wrap=True, run_spacing=0, **more)
