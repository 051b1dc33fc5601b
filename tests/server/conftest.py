"""One server for the tests that neither stop it nor use up its limits."""

import pytest

from tests.server.process import Bones
from tests.server.table_client import api_of


@pytest.fixture(scope="session")
def common_bones(tmp_path_factory, shared_cache):
    server = Bones(tmp_path_factory.mktemp("bones"), env={"BONES_BOT_PAUSE": "0", "BONES_RATE_LIMIT": "off"})
    server.start()
    yield server
    server.stop()
    assert "Traceback" not in server.output


@pytest.fixture
def api(common_bones):
    with api_of(common_bones) as client:
        yield client
