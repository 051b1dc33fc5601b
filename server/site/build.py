"""The offline app as a set of files that works at any address, with no server logic."""

import hashlib
import html
import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from string import Template

from server.errors import SetupError
from server.site.archives import LOADER, ROOT, Files, app_files, library_files, make_zip, read_files
from server.site.counter import counter_files
from server.site.notices import NOTICES, site_notices
from server.site.runtime import flutter_assets, runtime_files

# Each folder in here is named by a hash of its files, so what is at such a path never changes.
HASHED_FOLDER = "static/"
GENERATOR_TAG = b'<meta name="generator" content="Bones">'


def build_site(app_root: Path = ROOT, *, deflate: bool = False, server: str = "", lasting: str = "") -> Files:
    """Each file of the app by its path. It plays online at `server`, which may be relative to the page.

    A server's own copy offers to move what it has stored to the `lasting` address.

    The zips are left uncompressed unless `deflate` is set, since HTTP compression does better on
    them whole. Static hosts don't compress zips, and need `deflate`.
    """
    scripts = read_files(LOADER, ["*.js"])
    service_worker = scripts.pop("sw.js").decode()
    groups = {
        "runtime": runtime_files(deflate=deflate),
        "assets": flutter_assets(ROOT / "assets" / "fonts"),
        "fonts": read_files(ROOT / "assets" / "fonts", ["NotoSansCJK-*", "NotoColorEmoji-*"]),
        "loader": scripts,
        "libraries": {"libraries.zip": make_zip(library_files(), deflate=deflate)},
        "app": {"app.zip": make_zip(app_files(app_root), deflate=deflate)},
        "counter": {"counter.zip": make_zip(counter_files(), deflate=deflate)},
    }
    folders = {group: f"{HASHED_FOLDER}{group}-{fingerprint(files)}/" for group, files in groups.items()}
    site = {folders[group] + name: data for group, files in groups.items() for name, data in files.items()}
    # Flet looks for an asset such as "sounds/click.mp3" beside the page.
    site |= read_files(ROOT / "assets", ["felt.png", "icons/*.png", "fonts/*.txt"])
    site |= read_files(app_root / "assets", ["sounds/**/*"])
    site["manifest.json"] = (LOADER / "manifest.json").read_bytes()

    page = (LOADER / "index.html").read_text(encoding="utf-8")
    unbuilt = {"index.html": page.encode(), "sw.js": service_worker.encode(), "server": server.encode()}
    version = fingerprint(site | unbuilt | {"lasting": lasting.encode()})
    precache = [name for name in sorted(site) if not name.endswith(("/NOTICES", "LICENSE.txt"))]
    # The large fonts are fetched only when a name needs them, and the photo counter when it is wanted.
    precache = [name for name in precache if not name.startswith((folders["fonts"], folders["counter"]))]
    values = {"version": version, "folders": json.dumps(folders), "server": html.escape(server)}
    values["lasting"] = html.escape(lasting)
    site["index.html"] = Template(page).substitute(folders | values).encode()
    counter = f"{folders['counter']}counter.zip"
    build = json.dumps({"version": version, "files": precache, "counter": counter}, indent=1)
    site["sw.js"] = f"const BUILD = {build};\n\n{service_worker}".encode()
    # Last, so that no visit downloads it.
    site[NOTICES] = site_notices(site).encode()
    return site


def write_site(site: Mapping[str, bytes], folder: Path) -> None:
    """Write the site into `folder`, in place of an earlier Bones there but of nothing else."""
    page = folder / "index.html"
    if not (page.is_file() and GENERATOR_TAG in page.read_bytes()):
        taken = sorted(
            name for name in site if (folder / name).exists() and not name.startswith(HASHED_FOLDER)
        )
        if taken:
            raise SetupError(f"{folder / taken[0]} is not part of a Bones site. Choose an empty folder.")
    # The page and its service worker go last, so that neither names a file that isn't there yet.
    for name in sorted(site, key=lambda name: name in ("index.html", "sw.js")):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(site[name])
    current = {name.split("/")[1] for name in site if name.startswith(HASHED_FOLDER)}
    for name in current:
        group, _, digest = name.partition("-")
        for old in (folder / HASHED_FOLDER).glob(f"{group}-{'[0-9a-f]' * len(digest)}"):
            if old.name not in current:
                shutil.rmtree(old)


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}\0{len(files[name])}\0".encode())
        digest.update(files[name])
    return digest.hexdigest()[:12]
