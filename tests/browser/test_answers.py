"""A test's tap meets the screen that the tap before it left, however slowly Python answers."""

from tests.browser.player import button, stored, tap

SLOW_PYTHON = """() => {
  const post = postMessage;
  globalThis.postMessage = (message, ...rest) => {
    const end = performance.now() + (message instanceof Uint8Array ? 200 : 0);
    while (performance.now() < end);
    post(message, ...rest);
  };
}"""


def test_a_tap_returns_once_its_answer_is_stored_and_drawn(open_app):
    page = open_app("/house-rules")
    page.workers[-1].evaluate(SLOW_PYTHON)
    # `count` waits for nothing.
    tap(page, "Dominican…")
    assert button(page, "Dominican: To 200, double-six, with bonuses of 25.").count() == 0
    assert "double_six" in stored(page)["settings"]
    tap(page, "Adjust these rules")
    assert button(page, "Double-six, 7 each").count() == 1
    tap(page, "Back")
    assert button(page, "Keep score").count() == 1
