"""The database: its schema, its commits, and memory as no more than a cache of it."""

import asyncio
import json
import sqlite3
import threading
import time
from contextlib import asynccontextmanager, closing
from itertools import pairwise

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, insert
from sqlmodel import SQLModel, select
from starlette.requests import Request

from core.match.rules import Rules
from core.messages.table_actions import Begin
from core.table.state import Phase
from server.api import codes
from server.api.limits import Limiter
from server.api.refusals import TooManyOpen, UnknownCode
from server.api.services import Services
from server.api.tokens import Receipt
from server.errors import SetupError
from server.scores import storage as score_storage
from server.scores.service import LiveScoreService
from server.store.batches import BatchWriter
from server.store.database import Database, Notification
from server.store.engine import FILE_NAME, exclusive_use, open_engine
from server.store.errors import Conflict, DatabaseUnavailableError
from server.store.models import Code, Score, Secret
from server.store.peers import Peers
from server.tables import service as authority
from server.tables.refusals import StaleVersion
from server.tables.service import TableService
from server.tables.steps import requests
from server.tables.steps.timers import Pace
from server.tables.storage import TableStorage, first_rows
from tests.server.process import free_port, run_bones
from tests.server.table_client import Guest, api_of
from tests.support.online_tables import Scene

FOR_EVER = 1e10


@pytest.fixture
def engine(new_database, tmp_path):
    opened = open_engine(new_database(), tmp_path)
    yield opened
    opened.dispose()


@asynccontextmanager
async def stored(engine, history=()):
    database = Database(engine)
    try:
        if history:
            code = Code(code="AAAAAA", kind="table", owner="", request="", body="", at=0)
            await database.commit(code, *first_rows(history[0], None))
        for before, after in pairwise(history):
            await TableStorage(database).save(before, after, None, None)
        yield database
    finally:
        await database.close()


def test_the_migrations_give_the_models(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_postgresql_syncs_each_commit_even_if_set_not_to(postgres, tmp_path):
    engine = open_engine(f"{postgres.new_database()}?options=-csynchronous_commit%3Doff", tmp_path)
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
    engine.dispose()


def test_a_postgresql_database_that_cant_be_used_is_explained(postgres, tmp_path):
    faults = {
        postgres.url("nowhere").replace("@", ":hush@"): "does not exist",
        f"postgres://ana:hush@127.0.0.1:{free_port()}/bones": "Can't use the PostgreSQL database",
        "postgresql://ana:my@hush@127.0.0.1/bones": "%40",
        postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"): "encoding is LATIN1",
        postgres.new_database(): "No Bones server has used",
    }
    for url, words in faults.items():
        with pytest.raises(SetupError, match=words) as raised:
            open_engine(url, tmp_path, create=False)
        assert "hush" not in str(raised.value)


def test_a_database_in_use_is_not_given_over(bones):
    engine = open_engine(bones.database, bones.data_dir)
    with api_of(bones) as api:
        Guest.create(api)
    with pytest.raises(SetupError, match="A server is using"), exclusive_use(engine):
        pass
    bones.ask_to_stop()
    with exclusive_use(engine), engine.begin() as connection:
        assert len(connection.execute(select(Code)).all()) == 1
    engine.dispose()


def test_sqlite_syncs_each_commit(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path / 'club.db'}", tmp_path)
    with engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    engine.dispose()
    assert pragmas == ["wal", 2]
    assert not (tmp_path / FILE_NAME).exists()


def test_another_kind_of_database_is_refused_without_quoting_its_password(tmp_path):
    flags = ["--no-browser", "--port", str(free_port()), "--data", tmp_path]
    result = run_bones(*flags, "--database", "mysql://ana:hush@127.0.0.1/bones", check=False)
    assert result.returncode == 1
    assert "mysql isn't supported" in result.stderr
    assert "hush" not in result.stdout + result.stderr


def test_a_database_that_cant_be_used_is_explained(tmp_path):
    open_engine(None, tmp_path).dispose()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
    (tmp_path / "notes").write_text("Ana owes Ben a coffee. " * 9)
    faults = {
        None: "Update Bones",
        "bones.db": "takes a URL",
        "sqlite://": "must name a file",
        f"sqlite:///{tmp_path / 'notes'}": "not a database",
        f"sqlite:///{tmp_path / 'no' / 'folder'}": "Can't make",
    }
    for url, words in faults.items():
        with pytest.raises(SetupError, match=words):
            open_engine(url, tmp_path)


def test_commits_that_wait_together_share_a_transaction_and_only_a_clash_fails(engine):
    async def scene():
        async with stored(engine) as database:
            commits, writer = [], BatchWriter(database, insert(Secret))
            event.listen(engine, "commit", commits.append)

            def write_all(names):
                jobs = (
                    writer.commit({"name": name, "value": ""}, notification=Notification("", name))
                    for name in names
                )
                return asyncio.gather(*jobs, return_exceptions=True)

            assert (await write_all("abc"), len(commits)) == ([None] * 3, 1)
            assert [type(result) is Conflict for result in await write_all("dae")] == [False, True, False]
            assert len(await database.read(select(Secret))) == 6

    asyncio.run(scene())


def test_a_commit_with_a_taken_key_stores_none_of_its_writes(engine):
    async def scene():
        async with stored(engine) as database:
            code = Code(code="AAAAAA", kind="table", owner="", request="", body="", at=0)
            with pytest.raises(Conflict):
                await database.commit(code, Secret(name="tokens", value=""))
            assert await database.read(select(Code)) == []

    asyncio.run(scene())


def test_each_state_loads_as_it_was_saved(engine):
    played = Scene(rules=Rules(target=50), timer=30)
    played.do(0, "random", value="a" * 64, chain_end=played.state.setup.chain_end)
    played.do(0, "begin")
    played.wake()
    while played.state.table.phase is not Phase.OVER:
        played.move_at_random()
    over = played.state
    played.do(1, "rematch")
    played.do(2, "leave")

    async def scene():
        async with stored(engine, played.history[:1]) as database:
            storage = TableStorage(database)
            for before, after in pairwise(played.history):
                await storage.save(before, after, None, None)
                assert await storage.load("AAAAAA") == await storage.newest(before) == after
            assert await storage.newest(played.history[3]) == played.state
            assert await storage.load("AAAAAA", over.setup.match_id) == over

    asyncio.run(scene())


def test_the_database_settles_a_race_between_two_caches(engine, monkeypatch):
    lobby = Scene()

    def begin(request_id):
        version, action = lobby.state.version, Begin()
        return lambda state: requests.perform(state, "0", version, action, lobby.moment), Receipt(
            request_id, ""
        )

    async def scene():
        async with stored(engine, lobby.history) as database:
            first, late, again = (
                TableService(TableStorage(database), Pace(0, FOR_EVER), Peers(database)) for _ in range(3)
            )
            tables = [await each.table("AAAAAA") for each in (first, late, again)]
            lobby.now = time.time()  # Each would count an earlier change's times from its own start.
            await first.change(tables[0], *begin("one"))
            with pytest.raises(StaleVersion):
                await late.change(tables[1], *begin("two"))
            await again.change(tables[2], *begin("one"))
            assert tables[0].state == tables[1].state == tables[2].state
            assert tables[0].state.version == lobby.state.version + 1

            monkeypatch.setattr(authority, "CACHE_SECONDS", -1)
            await first.sweep()
            assert first.cache == {}
            assert (await first.table("AAAAAA")).state == tables[0].state

    asyncio.run(scene())


def test_a_commit_that_lands_after_its_caller_was_refused_is_still_shown(engine, monkeypatch):
    lobby, may_commit = Scene(), threading.Event()
    version, action = lobby.state.version, Begin()

    async def scene():
        async with stored(engine, lobby.history) as database:
            peers = Peers(database)
            tables, shown = TableService(TableStorage(database), Pace(0, FOR_EVER), peers), asyncio.Event()
            table = await tables.table("AAAAAA")
            tables.watchers.append(lambda _state: shown.set())
            async with peers.listening():
                event.listen(engine, "commit", lambda _connection: may_commit.wait())
                with monkeypatch.context() as patch, pytest.raises(DatabaseUnavailableError):  # noqa: PT012
                    patch.setattr("server.store.database.TIMEOUT_SECONDS", 1)
                    await tables.change(
                        table, lambda s: requests.perform(s, "0", version, action, lobby.moment), None
                    )
                await asyncio.sleep(1)  # Reading again at once finds nothing.
                may_commit.set()
                await asyncio.wait_for(shown.wait(), 60)
            assert table.state.version == lobby.state.version + 1

    asyncio.run(scene())


def test_open_codes_are_limited_by_address_and_an_old_score_frees_its_place(engine, monkeypatch):
    monkeypatch.setattr(codes, "OPEN_PER_ADDRESS", 2)
    monkeypatch.setattr(score_storage, "KEPT_SECONDS", -1)

    async def scene():
        async with stored(engine) as database:
            services, scores = (
                Services(database, Limiter(enabled=True)),
                LiveScoreService(database, Peers(database)),
            )

            def share(host, request_id, home=Score):
                request = Request(
                    {"type": "http", "client": (host, 1), "headers": [(b"authorization", b"Bearer card")]}
                )
                receipt = Receipt(request_id, "")
                return services.codes.claim(
                    request, "score", home, receipt, lambda c: score_storage.first_rows(c, "")
                )

            first, same = await asyncio.gather(share("2001:db8::1", "a"), share("2001:db8::1", "a"))
            assert first == same != await share("2001:db8::2", "b")
            with pytest.raises(TooManyOpen):
                await share("2001:db8::3", "c")
            await share("192.0.2.1", "d")
            await share("2001:db8::3", "for a tournament's match", None)
            await scores.sweep()
            with pytest.raises(UnknownCode):
                await scores.score(first)
            assert json.loads((await scores.score(await share("2001:db8::3", "c"))).view)["record"] is None

    asyncio.run(scene())
