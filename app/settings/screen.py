"""Language, look and the way to the house rules."""

from __future__ import annotations

from functools import partial
from typing import Any

import flet as ft

from app import routes
from app.device import web_page
from app.settings.job import SettingsJob
from app.texts import LANGUAGES, _
from app.widgets import kit
from app.widgets.choices import choices
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, watch
from app.widgets.house_rules import HouseRulesCard


@ft.component
def SettingsScreen(job: SettingsJob, path: tuple[str, ...]) -> ft.Control:
    watch(job.players)
    settings = job.preferences.now

    def setting(name: str, title: str, options: dict[Any, str], note: str = "") -> ft.Control:
        return choices(
            title,
            options,
            getattr(settings, name),
            lambda value: job.run(job.preferences.set(**{name: value})),
            note,
        )

    def forget() -> None:
        job.run(job.preferences.set(names=(), last_table=()))
        job.run(job.players.change(lambda players: players.with_listed(players.listed, False)))

    on_or_off = {True: _("On"), False: _("Off")}
    has_voice = use_loaded(job, web_page.has_voice, [settings.say_score])
    no_voice = _("This device has no voice of its own for this language. Add one in its settings.")
    note = no_voice if settings.say_score and has_voice is False else ""
    voice = setting("say_score", _("Say the score aloud after each game"), on_or_off, note)
    install = kit.button(_("Install Bones"), lambda: job.navigator.open(routes.INSTALL))
    table, about = _("At the table"), _("Sound, passes and the bots’ pace")
    open_table = partial(job.navigator.open, f"{routes.SETTINGS}/table")
    if path == ("table",):
        rows = [
            setting("mark_playable", _("Raise the tiles that fit"), on_or_off),
            setting("show_passes", _("Show who passed on which numbers"), on_or_off),
            setting("auto_pass", _("When nothing fits"), {False: _("I tap Pass"), True: _("Pass for me")}),
            setting(
                "bot_pace", _("Bots’ pace"), {"slow": _("Slow"), "normal": _("Normal"), "quick": _("Quick")}
            ),
            setting("sound", _("Sound"), on_or_off),
            setting("haptics", _("Vibration"), on_or_off),
            setting("motion", _("Animation"), on_or_off),
        ]
        bar = title_bar(job, table, parent=routes.SETTINGS)
        return kit.keyed("table", frame(job.display, [bar, kit.scrolling(rows)]))
    notices = ft.Url(f"{web_page.facts().url}NOTICES.txt", ft.UrlTarget.BLANK)
    body = [
        setting("language", _("Language"), {"": _("Automatic"), **LANGUAGES}),
        setting(
            "theme", _("Theme"), {"dark": _("Dark"), "light": _("Light"), "system": _("Like the device")}
        ),
        setting("large_text", _("Text size"), {False: _("Normal"), True: _("Large")}),
        setting(
            "tile_numbers",
            _("Tiles"),
            {False: _("Pips"), True: _("Numbers")},
            _("Numbers are easier to read than pips, and go well with large text.")
            if settings.large_text
            else "",
        ),
        *([voice] if web_page.IN_BROWSER else []),
        kit.link_card(
            kit.column([kit.text(table, weight=kit.MEDIUM), kit.muted(about)], 2),
            f"{table}: {about}",
            open_table,
        ),
        HouseRulesCard(job, routes.HOUSE_RULES),
        kit.button(_("Rules"), partial(job.navigator.open, routes.RULES)),
        *([install] if web_page.IN_BROWSER else []),
        kit.button(_("Forget the suggested names"), forget if job.players.now.listed else None),
        kit.muted(_("Bones has no accounts, adverts or tracking. Your matches are stored on this device.")),
        *([kit.button(_("Licences"), lambda: None, size=14, url=notices)] if web_page.IN_BROWSER else []),
    ]
    return kit.keyed("all", frame(job.display, [title_bar(job, _("Settings")), kit.scrolling(body)]))
