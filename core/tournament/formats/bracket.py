"""The shape of a bracket: who meets whom, before anyone has played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from core.tournament.schedule import Node, Schedule, Side, Source, Takes

# Losers of winners' round 2, 3, … cross to another part of the losers' side, so that they meet
# their earlier opponents late. The loser at position p lands at p XOR the round's mask.
# The masks for 32 and 64 are the best of a search by simulation. Stored results depend on them all.
_DROP_MASKS = {
    4: (0,),
    8: (1, 0),
    16: (1, 1, 0),
    32: (7, 1, 1, 0),
    64: (15, 5, 1, 1, 0),
    128: (31, 8, 5, 3, 0, 0),
    256: (63, 16, 12, 5, 1, 0, 0),
}


@dataclass(frozen=True, slots=True)
class Bracket(Schedule):
    size: int
    places: dict[int, int]
    """Where the loser of each node before the final finishes, if it is then out."""
    final: int


def size_for(teams: int) -> int:
    return max(2, 1 << (teams - 1).bit_length())


def first_round(size: int) -> list[tuple[int, int]]:
    """
    >>> first_round(8)
    [(1, 8), (4, 5), (2, 7), (3, 6)]
    """
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return list(zip(order[::2], order[1::2], strict=True))


@cache
def full_bracket(size: int) -> tuple[Node, ...]:
    """Every node as if no seed were missing, in the order of play."""
    nodes: list[Node] = []

    def add(side: Side, number: int, pairs: list[tuple[Source, Source]]) -> tuple[list[Source], list[Source]]:
        keys = range(len(nodes), len(nodes) + len(pairs))
        nodes.extend(Node(key, side, number, at, pairs[at]) for at, key in enumerate(keys))
        return [Source(Takes.WINNER, key) for key in keys], [Source(Takes.LOSER, key) for key in keys]

    def paired(sources: list[Source]) -> list[tuple[Source, Source]]:
        return list(zip(sources[::2], sources[1::2], strict=True))

    seeds = [Source(Takes.SEED, seed) for pair in first_round(size) for seed in pair]
    unbeaten, beaten = add(Side.WINNERS, 1, paired(seeds))
    for number, mask in enumerate(_DROP_MASKS.get(size, ()), start=2):
        unbeaten, dropping = add(Side.WINNERS, number, paired(unbeaten))
        beaten, _ = add(Side.LOSERS, 2 * number - 3, paired(beaten))
        meetings = [(dropping[at ^ mask], source) for at, source in enumerate(beaten)]
        beaten, _ = add(Side.LOSERS, 2 * number - 2, meetings)
    winner, loser = add(Side.FINAL, 1, [(unbeaten[0], beaten[0])])
    add(Side.FINAL, 2, [(loser[0], winner[0])])
    return tuple(nodes)


@lru_cache(maxsize=32)
def bracket_for(seeds: frozenset[int]) -> Bracket:
    """Double elimination."""
    size = size_for(max(seeds))
    nodes = _without_byes(full_bracket(size), seeds, size)
    *_, final, second = nodes
    places = _places(nodes, len(seeds), Side.LOSERS)
    return Bracket(nodes, _chains(nodes), _rounds(nodes), _onward(nodes), second, size, places, final)


@lru_cache(maxsize=32)
def knockout_for(seeds: frozenset[int], rounds_before: int = 0) -> Bracket:
    """Single elimination, which is the winners' side alone."""
    size = size_for(max(seeds))
    *earlier, final = (node for node in full_bracket(size) if node.side is Side.WINNERS)
    full = [*(replace(node, side=Side.KNOCKOUT) for node in earlier), replace(final, side=Side.FINAL)]
    nodes = _without_byes(full, seeds, size)
    rounds = {key: rounds_before + node.round for key, node in nodes.items()}
    places = _places(nodes, len(seeds), Side.KNOCKOUT)
    return Bracket(nodes, _chains(nodes), rounds, _onward(nodes), None, size, places, final.key)


def _without_byes(full: Iterable[Node], seeds: frozenset[int], size: int) -> dict[int, Node]:
    stands_for: dict[Source, Source | None] = {
        Source(Takes.SEED, seed): None for seed in range(1, size + 1) if seed not in seeds
    }
    nodes: dict[int, Node] = {}
    for node in full:
        one, other = (stands_for.get(source, source) for source in node.sources)
        if one and other:
            nodes[node.key] = replace(node, sources=(one, other))
        else:
            stands_for[Source(Takes.WINNER, node.key)] = one or other
            stands_for[Source(Takes.LOSER, node.key)] = None
    return nodes


def met_by_late_team(bracket: Bracket, seed: int) -> list[int]:
    """The real matches that would have to wait, if a team took this empty seed."""
    feeds = _feeds(bracket.size)
    start = feeds[Source(Takes.SEED, seed)]
    found = []
    for takes in (Takes.WINNER, Takes.LOSER) if bracket.if_needed else (Takes.WINNER,):
        key = feeds[Source(takes, start)]
        while key not in bracket.nodes:
            key = feeds[Source(Takes.WINNER, key)]
        found.append(key)
    return found


@cache
def _feeds(size: int) -> dict[Source, int]:
    return {source: node.key for node in full_bracket(size) for source in node.sources}


def _onward(nodes: dict[int, Node]) -> dict[int, list[int]]:
    onward: dict[int, list[int]] = {key: [] for key in nodes}
    for node in nodes.values():
        for takes, key in node.sources:
            if takes is not Takes.SEED:
                onward[key].append(node.key)
    return onward


def _chains(nodes: dict[int, Node]) -> dict[int, int]:
    chain = dict.fromkeys(nodes, 0)
    for node in reversed(nodes.values()):
        for takes, key in node.sources:
            if takes is not Takes.SEED:
                chain[key] = max(chain[key], chain[node.key] + 1)
    return chain


def _rounds(nodes: dict[int, Node]) -> dict[int, int]:
    played = {side: sorted({node.round for node in nodes.values() if node.side is side}) for side in Side}
    return {key: played[node.side].index(node.round) + 1 for key, node in nodes.items()}


def _places(nodes: dict[int, Node], teams: int, side: Side) -> dict[int, int]:
    losers = [node for node in nodes.values() if node.side is side]
    place = {}
    for number, leaving in sorted(Counter(node.round for node in losers).items()):
        teams -= leaving
        place[number] = teams + 1
    return {node.key: place[node.round] for node in losers}
