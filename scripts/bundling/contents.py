"""What goes into a bundle. It is all derived, so a new module, template or dependency needs no line here."""

import sys
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from pygments.lexers import LEXERS

from server.site.archives import LIBRARIES, ROOT, installed_files, read_files
from server.site.pairing_library import SOURCE
from server.site.runtime import web_dir

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
# Flutter's other renderers and its debugging aids, which are half of flet-web, and Pyodide's tools.
UNUSED_OF_FLET_WEB = (
    "*.symbols", "*/skwasm*", "*/wimp*", "*/main.dart.wasm", "*/experimental_*", "*.exe", "*.whl",
)  # fmt: skip
# Large parts that a library imports only when asked, and Bones never asks for.
UNUSED_MODULES = (
    "tkinter", "readline", "pydoc_data", "numpy.f2py", "numpy.fft", "numpy.random", "numpy.testing",
    "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk",
)  # fmt: skip


def own_files() -> list[str]:
    packaged = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    return list(read_files(ROOT, [pattern for name in packaged for pattern in (name, f"{name}/**/*")]))


def own_modules() -> list[str]:
    """Each one, since PyInstaller can't see what is imported by name, as a migration is."""
    return [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in own_files()
        if name.endswith(".py") and name.startswith(("core/", "server/"))
    ]


def compiled_helpers() -> list[str]:
    """A library that mypyc compiled keeps its code in one module, which only its C code imports."""
    wanted = dependencies()
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.endswith("__mypyc") and not wanted.isdisjoint(map(canonicalize_name, owners))
    ]


def data_files() -> Iterator[tuple[str, str]]:
    """Each file with its folder in the bundle. Sources are among them: the web app is built from those."""
    roots = dict.fromkeys(own_files(), ROOT)
    for library in LIBRARIES:
        roots |= dict.fromkeys(installed_files(library), _folder_holding(library))
    roots[SOURCE] = _folder_holding("networkx")
    site_packages = web_dir().parents[1]
    for name in read_files(site_packages, ["flet_web/__init__.py", "flet_web/web/**/*"]):
        if not any(fnmatch(name, pattern) for pattern in UNUSED_OF_FLET_WEB):
            roots[name] = site_packages
    return ((str(root / name), str(Path(name).parent)) for name, root in roots.items())


def dependencies(**markers: str) -> set[str]:
    """The distributions that Bones needs, directly or not: on this system, unless `markers` differ."""
    seen, waiting = set(), [(line, "") for line in PROJECT["project"]["dependencies"]]
    while waiting:
        line, asked_extra = waiting.pop()
        needed = Requirement(line)
        if needed.marker is None or needed.marker.evaluate({"extra": asked_extra, **markers}):
            for extra in ("", *needed.extras):
                if (found := (canonicalize_name(needed.name), extra)) not in seen:
                    seen.add(found)
                    waiting += [(each, extra) for each in metadata.requires(needed.name) or ()]
    return {name for name, _extra in seen}


def unwanted_modules() -> list[str]:
    """What else is installed, such as the test tools, which a library's optional import would bring in."""
    wanted = {"bones", *dependencies()}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, owners)) and module not in sys.stdlib_module_names
    ]


def unused_lexers() -> list[str]:
    """Rich colours a traceback with Pygments, which knows hundreds of languages besides Python."""
    return sorted({module for module, *_names in LEXERS.values()} - {"pygments.lexers.python"})


def _folder_holding(library: str) -> Path:
    spec = find_spec(library)
    assert spec is not None
    return Path(str(spec.origin)).parents[1 if spec.submodule_search_locations else 0]
