"""An individual event's sign-up and table card in Chromium. Neither loads the app."""

from playwright.sync_api import expect

from tests.server.desk_client import Holder
from tests.server.table_client import api_of, ok


def test_someone_signs_up_alone_and_a_card_reports_for_the_partners_that_it_showed(bones, new_device):
    page = new_device(installed=False, viewport=(360, 640)).context.new_page()
    with api_of(bones) as api:
        body = {"name": "Alone", "teams": ["Ana", "Ben", "Cruz", "Dee"], "format": {"kind": "individual"}}
        desk = Holder(api, **ok(api.post("/tournaments", json=body)))
        ok(desk.change("open_sign_up"))
        page.goto(f"{bones.hall_url}t/{desk.code}/sign-up")
        page.get_by_role("textbox").fill("Eli")
        page.get_by_role("button", name="Sign up").click()
        expect(page.get_by_text("Sent to the desk")).to_be_visible()
        asked = ok(desk.get("/file"))["events"][-1]
        ok(desk.post("/changes", event=asked["change"] | {"answers": asked["id"], "checked_in": True}))
        ok(desk.post("/draw"))

        page.goto(f"{bones.hall_url}t/{desk.code}/table#{desk.card(1).token}")
        for winners, answer in (("Ana & Dee", "teams have changed"), ("Ana & Eli", "Result accepted")):
            expect(page.locator(".sides p").first).to_contain_text(winners)
            page.get_by_role("button", name="Report the result").click()
            page.get_by_role("radio", name=winners).check()
            page.get_by_role("button", name="Continue").click()
            if "Dee" in winners:
                ok(desk.change("swap", round=1, teams=["t4", "t5"], force=True))
            page.get_by_role("button", name="We lost: confirm").click()
            expect(page.get_by_text(answer)).to_be_visible()
            page.get_by_role("button", name="Done").click()
        assert [desk.match("R1")[key] for key in ("winner", "partners")] == ["t1", ["t5", "t3"]]
