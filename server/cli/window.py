"""`bones window`."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import typer

from server.errors import SetupError

ENTRY_POINT = Path(__file__).parents[2] / "main.py"


def window() -> None:
    """Open the app in a desktop window, with its matches kept in files."""
    if getattr(sys, "frozen", False):
        raise SetupError("This download of Bones opens in your browser: start it with no command.")
    # Flet would otherwise run pip by itself.
    if find_spec("flet_desktop") is None:
        raise SetupError(
            'The window needs the "desktop" extra. In the Bones folder, run: '
            f'"{sys.executable}" -m pip install ".[desktop]"'
        )
    # On Linux, Flet would choose its light client, which has no sound.
    environment = {"FLET_DESKTOP_FLAVOR": "full", **os.environ}
    raise typer.Exit(subprocess.call([sys.executable, str(ENTRY_POINT)], env=environment))
