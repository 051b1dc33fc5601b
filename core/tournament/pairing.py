"""Makes teams of people who came alone."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from core.record import Pair


def pair_at_random(teams: Sequence[Pair], random: Random, *, lone_names: bool = False) -> tuple[Pair, ...]:
    """Pairs the teams of one player. With `lone_names`, a name with no players is a player too.

    A new team takes the place of its earlier member, and the first team name that either had.
    An odd one stays as it was.
    """
    singles: dict[int, tuple[str, str]] = {}
    for place, team in enumerate(teams):
        players = [player for player in team.players if player]
        if len(players) == 1:
            singles[place] = (players[0], team.name)
        elif lone_names and team.name and not players:
            singles[place] = (team.name, "")
    order = random.sample(list(singles), len(singles))
    result = dict(enumerate(teams))
    for drawn in zip(order[::2], order[1::2], strict=False):
        (first, name), (second, other_name) = singles[min(drawn)], singles[max(drawn)]
        result[min(drawn)] = Pair((first, second), name or other_name)
        del result[max(drawn)]
    return tuple(result.values())
