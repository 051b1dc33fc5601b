"""The room's pages for single elimination, Swiss, round robin and individual events."""

import pytest

from tests.server.desk_client import Holder
from tests.server.pages.reading import words
from tests.server.table_client import eventually, ok

pytestmark = pytest.mark.sqlite
PEOPLE = [{"players": [f"Ana{n}", ""]} for n in range(1, 10)]
PAGES = ["", "/teams", "/table", "/sign-up", *(f"/team/t{n}" for n in (1, 5))]
PAGES += [f"/print/{name}" for name in ("bracket", "sheets", "rules", "standings", "sign-up")]


def playing(desk):
    def is_paired():
        state = desk.state()
        return state["champion"] or any(match["state"] == "playing" for match in state["matches"])

    eventually(is_paired)
    return [match for match in desk.state()["matches"] if match["state"] == "playing"]


def play_a_round(desk):
    for match in playing(desk):
        ok(desk.result(match["id"], match["teams"][0], score=[160, 20 + match["number"]]))


def alone(api):
    desk = Holder(
        api,
        **ok(
            api.post(
                "/tournaments",
                json={"name": "Cup", "teams": PEOPLE, "format": {"kind": "individual", "rounds": 2}},
            )
        ),
    )
    ok(desk.post("/draw"))
    return desk


@pytest.mark.parametrize("kind", ["single_elimination", "round_robin", "swiss", "individual"])
def test_each_page_opens_from_the_draw_to_the_champion(api, page, kind):
    cut = {"cut": 4} if kind in ("swiss", "round_robin") else {}
    desk = alone(api) if kind == "individual" else Holder.drawn(api, 5, format={"kind": kind, **cut})
    for path in PAGES:
        text = words(ok_page(page(desk, f"{path}?lang=es")))
        assert "dos derrotas" not in text
    while playing(desk):
        for path in PAGES[::4]:
            assert "Second final" not in words(ok_page(page(desk, path)))
        play_a_round(desk)
        if kind == "individual":  # Two partners may finish level, and then wait for the desk.
            play_a_round(desk)
            break
    for path in PAGES:
        assert "Winners’ side" not in words(ok_page(page(desk, path)))


def ok_page(response):
    assert response.status_code == 200, response.url
    return response


def test_standings_and_their_reasons(api, page):
    desk = Holder.drawn(api, 5, format={"kind": "swiss", "rounds": 2})
    playing(desk)
    board = words(page(desk))
    assert ("Round 1 of 2" in board, "Sitting this round out: Team 5" in board) == (True, True)
    assert "You sit this round out" in words(page(desk, "/team/t5"))
    ok(desk.change("configure", changes={"look_first": True}))
    play_a_round(desk)
    assert "1 Team 1 1–0 +129 150 2 Team 2 1–0 +128 150 3 Team 5 1–0 +75 150" in words(page(desk))
    assert "The next round is about to be called." in words(page(desk), "now")
    assert "4 Team 4 Ana 4 & Cruz 4 0 1 −128 22" in words(page(desk, "/print/standings"))
    own = words(page(desk, "/team/t5"))
    assert "Behind Team 2 on margin, +75 to +128. Ahead of Team 4 on wins, 1 to 0." in own
    assert "A bye, which is a win Round 1 · margin +75 · points 150" in own


def test_the_cross_table_of_a_large_field_fits_the_paper(api, page):
    desk = Holder.drawn(api, 32, format={"kind": "round_robin"})
    ok(desk.result((match := playing(desk)[0])["id"], match["teams"][1], score=[77, 163]))
    printed = page(desk, "/print/standings")
    assert (printed.text.count('class="cross"'), words(printed).count("163 77")) == (2, 1)
    assert max(len(printed.content), len(page(desk).content)) < 100_000


def test_partners_are_named_wherever_a_match_is(api, page):
    desk = alone(api)
    match = playing(desk)[0]
    ours, theirs = (
        f"Ana{a[1:]} & Ana{b[1:]}" for a, b in zip(match["teams"], match["partners"], strict=True)
    )
    for path in ("", "/print/sheets"):
        assert f"{ours} {theirs}" in words(page(desk, path))
    own = words(page(desk, f"/team/{match['partners'][0]}"))
    assert f"Table 1 With Ana{match['teams'][0][1:]} Against {theirs}" in own
    assert [team["name"] for team in ok(desk.card(1).get("/card"))["match"]["teams"]] == [ours, theirs]


def test_people_sign_up_with_one_name(api, page):
    desk = Holder(api, **ok(api.post("/tournaments", json={"name": "Cup", "format": {"kind": "individual"}})))
    ok(desk.change("open_sign_up"))
    assert page(desk, "/sign-up").text.count("<input") == 1
