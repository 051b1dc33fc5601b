"""A device's copy of its club: the versions, and what it knows of each one's journey."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from core import codec
from core.club.seasons import began_at
from core.codec.marks import Longest, json_object
from core.documents.club import Club
from core.documents.device.membership import Membership
from core.documents.edits import Edits
from core.documents.errors import NotKeeper
from core.documents.forgetting import blanked, forgotten_in
from core.documents.versions import digest, is_correction, merge
from core.errors import Refusal
from core.messages.documents import Body, Forgotten, Version
from core.text.json_text import MEGABYTE


@dataclass(frozen=True, slots=True)
class Held:
    version: Version
    at: int = 0
    """Unix time, by this device's clock. It only decides what is recent enough for a link."""
    confirmed: int = 0
    """The `filling` in which the server last gave it out, or 0 if it never has."""
    claimed: bool = False
    """A keeper's change that came by a link or a file, which proves nothing."""

    @property
    def name(self) -> str:
        """Safe as a file's name."""
        return digest(self.version.key, self.version.revision, "claimed" * self.claimed)


@json_object(omit_defaults=True)
@dataclass(frozen=True)
class StoredVersion:
    """The body stays text, so that opening a club parses no record."""

    version: Version
    body: Annotated[str, Longest(5 * MEGABYTE)] = ""
    at: int = 0
    confirmed: int = 0
    claimed: bool = False


class Copy:
    """After any change, store what `unsaved` gives, and only then the membership."""

    def __init__(
        self, membership: Membership, random_id: Callable[[], str], now: Callable[[], float]
    ) -> None:
        self.membership, self._random_id, self.now = membership, random_id, now
        self._held: dict[str, tuple[Held, ...]] = {}
        self._documents: dict[str, tuple[Version, ...]] = {}
        self._forgotten: frozenset[Forgotten] = frozenset()
        self._club: Club | None = None
        self._unsaved: dict[str, Held | str | None] = {}
        self.changed_keys: set[str] = set()
        """Those whose versions have changed, until the app clears it."""

    @property
    def club(self) -> Club:
        """The same object until a version changes."""
        if self._club is None:
            self._club = Club(dict(self._documents))
        return self._club

    @property
    def held(self) -> Iterator[Held]:
        return (one for versions in self._held.values() for one in versions)

    @property
    def waiting(self) -> list[Version]:
        """What the server isn't known to have, and this device may send."""
        filling, is_keeper = self.membership.filling, self.membership.is_keeper
        lacking = (one.version for one in self.held if one.confirmed != filling and not one.claimed)
        return [version for version in lacking if is_keeper or not version.keeper]

    def is_unproven(self, held: Held) -> bool:
        """A keeper's change that this device can't vouch for. It is never sent on."""
        return held.claimed or bool(
            held.version.keeper and not held.confirmed and not self.membership.is_keeper
        )

    def edit(self, make: Callable[[Edits], list[Version]]) -> list[Version]:
        """As in `copy.edit(lambda edits: edits.remove_match(match_id))`. A Refusal changes nothing."""
        made = make(Edits(self.club, self.membership.device, self.membership.is_keeper, self._random_id))
        self.put(Held(version, int(self.now())) for version in made)
        return made

    def arrival(self, version: Version, *, is_first_fill: bool) -> int:
        """A match is as recent as its start, however late it gets here."""
        if version.summary and version.summary.started and not is_correction(version):
            return int(min(self.now(), began_at(version.summary)))
        return 0 if is_first_fill else int(self.now())

    def put(self, arrivals: Iterable[Held]) -> None:
        by_key: dict[str, list[Held]] = defaultdict(list)
        for one in arrivals:
            by_key[one.version.key].append(one)
        if news := _erasing(one for some in by_key.values() for one in some) - self._forgotten:
            self._forgotten |= news
            for one in self.held:
                if blanked(one.version, news) is not one.version:
                    by_key.setdefault(one.version.key, [])
        for key, new in by_key.items():
            self._keep(key, [*self._held.get(key, ()), *new])

    def lapse(self) -> list[Version]:
        """Once the server has given all that it has, the keeper's changes that it lacks are dropped."""
        lapsed = [one for one in self.held if self.is_unproven(one)]
        self._forgotten -= _erasing(lapsed)
        for key in {one.version.key for one in lapsed}:
            self._keep(key, [one for one in self._held[key] if not self.is_unproven(one)])
        return [one.version for one in lapsed]

    def take_over(self) -> None:
        """Becomes the keeper of a club that has no server. The last keeper's changes are now its own."""
        if self.membership.code:
            raise NotKeeper
        self.membership = replace(self.membership, is_keeper=True)
        self.put([replace(one, claimed=False) for one in self.held if one.claimed])

    def with_arrivals(self, arrivals: Iterable[Held]) -> Copy:
        """As it would be. This one doesn't change."""
        other = Copy(self.membership, self._random_id, self.now)
        other._held, other._documents = dict(self._held), dict(self._documents)
        other._forgotten = self._forgotten
        other.put(arrivals)
        return other

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def unsaved(self) -> dict[str, str | None]:
        """The texts to store, by name. None is one to delete."""
        texts = {name: _dump(one) if isinstance(one, Held) else one for name, one in self._unsaved.items()}
        self._unsaved.update(texts)
        return texts

    def saved(self, texts: Mapping[str, str | None]) -> None:
        """These are stored now. What has changed again meanwhile stays unsaved."""
        for name, text in texts.items():
            if self._unsaved.get(name, "") == text:
                del self._unsaved[name]

    def load(self, texts: Iterable[str]) -> None:
        """From storage, in any order and any number of goes, also what another tab has stored since."""
        found = []
        for text in texts:
            try:
                found.append(_load(text))
            except (Refusal, ValueError):
                # The server gives it again.
                self.membership = replace(self.membership, cursor="")
        self.put(found)
        for one in found:
            if self._unsaved.get(name := one.name) is one:
                del self._unsaved[name]
            elif all(kept.name != name for kept in self._held[one.version.key]):
                self._unsaved[name] = None

    def _blanked(self, held: Held) -> Held:
        version = blanked(held.version, self._forgotten)
        return held if version is held.version else replace(held, version=version)

    def _keep(self, key: str, candidates: list[Held]) -> None:
        old, kept = self._held.get(key, ()), _merged(list(map(self._blanked, candidates)))
        self._unsaved.update((one.name, None) for one in old if one not in kept)
        self._unsaved.update((one.name, one) for one in kept if one not in old)
        self._held[key] = kept
        if (versions := merge([one.version for one in kept])) != self._documents.get(key, ()):
            self._documents[key], self._club = versions, None
            self.changed_keys.add(key)
            if not versions:
                del self._documents[key]


def _erasing(held: Iterable[Held]) -> frozenset[Forgotten]:
    return forgotten_in((one.version for one in held), erases=True)


def _merged(candidates: list[Held]) -> tuple[Held, ...]:
    """A claim displaces nothing for good, since it may lapse."""
    if len(candidates) < 2:
        return tuple(candidates)
    same: dict[tuple[Version, bool], Held] = {}
    for one in candidates:
        if (first := same.setdefault((one.version, one.claimed), one)).confirmed < one.confirmed:
            same[one.version, one.claimed] = replace(first, confirmed=one.confirmed)
    sure = merge([version for version, claimed in same if not claimed])
    claims = (version for version in merge([version for version, _ in same]) if version not in sure)
    return (
        *(same[version, False] for version in sure),
        *filter(None, (same.get((one, True)) for one in claims)),
    )


def _dump(held: Held) -> str:
    body = held.version.body.text if held.version.body else ""
    return codec.dumps(
        StoredVersion(replace(held.version, body=None), body, held.at, held.confirmed, held.claimed)
    )


def _load(text: str) -> Held:
    stored = codec.read(StoredVersion, json.loads(text))
    version = replace(stored.version, body=Body(stored.body)) if stored.body else stored.version
    return Held(version, stored.at, stored.confirmed, stored.claimed)
