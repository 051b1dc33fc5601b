"""One club on three phones."""

import json

from playwright.sync_api import expect

from core import codec
from tests.browser.player import (
    button,
    go,
    key_in,
    put_in_storage,
    reload,
    sees,
    stored,
    tap,
    type_into,
)
from tests.server.club_client import Member
from tests.server.table_client import api_of
from tests.support.club_phones import three_nights


def shared_link(page, *taps):
    page.evaluate(
        "navigator.canShare = () => true; navigator.share = async ({ text }) => (globalThis.sent = text); 0"
    )
    tap(page, *taps)
    return "http" + page.wait_for_function("globalThis.sent").json_value().rpartition("http")[2]


def keep_a_match(page, names, points):
    """The second team takes `points`, and then the first wins."""
    go(page, "/new")
    tap(page, *names.split(), "Start")
    match_id = page.url.rpartition("/")[2]
    for team, scored in ((1, points), (0, "150")):
        go(page, f"/match/{match_id}/won-{team}")
        key_in(page, scored)
        tap(page, "Save…")
    sees(page, "Rematch")
    return match_id


def test_three_phones_keep_and_correct_through_outages_and_have_each_match_once(
    open_app, bones, device, new_device
):
    page = open_app()
    put_in_storage(page, {f"match/{record.id}": codec.dumps(record) for record in three_nights()})
    reload(page)
    tap(page, "Ladder", "Start or join a club")
    type_into(page, "The club’s name", "Tuesday club")
    tap(page, "Start the club", "Count them too")
    sees(page, "Up to date at")
    club = json.loads(stored(page)["club/membership"])["membership"]
    with api_of(bones) as api:
        view = Member(api, club["code"], club["key"]).call("GET").json()
    invitation = f"/shared-club/{club['code']}/{view['invitation']}"
    ben_device, dee_device = new_device(), new_device()
    ben, dee = open_app(invitation, on=ben_device), open_app(invitation, on=dee_device)
    for phone, name in ((ben, "Ben"), (dee, "Dee")):
        sees(phone, "Which of these is you?")
        tap(phone, name)
        sees(phone, "Ramón: won 2, lost 0")
        assert invitation not in phone.url

    ben_device.context.set_offline(True)
    kept = keep_a_match(ben, "Ben Dee Ana Ramón", "30")
    keep_a_match(dee, "Dee Alberto Ana Ben", "12")
    bones.stop()
    ben_device.context.set_offline(False)
    go(ben, "/ladder")
    sees(ben, "1 match waits to be sent")
    page.goto(shared_link(ben, "Send tonight’s results"))
    sees(page, "Ben & Dee 150, Ana & Ramón 30")
    tap(page, "Add it to my phone", "More", "The club’s matches", "Ben & Dee 150…", "Correct this match")
    go(page, f"/match/{kept}/won-1/0")
    key_in(page, "45")
    tap(page, "Save…")
    reload(ben)
    bones.start()

    for phone in (page, dee, ben):
        go(phone, "/ladder/matches")
    for phone in (page, dee, ben):
        sees(phone, "5 matches in the club")
        expect(button(phone, "Ben & Dee 150, Ana & Ramón 45…")).to_have_count(1)
        expect(button(phone, "Dee & Alberto 150, Ana & Ben 12…")).to_have_count(1)
    with api_of(bones) as api:
        totals = Member(api, club["code"], club["key"]).totals()
    assert (len(totals), totals[kept]) == (5, [150, 45])
    go(ben, "/history")
    sees(ben, "Ben & Dee 150, Ana & Ramón 45")
    ben_device.context.set_offline(True)
    go(ben, "/ladder")
    reload(ben)
    sees(ben, "Dee: won 3, lost 1")
