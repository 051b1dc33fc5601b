"""Who is who. A record holds names as text, so a player is a name and the others that they were known by."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.match.names import fold, told_apart, unlike
from core.match.record import Pair

# What pass and play writes for a seat that was given no name.
_NO_NAME = re.compile(r"((player|jugador) [1-4])?")


def is_named(name: str) -> bool:
    return not _NO_NAME.fullmatch(fold(name))


def carefulness(name: str) -> tuple[bool, bool]:
    return name not in (name.lower(), name.upper()), not name.isascii()


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    known_as: tuple[str, ...] = ()
    listed: bool = True
    """Offered where a name is asked for. One who isn't still has their matches."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.known_as)


@dataclass(frozen=True)
class Players:
    """Those who played last come first."""

    all: tuple[Player, ...] = ()

    @staticmethod
    def from_json(players: tuple[Player, ...]) -> Players:
        return Players(players)

    def to_json(self) -> tuple[Player, ...]:
        return self.all

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {fold(name): player for player in reversed(self.all) for name in player.names}

    @property
    def listed(self) -> list[str]:
        return [player.name for player in self.all if player.listed]

    def find(self, name: str) -> Player | None:
        return self._by_name.get(fold(name))

    def name_of(self, name: str) -> str:
        """What the player is called now. A stranger's name is left as it is."""
        player = self.find(name)
        return player.name if player else name

    def pair(self, pair: Pair) -> Pair:
        return replace(pair, players=tuple(map(self.name_of, pair.players)))

    def starting_with(self, typed: str) -> list[str]:
        """The listed players with a word, in any of their names, that starts so."""
        start = f" {fold(typed)}"
        return [p.name for p in self.all if p.listed and any(start in f" {fold(name)}" for name in p.names)]

    def namesake(self, name: str) -> str:
        """A name for another person who is called the same.

        >>> Players().including(["Ramón"]).namesake("Ramon")
        'Ramon (2)'
        """
        taken = [name]
        while self.find(taken[-1]):
            taken.append(unlike(name, taken))
        return taken[-1]

    def at_one_table(self, names: Sequence[str]) -> tuple[str, ...]:
        """Each as the list spells it. A name given twice is two people."""
        known = self.including(names)
        return tuple(map(self.name_of, told_apart([known.name_of(name) for name in names])))

    def including(self, names: Iterable[str]) -> Players:
        """Of several spellings of a new name, the most careful one is kept."""
        new: dict[str, list[str]] = {}
        for name in names:
            if is_named(name) and not self.find(name):
                new.setdefault(fold(name), []).append(name)
        return Players((*self.all, *(Player(max(spellings, key=carefulness)) for spellings in new.values())))

    def having_played(self, names: Sequence[str]) -> Players:
        known = self.including(names)
        played = dict.fromkeys(filter(None, map(known.find, names)))
        others = (player for player in known.all if player not in played)
        return Players((*(replace(player, listed=True) for player in played), *others))

    def renamed(self, name: str, new_name: str) -> Players:
        """If another player has the new name, the two become one."""
        known = self.including([name])
        player, other = known.find(name), known.find(new_name)
        if player is None or not is_named(new_name):
            return self
        names = {fold(old): old for one in (other, player) if one for old in one.names}
        names.pop(fold(new_name), None)
        joined = Player(new_name, tuple(names.values()), player.listed or bool(other and other.listed))
        return Players(tuple(dict.fromkeys(joined if one in (player, other) else one for one in known.all)))

    def parted(self, old_name: str) -> Players:
        """Undoes a merge: the matches played under an earlier name are another player's again."""
        player = self.find(old_name)
        if player is None or fold(old_name) == fold(player.name):
            return self
        rest = tuple(name for name in player.known_as if fold(name) != fold(old_name))
        kept = (replace(one, known_as=rest) if one is player else one for one in self.all)
        return Players((*kept, Player(old_name)))

    def with_listed(self, names: Iterable[str], listed: bool) -> Players:
        chosen = set(map(self.find, names))
        return Players(tuple(replace(one, listed=listed) if one in chosen else one for one in self.all))

    def joined_by(self, others: Players) -> Players:
        """With another device's players. A new name there is taken up, but no two players here are merged."""
        joined = self
        for other in others.all:
            new = tuple(name for name in other.names if not joined.find(name))
            same = next(filter(None, map(joined.find, other.names)), None)
            if same is None:
                joined = Players((*joined.all, other))
            elif new:
                longer = replace(same, known_as=same.known_as + new)
                joined = Players(tuple(longer if one is same else one for one in joined.all))
                if other.name in new:
                    joined = joined.renamed(same.name, other.name)
        return joined
