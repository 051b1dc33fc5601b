"""Runs each test that has a database on both kinds, unless it is marked with one."""

import sqlite3
from contextlib import closing

import pytest

from tests.server.process import Bones, run_bones
from tests.server.table_client import api_of
from tests.support.cases import SAMPLES

KINDS = {"sqlite": "sqlite", "postgresql": pytest.param("postgresql", marks=pytest.mark.slow)}


def pytest_generate_tests(metafunc):
    if "database_kind" in metafunc.fixturenames:
        marked = [KINDS[kind] for kind in KINDS if metafunc.definition.get_closest_marker(kind)]
        metafunc.parametrize("database_kind", marked or list(KINDS.values()))


@pytest.fixture(scope="session")
def common_bones_on(request, tmp_path_factory, shared_cache):
    """For each kind, one server for the tests that neither stop it nor use up its limits."""
    servers = {}

    def server_on(kind):
        if kind not in servers:
            flags = ()
            if kind == "postgresql":
                postgres = request.getfixturevalue("postgres")
                flags = ("--database", postgres.new_database())
            env = {"BONES_BOT_PAUSE": "0", "BONES_RATE_LIMIT": "off"}
            servers[kind] = Bones(tmp_path_factory.mktemp("bones"), flags, env=env)
            servers[kind].start()
        return servers[kind]

    yield server_on
    for server in servers.values():
        server.stop()
    assert not [server.output for server in servers.values() if "Traceback" in server.output]


@pytest.fixture
def common_bones(common_bones_on, database_kind):
    return common_bones_on(database_kind)


@pytest.fixture
def api(common_bones):
    with api_of(common_bones) as client:
        yield client


@pytest.fixture
def serve_sample(start_bones, new_database, tmp_path):
    """SQLite opens the file itself, and PostgreSQL gets it as a backup."""

    def serve(name):
        file, own = SAMPLES / name, f"sqlite:///{tmp_path / 'old.db'}"
        url = new_database() or own
        if file.suffix == ".sql":
            with closing(sqlite3.connect(tmp_path / "old.db")) as database:
                database.executescript(file.read_text("utf-8"))
            run_bones("backup", file := tmp_path / "backup", "--database", own)
        if url != own or not name.endswith(".sql"):
            run_bones("restore", file, "--database", url)
        return api_of(start_bones("--database", url, BONES_IDLE_SECONDS="1e10", BONES_RATE_LIMIT="off"))

    return serve
