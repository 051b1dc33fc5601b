import pytest

from app.device.file_storage import FileStorage
from app.state.matches import MatchStore


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def storage(tmp_path):
    return FileStorage(tmp_path)


@pytest.fixture
def library(storage):
    return MatchStore(storage)
