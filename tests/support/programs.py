"""Finds the programs that the slow tests start. Run as a module, it installs them or says how to."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

# Debian has neither. Each gets a folder of its own in the virtual environment.
FROM_CONDA_FORGE = ("geckodriver", "actionlint")
MICROMAMBA_CREATE = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge", "-p"]


def find_chromium(playwright: Playwright) -> str | None:
    names = (os.environ.get("BONES_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return _first_found(*names, playwright.chromium.executable_path)


def find_headless_shell() -> str | None:
    """Chromium without its windows and menus, which take a fifth of the time that opening the app does."""
    return _first_found(os.environ.get("BONES_CHROMIUM"), "chromium-headless-shell")


def find_firefox() -> str | None:
    return _first_found("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")


def find_from_conda_forge(name: str) -> str | None:
    return _first_found(str(Path(sys.prefix, name, "bin", name)), name)


def find_minibrowser() -> str | None:
    return _first_found(*map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))


def find_webkit_driver() -> str | None:
    return _first_found("WebKitWebDriver")


def find_xvfb() -> str | None:
    return _first_found("Xvfb")


def find_caddy() -> str | None:
    return _first_found("caddy")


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
        found = {"chromium": find_chromium(playwright), "caddy": find_caddy(), "postgresql": find_initdb()}
    found["firefox" if sys.platform == "darwin" else "firefox-esr"] = find_firefox()
    if sys.platform == "linux":
        found["webkit2gtk-driver"] = find_webkit_driver() and find_minibrowser()
        found["binutils"] = _first_found("objdump")  # For PyInstaller.
        found["xvfb"] = find_xvfb()
        found["locales"] = Path("/usr/share/i18n/locales/en_US").exists()
    return [package for package, path in found.items() if not path]


def _install_with_apt(packages: list[str]) -> None:
    """Does nothing where it would have to ask for a password."""
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    print(f"Installing {', '.join(packages)} for the slow tests.", file=sys.stderr)
    if shutil.which(apt[0]) and subprocess.call([*apt, "update"]) == 0:
        # Unlike a plain name, a pattern that matches nothing in this distribution holds back no other.
        patterns = [f"?exact-name({package})" for package in packages]
        subprocess.call([*apt, "install", "--no-install-recommends", *patterns], stdout=subprocess.DEVNULL)


def _install_from_conda_forge(name: str) -> None:
    command = [*MICROMAMBA_CREATE, str(Path(sys.prefix, name)), name]
    if shutil.which("micromamba"):
        subprocess.call(command)
    if not find_from_conda_forge(name):
        sys.exit(f"The slow tests need {name} on PATH. With micromamba, run: {shlex.join(command)}")


def main() -> None:
    missing = _missing_packages()
    if missing and shutil.which("apt-get"):
        _install_with_apt([*missing, "chromium-headless-shell"])
        missing = _missing_packages()
    if "chromium" in missing:
        subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
        missing = _missing_packages()
    if missing:
        installer = "brew install" if sys.platform == "darwin" else "sudo apt-get install"
        sys.exit(f"The slow tests need more programs. Run: {installer} {' '.join(missing)}")
    for name in FROM_CONDA_FORGE:
        if not find_from_conda_forge(name):
            _install_from_conda_forge(name)


if __name__ == "__main__":
    main()
