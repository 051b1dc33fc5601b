"""`--share` and "Anyone with the link", against a stand-in for cloudflared."""

import os
import signal
from urllib.parse import urlsplit

import pytest

from server.api.limits import MISSES
from server.pages.qr import qr_code
from tests.server.desk_client import Holder
from tests.server.host_client import devices_on, host_of, is_listening, page_of
from tests.server.process import Bones, free_port
from tests.server.table_client import Stream, api_of, eventually, four_people, is_over, ok, play_until
from tests.support.cloudflared import HOSTNAME, Cloudflared

pytestmark = [pytest.mark.systems("linux", "darwin"), pytest.mark.sqlite]
PUBLIC_URL = f"https://{HOSTNAME}"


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
            assert (qr_code(PUBLIC_URL) in page_of(host), devices_on(host)) == (True, 3)
            page_on_the_laptop = {"Origin": "https://elsewhere.test"}
            assert is_limited(own, lambda n: page_on_the_laptop | {"CF-Connecting-IP": f"198.51.100.{n}"})

        assert bones.ask_to_stop() == 0
        eventually(lambda: not is_running(cloudflared))


def test_bones_carries_on_whatever_becomes_of_it_and_leaves_nothing_when_killed(cloudflared, tmp_path):
    with (
        Bones(tmp_path, ["--share"], env=cloudflared.env) as bones,
        api_of(bones) as own,
        host_of(bones) as host,
    ):

        def share(expected):
            ok(host.post("/mode", json={"mode": "internet"}))
            eventually(lambda: expected in page_of(host))

        assert "needs the free program cloudflared" in page_of(host)
        assert "cloudflared isn't installed" in bones.output
        assert is_limited(own, lambda n: {"CF-Connecting-IP": f"198.51.100.{n}"})
        cloudflared.program.write_text("#!/bin/sh\nexit 1\n")
        cloudflared.program.chmod(0o755)
        share("The internet link has stopped")

        cloudflared.install()
        cloudflared.connect()
        share(HOSTNAME)
        share(HOSTNAME)
        assert len(cloudflared.starts) == 1
        cloudflared.disconnect()
        eventually(lambda: "Cloudflare is out of reach" in page_of(host))
        assert public_url(own) is None
        cloudflared.connect()
        eventually(lambda: public_url(own))

        os.kill(cloudflared.starts[-1]["pid"], signal.SIGKILL)
        eventually(lambda: "The internet link has stopped" in page_of(host))
        assert (public_url(own), bones.output.count("The tunnel has stopped")) == (None, 2)

        share(HOSTNAME)
        assert ok(host.post("/mode", json={"mode": "computer"})) == {"public_url": None}
        eventually(lambda: not is_running(cloudflared))

        share(HOSTNAME)
        bones.stop()
        eventually(lambda: not is_running(cloudflared))
        assert "Traceback" not in bones.output
