"""The board and a table's page in Chromium. Neither loads the app."""

from playwright.sync_api import expect

from tests.browser.player import tap
from tests.server.table_client import api_of, ok
from tests.support.evenings import Evening, past_the_cap


def test_a_result_from_a_card_reaches_the_board_once(bones, new_device):
    evening = Evening(bones, ["<b>Alpha</b>", "Bravo", "Charlie", "Delta"], tables=1, draw=False)
    context = new_device(installed=False, viewport=(360, 640), timezone_id="America/Santo_Domingo").context
    asked, complaints = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("console", lambda message: complaints.append(message.text))
    board, phone = context.new_page(), context.new_page()
    board.set_viewport_size({"width": 1920, "height": 1080})
    board.goto(evening.url)
    expect(board.get_by_text("Checked in: 4 of 4")).to_be_visible()
    expect(board.locator("header time")).not_to_contain_text("UTC")

    card = evening.card(1)
    phone.goto(f"{bones.hall_url}t/{evening.code}/table#{card}")
    expect(phone.get_by_text("No match here just now")).to_be_visible()
    evening.post("/draw")
    evening.keep_score(1, (112, 67))
    expect(board.locator(".now article")).to_contain_text("<b>Alpha</b>112")
    phone.get_by_role("button", name="Watch the score").click()
    expect(phone.get_by_text("112")).to_be_visible()
    take_over = phone.get_by_role("link", name="Take over scoring")
    assert take_over.evaluate("link => link.href") == f"{bones.hall_url}#/card/{evening.code}/{card}"

    phone.get_by_role("button", name="Report the result").click()
    phone.get_by_role("radio", name="Delta").check()
    phone.get_by_role("textbox", name="Delta").fill("90")
    phone.get_by_role("textbox", name="Alpha").fill("112")
    phone.get_by_role("button", name="Continue").click()
    expect(phone.get_by_text("The winners can’t have the lower score.")).to_be_visible()
    phone.get_by_role("textbox", name="Delta").fill("155")
    phone.get_by_role("button", name="Continue").click()
    expect(phone.get_by_role("heading", name="Pass the phone to <b>Alpha</b>")).to_be_visible()

    # The report arrives, but its reply is lost and then the server dies.
    version, report = evening.get()["version"], "**/reports"
    phone.route(report, lambda route: route.abort())
    with phone.expect_request(report) as sent:
        phone.get_by_role("button", name="We lost: confirm").click()
    assert evening.post("/reports", card, **sent.value.post_data_json) == {"status": "accepted"}
    bones.stop()
    expect(board.get_by_text("Out of date")).to_be_visible()
    expect(phone.get_by_text("Sending the result")).to_be_visible()
    bones.start()
    phone.reload()
    phone.unroute(report)
    expect(phone.get_by_text("Result accepted")).to_be_visible()
    expect(board.get_by_text("Out of date")).to_be_hidden()
    expect(board.locator(".now article")).to_contain_text("Bravo")
    state = evening.get()
    assert (state["version"], state["matches"][0]["score"]) == (version + 1, [112, 155])

    phone.get_by_role("button", name="Done").click()
    expect(phone.get_by_role("link", name="Keep score")).to_be_visible()
    evening.post("/cards/1/revoke")
    expect(phone.get_by_text("This card no longer works")).to_be_visible()

    board.goto(f"{bones.hall_url}t/{evening.code}/print/cards#{evening.key}")
    expect(board.get_by_role("heading", name="Table 1")).to_be_visible()
    assert evening.key not in board.url
    assert [
        url for url in asked if card in url.partition("#")[0] or evening.key in url.partition("#")[0]
    ] == []
    assert [text for text in complaints if "Content Security Policy" in text] == []


def shows(page, words):
    """A table's page holds all its words, and hides most."""
    expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()


def test_a_mistyped_score_is_questioned_and_a_closed_table_still_reports(bones, new_device):
    with api_of(bones) as api:
        organiser = past_the_cap(api)
        phone = new_device(installed=False, viewport=(360, 640)).context.new_page()
        phone.goto(f"{bones.hall_url}t/{organiser.code}/table#{organiser.card(2).token}")
        shows(phone, "Time is up")
        tap(phone, "Report the result")
        phone.get_by_role("radio", name="Team 2").check()
        phone.get_by_role("textbox", name="Team 2").fill("171")
        phone.get_by_role("textbox", name="Team 3").fill("152")
        tap(phone, "Continue")
        shows(phone, "Both teams can’t reach 150")
        tap(phone, "Correct it")
        phone.get_by_role("textbox", name="Team 2").fill("1520")
        phone.get_by_role("textbox", name="Team 3").fill("88")
        tap(phone, "Continue")
        shows(phone, "further past 150 than one game can go")
        tap(phone, "It is right: ask the desk", "We lost: confirm")
        shows(phone, "No match could end on that score")
        tap(phone, "Done")
        shows(phone, "Reported: with the desk")
        tap(phone, "Report it again")
        phone.get_by_role("radio", name="Team 2").check()
        phone.get_by_role("checkbox").check()
        shows(phone, "gave up")
        ok(organiser.change("close_table", table=2))
        tap(phone, "Continue", "We lost: confirm", "Done")
        shows(phone, "This table is closed")
        assert [organiser.match("W2")[key] for key in ("winner", "forfeit")] == ["t2", True]
