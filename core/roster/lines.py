"""Part of step 1: puts lines that people typed, as in a chat, into columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from core.errors import N_, Phrase
from core.roster import cells, words
from core.roster.cells import JOINER, STRUCK, clean, excerpt, fold, is_name, members, take_apart
from core.roster.headings import Kind, heading
from core.roster.model import TWO_PLAYERS, Row

_HEADINGS = Row(0, ("Team", "Player 1", "Player 2", "Notes", "Phone"))
ONE_NAME = N_("Line {0}: “{1}” was read as a team's name, not as two players.")
_PICTURE = r"[•·\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]?"
_BULLET = re.compile(
    r"(?:(?:[#(]?\d{1,3}(?:\ufe0f?\u20e3|[º°]|\.-|\.(?!\d)|[):]| ?[-–—](?!\d))|[a-z][.)] |[-–—*+>»] |\[[ x]\]"
    rf"|{_PICTURE})\s*)+"
)
_COUNTER = re.compile(r"#?(\d{1,3}) (?=[^-–—\d])")
_NAMED = re.compile(r"([^,;|\t]+?|[^\t&]+&[^\t]+?)(: | [-–—=] | \((?=[^()]+\)$))([^\t]+)")
_SURNAMES_FIRST = re.compile(rf"([^,;|\t]+, ){{1,2}}[^,;|\t]+{JOINER}[^,;|\t]+(, [^,;|\t]+){{1,2}}")
_BESIDE_FIRST_PLAYER = re.compile(rf"(\w+ ?\(([^()]+)\)) ?{JOINER}")
_LAST_PICTURES = re.compile(rf" (( ?{_PICTURE})+)$")


def is_typed(rows: Sequence[Row], lines: Sequence[Row]) -> bool:
    """False for a table, whose rows are wide or all alike."""
    widths = [len(row.cells) for row in rows]
    forms = (_BULLET.match, _COUNTER.match, _NAMED.fullmatch, _SURNAMES_FIRST.fullmatch)
    is_prose = sum(any(form(line[0][:200]) for form in forms) for line in lines) * 2 > len(rows)
    return sum(width > 3 for width in widths) * 2 <= len(rows) and (is_prose or len(set(widths)) > 1)


def rows_of_lines(lines: Sequence[Row], *, in_chat: bool) -> list[Row]:
    """Each of `lines` has one cell."""
    # A number with no dot is a counter only in a run from 1: "3 Amigos" is a team.
    counters = [int(found[1]) for line in lines if (found := _COUNTER.match(line[0]))]
    counted = len(counters) > 1 and counters == list(range(1, len(counters) + 1))
    read = [(text, row) for text, row in (_row(line, counted) for line in lines) if row.filled]
    listed = [row for _, row in read if row.has_bullet]
    listed = listed if len(listed) * 2 >= len(read) else [row for _, row in read if not row.is_chatter]
    title = heading(read[0][1][0]) if read else None
    of_players = title is not None and title.kind in (Kind.NAME, Kind.PLAYER, Kind.PLAYERS)
    of_pairs = sum(bool(row[2]) and not row[0] for row in listed) * (8 if in_chat else 2) >= len(listed)
    of_names = not (of_pairs or of_players) and sum(not row[1] for row in listed) * 2 > len(listed)
    rows = [_HEADINGS]
    for text, row in read:
        (team, first, second, *rest), doubts = row.cells, row.doubts
        if (of_pairs or of_players) and not first:
            team, first = "", team
        elif of_names and not in_chat and second and not team and not doubts:
            # Among team names, "Rum & Coke" is one more.
            team, first, second, doubts = text, "", "", (Phrase(ONE_NAME, (row.line, excerpt(text))),)
        is_message = any(map(words.CHATTER.search, (first, second))) or (in_chat and not second)
        is_chatter = row.is_chatter or (is_message and not row.has_bullet and not of_names)
        rows.append(replace(row, cells=(team, first, second, *rest), is_chatter=is_chatter, doubts=doubts))
    return rows


def _row(line: Row, counted: bool) -> tuple[str, Row]:
    """The line's names as they were typed, and the line in columns."""
    text = line[0][:500].strip(" ")
    bullet = _BULLET.match(text.lstrip("~")) or (_COUNTER.match(text) if counted else None)
    text = text.replace(bullet[0], "", 1) if bullet else text
    struck = STRUCK.match(text)
    is_struck = struck is not None and (len(members(struck[1])) > 1 or not STRUCK.sub("", text).strip())
    text = text.replace("~", "") if is_struck else text
    first_only = _BESIDE_FIRST_PLAYER.search(text)
    text, remarks, contacts = take_apart(text if "\t" in text else clean(text))
    if first_only and remarks == [first_only[2]] and words.PAID.fullmatch(fold(first_only[2])):
        # "Ana (paid) & Ben" says nothing of Ben.
        remarks = [first_only[1]]
    if len(members(text)) > 1 and (last := _LAST_PICTURES.search(text)):
        text, remarks = text[: last.start()].rstrip(", "), [last[1], *remarks]
    text, about_the_fee = _without_the_fee(text)
    remarks = about_the_fee + remarks
    names, more, is_guess = _names(text)
    if names[1:] and words.OUT_HEADING.fullmatch(fold(names[0])) and f"{names[0]}:" in text:
        names[0], more = "", [names[0], *more]
    team, first, *others = (f"~{name}~" if is_struck and name else name for name in (*names, ""))
    notes = [sign for sign in (bullet[0] if bullet else "") if sign in words.TICKS] + more + remarks
    row = (team, first, " & ".join(filter(None, others)), " ".join(notes), " ".join(contacts))
    doubts = (Phrase(TWO_PLAYERS, (line.line, *map(excerpt, names[1:]))),) if is_guess else ()
    is_note = bool(words.NOTE.match(fold(line[0]))) or text.endswith(":")
    return text, Row(line.line, row, line.after_gap, bool(bullet), is_note, doubts)


def _without_the_fee(text: str) -> tuple[str, list[str]]:
    """The names, and all that follows them about the fee: "Ana & Ben never paid" must not end in "paid"."""
    typed = text.split(" ")
    at = next((n for n in range(2, len(typed)) if words.ABOUT_THE_FEE.match(fold(typed[n]))), None)
    if at is None:
        return text, []
    # The remark starts at a comma after both names, or where the case changes.
    starts = [n for n in range(1, at + 1) if typed[n - 1].endswith((",", ";"))][-1:]
    for has_case in (str.islower, str.isupper):
        run = sum(1 for _ in takewhile(has_case, typed[at::-1]))
        starts += [at + 1 - run] * (0 < run <= at)
    for start in sorted(starts):
        if len(pair := members(names := " ".join(typed[:start]).rstrip(",;"))) > 1:
            # "Ben Never paid" looks just like "Ben Ruiz paid", so neither is plain.
            is_set_apart = typed[at - 1].endswith((",", ";")) or typed[at].isupper()
            is_unclear = start == at and " " in pair[-1] and not is_set_apart
            return names, [" ".join(typed[start - is_unclear :])]
    # Nothing shows where the names end, so the word before is in the remark too.
    names = " ".join(typed[: at - (fold(typed[at - 1]) in ("not", "no"))])
    return (names, [" ".join(typed[at - 1 :])]) if len(members(names)) > 1 else (text, [])


def _names(text: str) -> tuple[list[str], list[str], bool]:
    """The team and its players; what else the line says; and whether two bare names were taken as players."""
    named = _NAMED.fullmatch(text)
    if named and ("(" not in named[2] or len(members(named[1]) + members(named[3])) > 2):
        parts = [clean(named[1]), clean(named[3].removesuffix(")" * ("(" in named[2])))]
    else:
        found = [] if _SURNAMES_FIRST.fullmatch(text) else [sign for sign in cells.SEPARATORS if sign in text]
        parts = [clean(cell) for _, row in cells.split(text, [*found, "\t"][0]) for cell in row]
    names = [part for part in parts if is_name(part)] or parts[:1]
    more = [part for part in parts if part and part not in names]
    first, last = members(names[0]), members(names[-1])
    if len(parts) == 3 and parts[2] not in more and (names[1:] or len(first) < 2):
        return [parts[0], *filter(None, parts[1:])], [], False
    if len(names) != 2:
        return ["", *first] if len(names) == 1 < len(first) else names, more, False
    if len(first) == 2 and (len(last) < 2 or names[1][0].islower()):
        is_team = names[1].istitle() and not (named and "(" in named[2])
        return [names[1] * is_team, *first], more + [names[1]] * (not is_team), False
    is_guess = len(last) < 2 and not (named and ":" in named[2])
    return ["", *names] if is_guess else [names[0], *last], more, is_guess
