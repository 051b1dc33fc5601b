"""Contrast, and the Spanish catalogue."""

import re

import flet as ft
import pytest
from msgpack import packb, unpackb

from app import texts
from app.widgets import theme
from core import codec
from core.errors import Refusal
from core.match.record import Record
from scripts import translations
from tests.support.screen import ENCODE

SPANISH = translations.LOCALES / "es.po"


def contrast(one, other):
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("palette", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("ground", ["surface", "surface_container", "surface_container_highest"])
@pytest.mark.parametrize(
    "ink", ["on_surface", "on_surface_variant", "primary", "secondary", "tertiary", "error"]
)
def test_text_reads_on_each_ground(palette, ground, ink):
    assert contrast(palette[ink], palette[ground]) >= 4.5


def test_text_reads_on_team_colours_and_pips_on_ivory():
    assert (
        min(
            contrast(theme.FILLS["on_primary_container"], fill)
            for fill in (theme.GOLD, theme.SKY, theme.MINT)
        )
        >= 4.5
    )
    assert min(contrast(colour, theme.IVORY) for colour in theme.PIP_COLOURS) >= 3


def test_the_theme_is_sent_as_flets_own_class_would_be():
    flets = ft.Theme(
        font_family="Roboto",
        color_scheme=ft.ColorScheme(**theme.DARK, **theme.FILLS),
        scaffold_bgcolor=theme.DARK["surface"],
        visual_density=ft.VisualDensity.STANDARD,
    )
    assert unpackb(packb(flets, default=ENCODE)) == theme.flet_theme(theme.DARK)


def test_each_text_has_its_spanish_compiled():
    """If this fails, run scripts/translations.py."""
    catalogue = translations.read_catalogue(SPANISH)
    assert {m.id for m in catalogue if m.id} == {m.id for m in translations.source_texts() if m.id}
    assert translations.untranslated(catalogue) == []
    assert SPANISH.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


def test_spanish_keeps_each_placeholder():
    for message in translations.read_catalogue(SPANISH):
        pairs = (
            zip(message.id, message.string, strict=True)
            if message.pluralizable
            else [(message.id, message.string)]
        )
        for english, spanish in pairs:
            assert set(re.findall(r"{.*?}", english)) == set(re.findall(r"{.*?}", spanish)), english


def test_a_refusal_is_explained_wholly_in_spanish():
    with pytest.raises(Refusal) as refused:
        codec.read(Record, {"format": "bones-match", "version": 1, "rules": {"target": 7}})
    texts.use_language("es")
    try:
        assert texts.explain(refused.value) == '"rules.target" debe ser un número entero de 50 a 500, no 7.'
    finally:
        texts.use_language("en")
