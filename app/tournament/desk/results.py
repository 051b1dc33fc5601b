"""The desk's own results, which never overwrite what the organiser hasn't seen."""

from __future__ import annotations

import time

from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.tournament import wording
from app.widgets import theme
from core.tournament.events import Points
from core.tournament.state import Tournament
from core.tournament.views import Fixture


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


async def stands_by_score(ui: Ui, match: Fixture, score: Points) -> bool:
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
