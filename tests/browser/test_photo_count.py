"""Counting from a photo in the browser: its decoding, NumPy in Pyodide, and the counter's own download."""

import io
import json

import pytest
from PIL import Image

from core import codec
from tests.browser.player import (
    button,
    give_photo,
    put_in_storage,
    reload,
    sees,
    stored,
    tap,
)
from tests.server.table_client import eventually
from tests.support.device import scored
from tests.support.photos import from_a_phone, picture, saved

CAMERA = "Count from a photo"
HAS_COUNTER = """async () => {
  const { counter } = JSON.parse(document.getElementById("folders").textContent);
  while (!(await caches.match(`${counter}counter.zip`, { ignoreVary: true })))
    await new Promise((resolve) => setTimeout(resolve, 100));
}"""


def open_sheet(page, form):
    put_in_storage(page, {"match/m": codec.dumps(scored("m"))})
    page.evaluate("(form) => { location.hash = `/match/m/${form}`; }", form)


def shows_magenta_pips(page):
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return any(min(red - 60, blue - 30) > green for _, (red, green, blue) in screen.getcolors(10**6))


def test_an_installed_app_counts_photos_with_no_network(bones, device, open_app):
    page = open_app()
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    page.evaluate(HAS_COUNTER)
    device.context.new_cdp_session(page).send("Network.clearBrowserCache")
    bones.stop()
    open_sheet(page, "won-0")
    whole = saved(picture(1))
    for file, cause in (
        (b"9-4 5-5", "isn’t a picture"),
        (whole[: len(whole) // 2], "damaged or cut short"),
        (saved(Image.new("1", (11_000, 11_000)), "PNG"), "120 megapixels"),
    ):
        give_photo(page, CAMERA, file)
        sees(page, cause)
        tap(page, "OK")

    give_photo(page, CAMERA, saved(picture(4).crop((700, 0, 1000, 1000))))
    sees(page, "No tiles were found")
    give_photo(page, "Retake", from_a_phone(picture(3), (4000, 3000)))
    sees(page, "4 tiles.")
    upper, lower = (button(page, f"Tile {tile}").bounding_box()["y"] for tile in ("5-5", "6-1"))
    assert upper < lower - 44, "It should be upright"
    give_photo(page, "Add a photo", whole)
    tap(page, "Tile 8-8", "8 pips", "9 pips", "Tile 3-2", "Delete", "Save: 55 to 0")
    sees(page, "Five doubles")
    assert json.loads(stored(page)["match/m"])["events"] == [{"type": "score", "team": 0, "points": 55}]
    assert max(map(len, stored(page).values())) < 2000, "No photo should be kept"


@pytest.mark.pixels
def test_on_plain_http_the_counter_comes_with_the_first_photo_and_a_count_outlasts_a_reload(device, open_app):
    fetched = []
    device.context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page = open_app(plain_http=True)
    open_sheet(page, "blocked")
    button(page, CAMERA).wait_for()
    assert "counter.zip" not in fetched
    page.route("**/counter.zip", lambda route: route.abort(), times=1)
    give_photo(page, CAMERA, saved(picture(1)))
    sees(page, "needs a connection the first time")
    tap(page, "OK")
    give_photo(page, CAMERA, saved(picture(1)))
    sees(page, "2 tiles.")
    eventually(lambda: shows_magenta_pips(page))
    tap(page, "Count 23")
    reload(page)
    tap(page, "30", "31", "32", "Save: 62 to 0")
