"""Each way in which the rules or a file can say no, by name."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar


def N_(text: str) -> str:  # noqa: N802 - gettext's name for "translate this later"
    return text


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words inside a refusal, kept apart so that they can be translated too."""

    template: str
    values: tuple[object, ...] = ()

    def __str__(self) -> str:
        return self.template.format(*self.values)


class Refusal(Exception):  # noqa: N818 - a refusal is an answer, not a fault of the program
    """`code` is for programs. `template` and `details` make the sentence, in any language."""

    code: ClassVar[str]
    template: ClassVar[str]

    def __init__(self, **details: object) -> None:
        super().__init__(self.template.format(**details))
        self.details = details
        self.event: int | None = None
        """The index of the event at fault, once a whole record is being read."""


class MatchOver(Refusal):
    code = "match_over"
    template = N_("The match is already won.")


class GameInProgress(Refusal):
    code = "game_in_progress"
    template = N_("The game in hand isn't finished.")


class NoGame(Refusal):
    code = "no_game"
    template = N_("No tiles have been dealt.")


class NeedsFourPlayers(Refusal):
    code = "needs_four_players"
    template = N_(
        "These rules are for {players} players, which is only for keeping score at a real table. "
        "Dealt games, tournaments and club nights need four."
    )


class StartUnknown(Refusal):
    code = "start_unknown"
    template = N_("A deal needs the opening draw, or a team named to start.")


class DrawTooLate(Refusal):
    code = "draw_too_late"
    template = N_("The opening draw comes once, before anyone has the start.")


class NoDraw(Refusal):
    code = "no_draw"
    template = N_("This match has no opening draw: the highest double opens.")


class WrongOpeningTile(Refusal):
    code = "wrong_opening_tile"
    template = N_("The first game opens with {tile}.")


class BlockerUnknown(Refusal):
    code = "blocker_unknown"
    template = N_("By these rules a block needs the player who laid the last tile.")


class OpenerUnknown(Refusal):
    code = "opener_unknown"
    template = N_("The counts are level, so the team that opened wins. Say which team started.")


class NoTies(Refusal):
    code = "no_ties"
    template = N_("By these rules no game is tied: with level counts, the team that opened wins.")


class BonusOff(Refusal):
    code = "bonus_off"
    template = N_("This match is played without that bonus.")


class BonusNeedsNoEntry(Refusal):
    code = "bonus_needs_no_entry"
    template = N_("The bonus for the first games is added by itself.")


class TooManyFirstGames(Refusal):
    code = "too_many_first_games"
    template = N_("At most the first {most} games can have a bonus.")


class TileNotInSet(Refusal):
    code = "tile_not_in_set"
    template = N_("{tile} isn't in this set, whose highest number is {highest}.")


class TileRepeated(Refusal):
    code = "tile_repeated"
    template = N_("{tile} appears twice, and the set has one of each tile.")


class WrongHandSize(Refusal):
    code = "wrong_hand_size"
    template = N_("Seat {seat} was dealt {size} tiles, and a hand has {expected}.")


class LayDownOff(Refusal):
    code = "lay_down_off"
    template = N_("This match is played without the five-doubles rule.")


class TooFewDoubles(Refusal):
    code = "too_few_doubles"
    template = N_("Laying down takes five doubles, and this hand has {doubles}.")


class LayDownTooLate(Refusal):
    code = "lay_down_too_late"
    template = N_("A hand can't be laid down after the first tile.")


class WrongTeamOpens(Refusal):
    code = "wrong_team_opens"
    template = N_("The other team starts this game.")


class NotYourTurn(Refusal):
    code = "not_your_turn"
    template = N_("It is seat {turn}'s turn, not seat {seat}'s.")


class TileNotHeld(Refusal):
    code = "tile_not_held"
    template = N_("That tile isn't in this hand.")


class TileDoesNotFit(Refusal):
    code = "tile_does_not_fit"
    template = N_("{tile} doesn't fit: the ends are {one} and {other}.")


class WrongEnd(Refusal):
    code = "wrong_end"
    template = N_("{tile} can't join the line by a {on}.")


class EndNotNamed(Refusal):
    code = "end_not_named"
    template = N_("{tile} fits both ends, so the play must say which.")


class MustPlay(Refusal):
    code = "must_play"
    template = N_("A player who can play must.")


class AlreadyAnswered(Refusal):
    code = "already_answered"
    template = N_("This seat has already said that it will play its hand.")


class StillLooking(Refusal):
    code = "still_looking"
    template = N_("Not everyone has looked at their hand yet.")


class CannotDefer(Refusal):
    code = "cannot_defer"
    template = N_("Only a starting partner can leave the opening to the other, and only once.")


class NegativePoints(Refusal):
    code = "negative_points"
    template = N_("Pips can't be fewer than 0.")


class TooFewPoints(Refusal):
    code = "too_few_points"
    template = N_("A won game scores at least {least}. If nobody scored, it was a tie.")


class TooManyPoints(Refusal):
    code = "too_many_points"
    template = N_("{points} is too many: the hands that count can hold {most} at most.")


class PointsForTie(Refusal):
    code = "points_for_tie"
    template = N_("Nobody scores in a tied game.")


class OutWithPips(Refusal):
    code = "out_with_pips"
    template = N_("A player who went out has no pips left.")


class HandTooHeavy(Refusal):
    code = "hand_too_heavy"
    template = N_("{pips} is too many: one hand can hold {most} at most.")


class HandsTooHeavy(Refusal):
    code = "hands_too_heavy"
    template = N_("{pips} is too many: {hands} hands can hold {most} at most.")


class HandsTooLight(Refusal):
    code = "hands_too_light"
    template = N_("The set hasn't enough low tiles to make these counts at once: {counts}.")


class CapicuaOff(Refusal):
    code = "capicua_off"
    template = N_("This match is played without the capicúa bonus.")


class CapicuaNotOut(Refusal):
    code = "capicua_not_out"
    template = N_("A capicúa needs a player to go out.")


class AdjustTooLarge(Refusal):
    code = "adjust_too_large"
    template = N_("A penalty or a carried score can be {most} at most.")


class BrokenChain(Refusal):
    code = "broken_chain"
    template = N_("The deal’s proof fails: link {number} doesn’t lead to the link before it.")


class WrongLinkCount(Refusal):
    code = "wrong_link_count"
    template = N_("The deal’s proof fails: it has {links} links for {shuffles} shuffles.")


class UnfairDeal(Refusal):
    code = "unfair_deal"
    template = N_("The deal’s proof fails: shuffle {number} doesn’t give these tiles.")


class EmptyFile(Refusal):
    code = "empty_file"
    template = N_("The file is empty.")


class FileTooLarge(Refusal):
    code = "file_too_large"
    template = N_("The file is over the limit of {megabytes} MB.")


class NotText(Refusal):
    code = "not_text"
    template = N_("The file isn't text in UTF-8 or UTF-16.")


class CutShort(Refusal):
    code = "cut_short"
    template = N_("The file is cut short: it stops in the middle, at line {line}.")


class NotJson(Refusal):
    code = "not_json"
    template = N_("The file isn't JSON: see line {line}, column {column}.")


class NumberTooLong(Refusal):
    code = "number_too_long"
    template = N_("The file holds a number too long to read.")


class KeyRepeated(Refusal):
    code = "key_repeated"
    template = N_("{key} is given twice in one place, so its value is unclear.")


class NestedTooDeep(Refusal):
    code = "nested_too_deep"
    template = N_("The file is nested more than {most} levels deep.")


class OutOfMemory(Refusal):
    code = "out_of_memory"
    template = N_("This device hasn't enough memory to read the file.")


class WrongFormat(Refusal):
    code = "wrong_format"
    template = N_('This isn\'t a Bones file of the right kind: its "format" should be "{expected}".')


class MissingField(Refusal):
    code = "missing_field"
    template = N_('"{field}" is missing.')


class InvisibleName(Refusal):
    code = "invisible_name"
    template = N_("A name has only blank or invisible characters. Clear it and type it again.")


class BadField(Refusal):
    code = "bad_field"
    template = N_('"{field}" should be {expected}, not {found}.')


class TooManyEvents(Refusal):
    code = "too_many_events"
    template = N_("The match has more than the limit of {most} events.")


class LaterVersion(Refusal):
    code = "later_version"
    template = N_("This is version {version} of the format. Update Bones to open it.")


class UnknownRule(Refusal):
    code = "unknown_rule"
    template = N_("The house rule {rule} isn't known here. Update Bones to open this match.")


class UnknownEvent(Refusal):
    code = "unknown_event"
    template = N_("The event type {type} isn't known here. Update Bones to open this match.")
