"""Names in any script, and the device's language, clock and decimal mark, in the offline app."""

import time

import pytest
from playwright.sync_api import expect

from core import codec
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from tests.browser.player import downloaded, put_in_storage, sees
from tests.browser.support import TIMEOUT_MS
from tests.support.device import scored

TEAMS = (Pair(("王小明", "山田はなこ")), Pair(("김민준", "=Peña 😀👩\u200d🍳🇩🇴\u202e")))
RECORD = scored("one", Score(Team.A, 41), teams=TEAMS, started="2026-01-01T21:30:00+00:00")
KEPT_FONTS = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().filter(({ url }) => url.includes("/static/fonts-")).length;
}"""


def test_fonts_come_on_first_need_once_each_and_are_kept(new_device, open_app):
    page = open_app(on=new_device(locale="es-ES"))
    assert page.evaluate(KEPT_FONTS) == 0
    put_in_storage(page, {"match/one": codec.dumps(RECORD)})
    asked = []
    page.on("request", lambda request: "/static/fonts-" in request.url and asked.append(request.url))
    page.evaluate("location.hash = '/match/one'")
    sees(page, "山田はなこ")
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while page.evaluate(KEPT_FONTS) < 2:
        assert time.monotonic() < deadline, "The fonts were not kept"
        page.wait_for_timeout(100)
    assert sorted(url.rpartition("/")[2] for url in asked) == [
        "NotoColorEmoji-Regular.woff2",
        "NotoSansCJK-Regular.woff2",
    ]


@pytest.mark.parametrize(("locale", "shown", "separator"), [("es-ES", "21:30", ";"), ("es-DO", "9:30", ",")])
def test_times_and_csv_follow_the_devices_region(new_device, open_app, locale, shown, separator):
    page = open_app(on=new_device(locale=locale, timezone_id="UTC"))
    put_in_storage(page, {"match/one": codec.dumps(scored("one", started=RECORD.started))})
    page.evaluate("location.hash = '/history'")
    page.reload()
    sees(page, f", {shown}")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    csv = downloaded(page, "Guardar una copia", "CSV…").read_text(encoding="utf-8-sig")
    assert len(csv.splitlines()[0].split(separator)) > 5
