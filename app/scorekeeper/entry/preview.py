"""What the entry screen says about the numbers typed so far."""

from __future__ import annotations

from dataclasses import dataclass, replace

from app.scorekeeper.editor import Revision
from app.scorekeeper.entry.draft import Draft
from app.texts import _, explain
from app.widgets import theme
from app.wording.games import reason, verdict
from app.wording.names import bare_score, score_line
from core.errors import OpenerUnknown, Refusal
from core.match.rules import BlockWinner
from core.match.scoring import Ending
from core.match.state import replay


@dataclass(frozen=True)
class Preview:
    action: str
    """The main button's label."""
    ready: bool = False
    headline: str = ""
    ink: str = theme.INK
    detail: str = ""
    lowest: tuple[int, ...] = ()
    """The fields whose counts settle a block."""


def preview(draft: Draft) -> Preview:
    revision = draft.revision()
    if isinstance(revision, OpenerUnknown):
        return Preview(_("Say who started"), ready=True, headline=_("Level counts"), detail=explain(revision))
    if isinstance(revision, Refusal):
        return Preview(
            _("Save"), headline=_("That can’t be right."), ink=theme.ALERT, detail=explain(revision)
        )
    if revision is not None:
        return _of_revision(draft, revision)
    empty = draft.next_empty
    if empty is None or empty == draft.active:
        return Preview(_("Save"))
    return Preview(_("Next: {field}").format(field=draft.form.fields[empty][0]), ready=True)


def _of_revision(draft: Draft, revision: Revision) -> Preview:
    record = revision.record
    match, names = record.match, draft.names
    shown = Preview(_("Save: {what}").format(what=bare_score(match.totals)), ready=True)
    ending = "" if match.winner is None else _("That ends the match.")
    if not draft.form.counts_tiles:
        return replace(shown, headline=score_line(names, match.totals), detail=ending or draft.form.hint)
    so_far = match
    if draft.correcting is not None:
        so_far = replay(record.rules, record.events[: draft.correcting + len(draft.start) + 1])
    outcome = so_far.finished[-1].outcome
    by_player = record.rules.block_winner is not BlockWinner.LOWEST_TEAM and outcome.ending is not Ending.OUT
    return replace(
        shown,
        headline=verdict(outcome, names),
        ink=theme.INK if outcome.team is None else theme.TEAM_INK[outcome.team],
        detail=f"{reason(outcome, record.rules, names)} {ending}".strip(),
        lowest=outcome.deciders if by_player else (),
    )
