"""A `bones` process whose wall clock a test can move, as a sleep or a correction does."""

import sys
from pathlib import Path

from tests.server.process import Bones

_START = """
import pathlib, runpy, time
true_time, offset = time.time, pathlib.Path("offset")
time.time = lambda: true_time() + float(offset.read_text())
runpy.run_module("server", run_name="__main__")
"""


class BonesWithClock(Bones):
    def __init__(self, folder: Path, **env: str) -> None:
        super().__init__(folder, command=(sys.executable, "-c", _START), env=env)
        self._offset = 0.0
        self.move_clock(0)

    def move_clock(self, seconds: float) -> None:
        self._offset += seconds
        (self.folder / "next").write_text(str(self._offset))
        (self.folder / "next").replace(self.folder / "offset")
