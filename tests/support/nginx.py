"""Real nginx on loopback, running the sample in deploy/ with only its ports and certificate changed."""

import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import trustme

from tests.server.process import free_port
from tests.server.table_client import PATIENCE
from tests.support.programs import find_nginx, required

SAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder: Path, upstream_ports: list[int]) -> None:
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}/"
        self._upstream_ports = upstream_ports
        self._authority = trustme.CA()
        certificate = self._authority.issue_cert("127.0.0.1")
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")

    def trust(self) -> ssl.SSLContext:
        return ssl.create_default_context(cadata=self._authority.cert_pem.bytes().decode())

    def api(self, source: str = "127.0.0.1") -> httpx.Client:
        """A client at that loopback address."""
        transport = httpx.HTTPTransport(verify=self.trust(), local_address=source)
        return httpx.Client(
            base_url=f"{self.url}api/v1", transport=transport, timeout=PATIENCE, trust_env=False
        )

    @contextmanager
    def running(self):
        (self.folder / "bones.conf").write_text(self._site())
        paths = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in _TEMPORARY)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log access.log; {paths} include bones.conf; }}"
        )
        command = [required(find_nginx()), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        process = subprocess.Popen(command)
        try:
            deadline = time.monotonic() + PATIENCE
            while not self._listens():
                assert process.poll() is None, (self.folder / "error.log").read_text()
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield self
        finally:
            process.kill()
            process.wait()

    def _listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _site(self) -> str:
        changes = {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/bones.example": str(self.folder),
        }
        for line, port in zip(
            ("server 127.0.0.1:8150 ", "# server 127.0.0.1:8151 "), self._upstream_ports, strict=False
        ):
            changes[line] = f"server 127.0.0.1:{port} "
        site = SAMPLE.read_text("utf-8")
        for before, after in changes.items():
            assert before in site
            site = site.replace(before, after)
        return site
