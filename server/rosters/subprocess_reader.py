"""Runs a reader in a process of its own, with little time and memory, so no file can hold up a server."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from core.errors import Refusal
from core.text.json_text import MEGABYTE

T = TypeVar("T")
_OUT_OF_MEMORY = 3
# The only limit on Windows. It is the longer, since a busy machine gives a process a share of its time.
_CLOCK_PER_CPU_SECOND = 6
# From the folder that holds our packages, which `-m` puts first on the path.
_ROOT = Path(__file__).resolve().parents[2]


class Limits(NamedTuple):
    seconds: int
    megabytes: int


class OverLimitError(Exception):
    pass


def read_in_subprocess(reader: Callable[[bytes], T], data: bytes, limits: Limits) -> T:
    """Returns or refuses as `reader(data)` does."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps((reader, data, *limits)),
            capture_output=True,
            timeout=limits.seconds * _CLOCK_PER_CPU_SECOND,
            cwd=_ROOT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise OverLimitError from None
    if done.returncode < 0 or done.returncode == _OUT_OF_MEMORY:
        raise OverLimitError
    if done.returncode:
        raise RuntimeError(f"A reader failed:\n{done.stderr.decode(errors='replace')}")
    refusal, result = pickle.loads(done.stdout)
    if refusal:
        raise refusal(**result)
    return cast(T, result)


def _set_limits(limits: Limits) -> None:
    if sys.platform != "win32":
        import resource

        most = {resource.RLIMIT_CPU: limits.seconds, resource.RLIMIT_AS: limits.megabytes * MEGABYTE}
        for kind, limit in most.items():
            # A lower limit may be in force already, and macOS takes none on memory.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _run_reader() -> None:
    # openpyxl imports NumPy if it can, which reserves much of the memory allowed and is of no use here.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    reader, data, *limits = pickle.load(sys.stdin.buffer)
    _set_limits(Limits(*limits))
    try:
        answer = None, reader(data)
    except Refusal as refusal:
        pickle.dump((type(refusal), refusal.details), sys.stdout.buffer)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    else:
        pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _run_reader()
