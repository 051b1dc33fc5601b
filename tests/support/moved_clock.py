"""A `bones` process whose wall clock a test can move, as a sleep or a correction does."""

from pathlib import Path

from tests.server.process import Bones, after

_START = """
import pathlib, time
true_time, offset = time.time, pathlib.Path("offset")
time.time = lambda: true_time() + float(offset.read_text())
"""


class BonesWithClock(Bones):
    def __init__(self, folder: Path, **env: str) -> None:
        super().__init__(folder, command=after(_START), env=env)
        self._offset = 0.0
        self.move_clock(0)

    def move_clock(self, seconds: float) -> None:
        self._offset += seconds
        (self.folder / "next").write_text(str(self._offset))
        (self.folder / "next").replace(self.folder / "offset")
