"""One player on any browser: they find a control by its name, tap where it is, and type key by key."""

from abc import ABC, abstractmethod
from contextlib import suppress

from playwright.sync_api import Page
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webdriver import WebDriver

from tests.browser.bytecode import Bytecode
from tests.browser.player import READ_STORE, WRITE_STORE
from tests.browser.support import LOAD_TIMEOUT_MS, MARK_FIELDS_THAT_FLUTTER_READS, wait_until_ready
from tests.server.table_client import eventually

# Flutter gives some words as text and others as labels.
_WORDS = """() => [...document.querySelectorAll("flt-semantics-host *")]
  .map((node) => node.getAttribute("aria-label") ?? (node.childElementCount ? "" : node.textContent))
  .filter(Boolean).join("\\n")"""
_MIDDLE_OF = """([selector, name]) => {
  const matches = (own) => name.endsWith("…") ? own.startsWith(name.slice(0, -1)) : own === name;
  const found = [...document.querySelectorAll(selector)].find((node) =>
    matches((node.getAttribute("aria-label") ?? node.textContent).trim()));
  const box = found?.getBoundingClientRect();
  return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}"""
# An animation goes by the clock from its first frame, and a sheet's takes 120 ms.
_ANIMATIONS_END = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame().then(frame);
  await new Promise((later) => setTimeout(later, 150));
  await frame().then(frame);
}"""
_APP_STARTED = """async () => {
  const failed = () => document.querySelector("#retry:not([hidden])");
  while (document.documentElement.dataset.app !== "ready" && !failed())
    await new Promise((later) => setTimeout(later, 100));
  return !failed();
}"""
_FIELD_IS_EMPTY_AND_READ = (
    '() => document.activeElement.matches("[data-read]") && !document.activeElement.value'
)
# After a tap, the app covers that spot for a moment. Playwright's own `tap` waits for it to be free.
_IS_COVERED = '([x, y]) => document.elementFromPoint(x, y)?.id === "tap-cover"'
_BUTTON = "flt-semantics[role=button]:not([aria-disabled=true])"
_FIELD = "flt-semantics :is(input, textarea)"


class Player(ABC):
    """A name that ends in … matches by its start."""

    @abstractmethod
    def run(self, function, argument=None):
        """Calls JavaScript in the app's page, and waits for its result."""

    @abstractmethod
    def press(self, x, y): ...

    @abstractmethod
    def press_keys(self, text): ...

    def look(self, function, argument=None):
        """Calls JavaScript in the page that has the accessibility tree."""
        return self.run(function, argument)

    def go(self, route):
        self.run("(route) => { location.hash = route; }", route)

    def tap(self, *names):
        for name in names:
            self.press(*self._resting_place(_BUTTON, name))

    def type(self, label, text):
        self.press(*self._resting_place(_FIELD, f"{label}…"))
        self.until(lambda: self.run(_FIELD_IS_EMPTY_AND_READ), f"{label!r} never got the focus")
        self.press_keys(text)

    def words(self):
        return self.look(_WORDS)

    def sees(self, words):
        self.until(lambda: words in self.words(), f"{words!r} never showed")

    def stored(self, prefix):
        return [value for key, value in self.run(READ_STORE).items() if key.startswith(prefix)]

    def put_in_storage(self, items):
        self.run(WRITE_STORE, items)

    def until(self, test, failure):
        with suppress(AssertionError):
            return eventually(test)
        raise AssertionError(f"{failure}. The screen says:\n{self.words()}")

    def let_animations_end(self):
        self.run(_ANIMATIONS_END)

    def _resting_place(self, selector, name):
        def at_rest():
            if not (place := self.look(_MIDDLE_OF, [selector, name])):
                return None
            self.let_animations_end()
            is_still = place == self.look(_MIDDLE_OF, [selector, name])
            return is_still and not self.run(_IS_COVERED, place) and place

        return self.until(at_rest, f"{name!r} could never be tapped")


class DesktopPlayer(Player):
    """With a mouse, under Selenium."""

    def __init__(self, driver: WebDriver, url: str, bytecode: Bytecode) -> None:
        self._driver = driver
        driver.set_script_timeout(LOAD_TIMEOUT_MS / 1000)
        driver.set_window_size(500, 900)
        driver.get(f"{url}healthz")
        bytecode.give(self.run, url)
        driver.get(url)
        self.arrive_at(url)

    def arrive_at(self, url):
        eventually(lambda: self._driver.current_url.startswith(url))
        assert self.run(_APP_STARTED), "The app did not start"
        self._driver.execute_script(MARK_FIELDS_THAT_FLUTTER_READS)

    def run(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def press(self, x, y):
        actions = ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def press_keys(self, text):
        ActionChains(self._driver).send_keys(text.replace("\n", Keys.RETURN)).perform()


class TouchPlayer(Player):
    """With a finger, in Chromium."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def arrive_at(self, url):
        self.page.wait_for_url(lambda now: now.startswith(url), wait_until="commit")
        wait_until_ready(self.page)

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def press(self, x, y):
        self.page.touchscreen.tap(x, y)

    def press_keys(self, text):
        self.page.keyboard.type(text)


class PhonePlayer(TouchPlayer):
    """On a page that has no accessibility tree. `mirror` says where the controls are."""

    def __init__(self, page: Page, mirror: Page) -> None:
        self.page, self._mirror = page, mirror

    def look(self, function, argument=None):
        return self._mirror.evaluate(function, argument)

    def let_animations_end(self):
        self._mirror.evaluate("shown")
        self._mirror.evaluate(_ANIMATIONS_END)
        super().let_animations_end()
