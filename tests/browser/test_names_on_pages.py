"""In Chromium, awkward names show as typed on each of the room's pages, and move nothing beside them."""

from playwright.sync_api import expect

from tests.support.evenings import Evening

MARKUP = "<u a='\">=1+1"
ARABIC, HEBREW = "فريق النجوم", "שרה ודן"
# Each closes the isolate round it, and then turns the rest of the line round.
OVERRIDES = ["Ana\u2069\u202e", "Ben\u2029\u202e", "Eva\u2069\u2067ש"]
PAGES = ["", "/teams", *(f"/team/t{n}" for n in range(1, 7)), "/check/a1"]
PRINTOUTS = ["/print/bracket", "/print/sheets", "/print/standings"]

# Takes each name whole and all else letter by letter, and lists what stands left of what it should follow.
OUT_OF_ORDER = """() => {
  const faults = [], last = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    let line = node.parentElement;
    while (line.tagName !== "text" && getComputedStyle(line).display === "inline") line = line.parentElement;
    const parts = node.data.matchAll(node.parentElement.closest("bdi") ? /.+/gs : /\\w/g);
    for (const part of parts) {
      const range = new Range();
      range.setStart(node, part.index);
      range.setEnd(node, part.index + part[0].length);
      const box = [...range.getClientRects()].find((each) => each.width), before = last.get(line);
      if (!box) continue;
      const sameLine = before && box.top < before.bottom - before.height / 2;
      if (sameLine && box.left < before.left) faults.push(line.textContent);
      last.set(line, box);
    }
  }
  return [...new Set(faults)];
}"""


def test_names_stay_text_and_reorder_nothing(bones, new_device):
    evening = Evening(bones, [MARKUP, ARABIC, HEBREW, *OVERRIDES], name=f"{MARKUP}{OVERRIDES[0]}", tables=2)
    evening.configure(wifi_name=OVERRIDES[0])
    pair = {"name": ARABIC, "players": [OVERRIDES[0], HEBREW]}
    evening.post("/changes", event={"type": "edit_team", "team": "t2", "pair": pair})
    evening.play(2)
    evening.keep_score(1, (112, 67))
    page = new_device(installed=False, viewport=(1280, 800)).context.new_page()

    def check():
        expect(page.locator("bdi", has_text=MARKUP).first).to_be_visible()
        assert (page.locator("u").count(), page.evaluate(OUT_OF_ORDER)) == (0, []), page.url

    for path in [*PAGES, *PRINTOUTS, f"/print/cards#{evening.key}"]:
        page.goto(f"{bones.hall_url}t/{evening.code}{path}")
        check()
    page.goto(f"{evening.url}/print/bracket")
    drawn = set(page.locator("svg bdi").all_text_contents())
    assert {MARKUP, ARABIC, "Ana", "Evaש"} <= drawn

    page.goto(f"{evening.url}/table#{evening.card(1)}")
    page.get_by_role("button", name="Report the result").click()
    check()
    page.get_by_role("radio", name="Ana").check()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("heading", name="Pass the phone")).to_be_visible()
    check()
