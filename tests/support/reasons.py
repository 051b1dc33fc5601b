"""What each of the review's reasons claims, tested on the real hands."""

from core.match.events import Play
from core.match.state import apply
from core.review import reasons
from tests.support.reviews import ends_after, passed_on


class Scene:
    def __init__(self, match, better, worse):
        game, self.match, self.better, self.worse, self.seat = match.game, match, better, worse, better.seat
        self.hands, self.passed = game.hands, passed_on(game.moves)
        self.ends, self.other_ends = ends_after(game.ends, better), ends_after(game.ends, worse)
        self.rest = set(game.hands[self.seat]) - {better.tile}
        self.other_rest = set(game.hands[self.seat]) - {worse.tile}

    def bears_out(self, reason):
        values = dict(reason.values)
        names_the_play = (values.pop("tile"), values.pop("on", self.better.on))
        return names_the_play == (self.better.tile, self.better.on) and CLAIMS[reason.template](
            self, **values
        )

    def finishes(self, play):
        return apply(self.match, play).game is None

    def played_to(self, seat, number):
        plays = [move for move in self.match.game.moves if isinstance(move, Play) and move.seat is seat]
        return any(
            number in play.tile if play.on is None else sum(play.tile) - play.on == number for play in plays
        )

    def is_opponent(self, seat):
        return seat % 2 != self.seat % 2

    def shuts_out(self, player, **numbers):
        named = set(numbers.values())
        stuck = not fitting(self.hands[player], self.ends)
        return player is self.seat.next and named == set(self.ends) and named <= self.passed[player] and stuck

    def only_it_leaves(self, number):
        return number in self.ends and number not in self.other_ends

    def covers(self):
        return self.better.on not in self.ends and self.better.on in self.other_ends


def fitting(tiles, numbers):
    return [tile for tile in tiles if set(tile) & set(numbers)]


CLAIMS = {
    reasons.GOES_OUT: lambda s: not s.rest,
    reasons.BLOCKS: lambda s, player, count: (
        s.finishes(s.better) and player is s.seat and len(s.rest) > 0 and count == sum(map(sum, s.rest))
    ),
    reasons.AVOIDS_BLOCK: lambda s: s.finishes(s.worse) and not s.finishes(s.better),
    reasons.SHUTS_OUT: Scene.shuts_out,
    reasons.SHUTS_OUT_OF_BOTH: Scene.shuts_out,
    reasons.PRESSES: lambda s, player, number: (
        s.is_opponent(player) and number in s.passed[player] and s.only_it_leaves(number)
    ),
    reasons.RELIEVES_PARTNER: lambda s, player: (
        player is s.seat.partner and s.better.on in s.passed[player] and s.covers()
    ),
    reasons.SHEDS_DOUBLE: lambda s: len(set(s.better.tile)) == 1 and len(set(s.worse.tile)) == 2,
    reasons.OWN_SUIT: lambda s, number, count: (
        s.only_it_leaves(number) and count == len(fitting(s.rest, [number])) > 1
    ),
    reasons.PARTNERS_SUIT: lambda s, player, number: (
        player is s.seat.partner and s.played_to(player, number) and s.only_it_leaves(number)
    ),
    reasons.COVERS_OPPONENT: lambda s, player: (
        s.is_opponent(player) and s.played_to(player, s.better.on) and s.covers()
    ),
    reasons.SHEDS_PIPS: lambda s, count, other: (
        other == s.worse.tile and count == sum(s.better.tile) - sum(other) > 1
    ),
    reasons.KEEPS_ANSWER: lambda s: fitting(s.rest, s.ends) and not fitting(s.other_rest, s.other_ends),
    reasons.KEEPS_NUMBER: lambda s, other, number: (
        other == s.worse.tile and fitting(s.hands[s.seat], [number]) == fitting(s.rest, [number]) == [other]
    ),
    reasons.NO_SINGLE_REASON: lambda s: s.better.on is not None,
    reasons.NO_SINGLE_REASON_TO_OPEN: lambda s: s.better.on is None,
}
