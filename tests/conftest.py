"""Fixtures for any test that needs a real `bones` process."""

import os
from collections.abc import Callable, Iterator

import pytest

from tests.server.process import Bones


@pytest.fixture(scope="session", autouse=True)
def shared_cache(pytestconfig: pytest.Config) -> None:
    """Compress the runtime once for all tests and runs, and keep out of the user's own cache."""
    os.environ["BONES_CACHE_DIR"] = str(pytestconfig.rootpath / ".pytest_cache" / "bones")


@pytest.fixture
def start_bones(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Bones]]:
    """Starts `bones` with the given flags and environment on a free port, with an empty data folder."""
    servers: list[Bones] = []

    def start(*flags: str, **env: str) -> Bones:
        servers.append(Bones(tmp_path_factory.mktemp("bones"), flags, env=env))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def bones(start_bones: Callable[..., Bones]) -> Bones:
    return start_bones()
