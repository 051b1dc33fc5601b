"""What is wrong, doubled or doubtful among the teams, whatever the list's shape."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.errors import N_, Phrase, Refusal
from core.roster import refusals
from core.roster.cells import excerpt, fold
from core.roster.model import MAX_NAME, NO_NAME, Entry

# What a wrong encoding makes of accented letters, and a spreadsheet's errors.
_GARBLED = re.compile(
    r"[\ufffd‡œ¢¤±§\u201a]|\w[?–—¡£]\w|\w’(?!s\b|t\b|ll|re|em|n\b)[a-z]|[a-z][À-Þ]|[\xc0-\xff]{4}|^#[A-Z]+[!?]"
)


def fault_of(entry: Entry) -> Refusal | None:
    """Why it can't be a team as it stands."""
    for text in (entry.name, *entry.players):
        if text.startswith('"') and text.count('"') % 2:
            return refusals.OpenQuote(line=entry.line)
        if len(text) > MAX_NAME:
            return refusals.NameTooLong(line=entry.line, name=excerpt(text), most=MAX_NAME)
    if len(entry.players) > 2 and not entry.fault:
        return refusals.TooManyPlayers(line=entry.line, players=", ".join(entry.players[:5]))
    return entry.fault


def without_doubles(entries: Sequence[Entry]) -> list[Entry]:
    """A pair that is listed again, as when both partners sign up, is left out there."""
    result, places = _with_full_names(entries), dict[frozenset[str], int]()
    for index, entry in enumerate(list(result)):
        if len(players := frozenset(map(fold, entry.players))) == 2 and not entry.left_out:
            first = result[place := places.setdefault(players, index)]
            # Two teams with names of their own may each have an Ana and a Luis.
            differs = len({fold(first.name), fold(entry.name)} - {""}) > 1 and " " not in "".join(players)
            if place != index and not differs:
                reason = Phrase(N_("The same pair as line {0}"), (first.line,))
                result[place] = replace(first, name=first.name or entry.name, paid=first.paid or entry.paid)
                result[index] = replace(entry, left_out=reason)
    return result


def _with_full_names(entries: Sequence[Entry]) -> list[Entry]:
    """Where two people each signed up and named the other, a partner's first name becomes the full one."""
    by_first_names: dict[tuple[str, ...], list[Entry]] = {}
    for entry in entries:
        if len(entry.players) == 2 and not entry.left_out:
            by_first_names.setdefault(_first_names(entry), []).append(entry)

    def completed(entry: Entry) -> Entry:
        key = _first_names(entry)
        ours, theirs = by_first_names.get(key, []), by_first_names.get(key[::-1], [])
        # With two Anas who each name a Luis, nothing says who is whose.
        if ours != [entry] or len(theirs) != 1 or (other := theirs[0]) is entry:
            return entry
        are_partners = _is_short_for(entry.players[1], other.players[0]) and _is_short_for(
            other.players[1], entry.players[0]
        )
        are_one_team = len({fold(entry.name), fold(other.name)} - {""}) < 2
        is_short = fold(entry.players[1]) != fold(other.players[0])
        full = replace(entry, players=(entry.players[0], other.players[0]))
        return full if are_partners and are_one_team and is_short else entry

    return list(map(completed, entries))


def _first_names(entry: Entry) -> tuple[str, ...]:
    return tuple(fold(player).partition(" ")[0] for player in entry.players)


def _is_short_for(short: str, full: str) -> bool:
    return f"{fold(full)} ".startswith(f"{fold(short)} ")


def with_doubts(entries: Sequence[Entry], *, alone: bool = False) -> list[Entry]:
    seen: dict[tuple[str, str], int] = {}
    has_players = any(entry.players for entry in entries if not entry.left_out)
    doubts = [() if e.left_out else tuple(_doubts(e, seen, has_players, alone)) for e in entries]
    return [replace(entry, doubts=entry.doubts + more) for entry, more in zip(entries, doubts, strict=True)]


def _doubts(
    entry: Entry, seen: dict[tuple[str, str], int], has_players: bool, alone: bool
) -> Iterator[Phrase]:
    line, title = entry.line, entry.pair.title
    for name in filter(_GARBLED.search, (entry.name, *entry.players)):
        yield Phrase(N_("Line {0}: “{1}” looks garbled. Check its spelling."), (line, name))
    named = [] if alone else [(N_("Line {0}: the team {1} is also on line {2}."), title)]
    named += [(N_("Line {0}: the player {1} is also on line {2}."), player) for player in entry.players]
    for template, name in named:
        if (key := (template, fold(name))) in seen:
            yield Phrase(template, (line, name, seen[key]))
        seen.setdefault(key, line)
    if alone:
        return
    if has_players and not entry.players:
        yield Phrase(N_("Line {0}: {1} has no players."), (line, title))
    elif len(entry.players) == 1 and all(doubt.template != NO_NAME for doubt in entry.doubts):
        single = N_("Line {0}: {1} has no partner.")
        yield Phrase(N_("Line {0}: {1} has only one player.") if entry.name else single, (line, title))
