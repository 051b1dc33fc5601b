"""Opening the files that a command is given, and saying why one can't be used."""

import json
import os
import sys
from typing import TextIO

from core.errors import Refusal

# Python calls these unprintable, but names and emoji need them and they can't move the cursor.
_HARMLESS = "\u00a0\u200c\u200d\u3000"


class FileNotFound(Refusal):
    code, template = "file_not_found", "There is no such file."


class NotAFile(Refusal):
    code, template = "not_a_file", "This is a folder, not a file."


class FileUnreadable(Refusal):
    code, template = "file_unreadable", "The file can't be read: {cause}."


def read_start(name: str, most: int) -> bytes:
    """Reads at most `most` bytes, whatever the stated size: a pipe or a device may not end."""
    try:
        with open(name, "rb") as file:  # noqa: PTH123
            return file.read(most)
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFound from None
    except OSError as error:
        # On Windows, opening a folder fails as a permission error.
        raise NotAFile() if os.path.isdir(name) else FileUnreadable(cause=error.strerror or error) from None  # noqa: PTH112


def printable(text: str, stream: TextIO) -> str:
    """The text with control characters, and any that the stream can't encode, spelled out."""
    plain = "".join(char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text)
    encoding = stream.encoding or "utf-8"
    return plain.encode(encoding, "backslashreplace").decode(encoding)


def print_error(line: str) -> None:
    # Flushed first so that results and refusals stay in order when both go to one place.
    sys.stdout.flush()
    print(printable(line, sys.stderr), file=sys.stderr)


def print_refusal(source: str, refusal: Refusal, *, as_json: bool, **more_keys: object) -> None:
    if as_json:
        print(json.dumps({"error": refusal.code, "message": str(refusal), **more_keys}), flush=True)
    else:
        print_error(f"{source}: {refusal}")
