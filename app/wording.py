"""A match in players' words: who, what happened, and why."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from app.device import region
from app.texts import _, listed
from core import sheet
from core.bonuses import Earned
from core.events import Adjust, Draw, EarlyEnd, End, LayDown, Start
from core.formats.direction import unsteered
from core.match import Match
from core.names import table_told_apart
from core.presets import PRESETS, Preset
from core.record import Pair, Record, player_at
from core.rules import (
    BlockWinner,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)
from core.scoring import Ending, Outcome, counted_seats
from core.seats import PerTeam, Seat, Team
from core.starting import Starter, StartReason

BOT_NAMES = ("Bot Nena", "Bot Tito", "Bot Lola", "Bot Chuy")


def bot_levels() -> dict[str, str]:
    """What players call each bot, weakest first."""
    return {
        "random": _("Easy bot"),
        "heavy": _("Casual bot"),
        "club": _("Club bot"),
        "master": _("Master bot"),
    }


@dataclass(frozen=True)
class Names:
    """What to call each team and seat, whichever names were given."""

    teams: PerTeam[Pair]

    def __post_init__(self) -> None:
        object.__setattr__(self, "teams", table_told_apart(self.teams))

    def team(self, team: Team) -> str:
        pair = self.teams[team]
        if not pair.title:
            return (_("Us"), _("Them"))[team]
        return unsteered(
            pair.title
            if pair.name or all(pair.players)
            else _("{player} & partner").format(player=pair.title)
        )

    def team_parts(self, team: Team) -> tuple[str, ...]:
        """The team's name, in the parts that may each be shortened."""
        pair = self.teams[team]
        if pair.name or not all(pair.players):
            return (self.team(team),)
        return unsteered(pair.players[0]), "&", unsteered(pair.players[1])

    def seat(self, seat: Seat) -> str:
        if name := player_at(self.teams, seat):
            return unsteered(name)
        if partner := player_at(self.teams, seat.partner):
            return _("{player}’s partner").format(player=unsteered(partner))
        return f"{self.team(seat.team)} {seat // 2 + 1}"

    def won(self, team: Team) -> str:
        return self._say(team, _("{team} won"), _("We won"), _("They won"))

    def start(self, team: Team) -> str:
        return self._say(team, _("{team} start"), _("We start"), _("They start"))

    def opens(self, starter: Starter) -> str:
        if starter.seat is None:
            return self.start(starter.team)
        return _("{player} starts").format(player=self.seat(starter.seat))

    def score(self, team: Team, points: int) -> str:
        sentences = _("{team} score {points}."), _("We score {points}."), _("They score {points}.")
        return self._say(team, *sentences, points=points)

    def _say(self, team: Team, named: str, us: str, them: str, **values: object) -> str:
        return (named if self.teams[team].title else (us, them)[team]).format(team=self.team(team), **values)


def why_they_start(match: Match, names: Names) -> str:
    match match.starter and match.starter.reason:
        case StartReason.DRAW if match.drawn:
            high, low = sorted(match.drawn, key=lambda tile: tile.rank, reverse=True)
            return _("{high} beat {low} in the draw").format(high=high, low=low)
        case StartReason.WON if match.starter and match.starter.seat is not None:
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
            seat = next(seat for seat in reversed(match.laid_down) if seat.team is not match.starter.team)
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
    by_sum = rules.block_winner is BlockWinner.LOWEST_TEAM
    who = listed(map(names.seat, outcome.deciders))
    if outcome.team is None:
        tie = _("Both teams have the same sum.") if by_sum else _("{players} share the lowest count.")
        return (tie if outcome.blocker is None else _("{players} have the same count.")).format(players=who)
    if outcome.ending is Ending.OUT:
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
    rivals = {"blocker": names.seat(blocker), "next": names.seat(blocker.next)}
    return f"{sentence.format(players=who, pips=listed(taken), **rivals)} {bonus}".strip()


def bonus_name(kind: BonusKind) -> str:
    return {
        BonusKind.CAPICUA: _("Capicúa"),
        BonusKind.ALL_PASS: _("All pass"),
        BonusKind.OPENING_PASS: _("Opening pass"),
        BonusKind.DOUBLE_BLANK: _("Double blank"),
        BonusKind.FIRST_GAMES: _("First games"),
    }[kind]


def describe_bonus(bonus: Earned, names: Names) -> str:
    return f"{bonus_name(bonus.kind)}: {names.team(bonus.team)} {bonus.points:+}"


def row_kind(row: sheet.Row, names: Names) -> str:
    """The few words in the middle of a score sheet's row."""
    match row.event:
        case _ if row.bonus:
            return bonus_name(row.bonus.kind)
        case _ if row.outcome:
            endings = {Ending.OUT: _("out"), Ending.BLOCKED: _("blocked"), Ending.TIED: _("tied")}
            return _("capicúa") if row.outcome.capicua else endings.get(row.outcome.ending, _("won"))
        case Draw(tiles):
            return _("draw: {one} and {other}").format(one=tiles[0], other=tiles[1])
        case Start(team):
            return names.start(team)
        case LayDown(seat):
            return _("{player} laid down five doubles").format(player=names.seat(seat))
        case End(_winner, why):
            return _("ended on time") if why is EarlyEnd.TIME_CAP else _("forfeit")
        case Adjust(points=points) if points < 0:
            return _("penalty")
        case _:
            return _("points added")


def describe_row(row: sheet.Row, names: Names) -> str:
    """A row as one line, for screen readers, questions and shared text."""
    kind = row_kind(row, names)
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


def score_line(names: Names, totals: PerTeam[int]) -> str:
    return f"{names.team(Team.A)} {totals[0]}, {names.team(Team.B)} {totals[1]}"


def sheet_text(record: Record) -> str:
    names, match = Names(record.teams), record.match
    lines = [score_line(names, match.totals), when(record.started), ""]
    if match.winner is not None:
        lines.insert(0, names.won(match.winner))
    lines += [describe_row(row, names) for row in sheet.rows(record.rules, record.events)]
    return "\n".join(lines)


def when(started: str) -> str:
    try:
        local = datetime.fromisoformat(started).astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[local.month - 1]
    return f"{local.day} {month} {local.year}, {time_of_day(local)}"


def time_of_day(local: datetime) -> str:
    """By the device's 12 or 24 hour clock."""
    if not region.twelve_hour_clock():
        return f"{local:%H:%M}"
    pattern = _("{time} AM") if local.hour < 12 else _("{time} PM")
    return pattern.format(time=f"{local.hour % 12 or 12}:{local:%M}").replace(" ", "\N{NO-BREAK SPACE}")


def preset_names() -> dict[Preset, str]:
    return {
        Preset.BROTHERHOOD: _("Brotherhood"),
        Preset.CUBAN: _("Cuban"),
        Preset.DOMINICAN: _("Dominican"),
        Preset.PUERTO_RICAN: _("Puerto Rican"),
        Preset.VENEZUELAN: _("Venezuelan"),
    }


def house_rules(rules: Rules) -> str:
    """In short: by name, where they have one."""
    for preset, name in preset_names().items():
        if preset is not Preset.BROTHERHOOD and rules == PRESETS[preset]:
            return " · ".join([_("To {target}").format(target=rules.target), name])
    return differences(rules)


def differences(rules: Rules) -> str:
    """The target, then each rule that isn't the tournament's."""
    changed = {
        _("double-six"): rules.set is TileSet.DOUBLE_SIX,
        _("the highest double opens"): rules.first_opener is FirstOpener.HIGHEST_DOUBLE,
        _("the winning player starts"): rules.later_opener is LaterOpener.WINNING_PLAYER,
        _("each seat starts in turn"): rules.later_opener is LaterOpener.ROTATING,
        _("the lower team sum wins a block"): rules.block_winner is BlockWinner.LOWEST_TEAM,
        _("a block is between its maker and the next player"): rules.block_winner
        is BlockWinner.BLOCKER_OR_NEXT,
        _("the same team starts after a tie"): rules.tied_block is TiedBlock.SAME_TEAM_STARTS,
        _("the openers win a tie"): rules.tied_block is TiedBlock.OPENER_WINS,
        _("every hand counts"): rules.counted_pips is CountedPips.EVERY_HAND,
        _("no laying down"): not rules.five_doubles,
        _("capicúa scores double"): rules.capicua,
    }
    extras = [words for words, differs in changed.items() if differs]
    extras += [f"{bonus_name(kind).lower()} +{points}" for kind, points in rules.bonuses.for_plays.items()]
    if prizes := rules.bonuses.first_games:
        extras.append(
            f"{bonus_name(BonusKind.FIRST_GAMES).lower()} {', '.join(f'+{each}' for each in prizes)}"
        )
    return " · ".join([_("To {target}").format(target=rules.target), *(extras or [_("tournament rules")])])
