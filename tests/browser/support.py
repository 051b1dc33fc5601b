"""A Chromium profile that is one player's device."""

from pathlib import Path

from playwright.sync_api import BrowserContext, ConsoleMessage, Page, Playwright

from tests.support.programs import find_chromium, find_headless_shell, required

PHONE = (390, 844)
TIMEOUT_MS = 60_000
LOAD_TIMEOUT_MS = 180_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Nothing but loopback can be reached. `context.route` would do it too, but turns off the HTTP cache.
    "--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# With no GPU, WebGL is emulated. Without it Flutter draws on the CPU itself, which costs much less.
NO_WEBGL = ["--disable-webgl", "--disable-software-rasterizer"]
# Optimising takes longer than a test gains by it, but for the very hottest WebAssembly.
UNOPTIMISED = ["--js-flags=--max-opt=1 --wasm-tiering-budget=300000000"]
THRIFTY = {"webgl": False, "optimised": False, "paints": False, "device_scale_factor": 0.5}
# Flutter lays out and records each frame as ever, and the screen stays blank.
PAINT_NOTHING = """{
let kit;
Object.defineProperty(globalThis, "flutterCanvasKit", {
  get: () => kit,
  set: (loaded) => ((kit = loaded).Canvas.prototype.drawPicture = () => {}),
});
}"""
# Flutter listens to a text field only from a frame or two after it gets the focus.
MARK_FIELDS_THAT_FLUTTER_READS = """
for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement])
  for (const method of ["addEventListener", "removeEventListener"])
    prototype[method] = function (type, ...rest) {
      if (type === "input") this.toggleAttribute("data-read", method === "addEventListener");
      EventTarget.prototype[method].call(this, type, ...rest);
    };
"""


class Device:
    """Its storage, caches and service worker outlast `close`, as on a phone whose browser is shut."""

    def __init__(
        self,
        playwright: Playwright,
        profile: Path,
        *,
        viewport: tuple[int, int] = PHONE,
        touch: bool = True,
        locale: str = "en-US",
        webgl: bool = True,
        optimised: bool = True,
        paints: bool = True,
        whole_browser: bool = False,
        **context_options: object,
    ) -> None:
        self._playwright = playwright
        self._profile, self._paints = profile, paints
        shell = None if whole_browser else find_headless_shell()
        self._options = {
            "executable_path": shell or required(find_chromium(playwright)),
            "args": FLAGS + ([] if webgl else NO_WEBGL) + ([] if optimised else UNOPTIMISED),
            "viewport": {"width": viewport[0], "height": viewport[1]},
            "has_touch": touch,
            "locale": locale,
            "color_scheme": "dark",
            **context_options,
        }
        self._context: BrowserContext | None = None
        self.offline = False
        self.errors: list[str] = []

    @property
    def context(self) -> BrowserContext:
        """The running browser, started if need be."""
        if self._context is None:
            self._context = self._playwright.chromium.launch_persistent_context(
                self._profile,
                offline=self.offline,
                **self._options,
            )
            self._context.set_default_timeout(TIMEOUT_MS)
            self._context.add_init_script(MARK_FIELDS_THAT_FLUTTER_READS)
            if not self._paints:
                self._context.add_init_script(PAINT_NOTHING)
            self._context.on("console", self._note_console)
            self._context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        return self._context

    def open(self, url: str) -> Page:
        """A new tab with the app ready and its semantics on."""
        page = self.context.new_page()
        page.goto(url, wait_until="commit")
        wait_until_ready(page)
        return page

    def beside(self, url: str) -> Page:
        """A tab that has the storage of the server at `url`, and doesn't run the app."""
        page = self.context.new_page()
        page.goto(f"{url}healthz")
        return page

    def close(self) -> None:
        if self._context is not None:
            self._context.close()
            self._context = None

    def restart(self, *, offline: bool = False) -> None:
        """Shut the browser. The next `open` starts it again, with or without a network."""
        self.close()
        self.offline = offline

    def _note_console(self, message: ConsoleMessage) -> None:
        text = message.text
        # Python's standard error arrives a line at a time, so keep all that follows a traceback's start.
        is_python = "/worker.js" in message.location["url"] or "/pyodide/" in message.location["url"]
        if "Traceback" in text or "could not start" in text or (message.type == "error" and is_python):
            self.errors.append(text)


def wait_until_ready(page: Page) -> None:
    """Wait for `app_ready()`, as after a reload."""
    page.locator("html[data-app=ready], #retry:visible").first.wait_for(
        state="attached", timeout=LOAD_TIMEOUT_MS
    )
    assert page.locator("#retry").count() == 0, "The app did not start"


def wait_until_saved_offline(page: Page) -> None:
    page.locator("html[data-offline=ready]").wait_for(state="attached", timeout=LOAD_TIMEOUT_MS)


def wait_until_bytecode_kept(page: Page) -> None:
    page.locator("html[data-bytecode=kept]").wait_for(state="attached", timeout=LOAD_TIMEOUT_MS)
