"""The notices that third parties' licences ask for, worked out from the files that are shipped."""

import io
import re
import sys
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

from server.errors import SetupError
from server.site.archives import HERE

NOTICES = "NOTICES.txt"
# What has no metadata to say whose it is. Each text is in licences/.
RUNTIME_PARTS = {
    "/pyodide/": ("Pyodide", "CPython", "Emscripten"),
    "/MaterialIcons-": ("Material-Icons",),
}
_OWN_MODULES = ("app", "assets", "bones_boot", "core", "main")
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")

Notices = dict[str, str]
"""Each text by its heading."""


def site_notices(site: Mapping[str, bytes]) -> str:
    return as_text(parts_of_site(site))


def parts_of_site(site: Mapping[str, bytes]) -> Notices:
    # A library that is compiled for the browser comes from a wheel, and not from what is installed.
    places = [*map(str, sorted(HERE.glob("wheels/*.whl"))), *sys.path]
    notices: Notices = {}
    for name, data in sorted(site.items()):
        for marker, parts in RUNTIME_PARTS.items():
            if marker in name:
                notices |= kept(parts)
        if name.endswith("/NOTICES"):
            notices["Flutter, CanvasKit and Flet's client"] = f"Their notices are in the app's file {name}."
        elif name.endswith("LICENSE.txt"):
            notices[name] = data.decode()
        elif name.endswith(".zip") and "/pyodide/" not in name:
            for library in _libraries_in(data):
                found = next(iter(metadata.distributions(name=library, path=places)), None)
                if found is None:
                    raise SetupError(f"{name} holds {library}, whose licence can't be found.")
                notices |= of_distribution(found)
    return notices


def of_distribution(distribution: metadata.Distribution) -> Notices:
    files = sorted(file for file in distribution.files or () if _LICENCE_FILE.search(file.as_posix()))
    texts = [file.read_binary().decode(errors="replace") for file in files]
    if not texts and distribution.metadata.get_all("License-Expression") == ["Apache-2.0"]:
        texts = ["It is under the Apache License 2.0, which is in these notices."]
    if not texts:
        raise SetupError(f"The package {distribution.name} has no licence file to pass on.")
    source = f"Its source is the Python package {distribution.name}, version {distribution.version}."
    return {f"{distribution.name} {distribution.version}": "\n\n".join([source, *texts])}


def kept(parts: Iterable[str], folder: Path = HERE / "licences") -> Notices:
    return {part: (folder / f"{part}.txt").read_text("utf-8") for part in parts}


def as_text(notices: Notices) -> str:
    whole = sorted((notices | kept(["Apache-2.0"])).items(), key=lambda notice: notice[0].lower())
    opening = "Bones holds these parts by other people. Each licence is that part's, and not Bones's own."
    return "\n\n\n".join([opening, *(f"== {title} ==\n\n{text.strip()}" for title, text in whole)]) + "\n"


def _libraries_in(archive: bytes) -> list[str]:
    names = zipfile.ZipFile(io.BytesIO(archive)).namelist()
    modules = {re.split(r"[/.]", name)[0] for name in names if name.endswith((".py", ".so"))}
    return sorted(modules.difference(_OWN_MODULES))
