"""26 people at 6 tables: the phone that runs it, a member's and two guests', and the TV."""

from datetime import UTC, datetime, timedelta
from random import Random

from playwright.sync_api import expect

from core.documents.evenings import step_keys
from core.match.record import Pair
from tests.browser.player import button, go, key_in, sees, tap, type_into
from tests.server.club_client import Member, version, won
from tests.server.evening_client import PEOPLE
from tests.server.table_client import api_of, ok

SHARING = """navigator.canShare = () => true;
navigator.share = async ({ text, files }) => (globalThis.sent = [text, files[0].type]); 0"""


def earlier_evenings():
    """Two, a week apart, at which everyone played."""
    random = Random(5)
    for number in range(16):
        four = (PEOPLE * 2)[4 * number :][:4] if number < 7 else random.sample(PEOPLE[:8], 4)
        started = datetime.now(UTC) - timedelta(weeks=1 + number % 2, minutes=number)
        teams = Pair(tuple(four[:2])), Pair(tuple(four[2:]))
        yield version(won(f"old{number}", teams=teams, started=started.isoformat()))


def enter(page, team, points):
    tap(page, f"{team} won")
    key_in(page, points)
    tap(page, "Save…")


def test_an_evening_on_four_phones_and_a_tv_ends_with_each_match_once(bones, open_app, new_device):
    with api_of(bones) as api:
        keeper = Member.keeper(api, name="Círculo Cubano")
        keeper.send(*earlier_evenings())
        view = ok(keeper.call("GET"))
    invitation, dee_device = f"/shared-club/{keeper.code}/{view['invitation']}", new_device()
    device = new_device(paints=True)
    runner, member = open_app(invitation, on=device), open_app(invitation, on=new_device())
    for phone, name in ((runner, "Caridad"), (member, "Lázaro")):
        tap(phone, name)
        sees(phone, "Up to date at")
    go(runner, "/night")
    tap(runner, *PEOPLE[:26], "Start")
    sees(runner, "Table 6 · Now playing: Ana & Ben v Cruz & Dee")
    go(member, "/night")
    tap(member, "Table 2: Lázaro & Olga v Raúl & Tomás")

    with api_of(bones) as api:
        keeper.api = api
        (evening,) = step_keys(dict.fromkeys(one["key"] for one in keeper.fetch()[0]))
        token = ok(keeper.call("GET", f"/evenings/{evening}"))["token"]
    tv = device.context.new_page()
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.goto(f"{bones.hall_url}t/{keeper.code}/tv/{evening}/{token}")
    code = tv.locator("a.own").get_attribute("href").partition("#")[2]
    pepe, dee = open_app(code, on=new_device()), open_app(code, on=dee_device)
    tap(pepe, "Table 1: Caridad & Pepe v Ñico & Mirta")
    tap(dee, "Table 6: Ana & Ben v Cruz & Dee")
    enter(pepe, "Ñico & Mirta", "40")
    expect(tv.locator("article").first).to_contain_text("Ñico & Mirta40")

    tap(runner, "Who’s here", "Ramón", "Done")
    expect(tv.locator("aside")).to_contain_text("Ramón")
    dee_device.context.set_offline(True)
    enter(dee, "Cruz & Dee", "150")
    enter(pepe, "Caridad & Pepe", "150")
    expect(tv.locator("article").first).to_contain_text("Luis & Mae")
    tap(pepe, "Next match")
    expect(button(pepe, "Table 1: Caridad & Pepe v Luis & Mae")).to_be_attached()

    bones.stop()
    expect(tv.locator("#stale")).to_be_visible()
    enter(member, "Raúl & Tomás", "151")
    tap(runner, "Table 3 · Final score")
    type_into(runner, "Yolanda & Chucho", "150")
    type_into(runner, "Berta & Félix", "58")
    tap(runner, "Save…")
    dee_device.context.set_offline(False)
    bones.start()
    sees(runner, "Table 6 · Now playing: Cruz & Dee v")
    sees(runner, "Table 2 · Now playing: Raúl & Tomás v")

    tap(runner, "More", "Results so far", "Caridad & Pepe 150 – 40 Ñico & Mirta")
    go(runner, f"/match/{runner.url.rpartition('/')[2]}/won-1/0")
    key_in(runner, "45")
    tap(runner, "Save…")
    go(runner, "/night")
    expect(tv.locator(".leaders")).to_contain_text("1–0")
    tap(runner, "More", "End the evening")
    sees(runner, "Best of the night: Raúl & Tomás, 1–0")
    sees(runner, "2 shutouts, by")
    runner.evaluate(SHARING)
    tap(runner, "Send the picture")
    text, kind = runner.wait_for_function("globalThis.sent").json_value()
    assert ("#/results/" in text, kind) == (True, "image/png")
    expect(tv.locator("h1")).to_have_text("This evening has ended.")
    sees(pepe, "This evening has ended.")
    expect(button(dee, "Next match")).to_be_attached()

    for phone in (runner, member):
        go(phone, "/ladder/matches")
        sees(phone, "20 matches in the club")
        expect(button(phone, "Caridad & Pepe 150, Ñico & Mirta 45…")).to_have_count(1)
        go(phone, "/ladder")
    with api_of(bones) as api:
        keeper.api = api
        tonight = [totals for match, totals in keeper.totals().items() if not match.startswith("old")]
        best = keeper.ladder()["players"][:5]
    assert sorted(tonight) == [[0, 150], [0, 151], [150, 45], [150, 58]]
    tv.goto(bones.url + view["ladder"])
    for row, one in enumerate(best):
        expect(tv.locator("tbody tr").nth(row)).to_contain_text(one["name"])
        expect(tv.locator("tbody tr").nth(row)).to_contain_text(f"{one['won']}–{one['lost']}")
        for phone in (runner, member) if row > 2 else ():
            sees(phone, f"{one['name']}: won {one['won']}, lost {one['lost']}")
    go(member, "/")
    sees(member, "Next: ")
