"""A double click, a second one, and a second server on the same file."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import pytest

from server.process.instance import sole_use
from server.process.settings import ServerSettings
from tests.server.process import after, free_port, spawn
from tests.server.table_client import PATIENCE, eventually

# The browser notes what it is given to open.
CLICKED = """
import sys, webbrowser
def note(url):
    with open("opened", "a") as opened:
        print(url, file=opened)
webbrowser.open = note
if sys.argv.pop(1) == "no console":
    sys.stdout = sys.stderr = None
"""


@pytest.fixture
def start(tmp_path):
    started, port = [], free_port()

    def run(*flags, console="console", fresh=False):
        env = {"BONES_DATA": str(tmp_path / "data"), "BONES_PORT": str(port)}
        output = tmp_path / f"{len(started)}.out", tmp_path / f"{len(started)}.errors"
        started.append(spawn([*after(CLICKED), console, *flags], tmp_path, env, output, fresh=fresh))
        started[-1].errors = output[1]
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_second_click_opens_the_first_and_a_second_server_is_refused(start, tmp_path):
    def opened():
        with suppress(FileNotFoundError):
            return (tmp_path / "opened").read_text().split()
        return []

    first = start("--public-url", "https://bones.example/", console="no console", fresh=True)
    (link,) = eventually(opened)
    page, key = link.split("#")
    again = start(console="no console")
    same_file = ("--data", tmp_path / "other", "--database", "sqlite:///data/../data/bones.sqlite3")
    others = [start("--no-browser"), start("--port", free_port()), start(*same_file)]
    for other in others:
        assert other.wait(PATIENCE) == 1
        assert f"at {page.removesuffix('host')} (process" in other.errors.read_text()
    assert (again.wait(PATIENCE), opened()) == (0, [link, link])

    assert start("--data", tmp_path / "other", console="no console").wait(PATIENCE) == 1
    explanation = Path(url2pathname(urlsplit(opened()[-1]).path))
    assert "is in use" in explanation.read_text("utf-8")
    explanation.unlink()

    httpx.post(f"{page}/stop", headers={"Authorization": f"Bearer {key}"}, trust_env=False).raise_for_status()
    assert first.wait(PATIENCE) == 0


def test_a_start_waits_for_a_server_that_is_stopping(start, tmp_path):
    settings = ServerSettings(data_dir=tmp_path)
    with sole_use(tmp_path / "club.db", settings) as begin_to_stop:
        begin_to_stop()
        waiting = start("--database", "sqlite:///club.db")
        eventually((tmp_path / "data").exists)
    eventually((tmp_path / "opened").exists)
    assert waiting.poll() is None
