"""All that a set of versions comes to, alike on each phone and on the server."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from core.club.players import Player, Players, carefulness
from core.club.seasons import began_at, in_season, latest_season
from core.documents import kinds, twins
from core.documents.forgetting import all_blanked, forgotten_in
from core.documents.match_copies import is_bare_score, says_all_of
from core.documents.versions import Documents, current, is_correction, is_removed, last_bodies, precedence
from core.errors import Refusal
from core.match.names import fold
from core.match.record import Record
from core.match.summary import Summary, people_in
from core.messages.documents import NamedRules, Parting, PlayerName, Season, TournamentResults, Trace, Version

T = TypeVar("T")
_MOST_CHOICES = 12
_BEHIND_MATCHES = (kinds.MATCH, kinds.PLAYER, kinds.PARTING, kinds.TRACE, kinds.FORGOTTEN)


@dataclass(frozen=True, slots=True)
class ClubMatch:
    summary: Summary
    choices: tuple[Version, ...]
    """The first is shown. With more, they were made at once, and a person must choose."""
    ids: tuple[str, ...]
    """With more than one, several phones kept its score."""
    removed: bool

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def version(self) -> Version:
        return self.choices[0]

    @property
    def record(self) -> Record:
        return kinds.record_of(self.version)


class Club:
    """Of documents that no longer change. Each part is worked out when it is first asked for."""

    def __init__(self, documents: Documents) -> None:
        notices = [one for key in documents if key.startswith(kinds.FORGOTTEN) for one in documents[key]]
        hidden = forgotten_in(notices, erases=False)
        self.forgotten = hidden | forgotten_in(notices, erases=True)
        self.documents = all_blanked(documents, hidden)
        self._played: tuple[list[ClubMatch], Players] | None = None

    def steps(self, earlier: Club | None = None) -> Iterator[None]:
        """Works out the matches and players a little at a time, unless an earlier club has the same."""
        if self._played is None and earlier:
            is_same = all(self._by_kind[kind] == earlier._by_kind[kind] for kind in _BEHIND_MATCHES)
            self._played = earlier._played if is_same else None
        if self._played is not None:
            return
        documents, results = self._by_kind[kinds.MATCH], twins.Results(self._named_players, self.forgotten)
        partings = (
            list(map(kinds.match_key, one.matches)) for one in self.each(kinds.PARTING, Parting).values()
        )
        traces, found = self.each(kinds.TRACE, Trace).values(), {}
        for keys in (yield from twins.groups(documents, results, partings, traces)):
            if match := _match(keys, documents, results):
                found[began_at(match.summary), match.version.key] = match
            yield
        matches = [found[order] for order in sorted(found)]
        counted = [match.summary for match in matches if not match.removed]
        yield
        everyone = self._named_players.including(people_in(counted))
        yield
        played = dict.fromkeys(filter(None, map(everyone.find, people_in(reversed(counted)))))
        self._played = matches, Players(tuple(played | dict.fromkeys(everyone.all)))

    def _worked_out(self) -> tuple[list[ClubMatch], Players]:
        while self._played is None:
            list(self.steps())
        return self._played

    @property
    def all_matches(self) -> list[ClubMatch]:
        """Oldest first, with those that were removed, but not erased."""
        return self._worked_out()[0]

    @cached_property
    def matches(self) -> list[Summary]:
        """Oldest first, each once."""
        return [match.summary for match in self.all_matches if not match.removed]

    @cached_property
    def conflicts(self) -> list[ClubMatch]:
        return [match for match in self.all_matches if len(match.choices) > 1 and not match.removed]

    def match(self, match_id: str) -> ClubMatch | None:
        """By the id of any of its twins."""
        return self._matches_by_id.get(match_id)

    def season(self, number: int | None = None) -> list[Summary]:
        """The matches that a season's ladder is made of. By default the latest's."""
        return in_season(
            self.matches, self.seasons, latest_season(self.seasons) if number is None else number
        )

    @property
    def players(self) -> Players:
        """Also those who are only named in a match."""
        return self._worked_out()[1]

    @cached_property
    def seasons(self) -> list[int]:
        """When each but the first began."""
        return sorted(season.start for season in self.each(kinds.SEASON, Season).values())

    @cached_property
    def house_rules(self) -> list[NamedRules]:
        return sorted(self.each(kinds.RULES, NamedRules).values(), key=lambda saved: fold(saved.name))

    @cached_property
    def tournaments(self) -> dict[str, TournamentResults]:
        """By id, the latest first."""
        results = self.each(kinds.TOURNAMENT, TournamentResults)
        return dict(sorted(results.items(), key=lambda item: item[1].finished, reverse=True))

    @cached_property
    def other_conflicts(self) -> list[list[Version]]:
        """House rules or results that two people saved at once, differently. The first of each is shown."""
        keys = self._by_kind[kinds.RULES] | self._by_kind[kinds.TOURNAMENT]
        standing = (current(keys[key]) for key in sorted(keys))
        return [choices for choices in standing if len({version.body for version in choices}) > 1]

    def each(self, kind: str, body: type[T]) -> dict[str, T]:
        """What stands of one kind, by id. What only a later Bones can read is left out."""
        found = {}
        for _key, versions in sorted(self._by_kind[kind].items()):
            with suppress(Refusal):
                if standing := _spellings(versions) if kind == kinds.PLAYER else current(versions):
                    found[standing[0].id] = kinds.read_body(body, standing[0])
        return found

    @cached_property
    def _by_kind(self) -> dict[str, dict[str, tuple[Version, ...]]]:
        grouped: dict[str, dict[str, tuple[Version, ...]]] = defaultdict(dict)
        for key, versions in self.documents.items():
            grouped[key.partition("/")[0]][key] = versions
        return grouped

    @cached_property
    def _matches_by_id(self) -> dict[str, ClubMatch]:
        return {match_id: match for match in self.all_matches for match_id in match.ids}

    @cached_property
    def _named_players(self) -> Players:
        names = {fold(one.name): one for one in self.each(kinds.PLAYER, PlayerName).values()}
        known_as: dict[PlayerName, list[str]] = defaultdict(list)
        for folded in sorted(names):
            now = _called_now(names[folded], names)
            known_as[now] += [names[folded].name] if fold(now.name) != folded else []
        return Players(tuple(Player(one.name, tuple(others), one.listed) for one, others in known_as.items()))


def _spellings(versions: Sequence[Version]) -> list[Version]:
    """The keeper's word stands. Until then, the most careful spelling does."""
    if by_keeper := [version for version in versions if version.keeper]:
        return current(by_keeper)
    by_care = sorted(current(versions), key=lambda one: carefulness(kinds.read_body(PlayerName, one).name))
    return by_care[::-1]


def _called_now(name: PlayerName, names: dict[str, PlayerName]) -> PlayerName:
    """The end of its renames and merges. If those made at once form a ring, one of the ring stands."""
    path: list[PlayerName] = []
    while name.same_as and name not in path:
        path.append(name)
        name = names.setdefault(fold(name.same_as), PlayerName(name.same_as))
    return min(path[path.index(name) :], key=lambda one: one.name) if name.same_as else name


def _match(keys: list[str], matches: Documents, results: twins.Results) -> ClubMatch | None:
    standing = [one for key in keys for one in _furthest(last_bodies(matches[key]))]
    if len(keys) > 1 and standing:
        standing = _of_twins(standing, results)
    if not standing or standing[0].summary is None:
        return None
    ids = tuple(key.partition("/")[2] for key in keys)
    return ClubMatch(standing[0].summary, tuple(standing), ids, any(is_removed(matches[key]) for key in keys))


def _furthest(versions: list[Version]) -> list[Version]:
    """Where one carries another on, or says the same, there is nothing to choose."""
    versions = [version for version in versions if version.summary][:_MOST_CHOICES]
    if len(versions) < 2:
        return versions
    records = {version: kinds.record_of(version) for version in versions}
    kept: list[Version] = []
    for version in sorted(versions, key=lambda one: (is_bare_score(records[one]), -len(records[one].events))):
        if not any(says_all_of(records[other], records[version]) for other in kept):
            kept.append(version)
    return sorted(kept, key=precedence)


def _of_twins(versions: list[Version], results: twins.Results) -> list[Version]:
    """A corrected twin is shown before one that isn't. Twins corrected to different results need a choice."""
    replaced = {revision for version in versions for revision in version.replaces}
    standing = [one for one in versions if f"{one.key}@{one.revision}" not in replaced] or versions
    first, *others = sorted(list(filter(is_correction, standing)) or standing, key=_twin_precedence)
    choices = [first]
    for other in others:
        if other.key == first.key or all(
            _outcome(other, results) != _outcome(one, results) for one in choices
        ):
            choices.append(other)
    return choices


def _twin_precedence(version: Version) -> tuple[object, ...]:
    """Of twins that are otherwise level, the one that began first."""
    return *precedence(version)[:2], version.summary and began_at(version.summary), precedence(version)


def _outcome(version: Version, results: twins.Results) -> object:
    return version.summary and (results.of(twins.sides_of(version.summary)), version.summary.winner is None)
