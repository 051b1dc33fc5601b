"""A `bones` process that is forked from one which has done its imports, and so starts ten times sooner."""

import importlib
import multiprocessing
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

_WARM = "tests.server.warm"


class Fork:
    """Has the parts of `Popen` that tests use. Its standard output and error go to the two files."""

    def __init__(
        self, arguments: Sequence[str], folder: Path, environment: Mapping[str, str], output: Sequence[Path]
    ) -> None:
        """The arguments are Python's own: `-m MODULE` or `-c CODE`, and then the program's."""
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([_WARM])
        details = arguments, folder, environment, output
        self._process = context.Process(target=_run, args=details, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("bones", timeout)
        return self.poll()

    def send_signal(self, which: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, which)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


def _run(*details: object) -> None:
    importlib.import_module(_WARM).run(*details)
