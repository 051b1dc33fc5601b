"""Waiting, as a player does, until the screen shows the app's answer to what was last done.

Python answers from a worker, so the page can't know that a button is about to move or to be replaced.
"""

import re
import time
from pathlib import Path

from playwright.sync_api import Error, Page

from tests.browser.support import LOAD_TIMEOUT_MS

TWO_FRAMES = "() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
_PYTHON_IDLE = Path(__file__).with_name("python_idle.js").read_text("utf-8")
_PAGE_WAS_LEFT = re.compile("context was destroyed|has been closed")


def wait_for_python(page: Page) -> bool:
    """Whether Python has sent or been sent anything since the last wait."""
    return any(worker.evaluate(_PYTHON_IDLE, LOAD_TIMEOUT_MS) for worker in page.workers[-1:])


def wait_for_answer(page: Page) -> None:
    """Returns at once on a page that runs no Python. Timers and the server's streams are not waited for."""
    deadline = time.monotonic() + LOAD_TIMEOUT_MS / 1000
    try:
        while wait_for_python(page):
            assert time.monotonic() < deadline, "The screen never came to rest"
            page.evaluate(TWO_FRAMES)
    except Error as error:
        if not _PAGE_WAS_LEFT.search(error.message):
            raise
