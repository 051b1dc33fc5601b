"""Opening the files that a command is given, and saying why one can't be used."""

import os

from core.errors import Refusal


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
