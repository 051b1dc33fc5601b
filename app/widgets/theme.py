"""Colours and type sizes. Colours are named by role, so that Flutter switches dark and light."""

from __future__ import annotations

from typing import cast

import flet as ft

BACKGROUND = ft.Colors.SURFACE
CARD = ft.Colors.SURFACE_CONTAINER
KEY = ft.Colors.SURFACE_CONTAINER_HIGHEST
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
OUTLINE = ft.Colors.OUTLINE
RULE = ft.Colors.OUTLINE_VARIANT
ALERT = ft.Colors.ERROR
GOOD = ft.Colors.TERTIARY
ACCENT = ft.Colors.PRIMARY
ACCENT_FILL = ft.Colors.PRIMARY_CONTAINER
ON_FILL = ft.Colors.ON_PRIMARY_CONTAINER
TEAM_INK = (ft.Colors.PRIMARY, ft.Colors.SECONDARY, ft.Colors.TERTIARY)
TEAM_FILL = (ft.Colors.PRIMARY_CONTAINER, ft.Colors.SECONDARY_CONTAINER, ft.Colors.TERTIARY_CONTAINER)

GOLD, SKY, MINT = "#ffc24b", "#7cc4ff", "#7fe0a0"
FELT_SHADE = "#0d231b"
CLOTH = ("#1f6b47", "#13452f")
"""In the middle, and at the rim."""
WOOD, RIM = "#6b4220", 5
IVORY, TILE_EDGE = "#fbf5e2", "#b9b094"
PIP_COLOURS = (
    *("#000000", "#0b7fab", "#1e7d3a", "#c62828", "#7a4316"),
    *("#1743a8", "#a06a00", "#7b2a9e", "#0b6b66", "#1c1c1c"),
)

RADIUS = 16
GAP = 10
TOUCH = 48
LARGE_TEXT = 1.25

DARK = {
    "surface": "#101a16",
    "surface_container": "#1c2a25",
    "surface_container_highest": "#263832",
    "on_surface": "#f7f2e4",
    "on_surface_variant": "#aebdb5",
    "outline": "#6d8279",
    "outline_variant": "#33463e",
    "primary": GOLD,
    "on_primary": "#1d1606",
    "secondary": SKY,
    "tertiary": MINT,
    "error": "#ffab9f",
}
LIGHT = {
    "surface": "#f1ede0",
    "surface_container": "#fffdf6",
    "surface_container_highest": "#dfe3d5",
    "on_surface": "#15201b",
    "on_surface_variant": "#46554e",
    "outline": "#6d7a73",
    "outline_variant": "#d3d6c8",
    "primary": "#825200",
    "on_primary": "#ffffff",
    "secondary": "#0b5a9c",
    "tertiary": "#1b6b38",
    "error": "#a8231b",
}
FILLS = {
    "primary_container": GOLD,
    "secondary_container": SKY,
    "tertiary_container": MINT,
    "on_primary_container": "#14130c",
}

_text_scale = 1.0
numbered_tiles = False


def use_numbers(on: bool) -> None:
    global numbered_tiles  # noqa: PLW0603 - a process shows one person's app, with one kind of tile
    numbered_tiles = on


def use_large_text(large: bool) -> None:
    global _text_scale  # noqa: PLW0603 - a process shows one person's app, at one size
    _text_scale = LARGE_TEXT if large else 1.0


def scaled(size: float) -> float:
    return size * _text_scale


def flet_theme(palette: dict[str, str]) -> ft.Theme:
    """As Flet would send it. The class itself brings in some 70 more, which every start would pay for."""
    sent = {
        "font_family": "Roboto",
        "color_scheme": palette | FILLS,
        "scaffold_bgcolor": palette["surface"],
        "visual_density": "standard",
        "page_transitions": {},
    }
    return cast("ft.Theme", sent)
