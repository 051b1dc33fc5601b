"""What happened in a match, and why, in players' words."""

from __future__ import annotations

from app.texts import _, listed
from app.wording.names import Names, score_line
from app.wording.rules import bonus_name
from app.wording.times import when
from core.match import sheet
from core.match.bonuses import Earned
from core.match.events import Adjust, Draw, EarlyEnd, End, LayDown, Start, Substitute
from core.match.record import Record
from core.match.rules import (
    BlockWinner,
    Rules,
)
from core.match.scoring import Ending, Outcome, counted_seats
from core.match.seats import Seat
from core.match.starting import StartReason
from core.match.state import Match
from core.text.direction import without_direction_marks


def why_they_start(match: Match, names: Names) -> str:
    match match.starter and match.starter.reason:
        case StartReason.DRAW if match.drawn:
            high, *low = sorted(match.drawn, key=lambda tile: tile.rank, reverse=True)
            return _("{high} beat {low} in the draw").format(high=high, low=listed(map(str, low)))
        case StartReason.WON if match.starter and (names.are_alone or match.starter.seat is not None):
            return _("won game {n}").format(n=len(match.finished))
        case StartReason.WON:
            return _("winners of game {n}").format(n=len(match.finished))
        case StartReason.HIGHEST_DOUBLE:
            return _("the highest double opens")
        case StartReason.IN_TURN:
            return _("each seat starts in turn")
        case StartReason.TIED:
            return _("game {n} was tied").format(n=len(match.finished))
        case StartReason.LAY_DOWN if match.starter:
            rules, team = match.rules, match.starter.team
            seat = next(s for s in reversed(match.laid_down) if rules.team_of(rules.seat_after(s)) is team)
            return _("{player} laid down five doubles").format(player=names.seat(seat))
        case _:
            return _("the table says so")


def verdict(outcome: Outcome, names: Names) -> str:
    return _("Tied: nobody scores.") if outcome.team is None else names.score(outcome.team, outcome.points)


def reason(outcome: Outcome, rules: Rules, names: Names) -> str:
    """Why the game went as it did, or nothing where only its total is known."""
    bonus = _("Capicúa: it scores double.") if outcome.capicua else ""
    if outcome.pips is None:
        return bonus
    by_sum = rules.block_winner is BlockWinner.LOWEST_TEAM and rules.is_partnership
    who = listed(map(names.seat, outcome.deciders))
    if outcome.team is None:
        tie = _("Both teams have the same sum.") if by_sum else _("{players} share the lowest count.")
        return (tie if outcome.blocker is None else _("{players} have the same count.")).format(players=who)
    if names.are_alone:
        sentence = _why_alone(outcome)
    elif outcome.ending is Ending.OUT:
        sentence = _("{players} went out, so that team takes {pips}.")
    elif outcome.won_as_opener:
        sentence = _("The counts are level, so the team that opened takes {pips}.")
    elif outcome.blocker is not None:
        sentence = _("{blocker} blocked, and {next} is next. {players} is lower, so that team takes {pips}.")
    elif by_sum:
        sentence = _("{players} have the lower sum, so that team takes {pips}.")
    elif len(outcome.deciders) > 1:
        sentence = _("{players} share the lowest count, so that team takes {pips}.")
    else:
        sentence = _("{players} has the lowest count, so that team takes {pips}.")
    taken = [
        _("{pips} from {player}").format(player=names.seat(seat), pips=outcome.pips[seat])
        for seat in counted_seats(rules, outcome.team)
        if outcome.ending is not Ending.OUT or seat not in outcome.deciders
    ]
    blocker = outcome.blocker or Seat.SOUTH
    rivals = {"blocker": names.seat(blocker), "next": names.seat(rules.seat_after(blocker))}
    return f"{sentence.format(players=who, pips=listed(taken), **rivals)} {bonus}".strip()


def _why_alone(outcome: Outcome) -> str:
    if outcome.ending is Ending.OUT:
        return _("{players} went out, and takes {pips}.")
    if outcome.won_as_opener:
        return _("The counts are level. {players} opened, and takes {pips}.")
    if outcome.blocker is not None:
        return _("{blocker} blocked, and {next} is next. {players} is lower, and takes {pips}.")
    return _("{players} has the lowest count, and takes {pips}.")


def describe_bonus(bonus: Earned, names: Names) -> str:
    return f"{bonus_name(bonus.kind)}: {names.team(bonus.team)} {bonus.points:+}"


def row_kind(row: sheet.Row, names: Names) -> str:
    """The few words in the middle of a score sheet's row."""
    names = names.at(row.index)
    match row.event:
        case _ if row.bonus:
            return bonus_name(row.bonus.kind)
        case _ if row.outcome:
            endings = {Ending.OUT: _("out"), Ending.BLOCKED: _("blocked"), Ending.TIED: _("tied")}
            return _("capicúa") if row.outcome.capicua else endings.get(row.outcome.ending, _("won"))
        case Draw(tiles):
            return _("draw: {one} and {other}").format(one=", ".join(map(str, tiles[:-1])), other=tiles[-1])
        case Start(team):
            return names.start(team)
        case LayDown(seat):
            return _("{player} laid down five doubles").format(player=names.seat(seat))
        case Substitute(seat, name):
            return _("{new} in for {old}").format(
                new=without_direction_marks(name) or "?", old=names.seat(seat)
            )
        case End(_winner, why):
            return _("ended on time") if why is EarlyEnd.TIME_CAP else _("forfeit")
        case Adjust(points=points) if points < 0:
            return _("penalty")
        case _:
            return _("points added")


def describe_row(row: sheet.Row, names: Names) -> str:
    """A row as one line, for screen readers, questions and shared text."""
    kind, names = row_kind(row, names), names.at(row.index)
    if row.bonus:
        return describe_bonus(row.bonus, names)
    if isinstance(row.event, Adjust):
        return f"{names.team(row.event.team)}: {row.event.points:+} ({kind})"
    if row.outcome is None:
        return kind[:1].upper() + kind[1:]
    game = _("Game {n}").format(n=row.game_number)
    if row.outcome.team is None:
        return f"{game}: {kind}"
    return f"{game}: {names.team(row.outcome.team)} {row.outcome.points} ({kind})"


def sheet_text(record: Record) -> str:
    names, match = Names.of(record), record.match
    lines = [score_line(names, match.totals), when(record.started), ""]
    if match.winner is not None:
        lines.insert(0, names.won(match.winner))
    lines += [describe_row(row, names) for row in sheet.rows(record.rules, record.events)]
    return "\n".join(lines)
