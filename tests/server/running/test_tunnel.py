"""`--share` and "Anyone with the link", against a stand-in for cloudflared."""

import asyncio
import io
import os
import signal
import tarfile
from urllib.parse import urlsplit

import pytest

from server.api.limits import MISSES
from server.pages.qr import qr_code
from server.process import cloudflared as program
from server.process import tunnel
from server.process.addresses import shared_as_last_time
from server.process.settings import ServerSettings
from tests.server.desk_client import Holder
from tests.server.host_client import devices_on, fetching_from, host_of, is_listening, page_of
from tests.server.process import Bones, free_port
from tests.server.table_client import (
    PATIENCE,
    Stream,
    api_of,
    eventually,
    four_people,
    is_over,
    ok,
    play_until,
)
from tests.support.cloudflared import HOSTNAME, Cloudflared, release

pytestmark = [pytest.mark.systems("linux", "darwin"), pytest.mark.sqlite]
PUBLIC_URL = f"https://{HOSTNAME}"
APP_URL = "https://club.test/bones/"


@pytest.fixture
def cloudflared(tmp_path):
    return Cloudflared(tmp_path, free_port())


def public_url(api):
    return ok(api.get("/info"))["public_url"]


def is_running(cloudflared):
    return is_listening("127.0.0.1", urlsplit(cloudflared.url).port)


def is_limited(api, headers_of):
    guesses = range(MISSES.burst + 50)
    return any(api.get(f"/codes/A{n:05}", headers=headers_of(n)).status_code == 429 for n in guesses)


@pytest.mark.slow
def test_four_friends_play_through_it_and_each_is_limited_alone(cloudflared, tmp_path):
    cloudflared.install()
    with Bones(tmp_path, ["--share"], env=cloudflared.env) as bones, api_of(bones) as own:
        (start,) = eventually(lambda: cloudflared.starts)
        assert start["arguments"][:4] == ["tunnel", "--url", bones.url.rstrip("/"), "--metrics"]
        assert (own.get(f"{bones.url}healthz").status_code, public_url(own)) == (200, None)
        cloudflared.connect()
        assert eventually(lambda: public_url(own)) == PUBLIC_URL
        eventually(lambda: PUBLIC_URL in bones.output)
        assert bones.output.index("passes through Cloudflare") < bones.output.index(PUBLIC_URL)

        with api_of(cloudflared) as api, host_of(bones) as host:
            guests = four_people(api, rules={"target": 50})
            held_back, stream = guests[0].stream(), Stream(api, f"{guests[0].path}/events", {}, "POST")
            totals = play_until(guests, is_over)["totals"]
            assert (stream.wait(is_over)["totals"], held_back.events) == (totals, [])
            code = Holder.drawn(api).code
            assert qr_code(f"{PUBLIC_URL}/t/{code}/teams") in own.get(f"{bones.url}t/{code}").text
            assert api.post(f"{cloudflared.url}host/stop").status_code == 401

            assert is_limited(api, lambda _n: {"X-Visitor": "203.0.113.66"})
            assert api.get("/codes/AAAAAA", headers={"X-Visitor": "203.0.113.2"}).status_code == 404
            assert own.get("/codes/AAAAAA").status_code == 404
            assert (qr_code(f"{PUBLIC_URL}/") in page_of(host), devices_on(host)) == (True, 3)
            page_on_the_laptop = {"Origin": "https://elsewhere.test"}
            assert is_limited(own, lambda n: page_on_the_laptop | {"CF-Connecting-IP": f"198.51.100.{n}"})

        assert bones.ask_to_stop() == 0
        eventually(lambda: not is_running(cloudflared))


def test_it_is_fetched_when_asked_replaced_when_it_ends_and_remembered(cloudflared, tmp_path):
    with (
        release() as github,
        Bones(tmp_path, ["--share", "--app-url", APP_URL], fetching_from(github), cloudflared.env) as bones,
        api_of(bones) as own,
        host_of(bones) as host,
    ):

        def shows(expected):
            eventually(lambda: expected in page_of(host))

        def fetch(expected):
            assert host.post("/cloudflared").status_code == 202
            shows(expected)

        ok(host.post("/mode", json={"mode": "internet"}))
        assert ("Download it and share" in page_of(host), github.asked) == (True, [])
        assert "cloudflared isn't installed" in bones.output
        assert is_limited(own, lambda n: {"CF-Connecting-IP": f"198.51.100.{n}"})
        fetch("The download failed")
        github.file = as_released(b"<html>Sign in to this Wi-Fi")
        fetch("won’t run on this computer")
        assert list(bones.data_dir.glob("cloudflared*")) == []
        github.file = as_released(cloudflared.script)
        cloudflared.connect()
        fetch(HOSTNAME)
        fetch(HOSTNAME)
        assert github.asked == [f"/latest/download/{program.release_file()}", "/file"] * 3
        link = f"{APP_URL}#/at/{HOSTNAME}"
        assert (qr_code(link) in page_of(host), f"can open {link}" in bones.output) == (True, True)

        cloudflared.disconnect()
        shows("The connection was lost")
        assert public_url(own) is None
        cloudflared.connect()
        shows(HOSTNAME)
        assert (len(cloudflared.starts), "Send it again" in page_of(host)) == (1, False)

        os.kill(cloudflared.starts[-1]["pid"], signal.SIGKILL)
        shows("This is a new link. Send it again.</b> The program cloudflared stopped.")
        assert (public_url(own), bones.output.count("cloudflared stopped")) == (PUBLIC_URL, 1)

        bones.stop()
        eventually(lambda: not is_running(cloudflared))
        assert "Traceback" not in bones.output
        bones.flags = []
        bones.start()
        shows(HOSTNAME)
        assert "as you chose last time" in page_of(host)
        assert "as you chose last time" in bones.output
        assert ok(host.post("/mode", json={"mode": "computer"})) == {"public_url": None}
        assert "last time" not in page_of(host)
        assert not shared_as_last_time(ServerSettings(data_dir=bones.data_dir)).share
        eventually(lambda: not is_running(cloudflared))


def as_released(script, name=None):
    if not (name or program.release_file()).endswith(".tgz"):
        return script
    packed, member = io.BytesIO(), tarfile.TarInfo("cloudflared")
    member.size = len(script)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(script))
    return packed.getvalue()


def test_a_mac_gets_the_program_out_of_its_archive(cloudflared, tmp_path, monkeypatch):
    name = "cloudflared-darwin-arm64.tgz"
    with release() as github:
        monkeypatch.setattr(program, "RELEASE", github.url)
        monkeypatch.setenv("no_proxy", "*")
        github.file = as_released(cloudflared.script, name)[:60]
        with pytest.raises(program.FetchError):
            asyncio.run(program.fetch(name, tmp_path, print))
        github.file = as_released(cloudflared.script, name)
        asyncio.run(program.fetch(name, tmp_path, print))
    assert (tmp_path / "cloudflared").read_bytes() == cloudflared.script


def test_each_trouble_is_named_and_another_tunnel_follows(cloudflared, tmp_path, monkeypatch):
    monkeypatch.setenv("BONES_CLOUDFLARED", str(cloudflared.program))
    for name in ("_POLL", "_RECONNECT", "_FIRST_PAUSE", "_LONGEST_PAUSE"):
        monkeypatch.setattr(tunnel, f"{name}_SECONDS", 0.05)
    cloudflared.program.touch(0o755)

    async def evening():
        news = asyncio.Queue()
        link = tunnel.Tunnel(
            ServerSettings(data_dir=tmp_path), lambda: news.put_nowait(link.trouble or link.url)
        )

        async def hears(expected):
            while await asyncio.wait_for(news.get(), PATIENCE) != expected:
                pass

        link.start()
        await hears("cant_run")
        cloudflared.program.write_text("#!/bin/sh\nexit 1\n")
        await hears("no_address")
        with monkeypatch.context() as hurried:
            hurried.setattr(tunnel, "_CONNECT_SECONDS", 0)
            cloudflared.program.write_text("#!/bin/sh\nsleep 600\n")
            await hears("blocked")
        cloudflared.install()
        cloudflared.connect()
        await hears(PUBLIC_URL)
        assert link.why_replaced is None
        cloudflared.disconnect()
        await asyncio.to_thread(eventually, lambda: len(cloudflared.starts) == 2)
        cloudflared.connect()
        await hears(PUBLIC_URL)
        assert link.why_replaced == "dropped"
        await link.stop()

    asyncio.run(evening())
    eventually(lambda: not is_running(cloudflared))
