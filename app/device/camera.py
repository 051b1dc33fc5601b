"""Taking a photo, and loading the counter, which in a browser is a download of its own."""

from __future__ import annotations

import importlib
import io
import sys
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

import flet as ft

from app.device import web_page
from app.device.web_page import IN_BROWSER
from core import photo as counter_package
from core.errors import N_, EmptyFile, FileTooLarge, Refusal
from core.photo.count import (
    LONG_SIDE,
    MAX_BYTES,
    MAX_PIXELS,
    WEIGHTS,
    NotAPicture,
    Photo,
    PictureDamaged,
    PictureTooLarge,
)

if TYPE_CHECKING:
    from core.photo.counter import PipCounter

_UNPACKED = Path("/lib/counter")


class CounterMissing(Refusal):
    code = "counter_missing"
    template = N_("Counting from a photo needs a connection the first time, to fetch 2 MB.")


async def take_photo() -> Photo | None:
    """None if the person takes none."""
    too_large = FileTooLarge(megabytes=MAX_BYTES // 10**6)
    if not IN_BROWSER:
        from core.photo.decoding import decode

        for file in await ft.FilePicker().pick_files(file_type=ft.FilePickerFileType.IMAGE):
            if file.size > MAX_BYTES:
                raise too_large
            return decode(Path(file.path or "").read_bytes())  # noqa: ASYNC240
        return None
    taken = await web_page.ask_for_bytes("takePhoto", MAX_BYTES, MAX_PIXELS, LONG_SIDE)
    if not taken:
        return None
    for refusal in (EmptyFile(), too_large, NotAPicture(), PictureTooLarge(), PictureDamaged()):
        if taken.get("refusal") == refusal.code:
            raise refusal
    return Photo(taken["width"], taken["height"], bytes(taken["pixels"]), bytes(taken["jpeg"]))


async def load_counter() -> PipCounter:
    if IN_BROWSER and str(_UNPACKED) not in sys.path:
        try:
            _unpack(await web_page.ask_for_bytes("fetchCounter"))
        except OSError:
            raise CounterMissing from None
    from core.photo.counter import PipCounter

    folder = _UNPACKED if IN_BROWSER else resources.files("assets")
    return PipCounter(folder.joinpath(WEIGHTS).read_bytes())


def _unpack(archive: memoryview) -> None:
    """Onto Pyodide's disk in memory, since NumPy's machine code can't be loaded from a zip."""
    import zipfile

    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(_UNPACKED)
    sys.path.append(str(_UNPACKED))
    counter_package.__path__.append(str(_UNPACKED / "core/photo"))
    importlib.invalidate_caches()
