"""The organiser's actions on a match, a table, a team or a past change."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from random import SystemRandom

from app import routes
from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.tournament import format_wording, wording
from app.tournament.base_desk import Desk
from app.tournament.changes import submit, submit_result
from app.widgets import theme
from core.tournament import events as ev
from core.tournament.desk.forecast import expected_finish
from core.tournament.desk.signup import draw_order
from core.tournament.desk.singles import pair_at_random
from core.tournament.log import Entry
from core.tournament.schedule import Side
from core.tournament.views import Entrant, Fixture, ReceivedReport, Stage, Table


def event_choice(ui: Ui, desk: Desk, label: str, event: ev.Event, fill: str | None = None) -> Choice:
    return Option(label, partial(submit, ui, desk, event), fill)


async def about_match(ui: Ui, desk: Desk, match: Fixture, more: list[Choice]) -> None:
    state, stamp = desk.state, desk.stamp()

    async def set_result(winner: str, *, forfeit: bool = False) -> None:
        await submit_result(ui, desk, state, ev.SetResult(match.id, winner, forfeit=forfeit, **stamp))

    def name(team: str) -> str:
        return wording.name_in(state, match, team)

    choices: list[Choice] = []
    one, other = match.teams
    if one and other and match.desk_chooses:
        choices += [
            Option(_("Champions: {team}").format(team=name(team)), partial(set_result, team), fill)
            for team, fill in zip((one, other), theme.TEAM_FILL[:2], strict=True)
            if team != match.winner
        ]
    elif one and other and not match.walkover and match.state is not Stage.WAITING:
        label = _("Correct: {team} won") if match.winner else _("{team} won")
        for team, fill in zip((one, other), theme.TEAM_FILL[:2], strict=True):
            if team != match.winner:
                choices.append(Option(label.format(team=name(team)), partial(set_result, team), fill))
        scored = ui.page_choice(_("Result with a score"), routes.desk(desk.id, "score", match.id))
        if match.side is Side.ROUNDS:  # The score decides places, so it is the usual way.
            choices = [replace(scored, fill=theme.ACCENT_FILL), *(replace(c, fill=None) for c in choices)]
        else:
            choices.append(scored)
        forfeits: list[Choice] = [
            Option(name(loser), partial(set_result, winner, forfeit=True))
            for loser, winner in ((one, other), (other, one))
        ]
        if match.winner is None:
            both = ev.Withdraw((one, other, *(match.partners or ())), **stamp)
            forfeits.append(event_choice(ui, desk, _("Both: withdraw them from the tournament"), both))
        choices.append(
            Option(_("No-show or forfeit"), partial(ui.prompts.offer, _("Who forfeits?"), "", forfeits))
        )
    if match.winner and not match.walkover:
        clear = ev.ClearResult(match.id, **stamp)
        choices.append(Option(_("Clear the result"), partial(submit_result, ui, desk, state, clear)))
    elif match.state is not Stage.DONE and not match.desk_chooses:
        choices += _placing(ui, desk, match)
    text = f"{wording.versus(state, match)}\n{wording.match_state(state, match)}"
    await ui.prompts.menu(wording.match_title(match), text, [*choices, *more])


def _placing(ui: Ui, desk: Desk, match: Fixture) -> list[Choice]:
    stamp = desk.stamp()
    if match.held:
        releases = {_("Release it"): ev.Release(match.id, **stamp)}
        if match.deadline:
            releases[_("Release it with a new time cap")] = ev.Release(match.id, restart=True, **stamp)
        return [event_choice(ui, desk, label, release) for label, release in releases.items()]
    choices = [event_choice(ui, desk, _("Put it on hold"), ev.Hold(match.id, **stamp))]
    moves = [
        event_choice(
            ui,
            desk,
            _("Table {code}").format(code=table.number) + ("" if table.match else " · " + _("free")),
            ev.Move(match.id, table.number, **stamp),
        )
        for table in desk.state.tables
        if table.open and table.number != match.table
    ]
    if moves and match.state is not Stage.WAITING:
        choices.append(Option(_("Move it"), partial(ui.prompts.offer, _("To which table?"), "", moves)))
    return choices


def table_choices(ui: Ui, desk: Desk, table: Table) -> list[Choice]:
    if table.open:
        return [event_choice(ui, desk, _("Close this table"), ev.CloseTable(table.number, **desk.stamp()))]
    return [event_choice(ui, desk, _("Reopen this table"), ev.ReopenTable(table.number, **desk.stamp()))]


async def about_report(ui: Ui, desk: Desk, received: ReceivedReport) -> None:
    report, stamp = received.report, desk.stamp()
    choices = [event_choice(ui, desk, _("Dismiss"), ev.Dismiss(report.id, **stamp))]
    if desk.state.is_seated(report.match, report.seating):
        choices.insert(
            0, event_choice(ui, desk, _("Approve"), ev.Approve(report.id, **stamp), theme.ACCENT_FILL)
        )
    await ui.prompts.offer(
        wording.describe_report(desk.state, received), wording.why_held(desk.state, received), choices
    )


async def about_team(ui: Ui, desk: Desk, team: Entrant) -> None:
    state, stamp = desk.state, desk.stamp()
    kind = state.settings.format.kind
    rename = _("Rename") if state.come_alone else _("Rename, or swap a player")
    choices = [ui.page_choice(rename, routes.desk(desk.id, "team", team.id))]
    if team.id in state.level_leaders:
        crown = ev.ChooseChampion(team.id, **stamp)
        choices.insert(0, event_choice(ui, desk, _("Make them the champions"), crown, theme.ACCENT_FILL))
    if state.drawn:
        label = _("Mark as not paid") if team.paid else _("Mark as paid")
        choices.append(event_choice(ui, desk, label, ev.SetPaid((team.id,), not team.paid, **stamp)))
    if team.seed is None:
        if state.drawn:
            choices.insert(
                0, Option(_("Let them in late"), partial(_let_in, ui, desk, team), theme.ACCENT_FILL)
            )
        choices.append(event_choice(ui, desk, _("Remove from the list"), ev.RemoveTeam(team.id, **stamp)))
    elif not team.finished and not team.withdrawn:
        choices.append(event_choice(ui, desk, _("Withdraw"), ev.Withdraw((team.id,), **stamp)))
    path = state.path(team.id)
    if kind.has_standings and team.seed is not None:
        coming = state.next_match(team.id)
        rest = [wording.match_line(state, m) for m in path if m.side is not Side.ROUNDS or m == coming]
        lines = [format_wording.why_it_stands(state, team), *rest]
    else:
        lines = [wording.match_line(state, match) for match in path]
    await ui.prompts.offer(team.name, "\n".join(lines), choices)


async def _let_in(ui: Ui, desk: Desk, team: Entrant) -> None:
    state = desk.state

    def label(opponent: str | None) -> str:
        return _("Against {team}").format(team=state.team(opponent).name) if opponent else _("Put them in")

    byes = [
        event_choice(ui, desk, label(bye.opponent), ev.LateTeam(team.id, bye.seed, **desk.stamp()))
        for bye in state.open_byes
    ]
    text = (
        _("They start with no wins.")
        if state.settings.format.kind.has_standings
        else _("They take a bye’s place.")
    )
    await ui.prompts.offer(_("Let them in late"), text if byes else _("No place is still open."), byes)


async def about_entry(ui: Ui, desk: Desk, entry: Entry) -> None:
    undo = (
        []
        if desk.state.is_undone(entry.index)
        else [event_choice(ui, desk, _("Undo this"), ev.Undo(entry.index, **desk.stamp()))]
    )
    await ui.prompts.offer(
        wording.describe_entry(desk.state, entry),
        wording.author(entry),
        undo,
    )


async def make_draw(ui: Ui, desk: Desk) -> None:
    state, stamp = desk.state, desk.stamp()
    present = len(draw_order(state))
    chosen = state.settings.format
    lines = [_("Checked in: {teams}.").format(teams=format_wording.field_of(state.come_alone, present))]
    if absent := len(state.teams) - present:
        lines.append(
            ngettext(
                "{n} isn’t, and is left out. You may be able to let them in late.",
                "{n} aren’t, and are left out. You may be able to let them in late.",
                absent,
            )
        )
    finish = wording.finish_time(expected_finish(state, stamp["at"]), stamp["at"])
    lines.append(f"{format_wording.format_name(chosen)}. {finish}")
    choices = [
        event_choice(
            ui,
            desk,
            _("Seed at random"),
            ev.Draw(draw_order(state, SystemRandom()), **stamp),
            theme.ACCENT_FILL,
        ),
        event_choice(ui, desk, _("Seed as listed"), ev.Draw(draw_order(state), **stamp)),
        ui.page_choice(_("Change the format"), routes.desk(desk.id, "format")),
    ]
    await ui.prompts.offer(_("Make the draw"), "\n".join(lines), choices)


async def about_ladder(ui: Ui, desk: Desk) -> None:
    """Unless most of its players are the club's, only the organiser knows if it is the club's own event."""
    if not desk.stored.on_ladder:
        text = _("Its matches go into History, and count for their players as a club night’s do.")
        if not await ui.prompts.ask(
            _("Count it on the ladder?"), [Option(_("Count it"), True, theme.ACCENT_FILL)], text=text
        ):
            return
    await desk.count(True)
    counted = len({*desk.stored.counted.values()} - {""})
    lines = [_("A result that you correct or clear follows by itself.")]
    if left_out := sum(bool(match.winner) and not match.forfeit for match in desk.state.matches) - counted:
        lines.append(
            ngettext(
                "{n} with no score or no players’ names is left out.",
                "{n} with no score or no players’ names are left out.",
                left_out,
            )
        )
    title = ngettext("{n} match is on the ladder", "{n} matches are on the ladder", counted)
    if await ui.prompts.ask(
        title, [Option(_("Take it off the ladder"), True)], text=" ".join(lines), dismiss=_("OK")
    ):
        await desk.count(False)


def singles(desk: Desk) -> list[Entrant]:
    teams = () if desk.state.come_alone else desk.state.teams
    return [team for team in teams if team.seed is None and sum(map(bool, team.pair.players)) == 1]


async def pair_singles(desk: Desk) -> None:
    """Those who are here are paired with each other, so that nobody waits on an absent partner."""
    for here in (True, False):
        alone = [team for team in singles(desk) if team.checked_in is here]
        if len(alone) > 1:
            # The pairs are added before the singles go, so that a failure half-way loses nobody.
            paired = pair_at_random([team.pair for team in alone], SystemRandom())
            owing = {player for team in alone if not team.paid for player in team.pair.players if player}
            paid = tuple(owing.isdisjoint(pair.players) for pair in paired)
            await desk.change(ev.AddTeams(paired, here, paid, **desk.stamp()))
            for team in alone:
                await desk.change(ev.RemoveTeam(team.id, **desk.stamp()))
