"""What the keypad can be asked for, and the events that its numbers make."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.texts import _
from app.wording.names import Names
from core.match.events import Adjust, Count, Event, Score
from core.match.rules import CountedPips, Rules
from core.match.seats import Seat, Team
from core.match.state import Match


@dataclass(frozen=True)
class Form:
    title: str
    hint: str
    fields: tuple[tuple[str, Team], ...]
    """Each number's label, and the team whose colour it takes."""
    events: Callable[[Sequence[int], bool], tuple[Event, ...]]
    """From the numbers, and whether it was a capicúa."""
    counts_tiles: bool = False
    offers_capicua: bool = False


def form_for(name: str, match: Match, names: Names) -> Form | None:
    """The form that a route names: "won-0", "blocked", "out-2", "penalty-1", "bonus-0" or "carry".

    "blocked-2" also names the seat that laid the last tile.
    """
    rules = match.rules
    kind, _dash, digit = name.partition("-")
    team = {f"{each:d}": each for each in rules.teams}.get(digit)
    if kind == "won" and team is not None:
        return _won(rules, names, team)
    if kind in ("penalty", "bonus") and team is not None:
        return _adjustment(names, team, -1 if kind == "penalty" else 1)
    seat = {f"{each:d}": each for each in rules.seats}.get(digit)
    if kind == "out" and seat is not None:
        return _counts(rules, names, out=seat)
    if kind == "blocked":
        return _counts(rules, names, blocker=seat)
    return _carry(names, match.totals) if name == "carry" else None


def form_of(event: Event) -> tuple[str, tuple[int, ...]] | None:
    """The name of the form that gives this event, and its numbers."""
    match event:
        case Score(team, points) if team is not None:
            return f"won-{team}", (points,)
        case Count(pips, None, blocker=blocker) if blocker is not None:
            return f"blocked-{blocker}", pips
        case Count(pips, out):
            return "blocked" if out is None else f"out-{out}", pips
        case Adjust(team, points):
            return f"{'penalty' if points < 0 else 'bonus'}-{team}", (abs(points),)
    return None


def _won(rules: Rules, names: Names, team: Team) -> Form:
    if rules.counted_pips is CountedPips.EVERY_HAND:
        hint = _("Add up the pips left in every hand.")
    elif names.are_alone:
        hint = _("Add up the pips left in the other players’ hands.")
    else:
        hint = _("Add up the pips left in the two opponents’ hands.")
    return Form(
        names.won(team),
        hint,
        ((_("Pips left"), team),),
        lambda numbers, capicua: (Score(team, numbers[0], capicua),),
        counts_tiles=True,
        offers_capicua=rules.capicua,
    )


def _counts(rules: Rules, names: Names, out: Seat | None = None, blocker: Seat | None = None) -> Form:
    return Form(
        _("Blocked game") if out is None else _("{player} went out").format(player=names.seat(out)),
        _("Enter each player’s count."),
        tuple((names.seat(seat), rules.team_of(seat)) for seat in rules.seats),
        lambda numbers, capicua: (Count(tuple(numbers), out, capicua, blocker),),
        counts_tiles=True,
        offers_capicua=rules.capicua and out is not None,
    )


def _adjustment(names: Names, team: Team, sign: int) -> Form:
    return Form(
        _("Penalty") if sign < 0 else _("Add points"),
        _("It isn’t a game, so the start doesn’t move."),
        ((names.team(team), team),),
        lambda numbers, _capicua: (Adjust(team, sign * numbers[0]),) if numbers[0] else (),
    )


def _carry(names: Names, totals: tuple[int, ...]) -> Form:
    def events(numbers: Sequence[int], _capicua: bool) -> tuple[Event, ...]:
        # The leader goes last, since nothing may follow a score that wins the match.
        leader_last = sorted(names.sides, key=numbers.__getitem__)
        changed = [team for team in leader_last if numbers[team] != totals[team]]
        return tuple(Adjust(team, numbers[team] - totals[team]) for team in changed)

    hint = _("Enter each team’s total from the paper.")
    return Form(_("Carry in a score"), hint, tuple((names.team(team), team) for team in names.sides), events)
