"""Taking a port, and going on taking connections, on each system."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from server.errors import SetupError
from server.process.settings import ServerSettings

T = TypeVar("T")

OPEN_FILES = 65_536
UNANSWERED_SECONDS = 30
_OPEN_FILES_ON_MACOS = 10_240
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_ACCEPT_PAUSE_SECONDS = 0.01
# Windows says "access denied" of a port that another program holds for itself alone.
_IN_USE = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)


def bind(settings: ServerSettings) -> socket.socket:
    """Take the port before anything slow, so that a clash is reported at once."""
    try:
        # Windows and macOS let a socket for every address open beside another server's on loopback.
        if loopback := _LOOPBACK_OF.get(settings.host):
            listen(loopback, settings.port).close()
        return listen(settings.host, settings.port)
    except OSError as error:
        if error.errno in _IN_USE:
            raise SetupError(
                f"Port {settings.port} is in use. If Bones is already running, it is at "
                f"{settings.local_url}. If not, stop the other program or choose another --port."
            ) from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise SetupError(
                f"{settings.host} is no address of this machine. Choose another --host."
            ) from error
        raise SetupError(f"Can't listen on port {settings.port}: {error.strerror}.") from error


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if sys.platform != "win32":
        listener = socket.create_server((host, port), family=family)
        if sys.platform == "linux":
            # Otherwise a phone that has left the Wi-Fi keeps its stream, and seems present, for 15 minutes.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_SECONDS * 1000)
        return listener
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    listener.bind((host, port))
    listener.listen()
    return listener


def allow_many_connections() -> None:
    """Each phone holds two connections open, and a program may start with room for only 256 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES_ON_MACOS if sys.platform == "darwin" else OPEN_FILES
        wanted = most if hard == resource.RLIM_INFINITY else min(most, hard)
        with contextlib.suppress(OSError, ValueError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def accept_next(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """The next connection that works, for as long as the listener is open."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_ACCEPT_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """Python's own closes the listener when a phone drops while it connects (cpython#93821)."""

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_windows_loop() -> asyncio.AbstractEventLoop:
        """The selector loop has no such fault, but takes only 512 sockets."""
        return asyncio.ProactorEventLoop(_Proactor())


UVICORN_LOOP = f"{__name__}:new_windows_loop" if sys.platform == "win32" else "auto"
