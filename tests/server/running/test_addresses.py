"""Which address is announced, from made-up network interfaces."""

from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from server.cli.announcements import announcement
from server.process.addresses import player_urls, save_address
from server.process.settings import ServerSettings


@pytest.fixture
def interfaces(monkeypatch):
    def fit(down=(), **addresses):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        stats = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return fit


def test_the_wifi_comes_before_virtual_networks(interfaces):
    interfaces(
        lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", eth1=("fe80::1", 0, 2), wlan0="10.0.0.7"
    )
    assert player_urls(ServerSettings(lan=True)) == ["http://10.0.0.7:8150/", "http://172.17.0.1:8150/"]


@pytest.mark.parametrize(
    ("wifi", "others"),
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", ["TAP-Windows Adapter V9", "Realtek PCIe GbE", "WireGuard Tunnel"]),
        (
            "Realtek 8822CE Wireless LAN 802.11ac",
            ["Cisco AnyConnect", "Microsoft Wi-Fi Direct Virtual Adapter"],
        ),
        ("en0", ["bridge100", "utun4", "en7"]),
        ("wlp3s0", ["podman0", "ppp0", "enp0s31f6"]),
    ],
)
def test_the_wifi_is_first_on_each_system_and_the_others_are_offered(interfaces, wifi, others):
    interfaces(**{name: f"192.168.{n}.2" for n, name in enumerate(others)}, **{wifi: "10.0.0.7"})
    urls = player_urls(ServerSettings(lan=True))
    assert (urls[0], len(urls)) == ("http://10.0.0.7:8150/", len(others) + 1)


def test_the_address_that_a_disconnected_wifi_last_had_is_not_offered(interfaces):
    interfaces(down=["wlan0"], wlan0="192.168.1.20", eth0="10.0.0.7")
    assert player_urls(ServerSettings(lan=True)) == ["http://10.0.0.7:8150/"]


def test_only_lan_listens_beyond_this_machine():
    assert (ServerSettings().host, ServerSettings(lan=True).host) == ("127.0.0.1", "0.0.0.0")


def test_phones_get_an_address_a_code_and_a_word_on_plain_http(interfaces):
    interfaces(wlan0="192.168.1.20")
    settings = ServerSettings(lan=True)
    text = announcement(settings, player_urls(settings), None, "link")
    assert "open http://192.168.1.20:8150/" in text
    assert len(text.splitlines()) > 15
    assert "plain HTTP" in text


def test_a_change_of_address_is_a_warning_unless_links_open_the_lasting_app(interfaces):
    interfaces(wlan0="192.168.1.20")
    for how, link, warns in (
        ({"public_url": "https://hall.test"}, "https://club.test/#/at/hall.test", False),
        ({"lan": True}, "http://192.168.1.20:8150/", True),
    ):
        settings = ServerSettings(app_url="https://club.test/", **how)
        text = announcement(settings, player_urls(settings), "https://old.test/", "link")
        assert (f"open {link} or" in text, "Warning" in text) == (True, warns)


def test_having_no_network_is_said(interfaces):
    interfaces(lo="127.0.0.1")
    settings = ServerSettings(lan=True)
    assert "No network was found" in announcement(settings, player_urls(settings), None, "link")


def test_a_local_run_between_two_in_the_hall_is_no_change_of_address(tmp_path):
    hall, home = ServerSettings(lan=True, data_dir=tmp_path), ServerSettings(data_dir=tmp_path)
    assert save_address(hall, "http://10.0.0.7:8150/") is None
    assert save_address(home, "http://127.0.0.1:8150/") is None
    assert save_address(hall, "http://10.0.0.7:8150/") is None
    assert save_address(hall, "http://10.0.0.8:8150/") == "http://10.0.0.7:8150/"


@pytest.mark.parametrize("content", [b"", b"7", b"\xff", b'{"local": 3}'])
def test_a_damaged_note_is_replaced(tmp_path, content):
    (tmp_path / "addresses.json").write_bytes(content)
    assert save_address(ServerSettings(data_dir=tmp_path), "http://127.0.0.1:1/") is None
    assert save_address(ServerSettings(data_dir=tmp_path), "http://127.0.0.1:2/") == "http://127.0.0.1:1/"
