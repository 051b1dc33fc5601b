"""What a person can do to a club. Each edit gives the versions to add, or a Refusal."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from core import codec
from core.club.evening.log import Log
from core.club.merging import renamed
from core.club.players import Players, is_named
from core.documents import errors, evenings, kinds, twins
from core.documents.club import Club, ClubMatch
from core.documents.forgetting import blanked, names_and_time
from core.documents.match_copies import says_all_of, with_plain_id, with_plain_names
from core.documents.versions import current, is_removed, last_bodies, seen
from core.match.record import Record
from core.messages.documents import (
    MOST_VERSIONS_OF_A_KEY,
    Body,
    Forgotten,
    NamedRules,
    Parting,
    PlayerName,
    Season,
    TournamentResults,
    Trace,
    Version,
)
from core.text.direction import tidy_name
from core.text.json_text import shown


@dataclass(frozen=True)
class Edits:
    club: Club
    device: str
    is_keeper: bool
    new_revision: Callable[[], str]

    def put_match(self, record: Record, *, after: Version | None = None) -> list[Version]:
        """At its end, and at each correction. `after` is what the person saw, if that may not be all."""
        record = with_plain_names(with_plain_id(record.without_game_in_hand()))
        key = kinds.match_key(record.id)
        if key not in self.club.documents:
            return [self._version(key, record)]
        match = self.club.match(record.id)
        if match is None or match.removed:
            raise errors.MatchRemoved
        body = self._as_kept(key, record)
        if after is not None:
            own = self._seen_in(after) if after.key == key else self._seen(key) + _as_twins([after])
            return [] if after.body == body else [replace(self._version(key, record), replaces=own)]
        if any(version.body == body for version in current(self.club.documents[key])):
            return []
        return [self._settled(match, record)]

    def choose(self, choice: Version) -> list[Version]:
        """Between versions made at once. The others stay in the set."""
        if choice.kind == kinds.MATCH:
            return [self._settled(self._match(choice.id), kinds.record_of(choice))]
        return [self._version(choice.key, kinds.read_body(kinds.KINDS[choice.kind].body, choice))]

    def remove_match(self, match_id: str) -> list[Version]:
        return [one for twin in self._match(match_id).ids for one in self.remove(kinds.match_key(twin))]

    def bring_back(self, match_id: str) -> list[Version]:
        match = self._match(match_id)
        if not match.removed:
            return []
        others = [
            self._version(key, kinds.record_of(last[0]), keeper=True)
            for key in map(kinds.match_key, match.ids)
            if key != match.version.key
            and is_removed(self.club.documents[key])
            and (last := last_bodies(self.club.documents[key]))
        ]
        shown_one = self._settled(match, match.record, keeper=True)
        # A twin that was erased can't come back, so it must let go of this one.
        erased = [one for one in match.ids if not last_bodies(self.club.documents[kinds.match_key(one)])]
        traces = (one for one in self.club.each(kinds.TRACE, Trace).values() if one.match in erased)
        let_go = [self._version(kinds.key_of(trace), None) for trace in traces]
        return [*let_go, *others, replace(shown_one, replaces=shown_one.replaces + _as_twins(others))]

    def erase_match(self, match_id: str) -> list[Version]:
        return self._erased(self._match(match_id).ids)

    def erase_late_twins(self) -> list[Version]:
        """Those that arrived after their match was erased. Until then they are only removed."""
        late: list[str] = []
        for match in self.club.all_matches:
            if match.removed and any(version.erases for version in self._versions(match)):
                left = [twin for twin in match.ids if last_bodies(self.club.documents[kinds.match_key(twin)])]
                late += left if len(left) < len(match.ids) else ()
        return self._erased(late)

    def part(self, match_id: str) -> list[Version]:
        """Its twins were different matches."""
        ids = self._match(match_id).ids
        return self._put(Parting(ids)) if len(ids) > 1 else []

    def rejoin(self, match_id: str) -> list[Version]:
        """Undoes `part`."""
        partings = self.club.each(kinds.PARTING, Parting).values()
        return [self._version(kinds.key_of(one), None) for one in partings if match_id in one.matches]

    def add_players(self, names: Iterable[str]) -> list[Version]:
        """Those in a match are players already."""
        before = self.club.players
        new = before.including(map(tidy_name, names)).all[len(before.all) :]
        bodies = {kinds.key_of(body): body for body in (PlayerName(player.name) for player in new)}
        # A name that was erased is the keeper's to put back.
        wanted = (key for key in bodies if self.is_keeper or key not in self.club.documents)
        return [self._version(key, bodies[key]) for key in wanted]

    def rename(self, name: str, new_name: str) -> list[Version]:
        """If another player has the new name, the two become one, unless they have met."""
        return self._players(renamed(self.club.players, name, tidy_name(new_name), self.club.matches))

    def separate(self, old_name: str) -> list[Version]:
        return self._players(self.club.players.parted(old_name))

    def set_listed(self, name: str, listed: bool) -> list[Version]:
        return self._players(self.club.players.with_listed([name], listed))

    def forget(self, name: str, now: int) -> list[Version]:
        """Erases a player's names everywhere. The matches stay, with an empty seat, for the others' sake."""
        player = self.club.players.find(name)
        names = frozenset(map(kinds.name_id, filter(is_named, player.names if player else (name,))))
        everything = [version for versions in self.club.documents.values() for version in versions]
        dated = ((version.key, *names_and_time(version)) for version in everything)
        someone = Forgotten(names, now, frozenset(key for key, its, at in dated if at >= now and its & names))
        made = [replace(self._version(kinds.key_of(someone), someone), erases=True)]
        made += (self._erasure(f"{kinds.PLAYER}/{one}") for one in sorted(names))
        # Whoever was merged into them, and separated again, has their name in an earlier version.
        past = (one for one in everything if one.kind == kinds.PLAYER and one.body and one.id not in names)
        merged = {one.id for one in past if kinds.name_id(kinds.read_body(PlayerName, one).same_as) in names}
        for other, body in self.club.each(kinds.PLAYER, PlayerName).items():
            if other in merged:
                erasure = self._erasure(key := kinds.key_of(body))
                made += erasure, replace(self._version(key, body, keeper=True), replaces=seen([erasure]))
        return made

    def run_evening(self, log: Log) -> list[Version]:
        """If another device ran it until now, this one takes it over."""
        step = evenings.next_step(self.club.documents, log, self.device)
        return [self._version(*step)] if step else []

    def start_season(self, start: int) -> list[Version]:
        return self._put(Season(start))

    def join_season(self, start: int) -> list[Version]:
        """To the one before."""
        return self.remove(kinds.key_of(Season(start)))

    def save_rules(self, saved: NamedRules) -> list[Version]:
        return self._put(saved)

    def save_tournament(self, tournament_id: str, results: TournamentResults) -> list[Version]:
        return self._put(results, f"{kinds.TOURNAMENT}/{tournament_id}")

    def remove(self, key: str) -> list[Version]:
        return [self._version(key, None)] if current(self.club.documents.get(key, ())) else []

    def _put(self, value: object, key: str = "") -> list[Version]:
        versions = self.club.documents.get(key := key or kinds.key_of(value), ())
        if {version.body for version in current(versions)} == {self._as_kept(key, value)}:
            return []
        return [self._version(key, value, keeper=is_removed(versions))]

    def _players(self, after: Players) -> list[Version]:
        before = set(player_names(self.club.players))
        changed = (name for name in player_names(after) if name not in before)
        return [self._version(kinds.key_of(name), name, keeper=True) for name in changed]

    def _settled(self, match: ClubMatch, record: Record, *, keeper: bool = False) -> Version:
        """It also replaces what its twins say, so that there is nothing left to choose."""
        version = self._version(kinds.match_key(record.id), record, keeper=keeper)
        others = _as_twins(other for other in self._versions(match) if other.key != version.key)
        return replace(version, replaces=tuple(sorted({*version.replaces, *others})))

    def _erased(self, match_ids: Iterable[str]) -> list[Version]:
        made = []
        for match_id in match_ids:
            versions = self.club.documents[key := kinds.match_key(match_id)]
            if marks := tuple(sorted(set(twins.marks(versions)))):
                made += self._put(Trace(match_id, marks))
            made.append(replace(self._erasure(key), device=twins.origin(versions)))
        return made

    def _as_kept(self, key: str, value: object) -> Body | None:
        """Without the names that the club has forgotten."""
        version = Version(key, "", (), kinds.body_of(value))
        return (blanked(kinds.checked(version), self.club.forgotten) if self.club.forgotten else version).body

    def _erasure(self, key: str) -> Version:
        return replace(self._version(key, None), erases=True)

    def _version(self, key: str, value: object, *, keeper: bool = False) -> Version:
        body = None if value is None else kinds.body_of(value)
        if body and len(self.club.documents.get(key, ())) >= MOST_VERSIONS_OF_A_KEY:
            raise errors.TooManyVersions(key=shown(key), most=MOST_VERSIONS_OF_A_KEY)
        made = Version(key, self.new_revision(), self._seen(key), body, self.device, keeper)
        # Read as another device will, so that nothing is made here that would be refused there.
        version = kinds.checked(codec.read(Version, codec.write(made)))
        if version.keeper and not self.is_keeper:
            raise errors.NotKeeper
        return version

    def _seen(self, key: str) -> tuple[str, ...]:
        return seen(self.club.documents.get(key, ()))

    def _seen_in(self, version: Version) -> tuple[str, ...]:
        """Whoever saw it has also seen all that adds nothing to it."""
        others = [one for one in current(self.club.documents[version.key]) if one.summary and one != version]
        record = kinds.record_of(version) if others and version.summary else None
        return seen(
            [version, *(one for one in others if record and says_all_of(record, kinds.record_of(one)))]
        )

    def _match(self, match_id: str) -> ClubMatch:
        if (match := self.club.match(match_id)) is None:
            raise errors.UnknownClubMatch
        return match

    def _versions(self, match: ClubMatch) -> list[Version]:
        return [version for twin in match.ids for version in self.club.documents[kinds.match_key(twin)]]


def player_names(players: Players) -> list[PlayerName]:
    """The bodies that say who is who."""
    names = []
    for player in players.all:
        names.append(PlayerName(tidy_name(player.name), listed=player.listed))
        names += [PlayerName(tidy_name(old), same_as=tidy_name(player.name)) for old in player.known_as]
    return names


def _as_twins(versions: Iterable[Version]) -> tuple[str, ...]:
    return tuple(f"{version.key}@{version.revision}" for version in versions)
