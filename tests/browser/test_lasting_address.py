"""The app on a plain file server, and a laptop at one address after another: in Chromium and in WebKit."""

import json
import secrets

import pytest

from core import codec
from core.text.links import app_link
from server.site.build import build_site, write_site
from tests.browser import engines, passes
from tests.browser.everywhere import DesktopPlayer, TouchPlayer
from tests.browser.passes import Names
from tests.browser.player import reload
from tests.browser.static_host import StaticHost
from tests.browser.support import wait_until_saved_offline
from tests.server.club_client import Member, won
from tests.server.process import Bones, free_port
from tests.server.table_client import api_of


@pytest.fixture
def site(tmp_path, bytecode):
    host = StaticHost(tmp_path)
    write_site(build_site(deflate=True), host.site)
    bytecode.put_on(host.site)
    yield host
    host.stop()


@pytest.fixture
def laptop(tmp_path, site):
    with Bones(tmp_path, ("--app-url", site.url)) as running:
        yield running


def two_club_nights(player, site, laptop, open_link, while_down=lambda: None):
    player.put_in_storage({"match/old": codec.dumps(won("old", started="2026-01-01T20:00:00+00:00"))})
    player.put_in_storage(
        {"tournament/filler": secrets.token_urlsafe(700_000)}
    )  # The link is near its limit.
    player.run("() => document.dispatchEvent(new Event('visibilitychange'))")  # It reads them again.
    player.tap("This address won’t last…")
    player.arrive_at(site.url)
    player.tap("Bring them here")
    player.sees("New: 1.")
    assert len(player.stored("tournament/filler")[0]) > 900_000
    player.tap("OK")

    with api_of(laptop) as api:
        keeper = Member.keeper(api)
        open_link(app_link(laptop.url, f"/shared-club/{keeper.code}/{keeper.invitation().token}", site.url))
        player.type(Names.YOUR_NAME, "Ana")
        player.tap("Join the club")
        player.sees("Up to date at")
        passes.play_online(player, api)

    laptop.stop()
    player.go("/")
    while_down()
    open_link(app_link(laptop.url, "", site.url))
    player.sees("No Bones answers at this link")
    player.go("/new")
    player.type(Names.PLAYER, "Ana")
    player.type(Names.PARTNER, "Cruz")
    player.tap(Names.START, Names.WON("Ana & Cruz"), "1", "5", "0", "Save…")
    player.sees("Rematch")
    player.go("/")
    player.sees("1 thing waits to be sent")

    laptop.port = free_port()
    laptop.start()
    open_link(app_link(laptop.url, "", site.url))
    with api_of(laptop) as keeper.api:
        assert list(player.until(keeper.totals, "The match never arrived").values()) == [[150, 0]]
        player.until(lambda: not player.stored("outbox/"), "The outbox never emptied")
        assert len([one for one in keeper.fetch()[0] if one["key"].startswith("match/")]) == 1
    player.tap("Back to online table…")
    player.sees("Dee")
    (seat,) = map(json.loads, player.stored("seat/"))
    assert seat["server"].startswith(laptop.url)
    player.go("/history")
    player.sees("Ana & Cruz 150")
    assert len(player.stored("summary/done/")) == 2


def test_in_chromium_with_pasted_links_and_the_site_down_too(site, laptop, new_device, bytecode):
    device = new_device(installed=False, permissions=["clipboard-read", "clipboard-write"])
    with device.beside(laptop.url) as page:
        bytecode.give(page.evaluate, laptop.url)
    player = TouchPlayer(page := device.open(laptop.url))

    def paste(link):
        player.go("/")
        player.run("(link) => navigator.clipboard.writeText(`Come! ${link}`)", link)
        player.tap("Open a link")

    def reopen_offline():
        wait_until_saved_offline(page)
        site.stop()
        reload(page)

    two_club_nights(player, site, laptop, paste, reopen_offline)


@pytest.mark.systems("linux")
def test_in_webkit_with_scanned_links_and_the_other_jobs(site, laptop, bytecode):
    with engines.webkit() as driver:
        player = DesktopPlayer(driver, laptop.url, bytecode)
        two_club_nights(player, site, laptop, lambda link: player.go(link.partition("#")[2]))
        passes.pass_and_play(player)
        with api_of(laptop) as api:
            passes.run_the_desk(player, api)
