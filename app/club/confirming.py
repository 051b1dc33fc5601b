"""The question before a step that a person should be sure of."""

from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme


async def confirm(ui: Ui, title: str, text: str, *, takes_away: bool = False) -> bool:
    """What takes something away doesn't look like the thing to tap."""
    label = _("Yes, do it")
    yes = Option(label, True) if takes_away else Option(label, True, theme.ACCENT_FILL)
    return bool(await ui.prompts.ask(title, [yes], text=text))
