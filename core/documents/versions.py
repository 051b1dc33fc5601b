"""The one merge, and which versions of a key stand.

A club is a set of versions that only grows, so order, repeats and clocks don't matter. Only an erasure
takes anything out, and it does so in whatever order it comes.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from core.messages.documents import Migrated, Version

Documents: TypeAlias = Mapping[str, tuple[Version, ...]]
"""Each key's versions."""

_STRENGTH = {migrated: rank for rank, migrated in enumerate((*Migrated, None))}
# Old copies name no revisions, so where each was kept says what it replaces.
_OUTDATES: dict[Migrated | None, tuple[Migrated, ...]] = {
    Migrated.SERVER_CORRECTED: (Migrated.ACCEPTED,),
    Migrated.SERVER: (Migrated.ACCEPTED,),
    Migrated.UNSENT_CORRECTION: (Migrated.ACCEPTED, Migrated.SERVER),
}


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def merge(versions: Sequence[Version]) -> tuple[Version, ...]:
    """The union of one key's versions: one for each revision, and none that has been erased."""
    if len(versions) == 1:
        return (versions[0],)
    by_revision: dict[str, Version] = {}
    for version in versions:
        if (known := by_revision.setdefault(version.revision, version)) != version:
            by_revision[version.revision] = min(known, version, key=_claim_to_revision)
    erasures = {revision for revision, version in by_revision.items() if version.erases}
    kept = (one for one in by_revision.values() if one.erases or erasures.issubset(one.replaces))
    return tuple(sorted(kept, key=lambda version: version.revision))


def by_key(versions: Iterable[Version]) -> dict[str, list[Version]]:
    grouped = defaultdict(list)
    for version in versions:
        grouped[version.key].append(version)
    return grouped


def changed_by(documents: Documents, versions: Iterable[Version]) -> Documents:
    """Each key that merging these in changes, as it then is."""
    merged = {key: merge([*documents.get(key, ()), *new]) for key, new in by_key(versions).items()}
    return {key: now for key, now in merged.items() if now != documents.get(key)}


def seen(versions: Iterable[Version]) -> tuple[str, ...]:
    """What a version made after these replaces."""
    return tuple(sorted({revision for one in versions for revision in (one.revision, *one.replaces)}))


def is_removed(versions: Sequence[Version]) -> bool:
    """A removal beats each member's version, seen or not. Only a keeper's can replace it."""
    if all(version.body for version in versions):
        return False
    return any(version.body is None for version in heads([one for one in versions if one.keeper]))


def current(versions: Sequence[Version]) -> list[Version]:
    """Those that stand, the one to show first. There are none once the key is removed."""
    return [] if is_removed(versions) else _in_order([one for one in heads(versions) if one.body])


def last_bodies(versions: Sequence[Version]) -> list[Version]:
    """Those that stand, or that did until the key was removed."""
    return current(versions) or _in_order(heads([version for version in versions if version.body]))


def precedence(version: Version) -> tuple[object, ...]:
    """Of versions made at once, every device shows the least."""
    return (
        not version.keeper,
        not is_correction(version),
        _body_digest(version),
        version.key,
        version.revision,
    )


def is_correction(version: Version) -> bool:
    corrected = Migrated.SERVER_CORRECTED, Migrated.UNSENT_CORRECTION
    return bool(version.replaces) or version.migrated in corrected


def heads(versions: Sequence[Version]) -> list[Version]:
    """Those that nothing replaces. Revisions that replace each other count as made at once."""
    if len(versions) < 2:
        return list(versions)
    # As a rule, one was made after seeing all the others.
    replaced = {revision for version in versions for revision in version.replaces}
    last, others = max(versions, key=lambda version: len(version.replaces)), len(versions) - 1
    if last.revision not in replaced and len({one.revision for one in versions} & {*last.replaces}) == others:
        return [last]
    bits = {version.revision: 1 << index for index, version in enumerate(versions)}
    migrated = [version for version in versions if version.migrated]
    # For each version, those that it replaces, and then also all that those replace.
    behind = []
    for version in versions:
        outdated = (old.revision for old in migrated if old.migrated in _OUTDATES.get(version.migrated, ()))
        behind.append(sum(bits.get(revision, 0) for revision in {*version.replaces, *outdated}))
    for index in range(len(versions)):
        through, bit = behind[index], 1 << index
        behind = [mask | through if mask & bit else mask for mask in behind]
    return [
        version
        for index, version in enumerate(versions)
        if all(behind[index] >> other & 1 for other, mask in enumerate(behind) if mask >> index & 1)
    ]


def _in_order(versions: list[Version]) -> list[Version]:
    return sorted(versions, key=precedence) if len(versions) > 1 else versions


def _claim_to_revision(version: Version) -> tuple[object, ...]:
    """The lower digest stands, but no member displaces the keeper by using the same revision.

    Nor does a blanked copy displace the whole one: only the keeper's own word takes a name out.
    """
    authority = not version.erases, not version.keeper, version.blanked
    return *authority, _body_digest(version), _STRENGTH[version.migrated], version.replaces, version.device


def _body_digest(version: Version) -> str:
    return digest(version.body.text) if version.body else ""
