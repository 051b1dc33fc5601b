"""Brotli and gzip forms of each file, kept on disk by content so that each is made only once."""

import contextlib
import gzip
import hashlib
import os
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import brotli

KEEP_UNUSED_SECONDS = 30 * 24 * 3600
CHECKSUM_BYTES = 32

# Brotli's best quality saves a further sixth, but takes minutes where this takes seconds.
ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "br": lambda data: bytes(brotli.compress(data, quality=6, lgwin=24)),
    "gzip": lambda data: gzip.compress(data, compresslevel=6, mtime=0),
}


@dataclass(frozen=True)
class CompressedFile:
    """One file in each content coding that is worth sending, best first."""

    digest: str
    bodies: dict[str, bytes]


def compress_site(site: Mapping[str, bytes], cache: Path) -> dict[str, CompressedFile]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        packed = dict(zip(site, pool.map(lambda data: _compress(data, cache), site.values()), strict=True))
    _delete_unused(cache)
    return packed


def _compress(data: bytes, cache: Path) -> CompressedFile:
    digest = hashlib.sha256(data).hexdigest()[:32]
    if data.startswith(b"wOF2"):  # Such a font is Brotli already.
        return CompressedFile(digest, {"identity": data})
    bodies = {}
    for coding, encode in ENCODERS.items():
        path = cache / f"{digest}.{coding}"
        body = _read_cached(path)
        if body is None:
            body = encode(data)
            _write_cached(path, body)
        if len(body) < len(data):
            bodies[coding] = body
    return CompressedFile(digest, {**bodies, "identity": data})


def _read_cached(path: Path) -> bytes | None:
    """The body kept at `path`, unless it is missing or damaged: browsers keep what we send for a year."""
    try:
        kept = path.read_bytes()
        path.touch()
    except OSError:
        return None
    checksum, body = kept[:CHECKSUM_BYTES], kept[CHECKSUM_BYTES:]
    return body if hashlib.sha256(body).digest() == checksum else None


def _write_cached(path: Path, body: bytes) -> None:
    # A full or read-only disk only makes the next start slower.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(body).digest() + body)


def _delete_unused(cache: Path) -> None:
    with contextlib.suppress(OSError):
        for coding in ENCODERS:
            for path in cache.glob(f"*.{coding}"):
                if path.stat().st_mtime < time.time() - KEEP_UNUSED_SECONDS:
                    path.unlink()
