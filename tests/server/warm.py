"""What each `bones` does alike at its start. `forks.py` has one process do it, and copies that process."""

import functools
import gc
import importlib
import os
import runpy
import sys
import tempfile
from pathlib import Path
from random import Random

from server.process.settings import default_cache_dir
from server.site import build, compression
from server.store.engine import open_engine

build.build_site = functools.cache(build.build_site)
_USUAL = build.build_site(server="./", lasting=""), default_cache_dir() / "compressed"
_COMPRESSED, _compress_site = compression.compress_site(*_USUAL), compression.compress_site
compression.compress_site = lambda *given: _COMPRESSED if given == _USUAL else _compress_site(*given)

for module in (
    "server.cli.launch", "server.cli.running", "server.store.restore", "anyio._backends._asyncio",
    "jinja2.ext", "psycopg", "uvloop", "sqlalchemy.dialects.postgresql.psycopg", "uvicorn.lifespan.on",
    "uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.auto",
):  # fmt: skip
    importlib.import_module(module)
with tempfile.TemporaryDirectory() as _folder:
    open_engine(None, Path(_folder)).dispose()

_GENERATORS = [each for each in gc.get_objects() if type(each) is Random]
gc.freeze()


def run(arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    for stream, path in enumerate(output, 1):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream)
    for generator in _GENERATORS:
        generator.seed()
    option, program, *words = arguments
    sys.argv = ["bones", *words]
    if option == "-m":
        runpy.run_module(program, run_name="__main__")
    else:
        exec(program, {"__name__": "__main__"})
