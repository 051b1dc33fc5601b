"""From a 12-megapixel photo to its total, in the browser: `python -m tests.benchmarks.photo_time`."""

import json
import os
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from core import codec
from tests.browser.answers import wait_for_answer
from tests.browser.player import button, put_in_storage, tap
from tests.browser.support import Device
from tests.server.process import Bones
from tests.support.device import scored
from tests.support.photos import from_a_phone, picture

STOPWATCH = """() => void (globalThis.timed = new Promise((resolve) =>
  addEventListener("change", async () => {
    const start = performance.now();
    while (!document.querySelector("flt-semantics-host").textContent.includes("Save: 86"))
      await new Promise(requestAnimationFrame);
    resolve((performance.now() - start) / 1000);
  }, { capture: true, once: true })))"""


def seconds_to_total(page, photo):
    with page.expect_file_chooser() as camera:
        button(page, "Count from a photo").tap()
    page.wait_for_timeout(5000)  # A person aims, and meanwhile the counter loads.
    wait_for_answer(page)
    page.evaluate(STOPWATCH)
    camera.value.set_files(photo)
    seconds = page.evaluate("timed")
    tap(page, "Keypad")
    return seconds


def main(folder):
    photo = folder / "photo.jpg"
    photo.write_bytes(from_a_phone(picture(6), (3000, 4000)))
    with (
        sync_playwright() as playwright,
        Bones(folder) as bones,
        closing(Device(playwright, folder / "profile", webgl=False)) as device,
    ):
        page = device.open(bones.url)
        put_in_storage(page, {"match/m": codec.dumps(scored("m"))})
        page.evaluate("location.hash = '/match/m/won-0'")
        first, *later = (seconds_to_total(page, photo) for _ in range(4))
        folders = json.loads(page.locator("#folders").text_content())
        size = httpx.get(f"{bones.url}{folders['counter']}counter.zip").num_bytes_downloaded
    print(
        f"First {first:.1f} s; then a median of {statistics.median(later):.1f} s, {min(later):.1f} s at best"
    )
    print(f"Download {size / 1e6:.1f} MB; load average {os.getloadavg()[0]:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
