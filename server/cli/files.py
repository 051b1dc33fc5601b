"""Opening the files that a command is given, and saying why one can't be used."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Fault:
    code: str
    message: str
    event: int | None = None


def read_start(path: Path, most: int) -> bytes:
    """Reads at most `most` bytes, whatever the stated size: a pipe or a device may not end."""
    data = bytearray()
    with path.open("rb", buffering=0) as file:
        while len(data) < most and (chunk := file.read(most - len(data))):
            data += chunk
    return bytes(data)


def file_fault(name: str, error: OSError) -> Fault:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Fault("file_not_found", "There is no such file.")
    if _is_folder(name):
        return Fault("not_a_file", "This is a folder, not a file.")
    return Fault("file_unreadable", f"The file can't be read: {error.strerror or error}.")


def _is_folder(name: str) -> bool:
    """Needed on Windows, where opening a folder fails as a permission error."""
    try:
        return Path(name).is_dir()
    except OSError:
        return False
