"""A club's evening on one phone, with no server."""

import json

from playwright.sync_api import expect

from core import codec
from core.club.players import Players
from tests.browser.player import (
    button,
    downloaded,
    key_in,
    put_in_storage,
    read_storage_again,
    reload,
    sees,
    stored,
    tap,
    type_into,
)

REGULARS = ["Ana", "Cruz", "Ben", "Dee", "Luis", "Mae", "Ramón"]


def test_an_evening_of_winners_stay_from_the_ticks_to_the_picture(bones, open_app):
    page = open_app("/night")
    put_in_storage(page, {"players": json.dumps({"players": codec.write(Players().including(REGULARS))})})
    bones.stop()
    read_storage_again(page)
    tap(page, "Fixed pairs", *REGULARS[:6], "Start")
    sees(page, "Now playing: Ana & Cruz v Ben & Dee")

    tap(page, "Who’s here", "Fixed pairs", "Ramón")
    type_into(page, "Someone new", "Tito")
    tap(page, "Add")
    sees(page, "8 people here")
    tap(page, "Done", "1. Luis & Mae", "Skip a turn")
    sees(page, "skips a turn")
    tap(page, "Keep score", "Ana & Cruz won")
    key_in(page, "150")
    tap(page, "Save: …", "Next: Ana & Cruz v Ramón & Tito")
    expect(button(page, "Ramón & Tito won")).to_be_attached()

    tap(page, "Back", "Final score")
    type_into(page, "Ana & Cruz", "90")
    type_into(page, "Ramón & Tito", "155")
    tap(page, "Save: Ramón & Tito won")
    sees(page, "Ana & Cruz: 1–1, +85")
    sees(page, "Next match: Ramón & Tito v Luis & Mae")

    tap(page, "Undo", "Undo it")
    sees(page, "Now playing: Ana & Cruz v Ramón & Tito")
    sees(page, "Ana & Cruz: 1–0, +150")
    tap(page, "More", "Call off a match", "Ana & Cruz v Ramón & Tito")
    sees(page, "Next match: Ana & Cruz v Ramón & Tito")
    assert len(stored(page, "match/")) == 1

    handle, target = (button(page, name).bounding_box() for name in ("2. Ben & Dee", "1. Luis & Mae"))
    page.mouse.move(handle["x"] + handle["width"] + 24, handle["y"] + 24)
    page.mouse.down()
    page.mouse.move(target["x"] + target["width"] + 24, target["y"] + 24, steps=8)
    page.mouse.up()
    expect(button(page, "1. Ben & Dee")).to_be_attached()

    tap(page, "More", "End the evening")
    sees(page, "Best of the night: Ana & Cruz")
    reload(page)
    assert downloaded(page, "Send the picture").read_bytes().startswith(b"\x89PNG")
