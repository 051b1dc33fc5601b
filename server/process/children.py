"""Runs another program so that it ends with Bones, even if Bones is killed."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen


@contextmanager
def child_process(command: Sequence[str]) -> Iterator[Popen[bytes]]:
    """A shell reads a pipe from Bones, and kills the program and its own children once that closes.

    The system closes the pipe however Bones ends.
    """
    if sys.platform == "win32":
        hidden = subprocess.CREATE_NO_WINDOW
        child = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, creationflags=hidden)
        watch = f"set /p unused= & taskkill /F /T /PID {child.pid}"
        with (
            _ending(child),
            Popen(watch, shell=True, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, creationflags=hidden),
        ):
            yield child
    else:
        with Popen(["/bin/sh", "-c", "read unused; kill -KILL 0"], stdin=PIPE, process_group=0) as watcher:
            child = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, process_group=watcher.pid)
            with _ending(child):
                yield child


@contextmanager
def _ending(child: Popen[bytes]) -> Iterator[None]:
    try:
        yield
    finally:
        child.kill()
        child.wait()
