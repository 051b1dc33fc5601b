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


class Caddy:
    def __init__(self, folder: Path, upstream_ports: list[int]) -> None:
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}/"
        self.log = folder / "caddy.log"
        self._upstreams = " ".join(f"127.0.0.1:{port}" for port in upstream_ports)

    def trust(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.folder / "pki" / "authorities" / "local" / "root.crt")

    def api(self, source: str = "127.0.0.1") -> httpx.Client:
        """A client at that loopback address."""
        transport = httpx.HTTPTransport(verify=self.trust(), local_address=source)
        return httpx.Client(
            base_url=f"{self.url}api/v1", transport=transport, timeout=PATIENCE, trust_env=False
        )

    @contextmanager
    def running(self):
        site = SAMPLE.read_text("utf-8")
        for before, after in (
            ("127.0.0.1:8150", self._upstreams),
            ("bones.example", "127.0.0.1, bones.test"),
        ):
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

    def wait_until_it_misses(self, port: int) -> None:
        """Until its health check has failed, Caddy 2.6 may answer 502 to a request with a body."""

        def failed_checks() -> int:
            lines = self.log.read_text().splitlines()
            return sum("health_checker" in line and f':{port}","error"' in line for line in lines)

        before = failed_checks()
        # It logs a failure before it acts on it.
        eventually(lambda: failed_checks() >= before + 2)

    def _answers(self) -> bool:
        with suppress(OSError, httpx.TransportError), self.api() as api:
            return api.get("/info").is_success
        return False
