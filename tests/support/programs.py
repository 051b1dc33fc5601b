"""Finds the programs that the slow tests start. Run as a module, it installs them or says how to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright


def find_chromium(playwright: Playwright) -> str | None:
    names = (os.environ.get("BONES_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return _first_found(*names, playwright.chromium.executable_path)


def find_nginx() -> str | None:
    return _first_found("nginx", "/usr/sbin/nginx")


def find_initdb() -> str | None:
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return _first_found(*map(str, reversed(debians)), "initdb")


def required(program: str | None) -> str:
    assert program, "This test needs a program that is not installed. Run `scripts/test --all`."
    return program


def _first_found(*names: str | None) -> str | None:
    return next((path for name in names if name and (path := shutil.which(name))), None)


def _missing_packages() -> list[str]:
    with sync_playwright() as playwright:
        found = {"chromium": find_chromium(playwright), "nginx": find_nginx(), "postgresql": find_initdb()}
    return [package for package, path in found.items() if not path]


def _install_with_apt(packages: list[str]) -> None:
    """Does nothing where it would have to ask for a password."""
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    print(f"Installing {', '.join(packages)} for the slow tests.", file=sys.stderr)
    if shutil.which(apt[0]) and subprocess.call([*apt, "update"]) == 0:
        subprocess.call([*apt, "install", "--no-install-recommends", *packages], stdout=subprocess.DEVNULL)


def main() -> None:
    missing = _missing_packages()
    if missing and shutil.which("apt-get"):
        _install_with_apt(missing)
        missing = _missing_packages()
    if "chromium" in missing:
        subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
        missing = _missing_packages()
    if missing:
        installer = "brew install" if sys.platform == "darwin" else "sudo apt-get install"
        sys.exit(f"The slow tests need more programs. Run: {installer} {' '.join(missing)}")


if __name__ == "__main__":
    main()
