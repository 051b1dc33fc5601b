"""A one-button app that runs whatever Python a test hands to its worker."""

import ast
import errno
import inspect
import json

import flet as ft

from app.device import indexed_db, web_page

VERSION = "first"
heard = []
names = {**vars(indexed_db), **vars(web_page), "heard": heard}


async def run(source):
    """The value of an expression, as JSON."""
    try:
        value = eval(compile(source, "<test>", "eval", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        value = await value if inspect.iscoroutine(value) else value
    except OSError as error:
        value = {"errno": errno.errorcode[error.errno]}
    return json.dumps(value, default=repr)


def main(page):
    import js
    from pyodide.ffi import create_proxy

    if VERSION == "broken":
        raise RuntimeError(VERSION)
    js.runPython = create_proxy(run)
    web_page.on_update_ready(lambda: ft.context.page.add(ft.Text("Update ready")))
    web_page.on_visibility(heard.append)
    indexed_db.on_db_change(heard.append)
    page.add(ft.Text(f"Version {VERSION}"), ft.Button("Tap"))
    web_page.app_ready()


if __name__ == "__main__":
    ft.run(main)
