"""Where a bundled Bones starts. It stands in for Python too, since it is `sys.executable`."""

import multiprocessing
import runpy
import sys
import threading
from pathlib import Path

import frozen

bundle = Path(sys._MEIPASS)
frozen.restore_library_path(bundle)
frozen.use_published_address(bundle)
multiprocessing.freeze_support()
if sys.platform != "linux":
    threading.Thread(target=frozen.keep_fresh, args=[bundle], daemon=True).start()
module = "server"
if sys.argv[1:2] == ["-m"] and sys.argv[2:]:
    module, sys.argv[1:] = sys.argv[2], sys.argv[3:]
runpy.run_module(module, run_name="__main__", alter_sys=True)
