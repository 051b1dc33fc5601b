"""Runs each test that has a database on both kinds, unless it is marked with one."""

import pytest

from tests.server.process import Bones
from tests.server.table_client import api_of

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
