"""Fetches WebAssembly wheels while the package is built, so that `bones` never has to.

msgpack carries each screen update, and its pure-Python fallback is several times slower. NumPy counts pips.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WHEELS = {"msgpack": "1.2.4", "numpy": "2.6.0rc1"}
# Both are in flet-web's pyodide/pyodide-lock.json, and change with it.
PYTHON = "3.14.2"
PLATFORM = "pyemscripten_2026_0_wasm32"


class FetchWasmWheel(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wheels = Path(self.root, "server", "site", "wheels")
        if all(any(wheels.glob(f"{name}-{pin}-*{PLATFORM}.whl")) for name, pin in WHEELS.items()):
            return
        for stale in wheels.glob("*.whl"):
            stale.unlink()
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        target = ["--python-version", PYTHON, "--platform", PLATFORM, "--dest", str(wheels)]
        subprocess.run([*download, *target, *(f"{name}=={pin}" for name, pin in WHEELS.items())], check=True)
