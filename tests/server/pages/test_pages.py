"""The room's pages, from a real server, and the drawn bracket."""

import re
from itertools import combinations

import httpx
import pytest

from core.match.record import Pair
from core.tournament import drawing
from core.tournament.desk.signup import draw_order
from core.tournament.desk.transition import apply
from core.tournament.events import AddTeams, Draw
from core.tournament.state import Tournament
from scripts import translations
from server.pages.hall_check import HallCheck
from server.pages.qr import qr_code
from server.store.database import Database
from server.store.engine import open_engine
from server.store.peers import Peers
from tests.support.evenings import Evening, long_names

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

PRINTOUTS = [
    "/print/bracket",
    "/print/sheets",
    "/print/standings",
    "/print/cards",
    "/print/rules",
    "/print/sign-up",
]
PAGES = ["", "/teams", "/team/t1", "/table", "/check/a1", "/sign-up", "/sign-up/a1", *PRINTOUTS]


def names(count):
    return [f"Los Tiburones del Caribe {number}" for number in range(1, count + 1)]


@pytest.fixture(scope="module")
def fetch():
    with httpx.Client(trust_env=False, timeout=30) as client:

        def get(url, token=None, **headers):
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            return client.get(url, headers=headers | ({"Authorization": f"Bearer {token}"} if token else {}))

        yield get


def test_each_page_is_under_100_kb_for_32_teams_all_evening(common_bones, fetch):
    evening = Evening(common_bones, names(32), tables=16)
    evening.configure(wifi_name="Parish Hall", wifi_password="double-nine", time_cap=45)
    static = sum(len(fetch(f"{common_bones.url}t/pages.{kind}").content) for kind in ("css", "js"))
    for matches in (0, 30, 40):
        evening.play(matches)
        for path in PAGES:
            page = fetch(
                evening.url + path, evening.key, accept_language="es", host="hall.test"
            ).raise_for_status()
            assert len(page.content) + static < 100_000, path
    assert "Champions" in fetch(evening.url).text
    assert "Final standings" in fetch(f"{evening.url}/print/standings").text
    assert "You are out" in fetch(f"{evening.url}/team/t32").text


@pytest.mark.parametrize("draw", [False, True])
def test_names_stay_text_and_nothing_is_inline_or_from_another_host(common_bones, fetch, draw):
    markup = "<u a='\">%s{{1}}"
    evening = Evening(common_bones, [markup, "فريق النجوم", "C", "D"], name=markup, draw=draw)
    evening.configure(wifi_name=markup)
    evening.play(1 if draw else 0)
    for path in PAGES:
        page = fetch(evening.url + path, evening.key, host="hall.test").raise_for_status()
        assert not re.search(r"<u\b", page.text), path
        assert "<bdi>&lt;u a=&#39;&#34;&gt;%s{{1}}</bdi>" in page.text, path
        assert not re.search(r"<style|\s(style|on\w+)=|<script(?![^>]* src=)|https?:|=\"//", page.text), path
        policy = page.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "<bdi>فريق النجوم</bdi>" in fetch(evening.url).text


def test_the_board_and_my_team_say_who_plays_where(common_bones, fetch):
    evening = Evening(common_bones, ["Alpha", "Bravo", "Charlie", "Delta", "Echo"], tables=1)
    evening.keep_score(1, (112, 67))
    board = fetch(evening.url).text
    assert "<bdi>Delta</bdi><b>112</b>" in board
    assert "Loser of match 1" in board
    assert re.search(r'Expected finish <b><time datetime="[-\dT:]+\+00:00">', board)
    assert re.search(r"Table 1.*Delta.*Us <b>67<", fetch(f"{evening.url}/team/t5").text, re.DOTALL)
    assert "You get the next free table" in fetch(f"{evening.url}/team/t2").text
    assert "Winner of match 1" in fetch(f"{evening.url}/team/t1").text
    evening.play(1)
    beaten = fetch(f"{evening.url}/team/t5").text
    assert re.search(r"Losses: 1.*Lost to <bdi>Delta</bdi>.*88–163", beaten, re.DOTALL)


@pytest.mark.parametrize("change", ["result", "forfeit", "withdrawal"])
def test_after_an_undo_each_page_is_as_before(common_bones, fetch, change):
    evening = Evening(common_bones, names(4), tables=1)

    def pages():
        texts = (fetch(evening.url + path).text for path in ("", "/teams", "/team/t1", "/print/bracket"))
        return [re.sub(r"<time.*?</time>", "", text) for text in texts]

    before, position = pages(), evening.get()["version"]
    if change == "withdrawal":
        evening.post("/changes", event={"type": "withdraw", "teams": ["t1"]})
    else:
        evening.post("/matches/W1/result", winner="t4", forfeit=change == "forfeit")
    assert all(now != then for now, then in zip(pages(), before, strict=True))
    evening.post("/changes", event={"type": "undo", "index": position, "force": True})
    assert pages() == before


def test_an_unchanged_page_is_not_sent_again(common_bones, fetch):
    evening = Evening(common_bones, names(4))
    url = f"{evening.url}/team/t1"
    tag = fetch(url).headers["ETag"]
    assert fetch(url, if_none_match=tag).status_code == 304
    evening.keep_score(1, (41, 10))
    assert fetch(url, if_none_match=tag).status_code == 200


def test_the_language_follows_the_browser_and_the_switch(common_bones, fetch):
    evening = Evening(common_bones, names(4))
    assert "Now playing" in fetch(evening.url, accept_language="fr").text
    assert "En juego" in fetch(evening.url, accept_language="es-DO,en;q=0.8").text
    assert "Now playing" in fetch(f"{evening.url}?lang=en", accept_language="es").text
    switched = fetch(f"{evening.url}/teams?lang=es").text
    assert '<html lang="es"' in switched
    assert "/team/t1?lang=es" in switched


def test_each_text_has_its_spanish_compiled():
    """If this fails, run scripts/translations.py."""
    path = translations.PAGES / "locales" / "es.po"
    catalogue = translations.read_catalogue(path)
    assert {m.id for m in catalogue if m.id} == {m.id for m in translations.page_texts() if m.id}
    assert translations.untranslated(catalogue) == []
    assert path.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)
    for message in filter(lambda each: each.id, catalogue):
        assert sorted(re.findall(r"%\S*?s", message.id)) == sorted(re.findall(r"%\S*?s", message.string))


def test_only_the_organiser_gets_the_cards(common_bones, fetch):
    evening = Evening(common_bones, names(4), tables=2)
    url, card = f"{evening.url}/print/cards", evening.card(2)
    cards = fetch(url, evening.key, host="hall.test").text
    assert qr_code(f"http://hall.test/t/{evening.code}/table#{card}") in cards
    refused = [fetch(url, token, host="hall.test") for token in (None, "wrong", card)]
    assert [(page.status_code, "<svg" in page.text) for page in refused] == [
        (200, False),
        (401, False),
        (403, False),
    ]


def test_the_hall_check_tells_the_desk(common_bones, fetch):
    evening, other = Evening(common_bones, names(2)), Evening(common_bones, names(2))
    assert evening.get("/check/c0ffee") == {"reached": False}
    assert "This phone got through" in fetch(f"{evening.url}/check/c0ffee").text
    assert evening.get("/check/c0ffee") == {"reached": True}
    assert other.get("/check/c0ffee") == {"reached": False}
    assert [fetch(f"{evening.url}/check/{nonce}").status_code for nonce in ("xyz", "a" * 33)] == [404, 404]


def test_the_hall_check_forgets_the_oldest(tmp_path):
    database = Database(open_engine(None, tmp_path))
    check = HallCheck(Peers(database))
    database.engine.dispose()
    for number in range(2001):
        check.note("AAAAAA", f"{number:x}")
    assert (check.reached("AAAAAA", "0"), check.reached("AAAAAA", "1")) == (False, True)


def test_links_use_the_public_url_and_wrong_codes_share_the_apis_limit(start_bones, fetch):
    bones = start_bones("--public-url", "https://bones.example/club")
    evening = Evening(bones, names(2))
    assert qr_code(f"https://bones.example/club/t/{evening.code}/teams") in fetch(evening.url).text
    assert fetch(f"{evening.url}/team/t9").status_code == 404
    unknown = fetch(f"{bones.url}t/AAAAAA", accept_language="es")
    assert (unknown.status_code, "Aquí no hay nada" in unknown.text) == (404, True)
    for guess in range(90):
        fetch(f"{bones.url}api/v1/tournaments/AAAA{guess:02}")
    assert any(fetch(f"{bones.url}t/CCCC{guess:02}").status_code == 429 for guess in range(90))


@pytest.mark.parametrize(
    "fit", [drawing.SCREEN, drawing.PAPER, drawing.PICTURE], ids=["screen", "paper", "picture"]
)
def test_each_match_is_drawn_once_inside_its_sheet_and_clear_of_the_others(fit):
    for count in [*range(2, 21), 32, 47, 64, 256]:
        teams = tuple(Pair(name=name) for name in (long_names if count % 3 else names)(count))
        state = apply(Tournament("id"), AddTeams(teams, checked_in=True, by="desk", at=0))
        state = apply(state, Draw(draw_order(state), by="desk", at=0))
        sheets = [sheet for page in drawing.draw(state, fit) for sheet in page]
        drawn = sorted(box.match.number for sheet in sheets for box in sheet.boxes)
        assert drawn == sorted(match.number for match in state.matches)
        # Each winner but the final's has a line onward, or the number of a match on another sheet.
        arrows = sum(box.onward is not None for sheet in sheets for box in sheet.boxes)
        assert arrows + sum(len(sheet.lines) for sheet in sheets) == len(drawn) - 1
        for sheet in sheets:
            assert (sheet.width <= fit.width, sheet.height <= fit.height) == (True, True)
            bottoms = {box: box.y + drawing.CAPTION + sum(box.slots) for box in sheet.boxes}
            for box in sheet.boxes:
                assert box.x + sheet.box_width <= sheet.width
                assert drawing.HEADING <= box.y < bottoms[box] <= sheet.height
            for one, other in combinations(sheet.boxes, 2):
                assert one.x != other.x or bottoms[one] <= other.y or bottoms[other] <= one.y


def test_the_wifi_password_is_only_for_the_organisers_key(common_bones, fetch):
    evening = Evening(common_bones, names(4))
    evening.configure(wifi_name="Hall", wifi_password="hush-hush")
    joins, card = qr_code("WIFI:T:WPA;S:Hall;P:hush-hush;;"), evening.card(1)
    # The key goes first, so that a page kept for it would be served to the others.
    shown = [path for path in PAGES if joins in fetch(evening.url + path, evening.key, host="hall.test").text]
    assert shown == ["", "/print/cards", "/print/sign-up"]
    api = f"{common_bones.url}api/v1/tournaments/{evening.code}"
    for url in [evening.url + path for path in PAGES] + [api, f"{api}/card", f"{api}/file"]:
        for token in (None, card, "wrong"):
            text = fetch(url, token, host="hall.test").text
            assert joins not in text, url
            assert "hush" not in text, url
    assert (
        fetch(evening.url, evening.key, if_none_match=fetch(evening.url).headers["ETag"]).status_code == 200
    )
    evening.configure(wifi_password="")
    assert qr_code("WIFI:S:Hall;;") in fetch(evening.url).text
