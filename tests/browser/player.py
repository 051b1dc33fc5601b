"""Using the app as a player does: by the names on its buttons."""

import json
import re

from playwright.sync_api import expect

from tests.browser.answers import TWO_FRAMES, wait_for_answer
from tests.browser.support import wait_until_ready
from tests.server.process import run_bones

READ_STORE = """() => new Promise((resolve) => {
  indexedDB.open("bones").onsuccess = ({ target: { result: db } }) => {
    const store = db.transaction(db.objectStoreNames[0]).objectStore(db.objectStoreNames[0]);
    const keys = store.getAllKeys(), values = store.getAll();
    values.onsuccess = () =>
      resolve(Object.fromEntries(keys.result.map((key, i) => [key, values.result[i]])));
  };
})"""
WRITE_STORE = """(items) => new Promise((resolve) => {
  indexedDB.open("bones").onsuccess = ({ target: { result: db } }) => {
    const change = db.transaction(db.objectStoreNames[0], "readwrite");
    const store = change.objectStore(db.objectStoreNames[0]);
    for (const [key, value] of Object.entries(items)) store.put(value, key);
    change.oncomplete = () => resolve();
  };
})"""


def button(page, name):
    """A name that ends in … matches by its start."""
    if name.endswith("…"):
        return page.get_by_role("button", name=re.compile(f"^{re.escape(name[:-1])}".replace("/", r"\/")))
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        tap_on(button(page, name))


def tap_on(target):
    """Playwright waits until nothing covers the target, as the app does for a moment after a tap there."""
    _bring_into_view(target)
    target.tap()
    wait_for_answer(target.page)


def _bring_into_view(target):
    # Flutter follows the page's scrolling a frame later. Playwright would scroll and tap at once.
    target.evaluate(
        f"""(node) => {{
          const top = node.getBoundingClientRect().top;
          node.scrollIntoViewIfNeeded();
          if (node.getBoundingClientRect().top !== top) return ({TWO_FRAMES})();
        }}"""
    )
    wait_for_answer(target.page)


# The page taps by itself, since a busy machine would let a test's two taps drift apart.
_DOUBLE_TAP = """async (target, onceShown) => {
  const box = target.getBoundingClientRect();
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true };
  const tap = () => {
    const under = document.elementFromPoint(at.clientX, at.clientY);
    const finger = { ...at, pointerType: "touch", pointerId: 9, isPrimary: true };
    under.dispatchEvent(new PointerEvent("pointerdown", { ...finger, buttons: 1 }));
    under.dispatchEvent(new PointerEvent("pointerup", finger));
    under.dispatchEvent(new MouseEvent("click", at));
  };
  tap();
  while (!document.querySelector("flt-semantics-host").textContent.includes(onceShown))
    await new Promise(requestAnimationFrame);
  tap();
}"""


def double_tap(page, name, once_shown=""):
    """The second tap comes at once, or as soon as the words `once_shown` are on the screen."""
    _bring_into_view(button(page, name))
    button(page, name).tap(trial=True)
    button(page, name).evaluate(_DOUBLE_TAP, once_shown)
    wait_for_answer(page)


def go(page, route):
    page.evaluate("(route) => { location.hash = route; }", route)


def reload(page):
    page.reload()
    wait_until_ready(page)


def key_in(page, keys):
    tap(page, *("Plus" if key == "+" else key for key in keys))


def type_into(page, label, text):
    field = page.get_by_role("textbox", name=label)
    tap_on(field)
    expect(field).to_be_focused()
    expect(field).to_have_attribute("data-read", "")
    page.keyboard.insert_text(text)
    expect(field).to_have_value(re.compile(re.escape(text).replace("\\\n", r"\n"), re.IGNORECASE))
    wait_for_answer(page)


def showing(page, words):
    """Flutter gives some words as text and others as labels."""
    return page.get_by_text(words).or_(page.get_by_label(words)).first


def sees(page, words):
    expect(showing(page, words)).to_be_attached()


def downloaded(page, *taps):
    with page.expect_download() as download:
        tap(page, *taps)
    return download.value.path()


def give_photo(page, name, data):
    """Taps the button that opens the camera, and gives it this file."""
    with page.expect_file_chooser() as camera:
        button(page, name).tap()
    camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data})


def replayed(path):
    return json.loads(run_bones("replay", path, "--json").stdout)


def stored(page, prefix=""):
    return {key: value for key, value in page.evaluate(READ_STORE).items() if key.startswith(prefix)}


def put_in_storage(page, items):
    page.evaluate(WRITE_STORE, items)


def read_storage_again(page):
    """As the app does each time that it comes back into view."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for_answer(page)
