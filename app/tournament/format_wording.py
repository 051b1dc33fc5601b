"""Formats, rounds and standings in the organiser's words."""

from __future__ import annotations

from typing import NamedTuple

from app.texts import _, listed, ngettext
from app.tournament.wording import side_name
from core.tournament.choice import FormatChoice, Kind
from core.tournament.explaining import Gap, why
from core.tournament.state import Tournament
from core.tournament.views import Entrant, Line, Went


class Entrants(NamedTuple):
    """What those on the list are called: teams, or players where people come alone."""

    title: str
    add: str
    add_the: str
    check_in: str
    none_yet: str
    one_a_line: str
    example: str


def entrants(alone: bool) -> Entrants:
    if alone:
        return Entrants(
            _("Players"),
            _("Add players"),
            _("Add the players"),
            _("Check in everyone"),
            _("No players yet. Type them in, paste a list or open a file."),
            _("One name a line"),
            "Ana\nBen",
        )
    return Entrants(
        _("Teams"),
        _("Add teams"),
        _("Add the teams"),
        _("Check in every team"),
        _("No teams yet. Type them in, paste a list or open a file."),
        _("One team a line"),
        _("Ana & Cruz\nBravo, Ben, Dee"),
    )


def field_of(alone: bool, count: int) -> str:
    if alone:
        return ngettext("{n} player", "{n} players", count)
    return ngettext("{n} team", "{n} teams", count)


def kind_name(kind: Kind) -> str:
    return {
        Kind.DOUBLE_ELIMINATION: _("Double elimination"),
        Kind.SINGLE_ELIMINATION: _("Single elimination"),
        Kind.ROUND_ROBIN: _("All play all"),
        Kind.SWISS: _("Swiss"),
        Kind.INDIVIDUAL: _("A new partner each round"),
    }[kind]


def format_name(choice: FormatChoice) -> str:
    name = ngettext("{n} round", "{n} rounds", choice.rounds) if choice.rounds else kind_name(choice.kind)
    if choice.cut is None:
        return name
    ending = _("{rounds}, then a final") if choice.cut == 2 else _("{rounds}, then the best {n}")
    return ending.format(rounds=name, n=choice.cut)


def format_promise(choice: FormatChoice, least_matches: int) -> str:
    if choice.kind.has_standings:
        plays = ngettext("Everyone plays {n} match", "Everyone plays {n} matches", least_matches)
        return f"{kind_name(choice.kind)}. {plays}" if choice.rounds else plays
    return ngettext("Out after {n} loss", "Out after {n} losses", least_matches)


def duration(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 300)) * 5, 60)
    words = _("{n} min") if not hours else _("{hours} h {n}") if minutes else _("{hours} h")
    return words.format(hours=hours, n=f"{minutes:02}" if hours else minutes)


def round_title(state: Tournament, number: int) -> str:
    if cut := state.rounds[number].cut:
        return _("The best {n}").format(n=len(cut))
    return _("Round {n} of {all}").format(n=number, all=state.planned_rounds)


def sitting_out(state: Tournament, number: int) -> str:
    """Blank if nobody does."""
    paired = state.rounds[number]
    words = _("Rests: {teams}") if paired.bye_points is None else _("Bye: {teams}")
    return words.format(teams=listed([state.team(team).name for team in paired.byes])) if paired.byes else ""


def signed(margin: int) -> str:
    return f"{margin:+}".replace("-", "−") if margin else "0"


def figures(team: Entrant) -> str:
    won = _("won {won}, lost {lost}").format(won=team.wins, lost=team.losses)
    return f"{won} · {_gains(team.margin, team.points)}"


def why_it_stands(state: Tournament, team: Entrant) -> str:
    reasons = why(state, team.id)
    lines = [_("Place {n}: {figures}").format(n=team.place or "–", figures=figures(team))]
    if reasons.above:
        lines.append(_gap(state, _("Behind {team} {reason}."), reasons.above))
    if reasons.level:
        names = listed([state.team(other).name for other in reasons.level[:3]])
        more = len(reasons.level) > 3
        level = field_of(state.come_alone, len(reasons.level)) if more else names
        lines.append(_("Level with {teams} on wins, margin and points.").format(teams=level))
    if reasons.below:
        lines.append(_gap(state, _("Ahead of {team} {reason}."), reasons.below))
    return "\n".join([*lines, "", *(_line(state, team.id, line) for line in reasons.lines)]).strip()


def _gains(margin: int, points: int) -> str:
    return _("margin {margin} · points {points}").format(margin=signed(margin), points=points)


def _gap(state: Tournament, sentence: str, gap: Gap) -> str:
    reason = {
        "wins": _("on wins, {ours} to {theirs}"),
        "margin": _("on margin, {ours} to {theirs}"),
        "points": _("on points, {ours} to {theirs}"),
        "cut": _("by how far each went after the rounds"),
        "desk": _("by the desk’s choice"),
    }[gap.by]
    shown = signed if gap.by == "margin" else str
    reason = reason.format(ours=shown(gap.ours), theirs=shown(gap.theirs))
    return sentence.format(team=state.team(gap.team).name, reason=reason)


def _line(state: Tournament, team: str, line: Line) -> str:
    went = {
        Went.WON: _("beat {team}"),
        Went.LOST: _("lost to {team}"),
        Went.WON_BY_FORFEIT: _("beat {team} by forfeit"),
        Went.FORFEITED: _("forfeited to {team}"),
        Went.BYE: _("a bye, which is a win"),
    }[line.went]
    if line.match is not None:
        match = state.match(line.match)
        us = match.slot_of(team) or 0
        went = went.format(team=side_name(state, match, 1 - us))
        went += f" {match.score[us]}–{match.score[1 - us]}" if match.score else ""
    return _("Round {n}").format(n=line.round) + f": {went} ({_gains(line.margin, line.points)})"
