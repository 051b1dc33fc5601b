"""A real `bones` process on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import NullPool, create_engine, text

from tests.server.forks import Fork

COMMAND = (sys.executable, "-m", "server")
# What is slow to make is kept here from run to run.
CACHE = Path(__file__).parents[2] / ".pytest_cache" / "bones"
# For an address that must be the same in the next run. `free_port` gives none of them.
LASTING_PORTS = range(28_000, 32_768)


def _own_ports() -> list[int]:
    """Ports of no other test worker, below those that the system gives to outgoing connections."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(11_000 + worker, LASTING_PORTS.start, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return Random().sample(ports, len(ports))


_unused_ports = _own_ports()


def free_port() -> int:
    """It stays free while its server starts or restarts, since no port is given out twice."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", _unused_ports.pop())) as probe:
            return probe.getsockname()[1]


def after(code: str) -> tuple[str, ...]:
    """The command for a `bones` that first runs this code."""
    return sys.executable, "-c", f"{code}\nfrom server.cli import cli\ncli()"


def spawn(
    command: Sequence[object],
    folder: Path,
    env: Mapping[str, str],
    output: Sequence[Path],
    *,
    fresh: bool = False,
) -> subprocess.Popen[bytes] | Fork:
    """Its standard output and error go to the two files. Benchmarks start it as users do."""
    program, *arguments = map(str, command)
    for path in output:
        path.write_bytes(b"")
    is_python = program == sys.executable and arguments[0] in ("-m", "-c")
    can_fork = is_python and "PYTEST_CURRENT_TEST" in os.environ and sys.platform == "linux"
    # Python reads its own variables only as it starts.
    if can_fork and not fresh and not any(name.startswith("PYTHON") for name in env):
        return Fork(arguments, folder, os.environ | env, output)
    with output[0].open("ab") as out, output[1].open("ab") as errors:
        return subprocess.Popen(
            [program, *arguments], stdout=out, stderr=errors, cwd=folder, env=os.environ | env
        )


def run_bones(
    *words: object, check: bool = True, command: Sequence[str] = COMMAND, **env: str
) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end, in a process of its own."""
    with TemporaryDirectory() as folder:
        output = Path(folder, "out"), Path(folder, "errors")
        process = spawn([*command, *words], Path.cwd(), env, output)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        done = subprocess.CompletedProcess(words, status, *(path.read_text("utf-8") for path in output))
    assert status == 0 or not check, done.stderr
    return done


class Bones:
    """Can be stopped and started again, at the same address and with the same data.

    A test of how it starts or ends, or of its memory, asks for a `fresh` interpreter in place of a fork.
    """

    def __init__(
        self,
        folder: Path,
        flags: Sequence[str] = (),
        command: Sequence[str] = COMMAND,
        env: Mapping[str, str] | None = None,
        port: int | None = None,
        *,
        fresh: bool = False,
    ) -> None:
        self.fresh = fresh
        self.env = dict(env or {})
        self.folder = folder
        self.flags = flags
        self.command = command
        self.port = port or free_port()
        self.data_dir = folder / "data"
        self._log = folder / "output.txt"
        self._process: subprocess.Popen[bytes] | Fork | None = None

    def __enter__(self) -> "Bones":
        self.start()
        return self

    def __exit__(self, *_fault: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    @property
    def hall_url(self) -> str:
        """The same server as a phone sees a laptop: plain HTTP, and not a secure context."""
        return f"http://hall.test:{self.port}/"

    @property
    def database(self) -> str:
        if "--database" in self.flags:
            return self.flags[self.flags.index("--database") + 1]
        return self.env.get("BONES_DATABASE") or f"sqlite:///{self.data_dir / 'bones.sqlite3'}"

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        flags = ["--no-browser", "--port", str(self.port), "--data", str(self.data_dir), *self.flags]
        command, output = [*self.command, *flags], (self._log, self._log)
        self._process = spawn(command, self.folder, self.env, output, fresh=self.fresh)
        deadline = time.monotonic() + 120
        # The port already takes connections when this line is printed.
        while "Ctrl+C" not in self.output:
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"bones did not start:\n{self.output}")
            time.sleep(0.02)

    def sql(self, statement: str, **values: object) -> list[tuple]:
        """Runs one statement directly on its database."""
        engine = create_engine(
            self.database.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool
        )
        with engine.begin() as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []

    def ask_to_stop(self, how: int = signal.SIGTERM) -> int:
        """Gives its exit status, once it has shut down in its own way."""
        self._process.send_signal(how)
        return self.wait()

    def wait(self) -> int:
        return self._process.wait(60)

    def stop(self) -> None:
        """Kills it, as in a crash."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None


@contextmanager
def started_together(folder: Path, database: str) -> Iterator[list[Bones]]:
    """Two servers on one database."""
    env = {"BONES_BOT_PAUSE": "0", "BONES_RATE_LIMIT": "off"}
    servers = [Bones(folder / name, ("--database", database), env=env) for name in ("first", "second")]
    try:
        for server in servers:
            server.folder.mkdir()
        with ThreadPoolExecutor(len(servers)) as threads:
            list(threads.map(Bones.start, servers))
        yield servers
    finally:
        for server in servers:
            server.stop()
