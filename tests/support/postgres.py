"""A real PostgreSQL server of the tests' own, on loopback, in a temporary folder."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server.process import free_port
from tests.support.programs import find_initdb, required

# PostgreSQL refuses to run as root.
_USER = "nobody" if sys.platform != "win32" and os.geteuid() == 0 else None


class Postgres:
    def __init__(self) -> None:
        self._programs = Path(required(find_initdb())).resolve().parent
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="bones-postgres-"))
        self.running = False
        if _USER:
            shutil.chown(self.folder, _USER)
        self._run("initdb", "--username=bones", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        settings = f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n"
        settings += "fsync=off\n"  # Tests crash the process, and never the machine.
        (self.folder / "data" / "postgresql.auto.conf").write_text(settings, encoding="utf-8")

    def __enter__(self) -> "Postgres":
        self.start()
        return self

    def __exit__(self, *_fault: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name: str) -> str:
        return f"postgresql://bones@127.0.0.1:{self.port}/{name}"

    def new_database(self, options: str = "") -> str:
        name = f"bones_{secrets.token_hex(6)}"
        import psycopg  # Windows on ARM lacks it, and runs the quick tests without.

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def start(self) -> None:
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--timeout=120", "--log=log.txt")
        self.running = True

    def stop(self) -> None:
        """As in a crash: the next start recovers from the log."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
        self.running = False

    def _run(self, program: str, *words: str) -> None:
        command = [self._programs / program, "--pgdata", self.folder / "data", *words]
        # The server that pg_ctl leaves running would keep a pipe open.
        with tempfile.TemporaryFile() as output:
            code = subprocess.call(command, cwd=self.folder, user=_USER, stdout=output, stderr=output)
            output.seek(0)
            if code:
                raise RuntimeError(f"{program} failed:\n{output.read().decode(errors='replace')}")
