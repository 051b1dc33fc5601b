"""What Windows and macOS do differently. Stand-ins keep their rules here."""

import asyncio
import errno
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

import pytest

from server.cli import launch
from server.errors import SetupError
from server.process import listening
from server.process.settings import ServerSettings
from server.store import engine


def test_lan_is_refused_beside_a_server_on_loopback_where_the_system_would_allow_it(monkeypatch):
    def listen_as_windows_does(host, _port):
        if host == "127.0.0.1":
            raise OSError(errno.EADDRINUSE, "In use")
        return socket.socket()

    monkeypatch.setattr(listening, "listen", listen_as_windows_does)
    with pytest.raises(SetupError, match="Port 8150 is in use"):
        listening.bind(ServerSettings(lan=True))


@pytest.mark.parametrize(("mended", "served"), [(False, []), (True, ["second phone"])])
def test_a_phone_that_drops_while_it_connects_leaves_the_proactor_loop_listening(mended, served):
    """Python's own accept loop for Windows runs here, over made-up connections."""
    arrivals, connections = [ConnectionResetError(), "second phone"], []

    async def accept(_listener):
        arrival = arrivals.pop(0) if arrivals else await asyncio.Future()
        if isinstance(arrival, OSError):
            raise arrival
        return arrival, None

    async def serve(listener):
        def start_accept(listener):
            return asyncio.ensure_future(
                listening.accept_next(accept, listener) if mended else accept(listener)
            )

        loop = SimpleNamespace(
            _proactor=SimpleNamespace(accept=start_accept),
            _accept_futures={},
            _debug=False,
            is_closed=lambda: False,
            call_soon=asyncio.get_running_loop().call_soon,
            call_exception_handler=lambda _context: None,
            _make_socket_transport=lambda connection, *_rest, **_named: connections.append(connection),
        )
        BaseProactorEventLoop._start_serving(loop, asyncio.Protocol, listener)
        async with asyncio.timeout(30):
            while not connections and listener.fileno() != -1:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return connections, listener.fileno() != -1

    with socket.socket() as listener:
        assert asyncio.run(serve(listener)) == (served, mended)


@pytest.mark.parametrize(("platform", "lasts"), [("win32", False), ("darwin", True)])
def test_the_console_of_a_download_on_windows_is_no_place_for_an_error(monkeypatch, platform, lasts):
    console = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform=platform, frozen=True, stderr=console))
    assert launch.has_lasting_terminal() is lasts


def test_sqlite_is_told_to_reach_the_disk_on_macos_too(tmp_path):
    database = engine.engine_for(None, tmp_path, create=True)
    with database.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    database.dispose()


def test_with_no_postgresql_driver_the_message_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(engine.postgres, "find_spec", lambda _name: None)
    with pytest.raises(SetupError, match="no PostgreSQL driver"):
        engine.engine_for("postgresql://127.0.0.1/bones", tmp_path, create=True)
