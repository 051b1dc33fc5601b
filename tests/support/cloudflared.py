"""A stand-in for `cloudflared tunnel` and for Cloudflare's edge, on loopback, that keeps their rules.

The edge holds back the events of a GET, takes 200 requests at once, and names the visitor in
`CF-Connecting-IP`. A test says who the visitor is with `X-Visitor`.
"""

import argparse
import json
import os
import shlex
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOSTNAME = "four-friends.trycloudflare.test"
MOST_IN_FLIGHT = 200


class Cloudflared:
    """The test's side of it."""

    def __init__(self, folder, edge_port):
        self.folder, self.program = folder, folder / "cloudflared"
        self.url = f"http://127.0.0.1:{edge_port}/"
        self.env = {"BONES_CLOUDFLARED": str(self.program)}
        self._command = shlex.join([sys.executable, "-I", __file__, str(folder), str(edge_port)])
        # With no `exec`, as under a package manager's wrapper, the tunnel is Bones's grandchild.
        self.script = f'#!/bin/sh\n{self._command} "$@"\nexit $?\n'.encode()

    def install(self):
        self.program.write_bytes(self.script)
        self.program.chmod(0o755)

    def connect(self):
        (self.folder / "connected").touch()

    def disconnect(self):
        (self.folder / "connected").unlink()

    @property
    def starts(self):
        """The `pid` and `arguments` of each."""
        with suppress(FileNotFoundError):
            return list(map(json.loads, (self.folder / "starts").read_text().splitlines()))
        return []


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_parts):
        pass

    def answer(self, status, body=b""):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)


class Release(Quiet):
    def do_GET(self):
        """As on GitHub, the latest release's file is a redirect away."""
        self.server.asked.append(self.path)
        if self.path.startswith("/latest/download/"):
            self.send_response(302)
            self.send_header("Location", "/file")
            self.end_headers()
        else:
            self.answer(200 if self.server.file else 404, self.server.file)


@contextmanager
def release():
    """A stand-in for Cloudflare's release at `url`, which gives out `file` and notes what was `asked`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Release) as server:
        server.url, server.file, server.asked = f"http://127.0.0.1:{server.server_port}/latest", b"", []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


class Metrics(Quiet):
    def do_GET(self):
        if self.path == "/quicktunnel":
            self.answer(200, json.dumps({"hostname": HOSTNAME}).encode())
        else:
            self.answer(200 if self.path == "/ready" and (given.folder / "connected").exists() else 503)


class Edge(Quiet):
    room = threading.Semaphore(MOST_IN_FLIGHT)

    def forward(self):
        if not self.room.acquire(blocking=False):
            return self.answer(429)
        try:
            origin = HTTPConnection(given.url.removeprefix("http://"))
            with closing(origin), suppress(OSError, HTTPException):
                self.relay(origin)
        finally:
            self.room.release()
        return None

    def relay(self, origin):
        headers = {name.lower(): value for name, value in self.headers.items()}
        visitor = headers.pop("x-visitor", "203.0.113.1")
        headers |= {"host": HOSTNAME, "cf-connecting-ip": visitor, "x-forwarded-proto": "https"}
        origin.request(
            self.command, self.path, self.rfile.read(int(headers.get("content-length", 0))), headers
        )
        reply = origin.getresponse()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        while chunk := reply.read() if self.command == "GET" else reply.read1():
            self.wfile.write(chunk)

    do_GET = do_POST = do_PUT = do_DELETE = forward  # noqa: N815


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--version", action="version", version="cloudflared version 0")
    parser.add_argument("folder", type=Path)
    parser.add_argument("edge_port", type=int)
    parser.add_argument("command", choices=["tunnel"])
    for flag in ("--url", "--metrics", "--config"):
        parser.add_argument(flag, required=True)
    given, _further = parser.parse_known_args()
    if Path(given.config).read_bytes():
        sys.exit("Quick tunnels can't be used with a config file.")
    # The real log names addresses that don't work.
    print("https://api.trycloudflare.com https://too-soon.trycloudflare.com", file=sys.stderr, flush=True)
    edge = ThreadingHTTPServer(("127.0.0.1", given.edge_port), Edge)
    metrics = ThreadingHTTPServer(("127.0.0.1", int(given.metrics.removeprefix("127.0.0.1:"))), Metrics)
    with (given.folder / "starts").open("a") as starts:
        print(json.dumps({"pid": os.getpid(), "arguments": sys.argv[3:]}), file=starts)
    threading.Thread(target=edge.serve_forever, daemon=True).start()
    metrics.serve_forever()
