"""`bones backup` and `bones restore`, beside real servers."""

import asyncio
import gc
import io
import os
import shutil
import sqlite3
import stat
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from core import codec
from core.match.record import Record
from server.application import create_app
from server.cli import cli
from server.errors import SetupError
from server.host.games import Games
from server.process.settings import ServerSettings
from server.store import backup, whole_file
from server.store.checksum import copy_with_checksum
from server.store.engine import FILE_NAME, engine_for, open_engine
from server.store.models import Code
from server.store.restore import open_backup
from tests.server.desk_client import Holder
from tests.server.process import after, run_bones
from tests.server.scores.test_scores import Keeper, scored
from tests.server.table_client import Guest, api_of, four_people, in_play, ok, play_until
from tests.support.cases import SAMPLES, TESTS


def succeeds(*words):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def refused(*words):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1), result.output
    return result.output


def contents(url):
    with backup.disposing(engine_for(url, Path(), create=False)) as engine, engine.connect() as connection:
        return {name: set(connection.execute(select(table))) for name, table in Code.metadata.tables.items()}


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


@pytest.fixture
def old(tmp_path):
    """A database of schema version 1, with a table and a score."""
    run_sql(tmp_path / "old.db", (TESTS / "samples" / "database-v1.sql").read_text("utf-8"))
    return tmp_path / "old.db"


@pytest.fixture
def target(new_database, tmp_path):
    return new_database() or f"sqlite:///{tmp_path / 'target.db'}"


def test_an_evening_backed_up_in_mid_play_carries_on_in_either_database(start_bones, postgres, tmp_path):
    source, file, written = start_bones(BONES_RATE_LIMIT="off"), tmp_path / "evening.db", threading.Event()
    with api_of(source) as api, ThreadPoolExecutor() as pool:
        keeper, desk = Keeper(api), Holder.drawn(api, name="Año nuevo 🁣")
        ok(keeper.put(2**40, scored(41)))
        card, guests = desk.card(1), four_people(api, rules={"target": 500})
        first, second = (match for match in desk.state()["matches"] if match["table"])
        ok(desk.result(second["id"], second["teams"][0]))
        before, bracket = play_until(guests, in_play), desk.state()["matches"]
        playing = pool.submit(play_until, guests, lambda view: written.is_set() or view["games"] > 1)
        try:
            said = succeeds("backup", file, "--database", source.database)
        finally:
            written.set()
        reached = playing.result()
    assert said.endswith(f"to {file}: 1 table, 1 score, 1 tournament.\n")
    private = 0o666 if sys.platform == "win32" else 0o600  # Windows has no such modes.
    assert (list(tmp_path.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], private)
    source.stop()

    for url in (f"sqlite:///{tmp_path / 'new.db'}", postgres.new_database()):
        succeeds("restore", file, "--database", url)
        # Opening a backup as a live database changes it.
        assert contents(url) == contents(f"sqlite:///{shutil.copy(file, tmp_path / 'opened.db')}")
        restored = start_bones("--database", url, BONES_RATE_LIMIT="off")
        with api_of(restored) as api:
            for client in (keeper, desk, card, *guests):
                client.api = api
            assert before["version"] <= guests[0].view()["version"] <= reached["version"]
            later = play_until(guests, lambda view: view["games"] > reached["games"])
            assert list(codec.read(Record, guests[0].record()).match.totals) == later["totals"]
            assert ok(api.post("/scores", json=keeper.create)) == keeper.made
            assert ok(api.get(keeper.path))["totals"] == [41, 0]
            assert ok(keeper.put(2**40 + 1, scored(41, 9)))["totals"] == [50, 0]
            assert (desk.state()["matches"], desk.card(1).token) == (bracket, card.token)
            ok(card.post("/reports", match=first["id"], teams=first["teams"], winner=first["teams"][0]))
        restored.stop()


@pytest.mark.postgresql
def test_what_is_played_while_rows_are_copied_is_all_left_out(common_bones, api, tmp_path, monkeypatch):
    host, rows_of = Guest.create(api), backup.rows_of

    def rows_after_a_change(connection, table):
        host.do("timer", seconds=20 if host.view()["timer"] != 20 else 30)
        return rows_of(connection, table)

    monkeypatch.setattr(backup, "rows_of", rows_after_a_change)
    succeeds("backup", tmp_path / "backup", "--database", common_bones.database)
    copy = contents(f"sqlite:///{tmp_path / 'backup'}")
    assert host.view()["version"] > len(Code.metadata.tables)
    for table in ("tables", "table_changes"):
        assert [row.version for row in copy[table] if row.code == host.code] == [1]


def test_a_restore_is_refused_while_a_server_runs(common_bones, api, old):
    host = Guest.create(api)
    assert "Stop it first" in refused("restore", old, "--replace", "--database", common_bones.database)
    assert host.do("timer", seconds=20)["version"] == 2


@pytest.mark.sqlite
def test_an_older_database_is_backed_up_as_it_is_and_restored_up_to_date(old, tmp_path, start_bones):
    file, folder = tmp_path / "backup", tmp_path / "new" / "data"
    succeeds("backup", file, "--database", f"sqlite:///{old}")
    saved = file.read_bytes()
    assert "1 table, 1 score, 0 tournaments" in succeeds("restore", file, "--data", folder)
    assert file.read_bytes() == saved
    for each in (old, file):
        with closing(sqlite3.connect(each)) as database:
            assert database.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]
    bones = start_bones("--database", f"sqlite:///{folder / FILE_NAME}", BONES_IDLE_SECONDS="1e10")
    with api_of(bones) as api:
        made = ok(api.post("/tables", json={"name": "Ana", "id": "sample"}))
        ana = Guest(api, made["code"], made["token"])
        assert len(ana.view()["hand"]) == 10
        assert Holder.drawn(api).state()["matches"]


def test_games_are_replaced_only_when_asked_and_only_by_a_whole_backup(old, target):
    succeeds("restore", old, "--database", target)
    kept = contents(target)
    run_sql(old, "DELETE FROM scores; DELETE FROM codes WHERE kind = 'score'")
    assert "add --replace" in refused("restore", old, "--database", target)
    assert contents(target) == kept

    # The fault shows only when this table is read, once others have been written.
    saved = old.read_bytes()
    run_sql(old, "UPDATE table_changes SET match_id = CAST(x'ff' AS TEXT) || 'a hand'")
    said = refused("restore", old, "--replace", "--database", target)
    assert ("is damaged, so nothing was restored" in said, "a hand" in said) == (True, False)
    assert contents(target) == kept

    old.write_bytes(saved)
    succeeds("restore", old, "--replace", "--database", target)
    assert (contents(target)["scores"], contents(target)["tables"]) == (set(), kept["tables"])


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-5000])


def from_a_later_release(file):
    run_sql(file, "UPDATE alembic_version SET version_num = '999'")
    pages = io.BytesIO(file.read_bytes())
    with file.open("wb") as written:
        copy_with_checksum(pages, written)


def blank_a_page(file):
    data = file.read_bytes()
    file.write_bytes(data[: 4096 * 5] + bytes(4096) + data[4096 * 6 :])


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (Path.unlink, "No such file"),
        (lambda file: file.write_bytes(b""), "is not a Bones backup"),
        (lambda file: file.write_text('{"format": "bones-match"}'), "is not a Bones backup"),
        (lambda file: (file.unlink(), file.mkdir()), "is not a Bones backup"),
        (lambda file: (file.unlink(), run_sql(file, "CREATE TABLE recipes (name)")), "is not a Bones backup"),
        (cut_short, "is damaged"),
        (blank_a_page, "is damaged"),
        (lambda file: run_sql(file, "DELETE FROM codes"), "is damaged"),
        (lambda file: run_sql(file, "DELETE FROM secrets"), "is damaged"),
        (lambda file: run_sql(file, "UPDATE table_changes SET events = substr(events, 2)"), "is damaged"),
        (from_a_later_release, "A later Bones wrote the backup"),
    ],
)
def test_a_file_that_is_no_good_is_refused_before_the_target_is_touched(old, tmp_path, harm, words):
    harm(old)
    assert words in refused("restore", old, "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_backup_takes_the_place_of_no_file_unasked(old, tmp_path):
    file, source = tmp_path / "backup", ("--database", f"sqlite:///{old}")
    file.write_text("Last week's")
    assert "already exists" in refused("backup", file, *source)
    assert file.read_text() == "Last week's"
    for own in (old, f"{old}-wal"):
        assert "the database itself" in refused("backup", own, "--replace", *source)
    assert "is not a file" in refused("backup", tmp_path, "--replace", *source)
    assert "No such file" in refused("backup", tmp_path / "no" / "folder", *source)
    succeeds("backup", file, "--replace", *source)
    assert file.read_bytes().startswith(b"SQLite")


@pytest.mark.systems("linux", "darwin")
def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(old, tmp_path):
    file = tmp_path / "backups" / "last"
    file.parent.mkdir()
    file.write_text("Last week's")
    words = ["backup", file, "--replace", "--database", f"sqlite:///{old}"]
    cramped = (
        "import resource, sys; sys.dont_write_bytecode = True; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    )
    result = run_bones(*words, command=after(cramped), check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("Can't back up")
    run_sql(old, "DELETE FROM codes")
    assert "is damaged" in refused(*words)
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "Last week's")


def test_a_database_that_no_server_has_used_is_not_backed_up(postgres, tmp_path):
    assert "There is no database" in refused("backup", tmp_path / "backup", "--data", tmp_path)
    assert "No Bones server" in refused("backup", tmp_path / "backup", "--database", postgres.new_database())
    assert list(tmp_path.iterdir()) == []


def test_a_backup_with_any_byte_changed_is_refused(old, tmp_path):
    file = tmp_path / "backup"
    succeeds("backup", file, "--database", f"sqlite:///{old}")
    whole = file.read_bytes()
    places = {*range(110), *range(0, len(whole), 509), *range(len(whole) - 70, len(whole))}
    for place in places:
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        with pytest.raises(SetupError, match=r"is damaged.*has changed"), open_backup(file):
            pass
    assert "is damaged" in refused("restore", file, "--data", tmp_path / "data")


@pytest.mark.parametrize("made_by", ["backup-v2.sqlite3", "backup-v4.sqlite3", "today, of an old database"])
def test_a_backup_restores_whole_and_not_when_cut_to_any_number_of_pages(made_by, old, tmp_path):
    file = tmp_path / "backup"
    succeeds("backup", file, "--database", f"sqlite:///{old}")
    whole = (SAMPLES / made_by if made_by.startswith("backup") else file).read_bytes()
    for size in range(4096, len(whole), 4096):
        file.write_bytes(whole[:size])
        with pytest.raises(SetupError, match=r"is damaged.*cut short"), open_backup(file):
            pass
    file.write_bytes(whole)
    with open_backup(file) as opened:
        assert opened.counts


@pytest.mark.parametrize("left", [0, 1])
def test_an_emptied_database_is_refused_until_a_backup_is_put_in(old, tmp_path, left):
    open_engine(None, tmp_path).dispose()
    live, log = tmp_path / FILE_NAME, tmp_path / f"{FILE_NAME}-wal"
    os.truncate(live, left)
    log.write_text("The last moves")
    with pytest.raises(SetupError, match="is empty"):
        create_app(ServerSettings(data_dir=tmp_path))
    for words in (["key"], ["backup", tmp_path / "backup"]):
        assert f"{live} is empty" in refused(*words, "--data", tmp_path)
    assert (live.stat().st_size, log.read_text()) == (left, "The last moves")
    succeeds("restore", old, "--data", tmp_path)
    assert contents(f"sqlite:///{live}")["scores"]


@pytest.mark.systems("linux")
@pytest.mark.parametrize("step", ["backup.is_intact", "whole_file.os.fsync"])
def test_a_killed_backup_leaves_nothing_anywhere(old, tmp_path, step):
    folder = tmp_path / "backups"
    folder.mkdir()
    killed = f"import os, server.store.backup; server.store.{step} = lambda _: os.kill(os.getpid(), 9)"
    words = ["backup", folder / "last", "--database", f"sqlite:///{old}"]
    result = run_bones(*words, command=after(killed), check=False, TMPDIR=str(folder))
    assert (result.returncode, list(folder.iterdir())) == (-9, [])


def test_where_a_file_must_have_a_name_the_next_backup_removes_a_killed_ones_draft(tmp_path, monkeypatch):
    monkeypatch.setattr(whole_file, "_open_nameless", lambda _folder: None)
    file = tmp_path / "last [1]"
    with whole_file.whole_file(file):
        (draft,) = tmp_path.iterdir()
    draft.write_text("Half a backup")
    with whole_file.whole_file(file) as written:
        written.write(b"Whole")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "Whole")


def test_a_restore_builds_no_second_application_and_lets_go_of_the_old_services(tmp_path):
    """The application holds the whole site in memory, and FastAPI never frees one."""

    async def restore_once():
        await games.open()
        app, old = games.app, weakref.ref(games.services)
        async with games.closed():
            pass
        await games.close()
        return app, old

    games = Games(ServerSettings(data_dir=tmp_path))
    app, old = asyncio.run(restore_once())
    gc.collect()
    assert (games.app is app, old()) == (True, None)
