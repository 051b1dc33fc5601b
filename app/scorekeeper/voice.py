"""The score, said aloud after each game."""

from __future__ import annotations

import flet as ft

from app.device import web_page
from app.state.ui import Ui
from app.texts import listed
from app.wording.names import Names
from core.match.record import Record


def use_voice(ui: Ui) -> None:
    wanted = ui.preferences.now.say_score
    ft.use_effect(lambda: web_page.prepare_voice() if wanted else None, [wanted])


def say_score(ui: Ui, record: Record) -> None:
    if ui.preferences.now.say_score:
        web_page.say(spoken_score(record))


def spoken_score(record: Record) -> str:
    match, names = record.match, Names.of(record)
    sentences = [f"{names.team(team)}, {match.totals[team]}." for team in names.sides]
    if match.winner is not None:
        sentences.append(f"{names.won(match.winner)}.")
    # A Spanish voice would spell out the sign.
    return " ".join(listed(sentence.split(" & ")) for sentence in sentences)
