"""The ladder and the shared club, as a club's keeper uses them."""

import json

from playwright.sync_api import expect

from core import codec
from core.match.record import Pair
from tests.browser.player import button, downloaded, put_in_storage, sees, stored, tap, type_into
from tests.browser.support import wait_until_ready
from tests.server.club_client import Member, won
from tests.server.table_client import api_of

TABLES = ["Ana Ramón Ben Dee", "ramon ANA Ben Tito", "Dee Ben Ana Alberto"]


def history():
    for number, table in enumerate(TABLES):
        names = table.split()
        teams = (Pair(tuple(names[:2])), Pair(tuple(names[2:])))
        yield won(f"m{number}", teams=teams, started=f"2026-01-0{number + 1}T20:00:00+00:00")


def test_a_keeper_merges_players_shares_the_ladder_and_starts_a_season(open_app, bones, device):
    page = open_app()
    put_in_storage(page, {f"match/{record.id}": codec.dumps(record) for record in history()})
    device.context.set_offline(True)
    page.reload()
    wait_until_ready(page)
    tap(page, "Ladder")
    expect(button(page, "Ramón: won 2, lost 0…")).to_be_visible()
    tap(page, "Tito: won 0, lost 1…", "Rename or merge", "Merge with another player", "Alberto", "Merge them")
    sees(page, "Current streak: 2 losses")
    sees(page, "Against Ana: won 0, lost 1")
    device.context.set_offline(False)

    tap(page, "Back", "More", "Shared club")
    type_into(page, "The club’s name", "Tuesday club")
    tap(page, "Start the club", "Send earlier matches too")
    sees(page, "3 matches in the club")
    tap(page, "Dee & Ben…", "Remove the match")
    sees(page, "2 matches in the club")
    assert len(json.loads(downloaded(page, "More", "Export the club").read_bytes())["matches"]) == 2
    club = json.loads(stored(page)["shared/club"])
    with api_of(bones) as api:
        keeper = Member(api, club["code"], club["token"])
        link = keeper.ladder_url()
        reader = device.context.new_page()
        reader.goto(link)
        expect(reader.get_by_role("row").filter(has_text="Alberto").first).to_contain_text("0–1")

        tap(page, "More", "Revoke the links", "Yes, do it")
        sees(page, "Whoever scans this joins the club")
        tap(page, "OK")
        assert reader.goto(link).status == 404
        reader.close()
        invitation = keeper.invite().token

        tap(page, "More", "Leave the club", "Yes, do it")
        expect(button(page, "Join the club")).to_be_visible()
        page.goto(f"{bones.url}#/shared-club/{keeper.code}/{invitation}")
        tap(page, "Send earlier matches too")
        sees(page, "2 matches in the club")
        assert invitation not in page.url

    page.goto(f"{bones.url}#/ladder")
    tap(page, "Season 1", "Start a new season", "Yes, do it")
    sees(page, "Finish a match with names")
    tap(page, "Season 2", "All seasons", "Pairs", "Ben & Dee: won 1, lost 1…")
    sees(page, "Shutouts given: 1")

    tap(page, "Back", "Back", "Keep score")
    type_into(page, "Our player", "tit")
    tap(page, "Alberto")
    type_into(page, "Our partner", "alberto")
    tap(page, "Another Alberto", "Start")
    sees(page, "Alberto & Alberto (2)")
