"""The queue of a club's evening."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from core import codec
from core.club.evening.events import Arrive, Configure, EveningSettings
from core.club.evening.log import Log
from tests.browser.player import button, go, put_in_storage, read_storage_again

PAIRS = [("Ana", "Cruz"), ("Ramón", "Tito"), ("Luis", "Mae"), ("Ben", "Dee")]


def test_a_pair_is_dragged_up_the_queue(open_app):
    page = open_app()
    log = Log(datetime.now(UTC).isoformat()).extended(
        Configure(EveningSettings(tables=1)), *map(Arrive, PAIRS)
    )
    put_in_storage(page, {"evening/latest": codec.dumps(log)})
    read_storage_again(page)
    go(page, "/night")
    handle, target = (button(page, name).bounding_box() for name in ("2. Ben & Dee", "1. Luis & Mae"))
    page.mouse.move(handle["x"] + handle["width"] + 24, handle["y"] + 24)
    page.mouse.down()
    page.mouse.move(target["x"] + target["width"] + 24, target["y"] + 24, steps=8)
    page.mouse.up()
    expect(button(page, "1. Ben & Dee")).to_be_attached()
