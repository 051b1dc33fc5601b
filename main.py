"""Flet's entry point, in a browser, a desktop window or a native build."""

import flet as ft

from app.shell import main

ft.run(main, assets_dir="assets")
