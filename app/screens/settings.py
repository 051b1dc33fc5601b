"""Language, look and the way to the house rules."""

from __future__ import annotations

from typing import Any

import flet as ft

from app import routes
from app.context import App
from app.screens.house_rules import house_rules_card
from app.texts import LANGUAGES, _
from app.widgets import kit
from app.widgets.choices import choices
from app.widgets.frame import frame, title_bar


@ft.component
def SettingsScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    settings = app.preferences.now

    def setting(name: str, title: str, options: dict[Any, str]) -> ft.Control:
        return choices(
            title,
            options,
            getattr(settings, name),
            lambda value: app.run(app.preferences.set(**{name: value})),
        )

    def forget() -> None:
        app.run(app.preferences.set(names=(), last_table=()))

    body = [
        setting("language", _("Language"), {"": _("Automatic"), **LANGUAGES}),
        setting(
            "theme", _("Theme"), {"dark": _("Dark"), "light": _("Light"), "system": _("Like the device")}
        ),
        setting("large_text", _("Text size"), {False: _("Normal"), True: _("Large")}),
        house_rules_card(app, routes.HOUSE_RULES),
        kit.button(_("Forget the suggested names"), forget if settings.names else None),
        kit.muted(_("Bones has no accounts, adverts or tracking. Your matches are stored on this device.")),
    ]
    return frame(app.display, [title_bar(app, _("Settings")), kit.scrolling(body)])
