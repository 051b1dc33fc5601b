"""A phone that leaves the Wi-Fi closes nothing, so the server must."""

import ctypes
import socket
import struct

import pytest

from server.process import listening

SO_ATTACH_FILTER = 26
DROP_EVERY_PACKET = struct.pack("HBBI", 0x06, 0, 0, 0)


@pytest.mark.systems("linux")
def test_a_connection_that_acknowledges_nothing_is_closed(monkeypatch):
    monkeypatch.setattr(listening, "UNANSWERED_SECONDS", 1)
    with (
        listening.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()) as phone,
        listener.accept()[0] as stream,
    ):
        program = ctypes.create_string_buffer(DROP_EVERY_PACKET)
        phone.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(program)))
        stream.settimeout(30)
        stream.sendall(b": heartbeat\n\n")
        with pytest.raises(TimeoutError, match="Connection timed out"):
            stream.recv(1)
