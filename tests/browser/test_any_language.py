"""Names in any script, and the device's language, clock and decimal mark, in the offline app."""

import json

from playwright.sync_api import expect

from core import codec
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from tests.browser.player import (
    button,
    downloaded,
    go,
    put_in_storage,
    sees,
    stored,
    tap,
)
from tests.server.table_client import eventually
from tests.support.device import scored

TEAMS = (Pair(("王小明", "山田はなこ")), Pair(("김민준", "=Peña 😀👩\u200d🍳🇩🇴\u202e")))
RECORD = scored("one", Score(Team.A, 41), teams=TEAMS, started="2026-01-01T21:30:00+00:00")
KEPT_FONTS = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().filter(({ url }) => url.includes("/static/fonts-")).length;
}"""


def check_times_and_csv(page, shown, separator):
    record = codec.dumps(scored("plain", started=RECORD.started))
    put_in_storage(page, {"match/plain": record, "summary/open/plain": ""})  # A blank one is made again.
    go(page, "/history")
    sees(page, f", {shown}")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    csv = downloaded(page, "Guardar una copia", "CSV…").read_text(encoding="utf-8-sig")
    assert len(csv.splitlines()[0].split(separator)) > 5


def test_in_spain_with_fonts_that_come_on_first_need_once_each_and_are_kept(new_device, open_app):
    page = open_app(on=new_device(locale="es-ES", timezone_id="UTC"))
    check_times_and_csv(page, "21:30", ";")
    assert page.evaluate(KEPT_FONTS) == 0
    put_in_storage(page, {"match/one": codec.dumps(RECORD)})
    asked = []
    page.on("request", lambda request: "/static/fonts-" in request.url and asked.append(request.url))
    go(page, "/match/one")
    sees(page, "山田はなこ")
    eventually(lambda: page.evaluate(KEPT_FONTS) == 2)
    assert sorted(url.rpartition("/")[2] for url in asked) == [
        "NotoColorEmoji-Regular.woff2",
        "NotoSansCJK-Regular.woff2",
    ]


def test_in_the_dominican_republic_on_plain_http_which_says_once_that_it_needs_the_server(
    new_device, open_app
):
    page = open_app(on=new_device(locale="es-DO", timezone_id="UTC"), plain_http=True)
    sees(page, "necesita el servidor")
    expect(button(page, "Guardar una copia")).to_be_visible()
    tap(page, "Entendido")
    check_times_and_csv(page, "9:30", ",")
    go(page, "/")
    expect(button(page, "Ajustes")).to_be_visible()
    expect(button(page, "Entendido")).to_have_count(0)
    tap(page, "Ajustes", "English")
    sees(page, "Text size")
    assert json.loads(stored(page)["settings"])["language"] == "en"


def test_arabic_and_hebrew_get_fonts_offline_and_a_missing_font_is_asked_for_once(bones, open_app):
    page, asked = open_app(), []
    page.on("request", lambda request: "/fallback/" in request.url and asked.append(request.url))
    bones.stop()
    for script, name in (("arabic", "ليلى"), ("hebrew", "נועה")):
        record = scored(script, teams=(Pair((name, "Ana มะลิ 😀")), Pair(("Ben", "Dee"))))
        put_in_storage(page, {f"match/{script}": codec.dumps(record)})
        with page.expect_response(f"**/fallback/notosans{script}/**") as font:
            go(page, f"/match/{script}")
        assert font.value.body().startswith(b"wOF2")
        sees(page, name)
    tap(page, "Ben & Dee won", "9", "Save: 0 to 9")
    sees(page, "Ben & Dee 9, 141 to go")
    assert len(asked) == len(set(asked)) > 2
