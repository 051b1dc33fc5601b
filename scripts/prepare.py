"""Makes `.venv` and installs Bones into it, for the run, bundle and test scripts on each system.

Once that is done it needs no network, until the dependencies change.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INPUTS = ("pyproject.toml", "constraints.txt", "scripts/build_hook.py")
# Each has all that those before it have.
TARGETS = {"run": ".", "bundle": ".[bundle]", "dev": ".[bundle,dev]"}


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call([str(word) for word in command], cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def install(purpose: str) -> None:
    # The folder counts too, since an editable install breaks when it moves.
    wanted = hashlib.sha256(os.fsencode(ROOT) + b"".join((ROOT / name).read_bytes() for name in INPUTS))
    stamps = [VENV / f"installed-{name}" for name in list(TARGETS)[: list(TARGETS).index(purpose) + 1]]
    is_current = all(stamp.is_file() and stamp.read_bytes() == wanted.digest() for stamp in stamps)
    if is_current and PYTHON.exists() and any(ROOT.glob("server/site/wheels/*.whl")):
        return
    print("Installing Bones into .venv. This needs the internet, once.", file=sys.stderr)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, run: sudo apt-get install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    succeeds(*pip, "pip", quiet=True)  # The one that Python brings takes over twice as long.
    if purpose == "dev":  # Compiling would take a third of the time, and most of it is never imported.
        pip.append("--no-compile")
    if not succeeds(*pip, "--editable", TARGETS[purpose]):
        sys.exit("The install failed. Check the connection and run this again.")
    for stamp in stamps:
        stamp.write_bytes(wanted.digest())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Bones needs Python 3.11 or later.")
    install(next((name for name in TARGETS if f"--{name}" in sys.argv[1:2]), "run"))
    if "--all" in sys.argv and not succeeds(PYTHON, "-m", "tests.support.programs"):
        sys.exit(1)
