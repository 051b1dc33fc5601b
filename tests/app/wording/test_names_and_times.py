"""Any name, and the device's own way of writing times and numbers."""

from datetime import datetime

import pytest

from app import texts
from app.client.server import Server
from app.device import region
from app.history import transfer
from app.tournament.wording import clock
from app.widgets import kit
from app.widgets.name_form import TypedNames
from app.wording.games import sheet_text
from app.wording.names import Names
from app.wording.times import when
from core import codec
from core.club.players import Players
from core.errors import InvisibleName
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import SEATS, TEAMS, Team
from core.text.direction import tidy_name
from scripts import translations
from tests.support.device import scored

pytestmark = pytest.mark.anyio
STEERED = scored("one", Score(Team.A, 41), teams=(Pair(("Ana\u202e", "")), Pair(("", ""), "\u2067Ben")))
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    ["👩\u200d👩\u200d👧", "❤\ufe0f\u200d🔥", SCOTLAND, "علی\u200cقلی", "山田 太郎", "\U0001fae9"],
    ids=ascii,
)
def test_a_typed_name_keeps_what_it_needs_and_loses_overrides(name):
    assert tidy_name(f"\u202e {name}\u2069\u200b ") == name


def test_a_name_of_invisible_letters_is_blank():
    assert tidy_name("\u200d \u200c\u202e\u200d") == ""


async def test_a_stored_name_is_kept_as_it_is_and_shown_without_overrides(library):
    await library.save(STEERED)
    record = (await library.load("one")).record
    assert record == STEERED
    assert sheet_text(record).startswith("Ana & partner 41, Ben 0\n")
    assert kit.text(f"{record.teams[0].title} 41").value == "Ana 41"
    result = await transfer.import_files(library, [("one.json", codec.dumps(record).encode())])
    assert (result.known, result.different) == (1, [])


async def test_an_imported_name_loses_its_overrides(library):
    await transfer.import_files(library, [("one.json", codec.dumps(STEERED).encode())])
    assert [pair.title for pair in (await library.load("one")).record.teams] == ["Ana", "Ben"]


async def test_a_name_sent_to_the_server_loses_its_overrides(bones):
    server = Server(bones.url)
    made = await server.call("POST", "tables", {"name": "Ana\u202e 👩\u200d🍳"})
    view = await server.call("GET", f"tables/{made['code']}")
    assert repr("Ana 👩\u200d🍳") in repr(view)


@pytest.mark.parametrize(
    ("twelve", "language", "expected"),
    [
        (False, "en", ["00:05", "09:05", "12:05", "21:05"]),
        (True, "en", ["12:05 AM", "9:05 AM", "12:05 PM", "9:05 PM"]),
        (True, "es", ["12:05 a. m.", "9:05 a. m.", "12:05 p. m.", "9:05 p. m."]),
    ],
)
def test_history_and_the_desk_follow_the_devices_clock(monkeypatch, request, twelve, language, expected):
    monkeypatch.setattr(region, "twelve_hour_clock", lambda: twelve)
    texts.use_language(language)
    request.addfinalizer(lambda: texts.use_language("en"))
    for hour, words in zip((0, 9, 12, 21), expected, strict=True):
        local = datetime(2026, 1, 5, hour, 5).astimezone()
        assert clock(local.timestamp()) == words.replace(" ", "\xa0")
        assert when(local.isoformat()).endswith(f", {clock(local.timestamp())}")


def test_no_spanish_sentence_puts_a_full_stop_after_a_time():
    # "7:30 p. m." brings its own.
    spanish = [str(message.string) for message in translations.read_catalogue(translations.LOCALES / "es.po")]
    assert [text for text in spanish if "{time}." in text or "{date}." in text] == []


def test_players_of_one_name_are_told_apart_and_a_stored_invisible_name_still_reads():
    names = Names((Pair(("Ana", "Cruz")), Pair(("ana", "\u3164"))))
    assert [names.seat(seat) for seat in SEATS] == ["Ana", "ana (2)", "Cruz", "ana (2)’s partner"]
    assert [Names((Pair(name="Tigres"),) * 2).team(team) for team in TEAMS] == ["Tigres", "Tigres (2)"]


def test_a_form_refuses_a_name_that_draws_nothing_but_not_a_stray_space():
    assert TypedNames([" ", "Ana ", "", ""]).tidied(Players()) == ("", "Ana", "", "")
    with pytest.raises(InvisibleName):
        TypedNames(["Ana", "\u200b", "", ""]).tidied(Players())
