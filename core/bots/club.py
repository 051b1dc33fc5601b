"""`club`: a decent partner. It scores each play by its habits, and looks no further ahead."""

from __future__ import annotations

from math import tanh
from random import Random
from typing import NamedTuple

from core.bots import club_weights
from core.bots.reading import Reading, count_fitting, read
from core.match.events import LayDown, Play
from core.match.game import place
from core.match.rules import BlockWinner
from core.match.tiles import Hand, count_pips
from core.match.view import View
from core.table.state import Action, Defer, Phase, Ready, TableView


class Habits(NamedTuple):
    """What a play does, or how much each of those things is worth."""

    weight: float
    """The pips shed."""
    weight_when_lowest: float
    """The same, signed by whether this hand or the partner's would stand for the team in a block."""
    double: float
    reach: float
    """The unseen halves that the rest of the hand can answer."""
    control: float
    """This hand's share of the tiles left for each end."""
    open_tiles: float
    """The unseen tiles that fit the ends."""
    right_passes: float
    left_passes: float
    partner_passes: float
    partners_suits: float
    """How many of the ends are numbers that the partner has left open."""
    opponents_suits: float
    squeeze: float
    """The chance that both opponents pass, signed by who would win a block."""
    block: float
    """The chance that the game blocks at once, signed likewise."""


# A habit's worth slides from EARLY, with a full hand, to LATE, with two tiles.
EARLY = Habits(**club_weights.EARLY)
LATE = Habits(**club_weights.LATE)

CLEAR_LEAD = 10
"""The gap in pips at which one count is fairly sure to be the lower."""
OPENING_SUIT = 3
"""A double is worth opening with when its suit is this long, the double included."""
# Five doubles are laid down from this share of an average hand's pips. It takes more to give up the start.
TOO_HEAVY = 0.8
TOO_HEAVY_WITH_THE_START = 1.15


def choose(view: TableView, random: Random) -> Action:
    if action := before_playing(view):
        return action
    known, reading = view.known, read(view.known)
    plays = [action for action in view.actions if isinstance(action, Play)]
    return best_of({play: score(known, habits(known, reading, play)) for play in plays}, random)


def before_playing(view: TableView) -> Action | None:
    """The answer to a new hand, or "You open"; None when it is time to pick a tile."""
    known, seat = view.known, view.actions[0].seat
    if view.phase is Phase.LOOK:
        starts = seat in known.to_move
        return LayDown(seat) if known.may_lay_down and _too_heavy(known, starts) else Ready(seat)
    if Defer(seat) in view.actions and not _has_an_opening(known.hand):
        return Defer(seat)
    return None


def best_of(scores: dict[Play, float], random: Random) -> Play:
    # With some slack, so that a platform's last digit doesn't settle a tie.
    best = max(scores.values()) - 1e-9
    return random.choice([play for play, each in scores.items() if each >= best])


def score(view: View, amounts: Habits) -> float:
    return sum(each * amount for each, amount in zip(_worth(view), amounts, strict=True))


def habits(view: View, reading: Reading, play: Play) -> Habits:
    tile = play.tile
    _, ends = place(play, view.ends)
    rest = tuple(held for held in view.hand if held != tile)
    numbers = {half for held in rest for half in held}
    right, partner, left = (guess.passes(ends) for guess in (reading.right, reading.partner, reading.left))
    squeeze = right * left * _block_edge(view, reading, count_pips(rest))
    opponents_suits = reading.right.suits | reading.left.suits
    return Habits(
        weight=tile.pips,
        weight_when_lowest=tile.pips * _stands_for_the_team(view, reading),
        double=tile.is_double,
        reach=sum((high in numbers) + (low in numbers and low != high) for high, low in reading.unseen),
        control=sum(_share(rest, reading.unseen, end) for end in ends),
        open_tiles=count_fitting(reading.unseen, ends),
        right_passes=right,
        left_passes=left,
        partner_passes=partner,
        partners_suits=sum(end in reading.partner.suits for end in ends),
        opponents_suits=sum(end in opponents_suits for end in ends),
        squeeze=squeeze,
        block=0 if count_fitting(rest, ends) else squeeze * partner,
    )


def _worth(view: View) -> list[float]:
    dealt = view.rules.hand_size
    lateness = (dealt - len(view.hand)) / (dealt - 2)
    return [early + (late - early) * lateness for early, late in zip(EARLY, LATE, strict=True)]


def _share(hand: Hand, unseen: Hand, number: int) -> float:
    held = count_fitting(hand, (number,))
    return held / (held + count_fitting(unseen, (number,))) if held else 0


def _block_edge(view: View, reading: Reading, pips: int) -> float:
    """From -1, a block surely lost, to 1, a block surely won."""
    ours, theirs = (pips, reading.partner.pips), (reading.right.pips, reading.left.pips)
    if view.rules.block_winner is BlockWinner.LOWEST_TEAM:
        return tanh((sum(theirs) - sum(ours)) / CLEAR_LEAD)
    if view.rules.block_winner is BlockWinner.BLOCKER_OR_NEXT:
        return tanh((reading.right.pips - pips) / CLEAR_LEAD)
    return tanh((min(theirs) - min(ours)) / CLEAR_LEAD)


def _stands_for_the_team(view: View, reading: Reading) -> float:
    """From -1, only the partner's count will matter in a block, to 1, this hand's will."""
    if view.rules.block_winner is not BlockWinner.LOWEST_PLAYER:
        return 1
    # An average tile has as many pips as the set's highest number.
    after_a_play = count_pips(view.hand) - view.rules.highest
    return tanh((reading.partner.pips - after_a_play) / CLEAR_LEAD)


def _too_heavy(view: View, starts: bool) -> bool:
    average = view.rules.hand_size * view.rules.highest
    return count_pips(view.hand) >= average * (TOO_HEAVY_WITH_THE_START if starts else TOO_HEAVY)


def _has_an_opening(hand: Hand) -> bool:
    return any(tile.is_double and count_fitting(hand, tile) >= OPENING_SUIT for tile in hand)
