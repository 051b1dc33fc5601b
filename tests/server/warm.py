"""What each `bones` does alike at its start. `forks.py` has one process do it, and copies that process."""

import functools
import gc
import importlib
import os
from random import Random

from server.site import build

build.build_site = functools.cache(build.build_site)
build.build_site(server="./", lasting="")

for module in (
    "server.cli.launch", "server.cli.running", "anyio._backends._asyncio", "psycopg", "uvloop",
    "sqlalchemy.dialects.postgresql.psycopg", "uvicorn.protocols.http.auto",
):  # fmt: skip
    importlib.import_module(module)

_GENERATORS = [each for each in gc.get_objects() if type(each) is Random]
gc.freeze()


def run(words, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in enumerate(output, 1):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream)
    for generator in _GENERATORS:
        generator.seed()
    importlib.import_module("server.cli").cli(words, prog_name="bones")
