"""What waits to be sent, and what was refused."""

from __future__ import annotations

from dataclasses import replace

import flet as ft

from app.application import App
from app.client.errors import RefusedError
from app.state.outbox import Letter
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import watch


@ft.component
def OutboxScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.outbox)
    letters = [letter for letter in app.outbox.letters if letter.label]
    cards = [_card(app, letter) for letter in letters] or [kit.text(_("Nothing is waiting to be sent."))]
    waits = any(not letter.refusal for letter in letters)
    again = [kit.main_button(_("Try again"), app.outbox.try_now)] if waits else []
    return frame(app.display, [title_bar(app, _("Not sent yet")), kit.scrolling(cards), *again])


def _card(app: App, letter: Letter) -> ft.Control:
    if letter.refusal:
        why = kit.text(
            _("Refused: {why}").format(why=RefusedError(0, letter.refusal).explain()), 15, theme.ALERT
        )
        buttons = [kit.button(_("Got it"), lambda: app.run(app.outbox.remove(letter)))]
    else:
        trouble = app.outbox.troubles.get(letter.server)
        why = kit.muted(trouble or _("It goes by itself when the connection is back."), 15)
        withdraw = kit.button(_("Don’t send it"), lambda: app.run(_withdraw(app, letter)))
        buttons = [] if letter.kind == "club" else [withdraw]
    return kit.card(kit.column([kit.text(_title(letter), 17, weight=kit.MEDIUM), why, *buttons], 8))


def _title(letter: Letter) -> str:
    titles = {
        "report": _("The result of tournament match {label}"),
        "club": _("What is new for {label}"),
        "score": _("The live score {label}"),
        "stop_score": _("Stopping the live score {label}"),
    }
    return titles.get(letter.kind, "{label}").format(label=letter.label)


async def _withdraw(app: App, letter: Letter) -> None:
    if not await app.prompts.ask(_title(letter), [Option(_("Don’t send it"), True)]):
        return
    if letter.kind == "report":
        await app.entries.change(
            letter.about, lambda now: replace(now, report=None, status="") if now.status == "waiting" else now
        )
    await app.outbox.remove(letter)
