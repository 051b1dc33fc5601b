"""What a link or a file would change, and taking it. It proves nothing, so a person looks first."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from core.documents import errors
from core.documents.club import Club, ClubMatch
from core.documents.device.copy import Copy, Held
from core.match.summary import Summary
from core.messages.documents import MOST_VERSIONS_OF_A_KEY, Parcel
from core.text.json_text import shown


@dataclass
class Changes:
    added: list[Summary] = field(default_factory=list)
    """Also those brought back, and twins that are parted."""
    corrected: list[tuple[Summary, Summary]] = field(default_factory=list)
    """As it is, and as it would be."""
    removed: list[Summary] = field(default_factory=list)
    """Also those that would turn out to be another's twin."""
    conflicts: list[ClubMatch] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)
    """A name, and whose it would be: renames, merges, and merges undone."""
    seasons: list[int] = field(default_factory=list)
    seasons_joined: list[int] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The names of the house rules and tournaments that would be added, changed or removed."""
    is_news: bool = False
    """False if this device has all of it already."""
    left_out: int = 0
    """The keeper's changes in it that the keeper's own device didn't make, and takes only if told to."""
    lacking: int = 0
    """About how many more matches its sender has. A file would bring them."""


def preview(copy: Copy, parcel: Parcel, *, vouch: bool = False) -> Changes:
    after = copy.with_arrivals(_arrivals(copy, parcel, vouch))
    changes = Changes(is_news=bool(after.changed_keys))
    _compare_matches(copy.club, after.club, changes)
    _compare_the_rest(copy.club, after.club, changes)
    changes.lacking = max(0, parcel.matches - len(after.club.matches))
    if copy.membership.is_keeper and not vouch:
        with_all = after.with_arrivals(_arrivals(copy, parcel, vouch=True))
        changes.left_out = len(with_all.changed_keys)
    return changes


def take(copy: Copy, parcel: Parcel, *, vouch: bool = False) -> None:
    """With `vouch`, the keeper makes the keeper's changes in it her own, as from her own backup."""
    copy.put(_arrivals(copy, parcel, vouch))


def _arrivals(copy: Copy, parcel: Parcel, vouch: bool) -> list[Held]:
    membership, is_first_fill = copy.membership, not copy.club.documents
    if parcel.club != membership.club:
        raise errors.OtherClub(theirs=parcel.name, ours=membership.name)
    counts = {key: len(versions) for key, versions in copy.club.documents.items()}
    arrivals = []
    for version in parcel.documents:
        held = copy.club.documents.get(version.key, ())
        counts[version.key] = counts.get(version.key, 0) + all(
            version.revision != one.revision for one in held
        )
        if counts[version.key] > 2 * MOST_VERSIONS_OF_A_KEY:
            raise errors.TooManyVersions(key=shown(version.key), most=MOST_VERSIONS_OF_A_KEY)
        if vouch or not (version.keeper and membership.is_keeper):
            at = copy.arrival(version, is_first_fill=is_first_fill)
            # It never erases, which couldn't be undone: an erasure only removes.
            claimed = bool(version.keeper) and not membership.is_keeper
            arrivals.append(Held(replace(version, erases=False), at, claimed=claimed))
    return arrivals


def _compare_matches(before: Club, after: Club, changes: Changes) -> None:
    unmatched = {match.ids: match for match in before.all_matches if not match.removed}
    for match in (match for match in after.all_matches if not match.removed):
        earlier = filter(None, map(before.match, (match.id, *match.ids)))
        old = next((unmatched.pop(one.ids) for one in earlier if one.ids in unmatched), None)
        if old is None:
            changes.added.append(match.summary)
        elif old.version.body != match.version.body and (old.id == match.id or match.version.replaces):
            changes.corrected.append((old.summary, match.summary))
        if len(match.choices) > 1 and (old is None or old.choices != match.choices):
            changes.conflicts.append(match)
    changes.removed = [match.summary for match in unmatched.values()]


def _compare_the_rest(before: Club, after: Club, changes: Changes) -> None:
    known, now = before.players, after.players
    changes.players = [one.name for one in now.all if not any(map(known.find, one.names))]
    for player in known.all:
        if (new_name := now.name_of(player.name)) != player.name:
            changes.renamed.append((player.name, new_name))
        changes.renamed += [
            (old, now.name_of(old)) for old in player.known_as if now.name_of(old) != new_name
        ]
    changes.seasons = sorted({*after.seasons} - {*before.seasons})
    changes.seasons_joined = sorted({*before.seasons} - {*after.seasons})
    rules = {*before.house_rules} ^ {*after.house_rules}
    results = {*before.tournaments.values()} ^ {*after.tournaments.values()}
    changes.others = sorted({one.name for one in rules} | {one.name for one in results})
