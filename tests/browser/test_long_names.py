"""Long names on the TV and on paper: whole, inside their boxes, and large."""

import pytest

from tests.support.evenings import Evening, long_names

# Each name now on show: its text, its size in px, and whether it is all inside its box and the page.
SHOWN = """(selector) => [...document.querySelectorAll(selector)].flatMap((name) => {
  if (!name.getClientRects().length) return [];
  const text = name.getBoundingClientRect(), drawn = name.closest("foreignObject");
  const boxes = [drawn, name.closest("[data-items]"), name.closest("section")].filter(Boolean);
  const inside = boxes.map((each) => each.getBoundingClientRect()).every((box) =>
    Math.min(text.left - box.left, box.right - text.right, text.top - box.top, box.bottom - text.bottom) > -2
  );
  const size = parseFloat(getComputedStyle(name).fontSize) * (drawn?.getScreenCTM().a ?? 1);
  return [[name.textContent, size, inside]];
})"""
PX_A_MM = 96 / 25.4


@pytest.mark.parametrize("count", [8, 64])
def test_each_name_is_whole_and_large_on_the_tv_and_in_print(bones, new_device, count):
    names = long_names(count)
    evening = Evening(bones, names, tables=12, draw=False)
    page = new_device(installed=False, viewport=(1920, 1080)).context.new_page()
    page.clock.install()

    def seen_on_the_tv(least):
        page.goto(evening.url)
        seen = {section: set() for section in least}
        for _turn in range(page.locator(".sheets .page").count() + 14):
            for section, size in least.items():
                shown = page.evaluate(SHOWN, f"{section} bdi")
                assert [each for each in shown if each[1] < size or not each[2]] == []
                seen[section] |= {each[0] for each in shown}
            page.clock.fast_forward(10_000)
        return seen

    assert seen_on_the_tv({".now": 36}) == {".now": set(names)}
    evening.post("/draw")
    evening.post("/changes", event={"type": "announce", "text": "Food is served in the back room"})
    evening.play(count // 4)
    state = evening.get()
    playing = {team for match in state["matches"] if match["state"] == "playing" for team in match["teams"]}
    seen = seen_on_the_tv({".now": 38, ".next": 32, ".sheets": 24})
    assert seen[".now"] == {names[int(team[1:]) - 1] for team in playing}
    assert seen[".sheets"] == set(names)

    page.emulate_media(media="print")
    page.set_viewport_size({"width": round(259 * PX_A_MM), "height": round(190 * PX_A_MM)})
    page.goto(f"{evening.url}/print/bracket")
    printed = page.evaluate(SHOWN, "svg bdi")
    assert {each[0] for each in printed} == set(names)
    assert [each for each in printed if each[1] < 13 * 96 / 72 or not each[2]] == []
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == page.locator(".leaf").count()
