"""A team list that has been read but not yet added, with what the organiser has changed in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from core.errors import N_, Phrase
from core.match.record import Pair
from core.roster.cells import clean, fold, take_apart
from core.roster.checks import fault_of, with_doubts, without_doubles
from core.roster.guess import first_guess
from core.roster.model import Cell, Choice, Entry, Role, Row
from core.roster.people import guess_for_people, people_of
from core.roster.teams import teams_of
from core.tournament.desk.singles import draw_partners
from core.tournament.views import Entrant

_UNTICKED = Phrase(N_("You left it out"))
_NAMELESS = Phrase(N_("It has no names"))
_ENTERED = N_("Already in this tournament: {0}")
_ENTERED_AND_PAID = N_("Already in this tournament: {0}. It will be marked as paid")


@dataclass(frozen=True)
class Preview:
    entries: list[Entry]
    newly_paid: tuple[str, ...]
    """The ids of teams already in the tournament, which this copy of the list shows as paid."""

    @property
    def teams(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out and not entry.fault]


@dataclass(frozen=True)
class SavedList:
    """A draft as the device keeps it: the rows, and what the organiser chose. The rest is read again."""

    rows: tuple[Row, ...]
    roles: tuple[str, ...]
    """Empty while they are as guessed."""
    edits: tuple[tuple[int, Cell, tuple[Cell, ...], bool, Phrase | None, tuple[Phrase, ...]], ...]
    ticks: tuple[tuple[int, bool], ...]
    alone: bool = False


@dataclass(frozen=True, eq=False)
class DraftList:
    rows: Sequence[Row]
    choice: Choice
    read: Sequence[Entry]
    edits: Mapping[int, Entry] = field(default_factory=dict)
    ticks: Mapping[int, bool] = field(default_factory=dict)
    """Like `edits`, by the entry's key."""
    is_guess: bool = True
    """The organiser has chosen no column's role."""
    alone: bool = False
    """Each entry is one person."""

    @classmethod
    def guessed(cls, rows: Sequence[Row], *, alone: bool = False) -> DraftList:
        choice = (guess_for_people if alone else first_guess)(rows)
        return cls(rows, choice, (people_of if alone else teams_of)(rows, choice), alone=alone)

    @classmethod
    def from_json(cls, saved: SavedList) -> DraftList:
        edits = {edit[0]: Entry(*edit) for edit in saved.edits}
        draft = replace(cls.guessed(saved.rows, alone=saved.alone), edits=edits, ticks=dict(saved.ticks))
        roles = tuple(Role.__members__.get(name, Role.SKIP) for name in saved.roles)
        return draft._with_roles(roles) if roles and len(roles) == len(draft.choice.roles) else draft

    def to_json(self) -> SavedList:
        roles = () if self.is_guess else tuple(role.name for role in self.choice.roles)
        edits = tuple((n, e.name, e.players, e.paid, e.left_out, e.doubts) for n, e in self.edits.items())
        return SavedList(tuple(self.rows), roles, edits, tuple(self.ticks.items()), self.alone)

    def with_changes_of(self, old: DraftList) -> DraftList:
        """After more typing, the changes to each row that is still there follow it to its new line."""
        lines: dict[tuple[str, ...], list[int]] = {}
        for row in self.rows:
            lines.setdefault(row.cells, []).append(row.line)
        moved = {row.line: lines[row.cells].pop(0) for row in old.rows if lines.get(row.cells)}
        moved |= {e.key: replace(e, line=moved[e.line]).key for e in old.read if e.line in moved}
        edits = {moved[key]: entry for key, entry in old.edits.items() if key in moved}
        ticks = {moved[line]: tick for line, tick in old.ticks.items() if line in moved}
        guess = (guess_for_people if self.alone else first_guess)(old.rows).roles
        draft = replace(self, edits=edits, ticks=ticks)
        return (
            draft._with_roles(old.choice.roles) if old.choice.roles != guess == self.choice.roles else draft
        )

    def with_role(self, column: int, role: Role) -> DraftList:
        """Only one column is the team or a given player, so another that was trades places with this one."""
        roles = list(self.choice.roles)
        if role in (Role.TEAM, Role.PLAYER_1, Role.PLAYER_2) and not self.alone:
            roles = [roles[column] if other is role else other for other in roles]
        roles[column] = role
        return self._with_roles(tuple(roles))

    def _with_roles(self, roles: tuple[Role, ...]) -> DraftList:
        choice = replace(self.choice, roles=roles, doubts=(), unclear=None)
        read = (people_of if self.alone else teams_of)(self.rows, choice)
        return replace(self, choice=choice, read=read, is_guess=False)

    def ticked(self, key: int, tick: bool) -> DraftList:
        return replace(self, ticks={**self.ticks, key: tick})

    def edited(self, key: int, names: Sequence[str]) -> DraftList:
        """`names` are the team's and its two players', as typed."""
        team, *players = (_without_contacts(clean(name)) for name in names)
        old = next(entry for entry in self._entries() if entry.key == key)
        new = Entry(old.line, team, tuple(filter(None, players)), old.paid, old.left_out)
        return replace(self, edits={**self.edits, key: new})

    def paired(self, teams: Sequence[Entry], random: Random) -> DraftList:
        """With the single players among `teams` paired at random."""
        edits = dict(self.edits)
        for one, other, pair in draw_partners([team.pair for team in teams], random, lone_names=True):
            first, second = teams[one], teams[other]
            edits[first.line] = Entry(first.line, pair.name, pair.players, first.paid and second.paid)
            edits[second.line] = replace(second, left_out=Phrase(N_("Paired with {0}"), (pair.players[0],)))
        ticks = {line: tick for line, tick in self.ticks.items() if edits.get(line) == self.edits.get(line)}
        return replace(self, edits=edits, ticks=ticks)

    def preview(self, entered: Sequence[Entrant]) -> Preview:
        by_name: dict[str, list[Entrant]] = {}
        for team in entered:
            for name in _names(team.pair):
                by_name.setdefault(name, []).append(team)
        entries, newly_paid = [], []
        for entry in without_doubles(self._entries()):
            alike = (team for name in sorted(_names(entry.pair)) for team in by_name.get(name, []))
            same = None if entry.left_out else next((t for t in alike if _is_same(t.pair, entry.pair)), None)
            reason, tick = entry.left_out, self.ticks.get(entry.key)
            if same:
                pays = entry.paid and not same.paid and not tick and _names(same.pair) <= _names(entry.pair)
                newly_paid += [same.id] * pays
                reason = Phrase(_ENTERED_AND_PAID if pays else _ENTERED, (_described(same.pair),))
            reason = None if tick else reason or (_UNTICKED if tick is False else None)
            left_out = reason if entry.pair.title else _NAMELESS
            doubts = entry.doubts + _shared_names(entry, by_name)
            entries.append(replace(entry, left_out=left_out, doubts=doubts, fault=fault_of(entry)))
        return Preview(with_doubts(entries, alone=self.alone), tuple(dict.fromkeys(newly_paid)))

    def _entries(self) -> list[Entry]:
        return [replace(self.edits.get(e.key, e), line=e.line, part=e.part) for e in self.read]


def _without_contacts(name: str) -> str:
    """The tournament's pages are public."""
    rest, _remarks, contacts = take_apart(name)
    return rest if contacts else name


def _names(pair: Pair) -> set[str]:
    return {fold(name) for name in (pair.name, *pair.players) if name}


def _is_same(old: Pair, new: Pair) -> bool:
    """Whether `new` is `old` again, perhaps renamed or with another partner. Two Anas may be two people."""
    had, has = ({fold(player) for player in pair.players if player} for pair in (old, new))
    if old.name and fold(old.name) == fold(new.name):
        return bool(had & has) or not had or not has
    if any(" " in player for player in had & has):
        return True
    # A name that stood alone may have been paired at random since.
    had, has = had or {fold(old.name)}, has or {fold(new.name)}
    return (had <= has or has <= had) and not (old.name and new.name)


def _described(pair: Pair) -> str:
    players = Pair(pair.players).title
    return f"{pair.name} ({players})" if pair.name and players else pair.title


def _shared_names(entry: Entry, entered: Mapping[str, object]) -> tuple[Phrase, ...]:
    again = [name for name in (entry.name, *entry.players) if fold(name) in entered]
    return (Phrase(_ENTERED, (", ".join(again),)),) if again else ()
