"""Writes a Bones that needs no Python into DIR, in place of an earlier one. Other files there stay."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

SPEC = Path(__file__).with_name("bones.spec")


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # PyInstaller empties the folder that it writes to, so it gets one of its own.
    with tempfile.TemporaryDirectory(prefix=".building-", dir=folder) as scratch:
        made = Path(scratch, "made")
        PyInstaller.__main__.run(
            [str(SPEC), "--log-level=WARN", f"--workpath={Path(scratch, 'work')}", f"--distpath={made}"]
        )
        if sys.platform == "linux":
            _strip_libraries(made)
        for part in (made / "bones" if (made / "bones").is_dir() else made).iterdir():
            if part.is_dir() and (folder / part.name).exists():
                shutil.rmtree(folder / part.name)
            part.replace(folder / part.name)


def _strip_libraries(folder: Path) -> None:
    """Symbols are a fifth of the download. `strip` can damage what a wheel has linked to its `.libs`."""
    for library in folder.rglob("*.so*"):
        is_plain = not library.is_symlink() and library.parent.suffix != ".libs"
        if is_plain and (code := library.read_bytes()).startswith(b"\x7fELF") and b".libs\0" not in code:
            subprocess.run(["strip", "--strip-unneeded", library], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/bundle", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    chosen = parser.parse_args().folder.resolve()
    try:
        build(chosen)
    except OSError as error:
        sys.exit(f"Can't build Bones in {chosen}: {error}")
    print(f"Wrote Bones to {chosen}.")
