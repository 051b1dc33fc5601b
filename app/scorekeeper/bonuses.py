"""The Bonus button."""

from __future__ import annotations

from app.scorekeeper.editor import MatchEditor
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme
from app.wording.names import Names
from app.wording.rules import bonus_name
from core.match.events import Bonus, Count, Score
from core.match.record import Record


async def add_bonus(ui: Ui, editor: MatchEditor) -> None:
    base = editor.stored
    record = base.record
    if (bonus := await ask_for_bonus(ui, record)) is None:
        return
    revision = editor.adding(bonus)
    # Only a game's end can end the match, so it can matter whether the bonus was in the game just scored.
    if record.events and isinstance(last := record.events[-1], Score | Count):
        in_last_game = editor.replacing(len(record.events) - 1, bonus, last, base=base)
        if in_last_game.record.match.winner is not None:
            games = len(record.match.finished)
            options = [
                Option(_("Game {n}, just scored: it ends the match").format(n=games), in_last_game),
                Option(_("Game {n}, being played").format(n=games + 1), revision),
            ]
            if (chosen := await ui.prompts.ask(_("In which game was it?"), options)) is None:
                return
            revision = chosen
    await editor.commit(revision)


async def ask_for_bonus(ui: Ui, record: Record) -> Bonus | None:
    kinds = [
        Option(f"{bonus_name(kind)} +{points}", kind)
        for kind, points in record.rules.bonuses.for_plays.items()
    ]
    kind = kinds[0].value if len(kinds) == 1 else await ui.prompts.ask(_("Bonus"), kinds)
    if kind is None:
        return None
    names = Names.of(record)
    teams = [Option(names.team(team), Bonus(team, kind), theme.TEAM_FILL[team]) for team in names.sides]
    return await ui.prompts.ask(_("{bonus}: for whom?").format(bonus=bonus_name(kind)), teams)
