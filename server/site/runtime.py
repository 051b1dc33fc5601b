"""The parts of the flet-web wheel that Bones needs: Flutter's client, CanvasKit and Pyodide."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from server.errors import SetupError
from server.site.archives import LOADER, Files, make_zip, read_files, unzip

# Flet's client fetches a script from a CDN at each start, for a control that Bones doesn't use.
RIVE_SCRIPT = re.compile(
    rb'(\.type="application/javascript"\n\w+\.defer=!0\n)\w+\.document\.body\.append\(\w+\)'
)
# Flet's own loading screen is hidden behind ours, where drawing its spinner would slow Python's start.
# Its text stays: drawing that readies Flutter for the first screen's text while it has time to spare.
SPINNER = re.compile(rb'\[30,"Working\.\.\."\]')
# A programmer's tools, what can't run in a browser, and formats and fallbacks that nothing here uses.
UNUSED_STDLIB = (
    "_pyrepl/", "bdb.py", "cmd.py", "compileall.py", "cProfile.py", "doctest.py", "modulefinder.py",
    "optparse.py", "pdb.py", "pickletools.py", "profile.py", "pstats.py", "py_compile.py", "pyclbr.py",
    "pydoc.py", "symtable.py", "tabnanny.py", "timeit.py", "trace.py", "unittest/", "zipapp.py",
    "asyncio/__main__.py", "asyncio/proactor_events.py", "asyncio/tools.py", "asyncio/windows_",
    "concurrent/futures/process.py", "ftplib.py", "http/server.py", "imaplib.py", "logging/config.py",
    "logging/handlers.py", "multiprocessing/", "poplib.py", "smtplib.py", "wsgiref/", "xmlrpc/",
    "_pydatetime.py", "_pyio.py", "configparser.py", "email/mime/", "encodings/iso8859_", "encodings/koi8_",
    "fileinput.py", "mailbox.py", "plistlib.py", "shelve.py", "sqlite3/", "tomllib/", "wave.py", "xml/dom/",
    "xml/etree/",
)  # fmt: skip


def web_dir() -> Path:
    """Where flet-web keeps its files, found without the cost of importing Flet."""
    spec = find_spec("flet_web")
    if spec is None or spec.origin is None:
        raise SetupError("The package flet-web is missing. Install Bones again with pip.")
    return Path(spec.origin).parent / "web"


def runtime_files(*, deflate: bool) -> Files:
    web = web_dir()
    files = read_files(
        web,
        [
            "flutter.js",
            "canvaskit/canvaskit.js",
            "canvaskit/canvaskit.wasm",
            "canvaskit/chromium/canvaskit.js",
            "canvaskit/chromium/canvaskit.wasm",
            "pyodide/pyodide.asm.wasm",
        ],
    )
    client = _replace_once(RIVE_SCRIPT, rb"\1", (web / "main.dart.js").read_bytes())
    files["main.dart.js"] = _replace_once(SPINNER, b'[0,"Working..."]', client)
    # Some static hosts give .mjs files a type that browsers refuse to run.
    for module in ("pyodide", "pyodide.asm"):
        files[f"pyodide/{module}.js"] = (web / "pyodide" / f"{module}.mjs").read_bytes()
    lock = json.loads((web / "pyodide" / "pyodide-lock.json").read_bytes())
    files["pyodide/pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    stdlib = unzip(web / "pyodide" / "python_stdlib.zip")
    needed = {name: data for name, data in stdlib.items() if not name.startswith(UNUSED_STDLIB)}
    needed["sitecustomize.py"] = (LOADER / "sitecustomize.py").read_bytes()
    files["pyodide/stdlib.zip"] = make_zip(needed, deflate=deflate)
    return files


def flutter_assets(fonts: Path) -> Files:
    """Flutter's asset folder, with our Roboto as the default font and no font that we don't use."""
    files = read_files(
        web_dir(),
        ["assets/AssetManifest.bin*", "assets/NOTICES", "assets/shaders/*", "assets/fonts/MaterialIcons-*"],
    )
    roboto = []
    for weight, style in ((400, "Regular"), (500, "Medium"), (700, "Bold")):
        name = f"Roboto-{style}.ttf"
        files[f"assets/fonts/{name}"] = (fonts / name).read_bytes()
        roboto.append({"asset": f"fonts/{name}", "weight": weight})
    manifest = [
        {"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]},
        {"family": "Roboto", "fonts": roboto},
    ]
    files["assets/FontManifest.json"] = json.dumps(manifest).encode()
    return files | _fallback_fonts(fonts)


def _fallback_fonts(fonts: Path) -> Files:
    """Each is put where Flutter looks for it on first meeting one of its letters."""
    client = (web_dir() / "main.dart.js").read_bytes()
    return {
        f"fallback/{path.decode()}": (fonts / f"NotoSans{script.decode()}-Regular.woff2").read_bytes()
        for script, path in re.findall(rb'"Noto Sans (Arabic|Hebrew)","([^"]+)"', client)
    }


def _replace_once(pattern: re.Pattern[bytes], replacement: bytes, client: bytes) -> bytes:
    patched, count = pattern.subn(replacement, client)
    if count != 1:
        raise SetupError("This version of flet-web is not the one that Bones was made for.")
    return patched
