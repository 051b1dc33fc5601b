"""Step 2: from rows and a choice of columns to teams. No phone number gets into a name."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import N_, Phrase
from core.roster import refusals, words
from core.roster.cells import STRUCK, clean, excerpt, fold, is_name, members, take_apart
from core.roster.model import NO_NAME, NOT_A_TEAM, TITLE, Choice, Entry, Role, Row

_ACCENTS = N_("Line {0}: check the accents in {1}, since the file wasn't saved as “CSV UTF-8”.")
_NOT_PAID = N_("Line {0}: “{1}” wasn't read as paid.")


def teams_of(rows: Sequence[Row], choice: Choice) -> list[Entry]:
    """With a row for each player, the rows of one team are joined."""
    people, keys = _people(choice), choice.columns(Role.TEAM_NUMBER, Role.TEAM)
    joins = bool(keys) and len(people) + bool(choice.columns(Role.PLAYERS)) == 1
    entries: list[Entry] = []
    places: dict[tuple[str, Phrase | None], int] = {}
    above: int | None = None
    for row in rows:
        entry = _entry(row, choice, people)
        if not row.line or not (entry.name or entry.players):
            continue
        key = next((fold(row[column]) for column in keys if row[column]), "")
        is_single = joins and len(entry.players) < 2
        place = places.get((key, entry.left_out)) if is_single else None
        # A merged cell is saved in its first row only.
        if is_single and not (key or entry.left_out) and above is not None and not entries[above].players[1:]:
            template = N_("Line {0} names no team, so {1} was put in the team above.")
            doubt = Phrase(template, (row.line, excerpt(entry.pair.title)))
            place, entry = above, replace(entry, doubts=(doubt,), paid=entry.paid or entries[above].paid)
        if place is None:
            place = len(entries)
            entries.append(entry)
        else:
            entries[place] = _joined(entries[place], entry)
        if key and is_single:
            places[key, entry.left_out] = place
        above = place if (key or place == above) and not entry.left_out else None
    return entries


def _people(choice: Choice) -> list[list[int]]:
    """The columns of each player's name. Last names are shared out in order, so that each may have two."""
    people = {column: [column] for column in choice.columns(Role.PLAYER_1, Role.FIRST_NAME, Role.PLAYER_2)}
    lasts = choice.columns(Role.LAST_NAME)
    firsts = choice.columns(Role.FIRST_NAME) or sorted(people)
    for index, column in enumerate(lasts if firsts else []):
        people[firsts[index * len(firsts) // len(lasts)]].append(column)
    return list(people.values()) or [[column] for column in lasts]


def _entry(row: Row, choice: Choice, people: list[list[int]]) -> Entry:
    left_out, doubts, remarks = choice.left_out.get(row.line), list(row.doubts), []

    def name_in(*columns: int) -> str:
        text = " ".join(row[column] for column in columns if row[column])
        name, said, contacts = take_apart(STRUCK.sub(r"\1", text) if left_out else text)
        remarks.extend(said)
        template = N_("Line {0}: “{1}” was left out of a name.") if name or said else NO_NAME
        doubts.extend(Phrase(template, (row.line, excerpt(part))) for part in said + contacts)
        return clean(name)

    teams = list(dict.fromkeys(filter(None, map(name_in, choice.columns(Role.TEAM)))))
    named = [name for columns in people if (name := name_in(*columns))]
    # Under "Player", a comma is more likely "Ruiz, Ana" than two people.
    players = list(members(named[0], commas=False)) if len(named) == 1 else named
    players[1:] = [name for cell in players[1:] for name in cell.split(" & ")]
    shared = [name for column in choice.columns(Role.PLAYERS) for name in members(name_in(column))]
    # A captain is often listed again among the members.
    players = shared if len(shared) > 1 else players + [name for name in shared if name not in players]
    doubts += [
        Phrase(NO_NAME, (row.line, excerpt(name))) for name in players if "&" in name or not is_name(name)
    ]
    # A name under no heading may have slipped; one under a strange heading may be a missing player.
    skipped = choice.columns(Role.SKIP) if choice.headings.line > 0 else []
    unread = [row[c] for c in skipped if is_name(row[c]) and not (choice.headings[c] and (people or players))]
    template = N_("Line {0}: “{1}” was left out, since its column isn't headed Team or Player.")
    doubts += [Phrase(template, (row.line, excerpt(cell))) for cell in unread]
    if not teams and not players and (text := ", ".join(filter(is_name, row.cells))):
        teams, left_out = [excerpt(take_apart(text)[0])], left_out or NOT_A_TEAM
    team, other, *_ = *teams, "", ""
    fault = refusals.TwoTeamColumns(line=row.line, one=excerpt(team), other=excerpt(other)) if other else None
    team, *players = (name.replace("\n", " ") for name in (team, *players))
    if not row.is_unicode and (accented := [name for name in (team, *players) if not name.isascii()]):
        doubts.append(Phrase(_ACCENTS, (row.line, ", ".join(accented))))
    marks = [row[column] for column in choice.columns(Role.PAID)]
    doubts += [Phrase(_NOT_PAID, (row.line, excerpt(mark))) for mark in marks if _is_unclear(mark)]
    # "Ana (paid)" says nothing of her partner.
    payers = [columns for columns in people if any(words.ABOUT_THE_FEE.search(fold(row[c])) for c in columns)]
    paid = left_out is not TITLE and _has_paid(marks, [] if 0 < len(payers) < len(people) else remarks)
    return Entry(row.line, team, tuple(players), paid, left_out, tuple(doubts), fault)


def _has_paid(marks: Sequence[str], remarks: Sequence[str]) -> bool:
    """By the cells under Paid, or else by the remarks beside the names, where a yes could mean anything."""
    said, plain = (marks, words.PAID_OR_YES) if marks else (remarks, words.PAID)
    return bool(said) and all(plain.fullmatch(fold(text)) for text in said)


def _is_unclear(mark: str) -> bool:
    return bool(mark) and not words.PAID_OR_YES.fullmatch(fold(mark)) and not words.NO.fullmatch(fold(mark))


def _joined(team: Entry, more: Entry) -> Entry:
    players = tuple(dict.fromkeys(team.players + more.players))
    # A third player is reported at the line that added them.
    line = more.line if len(players) == 3 else team.line
    paid, doubts = team.paid and more.paid, team.doubts + more.doubts
    return Entry(line, team.name or more.name, players, paid, team.left_out, doubts, team.fault)
