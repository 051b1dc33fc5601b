"""Making the desk's changes, which never clear or overwrite what the organiser hasn't seen."""

from __future__ import annotations

import time
from dataclasses import replace

from app.client.errors import RefusedError
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.tournament import wording
from app.tournament.base_desk import Desk
from app.widgets import theme
from core.tournament import events as ev
from core.tournament.desk.transition import affected
from core.tournament.state import Tournament
from core.tournament.views import Fixture


async def submit(ui: Ui, desk: Desk, event: ev.Event) -> bool:
    """Make a change, once the organiser has seen each later match that it would touch."""
    if agreed := await _agree(ui, desk, event):
        await desk.change(agreed)
    return agreed is not None


async def _agree(ui: Ui, desk: Desk, event: ev.Event) -> ev.Event | None:
    event, shown = replace(event, **desk.stamp()), None
    # Asked again if a result comes in meanwhile and the list is no longer the one shown.
    while (touched := affected(desk.state, event)) and touched != shown:
        state, shown = desk.state, touched
        lines = [wording.match_line(state, m) for m in touched]
        title = ngettext("This clears {n} later match", "This clears {n} later matches", len(touched))
        text = "\n".join([*lines, "", _("Every other result stays.")])
        if not await ui.prompts.ask(title, [Option(_("Go ahead"), True, theme.ACCENT_FILL)], text=text):
            return None
    return replace(event, force=bool(touched))


async def submit_result(ui: Ui, desk: Desk, seen: Tournament, event: ev.SetResult | ev.ClearResult) -> bool:
    """Refused if the match is no longer as it was in `seen`, also where only the server knows that yet."""
    while not (changes := changes_since(seen, desk.state, event.match)):
        if (agreed := await _agree(ui, desk, event)) is None:
            return False
        if changes := changes_since(seen, desk.state, event.match):
            break
        length = len(desk.state.log)
        try:
            await desk.change(agreed)
        except RefusedError as refusal:
            if refusal.body["error"] != "stale_length" or len(desk.state.log) == length:
                raise
        else:
            return True
    await ui.tell(_("Not saved: it has changed"), changes)
    return False


def changes_since(seen: Tournament, now: Tournament, match_id: str) -> str:
    """What has happened to the match's teams, result or reports. Blank if nothing has."""
    if not now.has_match(match_id):
        return _("The tournament no longer has this match.")
    old, new = seen.match(match_id), now.match(match_id)
    lines = []
    if (old.teams, old.partners, old.winner, old.score) != (new.teams, new.partners, new.winner, new.score):
        lines.append(_("Before: {match}").format(match=_with_score(seen, old)))
        lines.append(_("Now: {match}").format(match=_with_score(now, new)))
    lines += [
        _("Reported: {what}").format(what=wording.describe_report(now, received))
        for received in now.held_reports
        if received.report.match == match_id and received.report.id not in seen.facts.pending
    ]
    return "\n\n".join(lines)


async def stands_by_score(ui: Ui, match: Fixture, score: ev.Points) -> bool:
    """Questions a score on which the match can't have ended. The desk has the last word."""
    if match.could_end_on(score, time.time()):
        return True
    totals = match.winning_totals(time.time())
    text = _("The winners of this match end on {least} to {most} points, unless a team gives up.")
    if min(score) not in match.losing_totals and max(score) in totals:
        text = _("Both teams can’t reach {target}: the match ends when one does.")
    return bool(
        await ui.prompts.ask(
            _("Is {score} right?").format(score=f"{score[0]} – {score[1]}"),
            [Option(_("Yes, save it"), True, theme.ACCENT_FILL)],
            text=text.format(least=totals[0], most=totals[-1], target=match.rules.target),
        )
    )


def _with_score(state: Tournament, match: Fixture) -> str:
    score = f" {match.score[0]} – {match.score[1]}" if match.score else ""
    return f"{wording.versus(state, match)} ({wording.match_state(state, match)}{score})"
