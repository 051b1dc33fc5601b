"""The three zips that Python imports from in the browser: standard library, libraries and app."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

from server.errors import SetupError
from server.site.pairing_library import pairing_library

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
LOADER = ROOT / "app" / "web"
LIBRARIES = ("flet", "repath", "six", "httpx", "idna", "segno", "openskill")
# Flet's helpers for test suites and for packaging tools never run in a browser.
UNUSED = ("flet/testing/", "flet/__pyinstaller/")
# The photo counter has a zip of its own.
COUNTER_CODE = [f"core/photo/{name}.py" for name in ("counter", "finding", "networks", "pixels", "reading")]

Files = dict[str, bytes]


def read_files(root: Path, patterns: Iterable[str]) -> Files:
    """The files that match, by their path from `root`, without caches or hidden files."""
    found = {path.relative_to(root): path for pattern in patterns for path in root.glob(pattern)}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in sorted(found.items())
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def app_files(root: Path) -> Files:
    patterns = ["main.py", "app/**/*", "core/**/*", "assets/__init__.py", "assets/locales/**/*.mo"]
    elsewhere = ("app/web/", "core/photo/decoding.py", *COUNTER_CODE)
    return {name: data for name, data in read_files(root, patterns).items() if not name.startswith(elsewhere)}


def library_files() -> Files:
    files = {"bones_boot.py": (LOADER / "bones_boot.py").read_bytes()} | pairing_library()
    for library in LIBRARIES:
        files |= installed_files(library)
    files |= {name: data for name, data in wheel_files("msgpack").items() if name.startswith("msgpack/")}
    return {name: data for name, data in files.items() if not name.startswith(UNUSED)}


def wheel_files(library: str) -> Files:
    """Those of its wheel for WebAssembly, which scripts/build_hook.py fetched."""
    wheel = next(HERE.glob(f"wheels/{library}-*.whl"), None)
    if wheel is None:
        raise SetupError(f"This copy of Bones lacks its {library} wheel. Install Bones again with pip.")
    return unzip(wheel)


def installed_files(library: str) -> Files:
    spec = find_spec(library)
    if spec is None or spec.origin is None:
        raise SetupError(f"The package {library} is missing. Install Bones again with pip.")
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        return {origin.name: origin.read_bytes()}
    return read_files(origin.parent.parent, [f"{library}/**/*.py", f"{library}/**/*.json"])


def unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def make_zip(files: Mapping[str, bytes], *, deflate: bool) -> bytes:
    """Equal files give equal bytes on any day and system, so that a hash can name the zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED if deflate else zipfile.ZIP_STORED)
    return buffer.getvalue()
