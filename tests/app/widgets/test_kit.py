"""Whole words in buttons, long pairs of names, and double taps in a native window."""

import flet as ft
import flet.canvas as cv
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.device import taps
from app.widgets import kit, text_fit, theme, tile
from app.widgets.pair_name import about_pair, pair_name
from app.wording.names import Names
from core.match.record import Pair
from core.match.seats import Team

LONG = Names((Pair(("María de los Ángeles", "Francisco Javier")), Pair(("Juan Bautista", "Bo"))))
CLICK = ft.Event("click", None)


def texts_in(control):
    return [control] if isinstance(control, ft.Text) else [t for c in control.controls for t in texts_in(c)]


@settings(derandomize=True)
@given(st.lists(st.text("aimWñ", min_size=1, max_size=9), min_size=1, max_size=4), st.integers(40, 300))
def test_type_shrinks_until_each_word_fits_its_line_and_no_further(words, width):
    size = text_fit.size_to_fit(" ".join(words), 25, width, 200)
    widest = max(map(text_fit.width_of, words))
    assert widest * size <= width + 1e-9 or size == text_fit.SMALLEST
    assert widest * (size + 1) > width or size == 25


def test_a_buttons_label_shrinks_to_the_lines_that_it_has():
    label = kit.button("Tocar las fichas que quedan", print, width=100, height=44).content
    assert (label.size, label.max_lines) == (12, 2)


@pytest.mark.parametrize(
    ("team", "shortened"),
    [(Team.A, ["María de los Ángeles", "Francisco Javier"]), (Team.B, ["Juan Bautista"])],
)
def test_each_long_name_of_a_pair_is_shortened_by_itself(team, shortened):
    parts = texts_in(pair_name(LONG, team, 16))
    assert " ".join(part.value for part in parts) == LONG.team(team)
    assert [part.value for part in parts if part.expand] == shortened


def test_the_words_about_a_pair_are_never_shortened():
    *_name, won = texts_in(about_pair(LONG.won(Team.A), LONG, Team.A, 16, "white"))
    assert (won.value, won.max_lines) == ("won", None)


def test_in_a_native_window_a_double_tap_acts_once_but_keys_repeat(monkeypatch):
    now, acted = [0.0], []
    monkeypatch.setattr(taps.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(kit, "double_taps", taps.DoubleTaps())
    for at, label in [(0, "Save"), (0.2, "Undo"), (0.4, "Blocked"), (0.5, "1"), (0.6, "1")]:
        now[0] = at
        kit.button(label, lambda label=label: acted.append(label), repeats=label == "1").on_click(CLICK)
    assert acted == ["Save", "Blocked", "1", "1"]


@pytest.mark.parametrize(("numbers", "written", "pips"), [(True, ["7", "0"], []), (False, [], [7])])
def test_a_tile_has_numbers_or_pips_as_the_setting_says(monkeypatch, numbers, written, pips):
    monkeypatch.setattr(theme, "numbered_tiles", numbers)
    _base, _face, _bar, _pin, *marks = tile.tile_canvas(7, 0, 40, True).shapes
    assert [mark.value for mark in marks if isinstance(mark, cv.Text)] == written
    assert [len(mark.points) for mark in marks if isinstance(mark, cv.Points)] == pips


def test_in_a_browser_one_tap_of_each_run_acts_however_late_the_clicks_come(monkeypatch):
    acted = []
    monkeypatch.setattr(taps.web_page, "IN_BROWSER", True)
    monkeypatch.setattr(taps.web_page, "tell", lambda _service: None)
    monkeypatch.setattr(kit, "double_taps", taps.DoubleTaps())
    for run, label in [(4, "Save"), (4, "Undo"), (5, "1"), (5, "Next"), (None, "Enter"), (None, "Enter")]:
        button = kit.button(label, lambda label=label: acted.append(label), repeats=label == "1")
        button.on_click(ft.Event("click", button, data=run))
    assert acted == ["Save", "1", "Next", "Enter", "Enter"]
