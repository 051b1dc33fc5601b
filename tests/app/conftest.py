import asyncio
import os

import pytest

from app.device.file_storage import FileStorage
from app.state.matches import MatchStore
from tests.server.process import Bones
from tests.support.phones import Phones


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Tests kill the app, and never the machine. The wait is nine tenths of a save."""
    monkeypatch.setattr(os, "fsync", lambda _file: None)


@pytest.fixture
def storage(tmp_path):
    return FileStorage(tmp_path)


@pytest.fixture
def library(storage):
    return MatchStore(storage)


@pytest.fixture
async def phones(tmp_path, monkeypatch):
    running = Phones(tmp_path, monkeypatch)
    yield running
    running.kill()
    await asyncio.sleep(0)


@pytest.fixture(scope="module")
def bones(tmp_path_factory):
    """One server for a whole file. A test that stops it starts it again."""
    with Bones(tmp_path_factory.mktemp("bones"), env={"BONES_RATE_LIMIT": "off"}) as server:
        yield server
