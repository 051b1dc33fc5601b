"""Runs inside Pyodide before the app: makes imports quick, then starts `main.py`.

Compiling source is most of a plain start, and only the browser's Python can make bytecode for
itself. So each module is compiled once, on the device, and added to the zip that it came from.
So are the methods that `dataclasses` writes for each class.
"""

import asyncio
import dataclasses
import gc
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
METHODS_FOLDER = "dataclass-methods/"

# Pyodide's version is pinned with flet-web's, and these private parts with it.
zip_internals: Any = zipimport
page: Any = importlib.import_module("bones_page")
flet_js: Any = importlib.import_module("flet_js")

compile_source = zip_internals._compile_source
compiled: dict[str, CodeType] = {}
# Marshalled code by its source, and the part of that which isn't in the app's zip yet.
methods: dict[str, bytes] = {}
new_methods: dict[str, bytes] = {}
unsaved = asyncio.Event()
tasks: list[asyncio.Task[None]] = []


async def start() -> None:
    gc.disable()  # Until the first screen shows. Imports make much to look through, and little to free.
    zip_internals._compile_source = compile_and_note
    recall_methods()
    vars(dataclasses)["exec"] = define_methods
    unpack_extension_modules()
    runpy.run_module("main", run_name="__main__")
    tasks.extend(asyncio.create_task(job) for job in (import_ahead(), keep_bytecode()))


def compile_and_note(path: str, source: bytes) -> CodeType:
    code: CodeType = compile_source(path, source)
    compiled[path] = code
    unsaved.set()
    return code


def recall_methods() -> None:
    importer = zipimport.zipimporter(ZIPS["app"])
    for member in members(ZIPS["app"]):
        if member.startswith(METHODS_FOLDER) and member != METHODS_FOLDER:
            methods.update(marshal.loads(importer.get_data(member)))


def define_methods(source: str, module: dict[str, Any], defined: dict[str, Any]) -> None:
    """Stands in for `exec` in `dataclasses`, which would compile each class's methods at every start."""
    if source not in methods:
        methods[source] = new_methods[source] = marshal.dumps(compile(source, "<string>", "exec"))
        unsaved.set()
    exec(marshal.loads(methods[source]), module, defined)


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
    gc.freeze()
    gc.enable()
    await compile_early_modules()
    while True:
        unsaved.clear()
        for name, archive in ZIPS.items():
            if add_bytecode(archive) | (name == "app" and add_methods(archive)):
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


def add_methods(archive: str) -> bool:
    """Move newly compiled dataclass methods into the zip, as one more member. False if there were none."""
    if not new_methods:
        return False
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr(f"{METHODS_FOLDER}{len(file.namelist())}", marshal.dumps(new_methods))
    new_methods.clear()
    return True
