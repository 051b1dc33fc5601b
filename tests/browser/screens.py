"""Makes docs/screens.png from the real app. Run with `python -m tests.browser.screens`."""

import base64
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from app.state.club import ClubCard, Placed
from core import codec
from core.match.events import Count, Score
from core.match.record import Record
from core.match.scoring import Ending
from core.match.seats import Team
from core.table.state import Table, TableView
from server.site.build import ROOT
from tests.benchmarks.long_line import at_last_result, first_position, tiles_down
from tests.browser.player import put_in_storage, sees, tap
from tests.browser.support import PHONE, Device
from tests.server.process import Bones
from tests.support.device import scored

MARGIN = 20
TABLET = (1200, 800)
PODIUM = (Placed(1, ("Caridad",), 21, 7), Placed(2, ("Lázaro",), 17, 9), Placed(3, ("Ñico",), 15, 10))
GAMES = [
    Score(Team.A, 41),
    Count((20, 4, 9, 17)),
    Count((9, 9, 20, 30)),
    Score(Team.B, 38),
    Count((6, 40, 22, 31)),
]


def picture(page: Page, size: tuple[int, int] = PHONE) -> str:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.wait_for_timeout(4000)  # Ripples and slides end.
    width = PHONE[0] if size == PHONE else 2 * PHONE[0] + MARGIN
    return f'<img width="{width}" src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def show(page: Page, route: str, words: str, record: Record) -> None:
    put_in_storage(page, {f"match/{record.id}": codec.dumps(record), f"summary/open/{record.id}": ""})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # The app reads them again.
    page.evaluate("(route) => { location.hash = route; }", route)
    sees(page, words)


def is_worth_showing(view: TableView, after: Table) -> bool:
    """Midway, after a block, with a tile that fits both ends."""
    is_midway = min(view.known.totals) > 40 and 15 <= tiles_down(view) <= 18
    has_a_choice = len(view.actions) > 2 and view.actions[0].tile == view.actions[1].tile
    return is_midway and has_a_choice and after.match.finished[-1].outcome.ending is Ending.BLOCKED


def pictures(page: Page) -> list[str]:
    kept = scored("sheet", *GAMES)
    played, view = first_position(is_worth_showing)
    put_in_storage(page, {ClubCard.PREFIX: codec.dumps(ClubCard("Círculo Cubano", PODIUM))})
    show(page, "/", "Ana & Cruz 112", kept)
    home = picture(page)
    show(page, "/match/sheet", "38 to go", kept)
    wide_scores, scores = picture(page, TABLET), picture(page)
    show(page, "/table/long", "Your turn", played)
    tap(page, str(view.actions[0].tile))
    wide_table, table = picture(page, TABLET), picture(page)
    show(page, "/table/result", "Next game", at_last_result(played))
    return [home, table, picture(page), scores, wide_table, wide_scores]


def side_by_side(page: Page, shown: list[str], path: Path) -> None:
    page.set_viewport_size({"width": 4 * PHONE[0] + 5 * MARGIN, "height": PHONE[1]})
    page.set_content(
        f"<style>body {{ display: flex; flex-wrap: wrap; gap: {MARGIN}px; margin: {MARGIN}px;"
        f"background: #d9d6cf }} img {{ border-radius: 18px }}</style>{''.join(shown)}"
    )
    page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        Bones(Path(scratch)) as server,
        closing(Device(playwright, Path(scratch) / "profile", webgl=False)) as device,
    ):
        shown = pictures(device.open(server.url))
        side_by_side(device.context.new_page(), shown, ROOT / "docs" / "screens.png")
