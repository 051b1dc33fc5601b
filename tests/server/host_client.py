"""What the host's page asks of a server, and a server whose Wi-Fi is on loopback."""

import re
import socket
import sys

import httpx

from tests.server.table_client import PATIENCE

WIFI, CABLE = "127.0.0.2", "127.0.0.3"
ON_MADE_UP_NETWORKS = (
    sys.executable,
    "-c",
    "from server.process import addresses; from server.cli import cli; "
    f"addresses.lan_hosts = lambda adapters: [{WIFI!r}, {CABLE!r}]; cli()",
)


def fetching_from(release):
    """That server, with a stand-in for cloudflared's release."""
    moved = f"from server.process import cloudflared; cloudflared.RELEASE = {release.url!r}; "
    direct = "import os; os.environ['no_proxy'] = '*'; "
    return (*ON_MADE_UP_NETWORKS[:2], direct + moved + ON_MADE_UP_NETWORKS[2])


def host_link(bones):
    return re.search(r"\S+/host#\w+", bones.output)[0]


def host_of(bones):
    url, key = host_link(bones).split("#")
    return httpx.Client(
        base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=PATIENCE, trust_env=False
    )


def page_of(host, language="en"):
    return host.get(str(host.base_url).rstrip("/"), params={"lang": language}).raise_for_status().text


def devices_on(host):
    return int(re.search(r"got through: <b>(\d+)", page_of(host))[1])


def is_listening(address, port):
    try:
        socket.create_connection((address, port), PATIENCE).close()
    except ConnectionError:
        return False
    return True
