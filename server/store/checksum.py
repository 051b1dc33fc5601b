"""The checksum that ends a backup. It follows the last page, where SQLite doesn't look."""

import hashlib
import os
from typing import BinaryIO

_MARK = b"Bones backup, SHA-256: "
_LENGTH = len(_MARK) + hashlib.sha256().digest_size
_CHUNK = 1 << 20


def copy_with_checksum(source: BinaryIO, target: BinaryIO) -> None:
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK):
        digest.update(chunk)
        target.write(chunk)
    target.write(_MARK + digest.digest())


def has_checksum(file: BinaryIO) -> bool:
    file.seek(max(0, file.seek(0, os.SEEK_END) - _LENGTH))
    return file.read().startswith(_MARK)


def matches_checksum(file: BinaryIO) -> bool:
    size, digest = file.seek(0, os.SEEK_END), hashlib.sha256()
    file.seek(0)
    for start in range(0, size - _LENGTH, _CHUNK):
        digest.update(file.read(min(_CHUNK, size - _LENGTH - start)))
    return file.read() == _MARK + digest.digest()
