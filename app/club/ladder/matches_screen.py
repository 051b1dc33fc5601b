"""The club's history: every member's matches, and its tournaments' results."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.club.job import ClubJob
from app.state.prompts import Option
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.long_list import Item, LongList
from app.wording.names import Names, score_line
from app.wording.rules import differences
from app.wording.times import when
from core.documents import kinds
from core.documents.club import Club, ClubMatch
from core.match.summary import Summary
from core.messages.documents import Finisher, NamedRules, TournamentResults, Version

_CONFLICTS_SHOWN = 3


def score_of(club: Club, match: Summary) -> str:
    """With each player as they are called now."""
    return score_line(Names(tuple(map(club.players.pair, match.teams))), match.totals)


def matches_screen(job: ClubJob, club: Club) -> ft.Control:
    is_keeper = job.club.stored and job.club.stored.membership.is_keeper

    def card(match: ClubMatch) -> ft.Control:
        words, notes = score_of(club, match.summary), [when(match.summary.started)]
        if match.removed:
            notes.append(_("Removed"))
        elif len(match.choices) > 1:
            notes.append(_("Corrected in two ways"))
        elif len(match.ids) > 1:
            notes.append(_("Kept on {n} phones, counted once").format(n=len(match.ids)))
        note = " · ".join(filter(None, notes))
        inside = kit.column(
            [kit.text(words, color=theme.MUTED if match.removed else theme.INK), kit.muted(note, 13)], 2
        )
        return kit.link_card(
            inside, f"{words}. {note}", partial(job.navigator.open, routes.ladder("matches", match.id))
        )

    items: list[Item] = [
        (
            " ".join(name for pair in one.summary.teams for name in (pair.name, *pair.players)),
            partial(card, one),
        )
        for one in reversed(club.all_matches)
        # One that was taken back whole, as when a desk clears a result, has nothing to show.
        if (is_keeper or not one.removed) and (one.summary.winner is not None or any(one.summary.totals))
    ]
    finished = sum(match.winner is not None for match in club.matches)
    count = kit.muted(ngettext("{n} match in the club", "{n} matches in the club", finished), 15)
    return frame(
        job.display, [title_bar(job, _("The club’s matches"), parent=routes.LADDER), LongList(items, [count])]
    )


def conflict_cards(job: ClubJob, club: Club) -> list[ft.Control]:
    def card(about: str, on_tap: kit.Tap) -> ft.Control:
        title = _("Two people corrected this at once. Which is right?")
        return kit.link_card(
            kit.column([kit.text(title, 15, theme.ALERT), kit.muted(about)], 2), f"{title} {about}", on_tap
        )

    def other(choices: list[Version]) -> ft.Control:
        return card(_described(choices[0])[0], lambda: job.run(_choose(job, choices)))

    cards = [
        card(score_of(club, match.summary), partial(job.navigator.open, routes.ladder("matches", match.id)))
        for match in club.conflicts[:_CONFLICTS_SHOWN]
    ]
    return [*cards, *map(other, club.other_conflicts[: _CONFLICTS_SHOWN - len(cards)])]


async def _choose(job: ClubJob, choices: list[Version]) -> None:
    text = "\n\n".join(f"{number}. {_described(one)[1]}" for number, one in enumerate(choices, start=1))
    options = [
        Option(_("Number {n} is right").format(n=number), one) for number, one in enumerate(choices, start=1)
    ]
    if chosen := await job.prompts.ask(_described(choices[0])[0], options, text=text):
        await job.club.edit(lambda edits: edits.choose(chosen))


def _described(version: Version) -> tuple[str, str]:
    """Its name, and what it says."""
    if version.kind == kinds.RULES:
        saved = kinds.read_body(NamedRules, version)
        return saved.name, differences(saved.rules)
    results = kinds.read_body(TournamentResults, version)
    return results.name or _("Tournament"), ", ".join(
        f"{one.team.title} ({one.place})" for one in results.finishers[:8]
    )


def tournaments_screen(job: ClubJob, club: Club, chosen: str) -> ft.Control:
    def card(tournament_id: str, results: TournamentResults) -> ft.Control:
        name = results.name or _("Tournament")
        winners = [club.players.pair(one.team).title for one in results.finishers if one.place == 1]
        note = " · ".join([*winners, when(results.finished)])
        inside = kit.column([kit.text(name, 17, weight=kit.MEDIUM), kit.muted(note, 13)], 2)
        return kit.link_card(
            inside,
            f"{name}: {note}",
            partial(job.navigator.open, routes.ladder("tournaments", tournament_id)),
        )

    def line(one: Finisher) -> ft.Control:
        name = club.players.pair(one.team).title
        cells = [
            kit.muted(str(one.place), 15, width=30),
            kit.text(name, 17, expand=True),
            kit.text(f"{one.won}–{one.lost}", 17, weight=kit.BOLD),
        ]
        return kit.card(kit.row(cells))

    if results := club.tournaments.get(chosen):
        bar = title_bar(job, results.name or _("Tournament"), parent=routes.ladder("tournaments"))
        return frame(
            job.display, [bar, LongList([(one.team.title, partial(line, one)) for one in results.finishers])]
        )
    items: list[Item] = [(one.name, partial(card, key, one)) for key, one in club.tournaments.items()]
    return frame(job.display, [title_bar(job, _("Tournaments"), parent=routes.LADDER), LongList(items)])
