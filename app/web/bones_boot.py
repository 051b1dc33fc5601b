"""Runs inside Pyodide before the app: makes imports quick, then starts `main.py`.

Compiling source is most of a plain start, and only the browser's Python can make bytecode for
itself. So each module is compiled once, on the device, and added to the zip that it came from.
"""

import asyncio
import importlib
import marshal
import runpy
import sys
import zipfile
import zipimport
from importlib.util import MAGIC_NUMBER, spec_from_file_location
from types import CodeType
from typing import Any

ZIPS = {
    "stdlib": f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip",
    "libraries": "/lib/libraries.zip",
    "app": "/lib/app.zip",
}
# PEP 552's header for bytecode that is trusted without a look at its source.
UNCHECKED_PYC = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
QUIET_SECONDS = 2

# Pyodide's version is pinned with flet-web's, and these private parts with it.
zip_internals: Any = zipimport
page: Any = importlib.import_module("bones_page")
flet_js: Any = importlib.import_module("flet_js")

compile_source = zip_internals._compile_source
compiled: dict[str, CodeType] = {}
unsaved = asyncio.Event()
tasks: list[asyncio.Task[None]] = []


async def start() -> None:
    zip_internals._compile_source = compile_and_note
    zip_internals.zipimporter.get_filename = find_filename
    unpack_extension_modules()
    runpy.run_module("main", run_name="__main__")
    tasks.extend(asyncio.create_task(job) for job in (import_ahead(), keep_bytecode()))


def compile_and_note(path: str, source: bytes) -> CodeType:
    code: CodeType = compile_source(path, source)
    compiled[path] = code
    unsaved.set()
    return code


def find_filename(importer: Any, name: str) -> str:
    """A module's path. `zipimport` would load the whole module a second time to learn it."""
    stem = zip_internals._get_module_path(importer, name)
    for suffix in ("/__init__.py", ".py"):
        if stem + suffix in importer._get_files():
            return f"{importer.archive}/{stem}{suffix}"
    raise zipimport.ZipImportError(f"can't find module {name!r}", name=name)


def unpack_extension_modules() -> None:
    """Machine code can't be loaded from a zip, so msgpack's gets a folder and a finder of its own."""
    archive = ZIPS["libraries"]
    (member,) = (name for name in members(archive) if name.endswith(".so"))
    path = f"/lib/{member.rpartition('/')[2]}"
    with open(path, "wb") as file:  # noqa: PTH123
        file.write(zipimport.zipimporter(archive).get_data(member))
    name = member.partition(".")[0].replace("/", ".")

    class Finder:
        @staticmethod
        def find_spec(wanted: str, *_: object) -> Any:
            return spec_from_file_location(name, path) if wanted == name else None

    sys.meta_path.insert(0, Finder)


def members(archive: str) -> list[str]:
    """The zip's file names in order, from the index that `zipimport` has already read."""
    return list(zip_internals.zipimporter(archive)._get_files())


async def import_ahead() -> None:
    """While Flutter is still starting, import the controls that Flet would otherwise load on first use."""
    for member in members(ZIPS["libraries"]):
        if member.startswith("flet/controls/") and member.endswith(".pyc"):
            await asyncio.sleep(0)
            if flet_js.connected:
                return
            importlib.import_module(member.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))


async def keep_bytecode() -> None:
    shown = asyncio.Event()
    page.listen("shown", importlib.import_module("pyodide.ffi").create_proxy(lambda _: shown.set()))
    await shown.wait()
    await compile_early_modules()
    while True:
        unsaved.clear()
        for name, archive in ZIPS.items():
            if add_bytecode(archive):
                await page.keepZip(name, archive)
        page.tell("bytecodeKept", "[]")
        await unsaved.wait()
        await asyncio.sleep(QUIET_SECONDS)


async def compile_early_modules() -> None:
    """Compile what was imported before `start` could take note, a module at a time so that taps get in."""
    early = {getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values())}
    for archive in ZIPS.values():
        present = set(members(archive))
        for path in sorted(early - compiled.keys()):
            member = path.removeprefix(f"{archive}/")
            if member.endswith(".py") and member in present and f"{member}c" not in present:
                compile_and_note(path, zipimport.zipimporter(archive).get_data(member))
                await asyncio.sleep(0)


def add_bytecode(archive: str) -> bool:
    """Move newly compiled modules into their zip. False if there were none."""
    paths = [path for path in compiled if path.startswith(f"{archive}/")]
    if not paths:
        return False
    with zipfile.ZipFile(archive, "a") as file:
        present = set(file.namelist())
        for path in paths:
            member, code = f"{path.removeprefix(f'{archive}/')}c", compiled.pop(path)
            if member not in present:
                file.writestr(member, UNCHECKED_PYC + marshal.dumps(code))
    return True
