"""House rules. The defaults are the tournament's."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Annotated, TypeAlias

from core.codec.marks import ALWAYS, Check, Longest, json_object
from core.errors import NeedsFourPlayers, TooManyFirstGames
from core.match.seats import SEATS, TEAMS, THREE_TEAMS, Seat, Team
from core.match.tiles import Hand, full_set

PLAYERS = range(2, 5)
TARGETS = range(50, 501)
DOUBLES_TO_LAY_DOWN = 5
BONUS_POINTS = range(501)
MOST_FIRST_GAMES = 10
BonusPoints: TypeAlias = Annotated[int, BONUS_POINTS]


class TileSet(StrEnum):
    DOUBLE_NINE = "double_nine"
    DOUBLE_SIX = "double_six"


class FirstOpener(StrEnum):
    DRAW = "draw"
    HIGHEST_DOUBLE = "highest_double"


class LaterOpener(StrEnum):
    WINNING_TEAM = "winning_team"
    WINNING_PLAYER = "winning_player"
    ROTATING = "rotating"


class BlockWinner(StrEnum):
    LOWEST_PLAYER = "lowest_player"
    LOWEST_TEAM = "lowest_team"
    BLOCKER_OR_NEXT = "blocker_or_next"


class TiedBlock(StrEnum):
    OTHER_TEAM_STARTS = "other_team_starts"
    SAME_TEAM_STARTS = "same_team_starts"
    OPENER_WINS = "opener_wins"


class CountedPips(StrEnum):
    OPPONENTS = "opponents"
    EVERY_HAND = "every_hand"


class BonusKind(StrEnum):
    CAPICUA = "capicua"
    ALL_PASS = "all_pass"
    OPENING_PASS = "opening_pass"
    DOUBLE_BLANK = "double_blank"
    FIRST_GAMES = "first_games"


@json_object(strict=True, omit_defaults=True)
@dataclass(frozen=True, slots=True)
class Bonuses:
    """The points for each. 0 means that it isn't played."""

    capicua: BonusPoints = 0
    all_pass: BonusPoints = 0
    opening_pass: BonusPoints = 0
    double_blank: BonusPoints = 0
    first_games: Annotated[tuple[BonusPoints, ...], Longest(MOST_FIRST_GAMES, TooManyFirstGames)] = ()
    """For the winners of the match's first won game, its second, and so on."""

    @property
    def for_plays(self) -> dict[BonusKind, int]:
        """Those in force that a play earns, which a real table must therefore announce."""
        points = {
            BonusKind.CAPICUA: self.capicua,
            BonusKind.ALL_PASS: self.all_pass,
            BonusKind.OPENING_PASS: self.opening_pass,
            BonusKind.DOUBLE_BLANK: self.double_blank,
        }
        return {kind: each for kind, each in points.items() if each}


def _for_four(rules: Rules) -> Rules:
    if not rules.is_partnership:
        raise NeedsFourPlayers(players=rules.players)
    return rules


@json_object(strict=True, omit_defaults=True, check=_for_four)
@dataclass(frozen=True, slots=True)
class Rules:
    """A reader refuses a rule that it doesn't know, so no default is written but the target."""

    target: Annotated[int, TARGETS, ALWAYS] = 150
    set: TileSet = TileSet.DOUBLE_NINE
    first_opener: FirstOpener = FirstOpener.DRAW
    later_opener: LaterOpener = LaterOpener.WINNING_TEAM
    block_winner: BlockWinner = BlockWinner.LOWEST_PLAYER
    tied_block: TiedBlock = TiedBlock.OTHER_TEAM_STARTS
    counted_pips: CountedPips = CountedPips.OPPONENTS
    five_doubles: bool = True
    capicua: bool = False
    """Doubles the game's pips. A fixed bonus for it is in `bonuses`."""
    bonuses: Bonuses = Bonuses()
    players: Annotated[int, PLAYERS] = 4
    """Two or three are each a team of one. Only `RecordRules` are read with fewer than four."""

    @property
    def is_partnership(self) -> bool:
        return self.players == len(SEATS)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return SEATS[: self.players]

    @property
    def teams(self) -> tuple[Team, ...]:
        return THREE_TEAMS if self.players == 3 else TEAMS

    @property
    def has_ties(self) -> bool:
        """Among three, the opener can't win a block in which the other two are level."""
        return self.tied_block is not TiedBlock.OPENER_WINS or self.players == 3

    def team_of(self, seat: Seat) -> Team:
        return seat.team if self.is_partnership else Team(seat)

    def seat_after(self, seat: Seat) -> Seat:
        return SEATS[(seat + 1) % self.players]

    def for_players(self, players: int) -> Rules:
        """Without the rules about partners, where there are none."""
        if players == len(SEATS):
            return replace(self, players=players)
        by_sum = self.block_winner is BlockWinner.LOWEST_TEAM
        return replace(
            self,
            players=players,
            block_winner=BlockWinner.LOWEST_PLAYER if by_sum else self.block_winner,
            bonuses=replace(self.bonuses, opening_pass=0),
        )

    @property
    def highest(self) -> int:
        return 9 if self.set is TileSet.DOUBLE_NINE else 6

    @property
    def hand_size(self) -> int:
        return 10 if self.set is TileSet.DOUBLE_NINE else 7

    @property
    def tiles(self) -> Hand:
        return full_set(self.highest)


@json_object(check=None)
class MatchRules(Rules):
    """For any number of players."""


def _as_rules(read: MatchRules) -> Rules:
    return Rules(**{field.name: getattr(read, field.name) for field in fields(Rules)})


RecordRules: TypeAlias = Annotated[Rules, Check(_as_rules, read_as=MatchRules)]
