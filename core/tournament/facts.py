"""All that a tournament remembers, as small separate facts, so that undo can take back just a few."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, NamedTuple, TypeAlias, TypeVar

from core.match.record import Pair
from core.match.rules import Rules
from core.tournament.choice import FormatChoice, Kind
from core.tournament.events import Points, Propose
from core.tournament.limits import TABLES
from core.tournament.schedule import Seating, Side

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str = ""
    rules: Rules = field(default_factory=Rules)
    tables: int | None = None
    """None is as many as are needed."""
    losers_target: int | None = None
    time_cap: int | None = None
    """Minutes from a match's call."""
    approval: bool = False
    """Each report waits for the desk."""
    wifi_name: str = ""
    wifi_password: str = ""
    announcement: str = ""
    sign_up_open: bool = False
    """Until the draw, a team may ask for a place from its own phone."""
    format: FormatChoice = field(default_factory=FormatChoice)
    whole_totals: bool = False
    """A match's points aren't cut off at the target."""
    look_first: bool = False
    """A round that has been paired waits until the desk calls it."""
    drawn_as: Kind = Kind.DOUBLE_ELIMINATION
    chosen: str = ""
    """The desk's champion. It counts only while that team is one of several level leaders."""

    def rules_for(self, side: Side) -> Rules:
        if side is Side.LOSERS and self.losers_target is not None:
            return replace(self.rules, target=self.losers_target)
        return self.rules


class Label(NamedTuple):
    id: str
    number: int


@dataclass(frozen=True, slots=True)
class Call:
    seating: Seating
    table: int
    at: float
    rules: Rules
    time_cap: int | None


@dataclass(frozen=True, slots=True)
class Result:
    seating: Seating
    winner: str
    score: Points | None
    forfeit: bool
    at: float
    rules: Rules


class Withdrawal(NamedTuple):
    event: int
    order: int
    """The team's place in that event's list."""
    no_wins: bool
    losses: int
    """Before it left."""
    won: frozenset[int]
    """The nodes that it had won by then. A team that never played keeps none."""
    target: int
    """For the points of the matches that it forfeits before they are called."""


@dataclass(frozen=True, slots=True)
class Round:
    """As in `PairRound`."""

    tables: tuple[tuple[str, ...], ...] = ()
    byes: tuple[str, ...] = ()
    cut: tuple[str, ...] = ()
    called: bool = True
    bye_points: int | None = None
    """None where a bye is only a rest."""

    @property
    def teams(self) -> tuple[str, ...]:
        return (*(team for table in self.tables for team in table), *self.byes, *self.cut)

    def renamed(self, name: Callable[[str], str]) -> Round:
        tables = tuple(tuple(map(name, table)) for table in self.tables)
        return replace(self, tables=tables, byes=(*map(name, self.byes),), cut=(*map(name, self.cut),))


@dataclass(frozen=True, slots=True)
class Facts:
    """No mapping is ever changed in place. Those about matches are keyed by the schedule's node.

    Times are steady: Unix time less the tournament's `clock_shift` at that moment.
    """

    settings: TournamentSettings = field(default_factory=TournamentSettings)
    pairs: Mapping[str, Pair] = field(default_factory=dict)
    present: Mapping[str, bool] = field(default_factory=dict)
    paid: Mapping[str, bool] = field(default_factory=dict)
    seeds: Mapping[int, str] = field(default_factory=dict)
    withdrawn: Mapping[str, Withdrawal] = field(default_factory=dict)
    rounds: Mapping[int, Round] = field(default_factory=dict)
    """By number, from 1. A cut is the last."""
    labels: Mapping[int, Label] = field(default_factory=dict)
    calls: Mapping[int, Call] = field(default_factory=dict)
    results: Mapping[int, Result] = field(default_factory=dict)
    holds: Mapping[int, bool] = field(default_factory=dict)
    interrupted: Mapping[int, Call] = field(default_factory=dict)
    """The call of each match that was put on hold at a table."""
    closed: Mapping[int, bool] = field(default_factory=dict)
    pending: Mapping[str, bool] = field(default_factory=dict)
    """The reports that wait for the desk."""
    proposals: Mapping[str, Propose] = field(default_factory=dict)

    @property
    def staying(self) -> list[str]:
        """The drawn teams that haven't withdrawn, top seed first."""
        return [team for _, team in sorted(self.seeds.items()) if team not in self.withdrawn]

    def is_open(self, table: int) -> bool:
        return table <= (self.settings.tables or TABLES[-1]) and table not in self.closed


def have_played(facts: Facts) -> set[str]:
    return {
        team for it in facts.results.values() if it.score or not it.forfeit for team in it.seating.everyone
    }


Address: TypeAlias = tuple[str, Any]
"""A field of `Facts`, and a key in it."""
Patch: TypeAlias = dict[Address, tuple[Any, Any]]
"""The old and new value of each fact that changed. None is absence."""

_MAPPINGS = [each.name for each in fields(Facts) if each.name != "settings"]


def without(mapping: Mapping[K, V], *keys: K) -> Mapping[K, V]:
    """The same object when no key is in it, which keeps `difference` cheap."""
    if not (gone := mapping.keys() & keys):
        return mapping
    rest = dict(mapping)
    for key in gone:
        del rest[key]
    return rest


def changed_keys(olds: Mapping[K, V], news: Mapping[K, V]) -> list[K]:
    """Those that came, went or have another object. Each event asks, so the loop over the rest is in C."""
    if olds is news:
        return []
    keys = list(compress(news, map(is_not, map(olds.get, news), news.values())))
    if len(olds) + sum(key not in olds for key in keys) > len(news):
        keys += filterfalse(news.__contains__, olds)
    return keys


def difference(before: Facts, after: Facts) -> Patch:
    patch: Patch = {}
    if before.settings is not after.settings:
        for each in fields(TournamentSettings):
            address = ("settings", each.name)
            if (old := look_up(before, address)) != (new := look_up(after, address)):
                patch[address] = (old, new)
    for name in _MAPPINGS:
        olds, news = getattr(before, name), getattr(after, name)
        if olds is not news:
            for key in changed_keys(olds, news):
                if (old := olds.get(key)) != (new := news.get(key)):
                    patch[name, key] = (old, new)
    return patch


def look_up(facts: Facts, address: Address) -> Any:
    name, key = address
    return getattr(facts.settings, key) if name == "settings" else getattr(facts, name).get(key)


def overwritten(facts: Facts, values: Mapping[Address, Any]) -> Facts:
    changed: dict[str, Any] = {}
    for (name, key), value in values.items():
        if name == "settings":
            changed[name] = replace(changed.get(name, facts.settings), **{key: value})
            continue
        if name not in changed:
            changed[name] = dict(getattr(facts, name))
        if value is None:
            changed[name].pop(key, None)
        else:
            changed[name][key] = value
    return replace(facts, **changed) if changed else facts
