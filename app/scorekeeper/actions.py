"""The scorekeeper's actions: each asks what it needs, then saves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from app import routes
from app.scorekeeper.editor import MatchEditor, Revision
from app.scorekeeper.forms import form_of
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme
from app.wording.games import describe_row, reason
from app.wording.names import Names, score_line
from app.wording.rules import bonus_name
from core.match.events import Adjust, Bonus, Count, Draw, Event, LayDown, Score, Start, Substitute
from core.match.record import Record
from core.match.rules import BlockWinner, Rules
from core.match.seats import Seat, Team
from core.match.sheet import Row, rows


async def save(ui: Ui, editor: MatchEditor, revision: Revision) -> bool:
    """Store a revision, once the person has seen any games that it would drop."""
    if revision.dropped:
        names, match = Names.of(revision.record), revision.record.match
        intro = _("The match would end at {score}. These later rows would be dropped:")
        lines = [intro.format(score=score_line(names, match.totals)), ""]
        lines += [describe_row(row, names) for row in revision.dropped]
        confirm = [Option(_("Drop them and save"), True, theme.ACCENT_FILL)]
        if not await ui.prompts.ask(_("This wins the match sooner"), confirm, text="\n".join(lines)):
            return False
    await editor.commit(revision)
    return True


async def undo(ui: Ui, editor: MatchEditor) -> None:
    """In a match that was just opened, the last row may not be the last change, so it is named first."""
    record = editor.record
    if not editor.knows_last_change and (written := rows(record.rules, record.events)):
        text, confirm = describe_row(written[-1], Names.of(record)), [Option(_("Take it off"), True)]
        if (
            not await ui.prompts.ask(_("Take off the last row?"), confirm, text=text)
            or editor.record is not record
        ):
            return
    await editor.undo()


async def choose_starter(ui: Ui, editor: MatchEditor) -> None:
    record = editor.record
    options: list[Option[Team | Literal["draw"]]] = [*_team_options(record.rules, Names.of(record).start)]
    if record.match.starter is None and not (record.match.finished or record.match.highest_double_opens):
        options.append(Option(_("Enter the opening draw"), "draw"))
    answer = await ui.prompts.ask(_("Who starts the next game?"), options)
    starter = editor.record.match.starter
    if answer == "draw":
        ui.navigator.open(routes.match(record.id, "draw"))
    elif answer is not None and (starter is None or starter.team is not answer):
        await editor.add(Start(answer))


async def ask_who_started(ui: Ui, editor: MatchEditor) -> Team | None:
    options = _team_options(editor.record.rules, Names.of(editor.record).team)
    return await ui.prompts.ask(_("Who started this game?"), options)


async def enter_block(ui: Ui, editor: MatchEditor, *correcting: str) -> None:
    record, form = editor.record, "blocked"
    if record.rules.block_winner is BlockWinner.BLOCKER_OR_NEXT:
        names = Names.of(record).at(int(correcting[0]) if correcting else None)
        blocker = await ui.prompts.ask(_("Who laid the last tile?"), _seat_options(record.rules, names))
        if blocker is None:
            return
        form = f"blocked-{blocker}"
    ui.navigator.open(routes.match(record.id, form, *correcting))


async def five_doubles(ui: Ui, editor: MatchEditor) -> None:
    rules, names = editor.record.rules, Names.of(editor.record)
    seat = await _ask_who_laid_down(ui, rules, names)
    if seat is None:
        return
    events: list[Event] = [LayDown(seat)]
    if editor.record.match.starter is None and not editor.record.match.highest_double_opens:
        due = await ui.prompts.ask(_("Who was to start?"), _team_options(rules, names.team))
        if due is None:
            return
        events.insert(0, Start(due))
    await editor.add(*events)


async def penalise(ui: Ui, editor: MatchEditor) -> None:
    names = Names.of(editor.record)
    kinds = {"penalty": _("Take points off: {team}"), "bonus": _("Give points: {team}")}
    options = [
        Option(label.format(team=names.team(team)), f"{kind}-{team}", theme.TEAM_FILL[team])
        for kind, label in kinds.items()
        for team in names.sides
    ]
    if form := await ui.prompts.ask(_("Penalty"), options):
        ui.navigator.open(routes.match(editor.record.id, form))


async def add_bonus(ui: Ui, editor: MatchEditor) -> None:
    base = editor.stored
    record = base.record
    if (bonus := await _ask_for_bonus(ui, record)) is None:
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


async def correct(ui: Ui, editor: MatchEditor, row: Row) -> None:
    base = editor.stored
    rules, names = base.record.rules, Names.of(base.record).at(row.index)
    if row.bonus and not isinstance(row.event, Bonus):  # It follows from its game.
        row = next(
            game for game in rows(rules, base.record.events) if game.index == row.index and game.outcome
        )
    why = reason(row.outcome, rules, names) if row.outcome else ""
    options = _corrections(row, rules, names)
    if row.outcome and rules.bonuses.for_plays:
        options.append(Option(_("Add a bonus to this game"), "bonus"))
    options.append(Option(_("Delete this row"), "delete", destroys=True))
    answer = await ui.prompts.ask(describe_row(row, names), options, text=why)
    if answer == "delete":
        await save(ui, editor, editor.replacing(row.index, base=base))
    elif answer == "bonus":
        if bonus := await _ask_for_bonus(ui, base.record):
            await save(ui, editor, editor.replacing(row.index, bonus, row.event, base=base))
    elif answer == "blocked":
        await enter_block(ui, editor, str(row.index))
    elif isinstance(answer, str):
        ui.navigator.open(routes.match(base.record.id, answer, str(row.index)))
    elif answer is not None:
        await save(ui, editor, editor.replacing(row.index, answer, base=base))


def _corrections(row: Row, rules: Rules, names: Names) -> list[Option[str | Event]]:
    """Each is the name of a form to open, or the event to put in the row's place."""
    change = _("Change to: {what}").format
    own_form = (form_of(row.event) or ("",))[0]
    options: list[Option[str | Event]] = []
    if own_form:
        options.append(Option(_("Correct the numbers"), own_form, theme.ACCENT_FILL))
    match row.event:
        case _ if row.outcome:
            forms = {f"won-{team}": names.won(team) for team in rules.teams} | {"blocked": _("Blocked")}
            options += [Option(change(what=label), form) for form, label in forms.items() if form != own_form]
        case Adjust() | Bonus() | Start() as event:
            label = names.start if isinstance(event, Start) else names.team
            others = (team for team in rules.teams if team is not event.team)
            options += [Option(change(what=label(team)), replace(event, team=team)) for team in others]
        case Substitute():
            options.append(Option(_("Correct the substitute"), "substitute", theme.ACCENT_FILL))
        case LayDown(seat):
            options += [Option(change(what=names.seat(s)), LayDown(s)) for s in rules.seats if s is not seat]
        case Draw():
            options.append(Option(_("Correct the tiles"), "draw", theme.ACCENT_FILL))
    return options


async def _ask_for_bonus(ui: Ui, record: Record) -> Bonus | None:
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


async def _ask_who_laid_down(ui: Ui, rules: Rules, names: Names) -> Seat | None:
    text = _("Everyone takes new tiles and nobody scores. If that team was to start, it loses the start.")
    if names.are_alone:
        text = _("Everyone takes new tiles and nobody scores. A player who was to start loses the start.")
    return await ui.prompts.ask(_("Who laid down five doubles?"), _seat_options(rules, names), text=text)


def _seat_options(rules: Rules, names: Names) -> list[Option[Seat]]:
    seats = sorted(rules.seats, key=rules.team_of)
    return [Option(names.seat(seat), seat, theme.TEAM_FILL[rules.team_of(seat)]) for seat in seats]


def _team_options(rules: Rules, label: Callable[[Team], str]) -> list[Option[Team]]:
    return [Option(label(team), team, theme.TEAM_FILL[team]) for team in rules.teams]
