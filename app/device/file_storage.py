"""Device storage as one atomically written file for each key."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

import platformdirs
from filelock import FileLock

_SUFFIX = ".json"
_LOCK_WAIT_SECONDS = 5
# A key can end in a name from someone's file.
_STEP_UP = re.compile(r"(?<=[/\\])\.\.(?=[/\\])")


def default_folder() -> Path:
    """A native build is told its folder by Flet."""
    return Path(os.environ.get("FLET_APP_STORAGE_DATA") or platformdirs.user_data_dir("bones")) / "device"


class FileStorage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def get(self, key: str) -> str | None:
        return self._read(key)

    async def keys(self, prefix: str) -> list[str]:
        paths = (self._folder / prefix).rglob(f"*{_SUFFIX}")
        return sorted(path.relative_to(self._folder).as_posix().removesuffix(_SUFFIX) for path in paths)

    async def items(self, prefix: str) -> dict[str, str]:
        return {key: text for key in await self.keys(prefix) if (text := self._read(key)) is not None}

    async def swap(
        self, key: str, old: str | None, new: str | None, derived: Mapping[str, str | None] = {}
    ) -> bool:
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock", timeout=_LOCK_WAIT_SECONDS):
            if self._read(key) != old:
                return False
            for cache in derived:
                self._write(cache, None)
            if new != old:
                self._write(key, new)
            try:
                for cache, text in derived.items():
                    self._write(cache, text)
            except OSError:
                pass  # The value itself is safe, and a missing cache is made again.
            return True

    async def write(self, items: Mapping[str, str | None]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock", timeout=_LOCK_WAIT_SECONDS):
            for key, text in items.items():
                self._write(key, text)

    def on_change(self, callback: Callable[[list[str]], None]) -> None:
        """Files give no notice. A second window finds out when its `swap` is refused."""

    def _path(self, key: str) -> Path:
        return self._folder / (_STEP_UP.sub("%2E%2E", key) + _SUFFIX)

    def _read(self, key: str) -> str | None:
        try:
            return self._path(key).read_bytes().decode(errors="replace")
        except FileNotFoundError:
            return None

    def _write(self, key: str, text: str | None) -> None:
        path = self._path(key)
        if text is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
        if os.name == "posix":  # The rename is durable only once its folder is flushed too.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
