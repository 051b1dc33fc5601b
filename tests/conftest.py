"""The `--all` option, and fixtures for any test that needs a real `bones` process or a real PostgreSQL."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.server.process import CACHE, Bones
from tests.support.postgres import Postgres

BROWSER_TESTS, CORE_TESTS = Path(__file__).with_name("browser"), Path(__file__).with_name("core")

# A busy machine must not fail a test.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def pytest_configure() -> None:
    # A job in the background ignores Ctrl+C, and so would each server that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int:
    """A slow test often waits, so one worker for each core would leave the cores idle."""
    return os.cpu_count() + config.getoption("all")


def pytest_report_header(config: pytest.Config) -> list[str]:
    return [] if config.getoption("all") else ["The slow tests are left out. Add --all to run them."]


# Around the others, so that `-m slow` sees the marks that this adds, and the order is of what is left.
@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> Iterator[None]:
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS) or "postgres" in item.fixturenames:
            item.add_marker("slow")
    left_out = {item for item in items if not _runs_here(item)}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
    yield
    items[:] = _browsers_first(items, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))


def pytest_collection_finish() -> None:
    """Or the collector would keep going through thousands of tests and their modules."""
    gc.freeze()
    gc.set_threshold(20_000)


def _browsers_first(items: list[pytest.Item], workers: int) -> list[pytest.Item]:
    """Each worker gets an equal stretch of the list. With its long tests early, all end at about one time.

    While the first makes what all browsers share, the others test the core.
    """
    by_file = [(path, list(tests)) for path, tests in groupby(items, lambda item: item.path)]
    long = [tests for path, tests in by_file if path.is_relative_to(BROWSER_TESTS)]
    core = [tests for path, tests in by_file if long and workers > 1 and path.is_relative_to(CORE_TESTS)]
    placed = {item for tests in (*long, *core) for item in tests}
    short = (item for item in items if item not in placed)
    dealt = []
    for worker in range(workers):
        first = core[worker - 1 :: workers - 1] if worker else []
        own = [item for tests in (*first, *long[worker::workers]) for item in tests]
        room = (len(items) - len(dealt)) // (workers - worker) - len(own)
        dealt += [*own, *islice(short, max(room, 0))]
    return [*dealt, *short]


def _runs_here(item: pytest.Item) -> bool:
    systems = item.get_closest_marker("systems")
    is_wanted = item.config.getoption("all") or not item.get_closest_marker("slow")
    return is_wanted and (systems is None or sys.platform in systems.args)


@pytest.fixture(scope="session", autouse=True)
def shared_cache() -> None:
    """Compress the app once for all tests and runs, and keep out of the user's own cache."""
    os.environ["BONES_CACHE_DIR"] = str(CACHE)
    # Without bytecode, each `bones` process would compile the server again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    """A test that stops it starts it again."""
    with Postgres() as server:
        yield server


@pytest.fixture
def database_kind() -> str:
    """tests/server/conftest.py runs its tests with each kind."""
    return "sqlite"


@pytest.fixture
def new_database(request: pytest.FixtureRequest, database_kind: str) -> Callable[[], str | None]:
    """Gives a `--database`, or None for the data folder's own SQLite."""
    if database_kind == "sqlite":
        return lambda: None
    return request.getfixturevalue("postgres").new_database


@pytest.fixture
def start_bones(tmp_path_factory: pytest.TempPathFactory, new_database) -> Iterator[Callable[..., Bones]]:
    """Starts `bones` with the given flags and environment on a free port, with an empty database."""
    servers: list[Bones] = []

    def start(*flags: str, fresh: bool = False, **env: str) -> Bones:
        if "--database" not in flags and "BONES_DATABASE" not in env and (url := new_database()):
            flags = ("--database", url, *flags)
        servers.append(Bones(tmp_path_factory.mktemp("bones"), flags, env=env, fresh=fresh))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def bones(start_bones: Callable[..., Bones]) -> Bones:
    return start_bones()
