"""A Flet app under plain CPython, shown by Flet's own web client."""

import subprocess
import sys
import time
from contextlib import contextmanager

from server.site.build import ROOT
from tests.server.process import free_port

_SERVE = """
import sys, flet as ft, flet.fastapi, uvicorn
host = flet.fastapi.app(main, no_cdn=True, web_renderer=ft.WebRenderer.CANVAS_KIT)
uvicorn.run(host, host="127.0.0.1", port=int(sys.argv[1]))
"""


@contextmanager
def hosted(source, device, log, environment=None):
    """A page of `device` that shows the `main` which `source` defines."""
    port = free_port()
    with log.open("wb") as output:
        command = [sys.executable, "-c", source + _SERVE, str(port)]
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stderr=output, stdout=output)
    try:
        while "running on" not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        page = device.context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.locator("flt-semantics-placeholder").dispatch_event("click", timeout=120_000)
        yield page
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text()
    device.errors.clear()  # Flet's own page asks another host for a script, which can't be reached.
