"""Makes teams of people who came alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from core.match.record import Pair


def pair_at_random(teams: Sequence[Pair], random: Random) -> tuple[Pair, ...]:
    """A new team takes the place of its earlier member. An odd one stays as it was."""
    result = dict(enumerate(teams))
    for earlier, later, pair in draw_partners(teams, random, lone_names=False):
        result[earlier] = pair
        del result[later]
    return tuple(result.values())


def draw_partners(
    teams: Sequence[Pair], random: Random, *, lone_names: bool
) -> Iterator[tuple[int, int, Pair]]:
    """The places of two teams of one player, and the team that they make, under the first name either had.

    With `lone_names`, a name with no players is a player too.
    """
    singles: dict[int, tuple[str, str]] = {}
    for place, team in enumerate(teams):
        players = [player for player in team.players if player]
        if len(players) == 1:
            singles[place] = (players[0], team.name)
        elif lone_names and team.name and not players:
            singles[place] = (team.name, "")
    order = random.sample(list(singles), len(singles))
    for drawn in zip(order[::2], order[1::2], strict=False):
        (first, name), (second, other_name) = singles[min(drawn)], singles[max(drawn)]
        yield min(drawn), max(drawn), Pair((first, second), name or other_name)
