"""The two servers as real processes, and what Linux says that a process has used."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.server.process import Bones, free_port

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
RIVAL_INSTALL = ROOT / ".pytest_cache" / "boardgame.io"
TITLES = {"bones": "Bones", "rival": "boardgame.io"}


def family(pid: int) -> list[int]:
    """A process and its descendants."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [
        pid,
        *(each for path in lists for child in path.read_text().split() for each in family(int(child))),
    ]


def _stat(pid: int, field: int) -> int:
    """`field` is numbered as in proc(5)."""
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[field - 3])


def cpu_seconds(pid: int) -> float:
    return sum(_stat(each, 14) + _stat(each, 15) for each in family(pid)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return sum(_stat(each, 24) for each in family(pid)) * os.sysconf("SC_PAGE_SIZE")


@dataclass(frozen=True)
class Server:
    side: str
    pid: int
    port: int


@contextmanager
def running(side: str, database: str | None) -> Iterator[Server]:
    with _bones(database) if side == "bones" else _rival() as server:
        # The port opens before the start is over.
        used = -1.0
        while (now := cpu_seconds(server.pid)) - used > 0.05:
            used = now
            time.sleep(0.5)
        print(f"{TITLES[side]}: pid {server.pid}, port {server.port}", file=sys.stderr)
        yield server


@contextmanager
def _bones(database: str | None) -> Iterator[Server]:
    # The shell's settings could name a real database, or open the server to the network.
    for name in [name for name in os.environ if name.startswith("BONES_") and name != "BONES_CACHE_DIR"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="bones-load-") as folder:
        flags = ["--database", database] if database else []
        bones = Bones(Path(folder), flags, env={"BONES_RATE_LIMIT": "off", "PYTHONPATH": str(ROOT)})
        bones.start()
        try:
            yield Server("bones", bones.pid, bones.port)
        except Exception:
            print(bones.output[-4000:], file=sys.stderr)
            raise
        finally:
            bones.stop()


@contextmanager
def _rival() -> Iterator[Server]:
    _install_rival()
    port = free_port()
    # FLATFILE_DIR would replace the in-memory store.
    env = {name: value for name, value in os.environ.items() if name != "FLATFILE_DIR"}
    env |= {"NODE_ENV": "production", "NODE_PATH": str(RIVAL_INSTALL / "node_modules")}
    command = ["node", HERE / "rival" / "server.js", str(port)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            if process.stdout.readline().strip() != "Listening on 127.0.0.1":
                raise RuntimeError("boardgame.io did not start on loopback.")
            yield Server("rival", process.pid, port)
        finally:
            process.kill()


def _install_rival() -> None:
    wanted = HERE / "rival" / "package.json"
    installed = RIVAL_INSTALL / "installed.json"
    if installed.exists() and installed.read_bytes() == wanted.read_bytes():
        return
    RIVAL_INSTALL.mkdir(parents=True, exist_ok=True)
    shutil.copy(wanted, RIVAL_INSTALL)
    command = ["npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run(command, cwd=RIVAL_INSTALL, stdout=sys.stderr, check=True)
    shutil.copy(wanted, installed)
