"""The download, built once, and run with an empty environment: no Python, pip or PATH."""

import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from typer.main import get_command

from server.cli import cli
from server.site.build import ROOT, build_site
from tests.server.desk_client import Holder
from tests.server.process import Bones
from tests.server.table_client import Guest, api_of, eventually, ok
from tests.support.cases import SAMPLES
from tests.support.photos import PHOTOS
from tests.support.workbooks import ROWS, workbook

pytestmark = pytest.mark.systems("linux")
APP_URL = "https://club.test/bones/"


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.folder, self.home = folder / "Bones, año 1", folder / "home"
        self.home.mkdir()

    def command(self, **variables: str) -> list[str]:
        variables = {
            "HOME": self.home,
            "PATH": "",
            "BONES_CACHE_DIR": os.environ["BONES_CACHE_DIR"],
        } | variables
        settings = [f"{name}={value}" for name, value in variables.items()]
        return ["/usr/bin/env", "-i", *settings, str(self.folder / "bones")]

    def run(self, *words: object, status: int = 0) -> str:
        done = subprocess.run(
            [*self.command(), *map(str, words)], cwd=self.home, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout


def build(folder: Path) -> Bundle:
    """It is moved once built, as a download is."""
    bundle, made = Bundle(folder), folder / "made"
    (made / "bones-files").mkdir(parents=True)
    (made / "bones-files" / "of-an-earlier-version").touch()
    (made / "notes.txt").touch()
    subprocess.run(
        [sys.executable, ROOT / "scripts" / "bundling" / "build.py", made],
        check=True,
        env=os.environ | {"BONES_APP_URL": APP_URL},
    )
    made.rename(bundle.folder)
    return bundle


# One test, since each worker that took a part would build a bundle of its own.
def test_the_download_does_all_that_an_installed_bones_does(tmp_path, postgres):
    bundle = build(tmp_path)
    check_contents(bundle)
    check_commands(bundle)
    with Bones(tmp_path, ("--bot-pause", "0"), bundle.command()) as bones, api_of(bones) as api:
        assert ok(api.get("/info"))["version"] == metadata.version("bones")
        assert ok(api.get("/info"))["app_url"] == APP_URL
        notices = api.get(f"{bones.url}host/notices").text
        for part in ("CPython", "OpenSSL", "libpq", "Pyodide", "fastapi", "pyinstaller"):
            assert f"\n== {part}" in notices
        check_app(api, bones.url)
        table = check_table_with_master(api)
        teams = ok(api.post("/rosters", content=workbook(List=ROWS)))["teams"]
        assert [team["players"] for team in teams] == [["José", "Ana"], ["Ben", "Dee"]]
        desk = Holder.drawn(api, 4, format={"kind": "swiss", "rounds": 2})
        for match in desk.state()["matches"]:
            ok(desk.result(match["id"], match["teams"][0]))
        assert len(desk.state()["matches"]) == 4
        assert "Team 1" in api.get(f"{bones.url}t/{desk.code}?lang=es").text
        bundle.run("backup", "monday.sqlite3", "--data", bones.data_dir)
        assert bones.ask_to_stop() == 0
    assert "Traceback" not in bones.output
    database = postgres.new_database()
    bundle.run("restore", "monday.sqlite3", "--database", database)
    assert desk.token in bundle.run("key", desk.code, "--database", database)
    check_browser_and_restored_table(bundle, tmp_path, database, table)


def check_contents(bundle):
    assert {path.name for path in bundle.folder.iterdir()} == {"bones", "bones-files", "notes.txt"}
    inside = {path.name for path in (bundle.folder / "bones-files").iterdir()}
    assert inside.isdisjoint({"of-an-earlier-version", "tests", "babel", "cryptography", "mypy"})


def check_commands(bundle):
    usage = bundle.run("--help")
    assert [name for name in get_command(cli).commands if name not in usage] == []
    arena = json.loads(bundle.run("arena", "club", "heavy", "--matches", "4", "--jobs", "2", "--json"))
    assert arena["matches"] == 4
    assert json.loads(bundle.run("replay", SAMPLES / "match-v1-played.json", "--json"))["totals"]
    assert json.loads(bundle.run("count", PHOTOS / "pipcounter-1.jpg", "--json"))["total"] == 23
    assert "opens in your browser" in bundle.run("window", status=1)
    bundle.run("site", "site")
    assert (bundle.home / "site" / "index.html").read_bytes() == build_site(deflate=True)["index.html"]


def check_app(api, url):
    """The page names a hash of every other file, so this is the app that the browser tests run."""
    site = build_site(server="./", lasting=APP_URL)
    for name in ("index.html", *(name for name in site if name.endswith((".zip", ".wasm")))):
        assert api.get(url + name).content == site[name]


def check_table_with_master(api):
    host = Guest.create(api)
    for seat in (1, 2, 3):
        host.do("bot", seat=seat, level="master")
    host.do("begin")

    def game_is_over():
        view = host.view()
        if not view["last"] and view["seat"] in view["awaited"]:
            host.send(view["legal"][0], view["version"])
        return view["last"]

    eventually(game_is_over)
    return host


def check_browser_and_restored_table(bundle, folder, database, table):
    """The browser that it opens gets the user's own library path, and not the bundle's."""
    browser, seen = folder / "browser", folder / "library-path"
    browser.write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH" > "{seen}"\n')
    browser.chmod(0o755)
    command = bundle.command(BROWSER=str(browser), LD_LIBRARY_PATH="/opt/own")
    with Bones(folder, ("--database", database, "--browser"), command) as bones, api_of(bones) as api:
        assert Guest(api, table.code, table.token).view()["last"]
        assert eventually(lambda: seen.exists() and seen.read_text()) == "/opt/own\n"
