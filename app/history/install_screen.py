"""How to install Bones on this device, and how to bring the matches along."""

from __future__ import annotations

import flet as ft

from app.device import web_page
from app.history import files
from app.history.job import HistoryJob
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, watch


@ft.component
def InstallScreen(job: HistoryJob, _path: tuple[str, ...]) -> ft.Control:
    watch(job.matches)
    prompts, set_prompts = ft.use_state(0)
    way = use_loaded(job, web_page.install_way, [prompts])
    has_matches = bool(use_loaded(job, job.matches.finished_ids, [job.matches.revision]) or job.matches.open)

    async def prompt() -> None:
        await web_page.prompt_to_install()
        await job.preferences.set(install_answered=True)
        set_prompts(prompts + 1)

    title = _("Install Bones")
    body: list[ft.Control] = []
    action: list[ft.Control] = []
    match way:
        case "prompt":
            body = [kit.text(_("Bones gets its own icon, and the browser is asked to keep your matches."))]
            action = [kit.main_button(_("Install"), lambda: job.run(prompt()))]
        case "home_screen" | "dock":
            body = _apple_steps(job, in_dock=way == "dock", has_matches=has_matches)
        case "installed_apart":
            title, body = _("Bring your matches here"), _bringing_in()
            action = [kit.main_button(_("Open a copy"), lambda: job.run(files.import_matches(job)))]
        case "installed":
            body = [kit.text(_("Bones is installed on this device."))]
        case "none":
            text = _(
                "This browser isn’t offering to install Bones. Look for Install or Add to Home Screen "
                "in its menu, and save a backup from History now and then."
            )
            body = [kit.text(text)]
    return frame(job.display, [title_bar(job, title), kit.scrolling(body), *action])


def _apple_steps(job: HistoryJob, *, in_dock: bool, has_matches: bool) -> list[ft.Control]:
    choice = _("Add to Dock") if in_dock else _("Add to Home Screen")
    steps = [
        _step(1, _("Tap Share in the browser’s bar. It may be under the three dots."), _browser_bar()),
        _step(2, _("Scroll down, and choose “{choice}”.").format(choice=choice), _menu_row(choice)),
    ]
    if has_matches:
        first = kit.text(_("The installed app starts empty, so first save your matches to a file."))
        save = kit.main_button(_("Save a backup"), lambda: job.run(files.export_all(job)), size=18)
        last = kit.text(_("Then open Bones from its new icon. It will ask for that file."))
        steps = [kit.card(kit.column([first, save])), *steps, last]
    if not web_page.facts().can_reopen_offline:
        steps.append(kit.muted(_("At this address, the installed app needs the server to open.")))
    return [kit.text(seven_days_warning()), *steps]


def seven_days_warning() -> str:
    return _("Safari deletes your matches after seven days without a visit, unless Bones is installed.")


def _bringing_in() -> list[ft.Control]:
    return [
        kit.text(_("This app is installed, and keeps its matches apart from Safari’s.")),
        _step(1, _("If you have no backup yet, open Bones in Safari. In History, tap “Save a backup”.")),
        _step(2, _("Here, tap “Open a copy” and choose the bones-matches file in Downloads.")),
    ]


def _step(number: int, text: str, *picture: ft.Control) -> ft.Control:
    words = kit.row([kit.figure(str(number), 28, theme.ACCENT), kit.text(text, expand=True)], 14)
    return kit.card(kit.column([words, *picture]))


def _browser_bar() -> ft.Control:
    before = [ft.Icons.ARROW_BACK_IOS_NEW, ft.Icons.ARROW_FORWARD_IOS]
    after = [ft.Icons.MENU_BOOK, ft.Icons.FILTER_NONE]
    return _picture(
        [
            *(ft.Icon(icon, color=theme.OUTLINE) for icon in before),
            _ringed(ft.Icons.IOS_SHARE),
            *(ft.Icon(icon, color=theme.OUTLINE) for icon in after),
        ]
    )


def _menu_row(label: str) -> ft.Control:
    return _picture([kit.text(label, expand=True), _ringed(ft.Icons.ADD_BOX_OUTLINED)])


def _ringed(icon: ft.IconData) -> ft.Control:
    ring = ft.Border.all(2, theme.ACCENT)
    return ft.Container(ft.Icon(icon, color=theme.ACCENT), padding=8, border=ring, border_radius=24)


def _picture(parts: list[ft.Control]) -> ft.Control:
    """A drawing of part of Safari. The step's words say the same, so a screen reader skips it."""
    inside = kit.row(parts, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    padding = ft.Padding.symmetric(horizontal=16, vertical=6)
    drawing = ft.Container(inside, bgcolor=theme.BACKGROUND, border_radius=12, padding=padding)
    return ft.Semantics(exclude_semantics=True, content=drawing)
