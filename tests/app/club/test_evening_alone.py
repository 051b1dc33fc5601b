"""A club's evening on one phone, with no server."""

import json

import pytest

from core import codec
from core.club.players import Players

pytestmark = pytest.mark.anyio
REGULARS = ["Ana", "Cruz", "Ben", "Dee", "Luis", "Mae", "Ramón"]


async def test_an_evening_of_winners_stay_from_the_ticks_to_the_end(phones):
    phone = await phones.phone(route="/night")
    await phone.storage.write(
        {"players": json.dumps({"players": codec.write(Players().including(REGULARS))})}
    )
    await phone.reload()
    await phone.tap("Fixed pairs", *REGULARS[:6], "Start")
    await phone.sees("Now playing: Ana & Cruz v Ben & Dee")

    await phone.tap("Who’s here", "Fixed pairs", "Ramón")
    await phone.type("Someone new", "Tito")
    await phone.tap("Add")
    await phone.sees("8 people here")
    await phone.tap("Done", "1. Luis & Mae", "Skip a turn")
    await phone.sees("skips a turn")
    await phone.tap("Keep score", "Ana & Cruz won")
    await phone.tap(*"150")
    await phone.tap("Save: …", "Next: Ana & Cruz v Ramón & Tito")
    await phone.until(lambda: phone.count("Ramón & Tito won"))

    await phone.tap("Back", "Final score")
    await phone.type("Ana & Cruz", "90")
    await phone.type("Ramón & Tito", "155")
    await phone.tap("Save: Ramón & Tito won")
    await phone.sees("Ana & Cruz: 1–1, +85")
    await phone.sees("Next match: Ramón & Tito v Luis & Mae")

    await phone.tap("Undo", "Undo it")
    await phone.sees("Now playing: Ana & Cruz v Ramón & Tito")
    await phone.sees("Ana & Cruz: 1–0, +150")
    await phone.tap("More", "Call off a match", "Ana & Cruz v Ramón & Tito")
    await phone.sees("Next match: Ana & Cruz v Ramón & Tito")
    assert len(await phone.records()) == 1

    await phone.tap("More", "End the evening")
    await phone.sees("Best of the night: Ana & Cruz")
    await phone.reload()
    await phone.sees("Best of the night: Ana & Cruz", "Send the picture")
