"""Finds the program cloudflared, or fetches Cloudflare's own release of it into the data folder."""

import asyncio
import io
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

import httpx

RELEASE = "https://github.com/cloudflare/cloudflared/releases/latest"
# A double-clicked Bones has neither Homebrew's path, nor that of a program installed since it started.
_USUAL_FOLDERS = {
    "win32": [r"%ProgramFiles(x86)%\cloudflared", r"%LOCALAPPDATA%\Microsoft\WinGet\Links"],
    "darwin": ["/opt/homebrew/bin", "/usr/local/bin"],
}.get(sys.platform, [])
_FILES = {
    ("win32", "amd64"): "cloudflared-windows-amd64.exe",
    # Windows on ARM runs Intel's programs, and Cloudflare has none for it.
    ("win32", "arm64"): "cloudflared-windows-amd64.exe",
    ("darwin", "x86_64"): "cloudflared-darwin-amd64.tgz",
    ("darwin", "arm64"): "cloudflared-darwin-arm64.tgz",
    ("linux", "x86_64"): "cloudflared-linux-amd64",
    ("linux", "aarch64"): "cloudflared-linux-arm64",
    ("linux", "armv7l"): "cloudflared-linux-arm",
}
_SUFFIX = ".exe" if sys.platform == "win32" else ""
_MOST_BYTES = 200_000_000
_PATIENCE_SECONDS = 30


class Failure(StrEnum):
    UNREACHABLE = "unreachable"
    NOT_SAVED = "not_saved"
    NOT_THE_PROGRAM = "not_the_program"


class FetchError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def find(folder: Path) -> str | None:
    """One that the host installed comes before Bones's own."""
    path = os.pathsep.join([*os.get_exec_path(), *map(os.path.expandvars, _USUAL_FOLDERS)])
    installed = shutil.which(os.environ.get("BONES_CLOUDFLARED") or "cloudflared", path=path)
    return installed or shutil.which(str(folder.resolve() / f"cloudflared{_SUFFIX}"))


def release_file() -> str | None:
    return _FILES.get((sys.platform, platform.machine().lower()))


async def fetch(name: str, folder: Path, on_progress: Callable[[int], None]) -> None:
    """Progress is in megabytes. The program appears whole and working, or not at all."""
    received = bytearray()
    try:
        async with (
            httpx.AsyncClient(follow_redirects=True, timeout=_PATIENCE_SECONDS) as client,
            client.stream("GET", f"{RELEASE}/download/{name}") as reply,
        ):
            async for chunk in reply.raise_for_status().aiter_bytes():
                received += chunk
                if len(received) > _MOST_BYTES:
                    raise FetchError(Failure.NOT_THE_PROGRAM)
                on_progress(len(received) // 1_000_000)
    except httpx.HTTPError as error:
        raise FetchError(Failure.UNREACHABLE) from error
    await asyncio.to_thread(_install, name, bytes(received), folder)


def _install(name: str, received: bytes, folder: Path) -> None:
    program = _unpack(received) if name.endswith(".tgz") else received
    draft = folder.resolve() / f"cloudflared-draft{_SUFFIX}"
    try:
        draft.write_bytes(program)
        draft.chmod(0o700)
        _try_out(draft)
        draft.replace(folder / f"cloudflared{_SUFFIX}")
    except OSError as error:
        raise FetchError(Failure.NOT_SAVED) from error
    finally:
        draft.unlink(missing_ok=True)


def _unpack(received: bytes) -> bytes:
    try:
        with tarfile.open(fileobj=io.BytesIO(received)) as archive:
            member = archive.extractfile("cloudflared")
            return member.read(_MOST_BYTES) if member else b""
    except (tarfile.TarError, KeyError, EOFError, OSError) as error:
        raise FetchError(Failure.NOT_THE_PROGRAM) from error


def _try_out(program: Path) -> None:
    try:
        subprocess.run([program, "--version"], capture_output=True, timeout=_PATIENCE_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise FetchError(Failure.NOT_THE_PROGRAM) from error
