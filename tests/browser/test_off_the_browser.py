"""The app under plain CPython, with file storage, as a desktop window or a native build runs it.

Flet's desktop client can't be had offline, so its web client stands in for the window.
"""

import os

import httpx
import pytest
from playwright.sync_api import expect

from core import codec
from core.match.record import Record
from tests.browser.at_table import hand
from tests.browser.flet_host import hosted
from tests.browser.player import key_in, sees, tap, type_into

# A window ignores taps that come faster than a person's, and gives a test no sign of when it will heed them.
HOST = """
from app.device import taps
from app.shell import main
taps.NATIVE_MOMENT_SECONDS = 0
"""


@pytest.fixture
def window(new_device, tmp_path):
    environment = {**os.environ, "FLET_APP_STORAGE_DATA": str(tmp_path), "LC_ALL": "C"}
    with hosted(HOST, new_device(installed=False), tmp_path / "log", environment) as page:
        yield page


def test_it_keeps_score_in_files_reaches_a_server_and_follows_the_devices_language(window, bones, tmp_path):
    tap(window, "Keep score", "Start", "We won")
    key_in(window, "41")
    tap(window, "Save: 41 to 0")
    sees(window, "Us 41, 109 to go")
    (file,) = (tmp_path / "device" / "match").iterdir()
    assert codec.loads(Record, file.read_text()).match.totals == (41, 0)

    tap(window, "Back", "Play online")
    sees(window, "someone runs a server")
    tap(window, "Enter a server’s address")
    type_into(window, "Server address", bones.url)
    tap(window, "Use this server")
    sees(window, "Connected to")
    type_into(window, "Your name", "Ana")
    tap(window, "Make a table", "Fill the empty seats with bots", "Begin")
    expect(hand(window)).to_have_count(10)
    (seat,) = (tmp_path / "device" / "seat").iterdir()
    assert httpx.get(f"{bones.url}api/v1/tables/{seat.stem}").json()["seats"][0]["name"] == "Ana"

    # Python's own locale is C here, as on a phone.
    # In a second tab, since Flet's server fails if a reload cuts it off while it sends.
    spanish = window.context.new_page()
    spanish.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['es-DO'] })")
    spanish.goto(window.url)
    spanish.locator("flt-semantics-placeholder").dispatch_event("click", timeout=120_000)
    sees(spanish, "Atrás")
