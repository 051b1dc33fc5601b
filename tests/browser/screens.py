"""Makes docs/screens.png from the real app. Run with `python -m tests.browser.screens`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from core.events import Count, Score
from core.formats.record_json import dumps
from core.seats import Team
from server.site.build import ROOT
from tests.benchmarks.long_line import first_position, tiles_down
from tests.browser.player import put_in_storage, sees, tap
from tests.browser.support import PHONE, Device
from tests.server.process import Bones
from tests.support.device import scored

MARGIN = 20


def picture(page: Page) -> str:
    page.wait_for_timeout(4000)  # Ripples and slides end.
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def score_sheet(page: Page) -> str:
    games = [
        Score(Team.A, 41),
        Count((20, 4, 9, 17)),
        Count((9, 9, 20, 30)),
        Score(Team.B, 38),
        Count((6, 40, 22, 31)),
    ]
    put_in_storage(page, {"match/sheet": dumps(scored("sheet", *games))})
    page.evaluate("location.hash = '/match/sheet'")
    sees(page, "38 to go")
    return picture(page)


def blocked_game(page: Page) -> str:
    tap(page, "Blocked", "31", "12", "7", "14")
    return picture(page)


def table(page: Page) -> str:
    def has_a_choice_of_ends(view, _after) -> bool:
        is_midway = min(view.known.totals) > 40 and 15 <= tiles_down(view) <= 18
        return is_midway and len(view.actions) > 2 and view.actions[0].tile == view.actions[1].tile

    record, view = first_position(has_a_choice_of_ends)
    put_in_storage(page, {f"match/{record.id}": dumps(record)})
    page.evaluate(f"location.hash = '/table/{record.id}'")
    tap(page, str(view.actions[0].tile))
    return picture(page)


def side_by_side(page: Page, pictures: list[str], path: Path) -> None:
    width, height = PHONE
    page.set_viewport_size({"width": 3 * width + 4 * MARGIN, "height": height + 2 * MARGIN})
    page.set_content(
        f"<style>body {{ display: flex; gap: {MARGIN}px; margin: {MARGIN}px; background: #d9d6cf }}"
        f"img {{ width: {width}px; border-radius: 18px }}</style>{''.join(pictures)}"
    )
    page.screenshot(path=path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server, device = Bones(Path(scratch)), Device(playwright, Path(scratch) / "profile")
        server.start()
        try:
            app = device.open(server.url)
            shown = [score_sheet(app), blocked_game(app), table(app)]
            side_by_side(device.context.new_page(), shown, ROOT / "docs" / "screens.png")
        finally:
            device.close()
            server.stop()
