"""What a bundled Bones must put right as it starts."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_TOUCH_SECONDS = 3600


def restore_library_path(bundle: Path) -> None:
    """A browser or a tunnel that Bones starts must load the system's libraries, and not the bundle's."""
    if sys.platform == "win32":
        # Children inherit the second kind of folder, which PyInstaller set, and not the first.
        os.add_dll_directory(str(bundle))
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
        # Bones's own workers then have to set the path again for themselves.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def use_published_address(bundle: Path) -> None:
    if not os.environ.get("BONES_APP_URL"):
        os.environ["BONES_APP_URL"] = (bundle / "app-url.txt").read_text("utf-8")


def keep_fresh(bundle: Path) -> None:
    """One file unpacks itself among the temporary files, which the system clears once they are days old."""
    while True:
        time.sleep(_TOUCH_SECONDS)
        for path in (bundle, *bundle.rglob("*")):
            with suppress(OSError):
                os.utime(path)
