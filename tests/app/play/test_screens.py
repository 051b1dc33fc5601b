"""Playing on one phone, on the real screens."""

import re
from dataclasses import replace

import pytest

from app.play import local_table
from core import codec
from core.match.record import Record, Seating
from tests.benchmarks.thinking import one_game
from tests.support.late_games import is_won, position, shortly_before, with_five_doubles
from tests.support.positions import deal

pytestmark = pytest.mark.anyio


def tiles_shown(phone):
    return set(re.findall(r"\b\d-\d\b", " ".join(phone.words)))


async def next_step(phone):
    def due():
        names = {"Play this hand", "Pass", "Next game", "See the result"}.intersection(phone.buttons)
        fitting = [name for name in phone.buttons if re.fullmatch(r"\d-\d", name)]
        return next(iter(names or (fitting if phone.shows("Your turn") else ())), None)

    return await phone.until(due)


async def take(phone, step):
    await phone.tap(step)
    if phone.count("Play on the…"):
        await phone.tap("Play on the…")


async def test_a_match_against_bots_with_a_reload_and_the_end_of_one(phones, monkeypatch):
    monkeypatch.setitem(local_table.BOT_PAUSE_SECONDS, "quick", 0.01)
    phone = await phones.phone()
    await phone.tap("Settings", "At the table…", "Quick", "Back", "Back", "Play")
    await phone.tap("House rules…", "50", "Back", "Start")
    while (step := await next_step(phone)) and not (len(phone.hand) < 10 and "-" in step):
        await take(phone, step)
    before = tiles_shown(phone), phone.hand
    await phone.reload()
    await phone.until(lambda: (tiles_shown(phone), phone.hand) == before)
    assert [record.rules.target for record in await phone.records()] == [50]

    await phone.put(shortly_before(is_won, position((None, "heavy", "heavy", "heavy"))))
    await phone.go("/table/late")
    while (step := await next_step(phone)) != "See the result":
        await take(phone, step)
    shared = await phones.sent_by(phone, "See the result", "Share", "As a file")
    record = codec.loads(Record, shared.decode())
    assert record.events == (await phone.app.matches.load("late")).record.events
    await phone.sees(f"{record.teams[record.match.winner].title} won")
    await phone.tap("Game 1:…", "Hands", "First move", "Next move")
    await phone.sees(f"played {record.match.finished[0].game.moves[0].tile}")
    assert len(tiles_shown(phone)) == 40


async def test_only_what_is_new_shows_after_a_lay_down_or_reopening(phones):
    phone = await phones.phone()
    between = one_game(0).extended(deal(), seating=Seating((None, None, "club", "club")))
    await phone.put(with_five_doubles("kept"), with_five_doubles("laid"), replace(between, id="between"))

    await phone.go("/table/kept")
    await phone.tap("Play this hand")
    await phone.sees("9-4 beat 3-2 in the draw", "You open, partner")

    await phone.go("/table/laid")
    await phone.sees(cost := "You hold 5 doubles. Laying down means a new deal, and your team")
    await phone.tap("Lay down")
    assert not phone.shows(cost)
    assert not phone.shows("in the draw")

    await phone.go("/table/between")
    await phone.tap("Next game")
    await phone.sees("Pass to")
    await phone.reload()
    await phone.sees("Pass to")
    await phone.go("/table/kept")
    await phone.sees("You open, partner")
    assert not phone.shows("in the draw")
