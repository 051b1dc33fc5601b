"""What the host's page asks of a server, and a server whose Wi-Fi is on loopback."""

import re
import socket

import httpx

from tests.server.process import after
from tests.server.table_client import PATIENCE

WIFI, CABLE = "127.0.0.2", "127.0.0.3"
_NETWORKS = f"from server.process import addresses; addresses.lan_hosts = lambda adapters: {[WIFI, CABLE]}"
ON_MADE_UP_NETWORKS = after(_NETWORKS)


def fetching_from(release):
    """That server, with a stand-in for cloudflared's release."""
    moved = f"from server.process import cloudflared; cloudflared.RELEASE = {release.url!r}; "
    direct = "import os; os.environ['no_proxy'] = '*'; "
    return after(direct + moved + _NETWORKS)


def host_link(bones):
    return re.search(r"\S+/host#\w+", bones.output)[0]


def host_of(bones):
    url, key = host_link(bones).split("#")
    headers = {"Authorization": f"Bearer {key}"}
    return httpx.Client(base_url=url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False)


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
