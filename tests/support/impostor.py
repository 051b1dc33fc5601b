"""A server on loopback that claims another's id, and notes all that it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Impostor:
    """It says yes to everything. With `relay_to`, it passes each question on to the real server."""

    def __init__(self, info, relay_to=None, port=0):
        self.info, self.relay_to, self.heard = info, relay_to, ""
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.impostor, self.host = self, f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_fault):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, method, path, headers, body):
        self.heard += f"{method} {path}\n{headers}{body.decode()}\n"
        if path.endswith("/info"):
            return self.info
        if not self.relay_to:
            return {"id": self.info["id"], "is_own_address": True, "signature": "0" * 64}
        sent = {"Host": self.host, "X-Forwarded-Host": self.host, "Content-Type": "application/json"}
        sent |= {name: headers[name] for name in ["Authorization"] if name in headers}
        url = self.relay_to + path[1:]
        return httpx.request(method, url, content=body, headers=sent, trust_env=False).json()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = json.dumps(self.server.impostor.answer(self.command, self.path, self.headers, body)).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_POST = do_PUT = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_words):
        pass
