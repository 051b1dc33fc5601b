"""Where a bundled Bones starts. It stands in for Python too, since it is `sys.executable`."""

import multiprocessing
import os
import runpy
import sys


def restore_library_path() -> None:
    """A browser or a tunnel that Bones starts must load the system's libraries, and not the bundle's."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    # Bones's own workers then have to set the path again for themselves.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if sys.platform == "linux":
    restore_library_path()
multiprocessing.freeze_support()
module = "server"
if sys.argv[1:2] == ["-m"] and sys.argv[2:]:
    module, sys.argv[1:] = sys.argv[2], sys.argv[3:]
runpy.run_module(module, run_name="__main__", alter_sys=True)
