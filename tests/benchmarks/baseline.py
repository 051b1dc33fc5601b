"""The yardstick: a one-button Flet app, packaged for use offline with Flet's own page and worker."""

import json
import re
import shutil
from pathlib import Path

import flet as ft
import flet_web

from server.site.archives import LIBRARIES, Files, installed_files, make_zip, read_files, unzip

MAIN = b"""
import flet as ft

def main(page):
    count = ft.Text("0", size=40)

    def add_one():
        count.value = str(int(count.value) + 1)

    page.add(count, ft.Button("Add one", on_click=add_one))

ft.run(main)
"""
SERVICE_WORKER = """
addEventListener("install", (event) => event.waitUntil(caches.open("app").then((cache) => cache.addAll(%s))));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(
  caches.match(event.request, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request))));
"""
UNUSED = (
    "*.map", "*.symbols", "skwasm*", "wimp*", "main.dart.wasm", "main.dart.mjs", "*.whl", "python.exe",
    "flutter_service_worker.js", "experimental_webparagraph", "media_kit", "flutter_math_fork", "cupertino*",
)  # fmt: skip


def build_baseline(folder: Path) -> Files:
    shutil.copytree(flet_web.get_package_web_dir(), folder, ignore=shutil.ignore_patterns(*UNUSED))
    fonts = folder / "assets" / "FontManifest.json"
    fonts.write_text(
        json.dumps([font for font in json.loads(fonts.read_text()) if "/" not in font["family"]])
    )
    flet_web.patch_font_manifest_json(str(fonts))
    flet_web.patch_index_html(
        str(folder / "index.html"),
        base_href="/",
        pyodide=True,
        pyodide_script_path="main.py",
        app_package_url="app.zip",
        web_renderer=ft.WebRenderer.CANVAS_KIT,
        route_url_strategy=ft.RouteUrlStrategy.HASH,
        no_cdn=True,
    )
    site = read_files(folder, ["**/*"])
    packages = {
        f"__pypackages__/{name}": data
        for library in (*LIBRARIES, "msgpack")
        for name, data in installed_files(library).items()
    }
    site["app.zip"] = make_zip({"main.py": MAIN, **packages}, deflate=False)
    site["pyodide/python_stdlib.zip"] = make_zip(
        unzip(folder / "pyodide" / "python_stdlib.zip"), deflate=False
    )
    bootstrap = re.sub(rb"serviceWorkerSettings: \{[^}]*\},", b"", site["flutter_bootstrap.js"])
    site["flutter_bootstrap.js"] = bootstrap + b"\nnavigator.serviceWorker.register('sw.js');"
    precache = ["./", *(name for name in site if not name.startswith("canvaskit/canvaskit."))]
    site["sw.js"] = (SERVICE_WORKER % json.dumps(precache)).encode()
    return site
