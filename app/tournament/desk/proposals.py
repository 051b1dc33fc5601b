"""Sign-up by QR code, and the other changes that wait for the organiser's yes."""

from __future__ import annotations

from dataclasses import replace

from app.state.prompts import Choice, Option
from app.state.ui import Ui
from app.texts import _
from app.tournament import wording
from app.tournament.base_desk import Desk
from app.tournament.changes import submit
from app.tournament.desk.actions import event_choice
from app.tournament.remote_desk import RemoteDesk
from app.widgets import theme
from core.match.names import fold
from core.tournament import events as ev
from core.tournament.desk.notes import signed_up
from core.tournament.state import Tournament


def describe(state: Tournament, proposal: ev.Propose) -> tuple[str, str, str]:
    """What kind it is, what it would do, and what else to know."""
    if (pair := signed_up(proposal)) is None:
        why = _("It was entered without the server, and clashes with what the server has.")
        return _("A change needs you"), wording.describe_change(state, proposal.change), why
    notes = [" & ".join(filter(None, pair.players))] if pair.name else []
    if any(fold(team.pair.title) == fold(pair.title) for team in state.teams):
        notes.append(_("this name is already in"))
    return _("Wants to sign up"), pair.title, " · ".join(notes)


async def about_proposal(ui: Ui, desk: Desk, proposal: ev.Propose) -> None:
    change, choices = replace(proposal.change, answers=proposal.id), list[Choice]()
    if isinstance(change, ev.AddTeams) and signed_up(proposal):
        at_the_desk = replace(change, checked_in=True)
        choices.append(event_choice(ui, desk, _("Approve"), change, theme.ACCENT_FILL))
        choices.append(event_choice(ui, desk, _("Approve and check in"), at_the_desk))
    else:
        choices.append(event_choice(ui, desk, _("Make this change"), change, theme.ACCENT_FILL))
    choices.append(event_choice(ui, desk, _("Dismiss"), ev.Decline(answers=proposal.id, **desk.stamp())))
    _kind, title, text = describe(desk.state, proposal)
    await ui.prompts.offer(title, text, choices)


async def about_sign_up(ui: Ui, desk: RemoteDesk) -> None:
    title = _("Sign-up by QR code")
    if not desk.state.settings.sign_up_open:
        text = _("Players scan a QR code and give their names. You approve each one. It closes at the draw.")
        if not await ui.prompts.ask(
            title, [Option(_("Open the sign-up"), True, theme.ACCENT_FILL)], text=text
        ):
            return
        await submit(ui, desk, ev.OpenSignUp(**desk.stamp()))
    poster = f"{desk.server.address}t/{desk.code}/print/sign-up#{desk.stored.token}"
    options = [
        Option(_("Show or print the QR code"), False, theme.ACCENT_FILL, poster),
        Option(_("Close the sign-up"), True),
    ]
    text = _("It is open, and the TV board shows its QR code. Each sign-up waits at the top of your list.")
    if await ui.prompts.ask(title, options, text=text, dismiss=_("OK")):
        await submit(ui, desk, ev.OpenSignUp(False, **desk.stamp()))
