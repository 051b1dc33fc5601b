"""A match for four on the real screens, and slips of the hand."""

import pytest

from core import codec
from core.match.events import Score
from core.match.record import Record
from core.match.seats import Team

pytestmark = pytest.mark.anyio


NAMES = {"Our player": "Ana", "Our partner": "Cruz", "Their player": "Ben", "Their partner": "Dee"}


def keys(typed):
    return ["Plus" if key == "+" else key for key in typed]


def halves(*tiles):
    return [f"{pips} pips" for tile in tiles for pips in tile.split("-")]


async def test_each_kind_of_game_a_correction_the_ladder_and_the_next_match(phones):
    phone = await phones.phone()
    await phone.tap("Keep score")
    for label, name in NAMES.items():
        await phone.type(label, name)
    await phone.tap("Start", "Who starts?…", "Enter the opening draw", *halves("9-3", "8-4"))
    await phone.tap("Save: Ana & Cruz start")
    await phone.sees("9-3 beat 8-4 in the draw")

    await phone.tap("Ana & Cruz won", *keys("9+5+12"), "Save: 26 to 0")
    await phone.tap("Blocked", "Keypad", *"31", "Next: Ben", *"12", "Next: Cruz", "7", "Next: Dee")
    await phone.tap(*keys("9+5"), "Save: 52 to 0")
    await phone.tap("Blocked", "9", "9", "20", "30", "Save: 52 to 0")  # A block takes six taps.
    await phone.sees("Ben & Dee start: game 3 was tied")
    await phone.tap("Five doubles", "Dee")
    await phone.sees("Ana & Cruz start: Dee laid down five doubles")
    await phone.tap("Ben & Dee won", "Tap tiles", *halves("9-8", "9-5"), "Save: 52 to 31")
    await phone.tap("Game 1…", "Correct the numbers", *"41", "Save: 67 to 31")
    await phone.sees("Ana & Cruz 67, 83 to go", "Game 2: Ana & Cruz 26 (blocked). Totals: 67 to 0")
    await phone.tap("Ana & Cruz won", *"90", "Save: 157 to 31")

    match = codec.loads(Record, (await phones.sent_by(phone, "Share", "As a file")).decode()).match
    assert (match.totals, match.winner) == ((157, 31), Team.A)
    endings = [game.outcome.ending.value for game in match.finished]
    assert endings == ["scored", "blocked", "tied", "scored", "scored"]

    await phone.tap("Rematch")
    await phone.sees("Ana & Cruz 0, 150 to go")
    await phone.tap("Back", "Ladder", "Ana: won 1, lost 0…")
    await phone.sees("Against Ben: won 1, lost 0")
    await phone.tap("Back", "Back", "Keep score", "Same four as last time")
    assert not phone.count("Dee")


async def test_slips_of_the_hand_lose_and_double_nothing(phones):
    phone = await phones.phone()
    await phone.tap("Keep score", "Start", "We won")
    await phone.tap(*"271")
    await phone.sees("can hold 270 at most")
    assert not phone.count("Save…")
    await phone.tap("Delete")
    await phone.tap_twice_at_once("Save: 27 to 0")
    await phone.sees("Us 27, 123 to go")

    await phone.tap("They won", "8")
    phone.app.display.size = (844, 390)
    await phone.settle()
    assert phone.count("Save: 27 to 8")
    await phone.reload()
    await phone.until(lambda: phone.count("Save: 27 to 8"))
    await phone.tap("Back")
    await phone.sees("Us 27, 123 to go")
    assert await phone.stored("draft/") == []
    assert [record.events for record in await phone.records()] == [(Score(Team.A, 27),)]

    await phone.tap("We won", *"100", "Save: 127 to 0")
    await phone.tap("They won", *"30", "Save: 127 to 30")
    await phone.tap("Game 1…", "Correct the numbers")
    await phone.tap(*"72")
    await phone.tap("Save: 172 to 0")
    await phone.sees("Game 3: Them 30 (won)")
    assert len((await phone.records())[0].events) == 3
    await phone.tap("Drop them and save")
    await phone.until(lambda: phone.count("Rematch"))
    await phone.tap("Undo")
    await phone.sees("Them 30, 120 to go")
    await phone.tap("More", "Penalty", "Take points off: Them", "5", "Save: 127 to 25", "Undo", "Redo")
    await phone.sees("Them 25, 125 to go")
