"""Writes a private file that appears whole, and on disk, or not at all."""

import glob
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(file: Path) -> Iterator[BinaryIO]:
    """On Linux it has no name until it is whole. Elsewhere a kill leaves a draft, which the next removes."""
    for earlier in file.parent.glob(f".{glob.escape(file.name)}.*.draft"):
        earlier.unlink(missing_ok=True)
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}.draft")
    try:
        nameless = _open_nameless(file.parent)
        with nameless or open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as written:
            yield written
            written.flush()
            os.fsync(written.fileno())
            if nameless:
                with _opened(file.parent) as folder:
                    # Only with a folder's descriptor does Python follow the link in /proc.
                    os.link(f"/proc/self/fd/{written.fileno()}", draft.name, dst_dir_fd=folder)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        with _opened(file.parent) as folder:
            os.fsync(folder)


def _open_nameless(folder: Path) -> BinaryIO | None:
    if sys.platform == "linux":
        # FAT, as on a USB stick, has no such files.
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600), "wb")
    return None


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
