"""Real Caddy, running the sample in deploy/ with only its name and ports changed."""

import os
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.server.process import free_port
from tests.server.table_client import PATIENCE, eventually
from tests.support.programs import find_caddy, required

SAMPLE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# It keeps to loopback and to its own folder, and signs its own certificate.
_OPTIONS = """{{
    admin off
    default_bind 127.0.0.1
    http_port {plain_port}
    https_port {port}
    local_certs
    skip_install_trust
    ocsp_stapling off
    storage file_system {folder}
}}
"""


class RepeatingOnce(httpx.HTTPTransport):
    """As the app repeats a move. Caddy 2.6 gives a 502 to one that it first took to a stopped server."""

    def handle_request(self, request):
        if (reply := super().handle_request(request)).status_code != httpx.codes.BAD_GATEWAY:
            return reply
        reply.close()
        return super().handle_request(request)


class Caddy:
    def __init__(self, folder: Path, upstream_ports: list[int]) -> None:
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}/"
        self.log = folder / "caddy.log"
        self._upstreams = " ".join(f"127.0.0.1:{port}" for port in upstream_ports)

    def trust(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.folder / "pki" / "authorities" / "local" / "root.crt")

    def api(self, source: str = "127.0.0.1", kind=httpx.HTTPTransport) -> httpx.Client:
        """A client at that loopback address."""
        transport = kind(verify=self.trust(), local_address=source)
        return httpx.Client(
            base_url=f"{self.url}api/v1", transport=transport, timeout=PATIENCE, trust_env=False
        )

    @contextmanager
    def running(self):
        site = SAMPLE.read_text("utf-8")
        for before, after in (("127.0.0.1:8150", self._upstreams), ("bones.example", "127.0.0.1")):
            assert before in site
            site = site.replace(before, after)
        (self.folder / "Caddyfile").write_text(_OPTIONS.format_map(vars(self)) + site)
        own_home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        with self.log.open("wb") as log:
            command = [required(find_caddy()), "run"]
            process = subprocess.Popen(command, cwd=self.folder, env=os.environ | own_home, stderr=log)
        try:
            eventually(lambda: process.poll() is not None or self._answers())
            assert process.poll() is None, self.log.read_text()
            yield self
        finally:
            process.kill()
            process.wait()

    def _answers(self) -> bool:
        with suppress(OSError, httpx.TransportError), self.api() as api:
            return api.get("/info").is_success
        return False
