"""What a column's heading says, and which row holds the headings."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from core.roster import words
from core.roster.cells import fold, is_name
from core.roster.model import Row

# PAIR is "Pareja": a team or a partner. NAME is a team's or a player's, by the columns beside it.
Kind = Enum("Kind", "TEAM PAIR TEAM_NUMBER NAME PLAYER PLAYERS LAST_NAME PAID NUMBER OTHER")
_MEANINGS = {word: meaning for meaning, text in words.IN_HEADINGS.items() for word in text.split()}
_LIKE_A_TEAM = re.compile(r"(?i)(the|el|la|los|las) .*|[ab][ -]team|team (one|two|three|four|[\dab])")


class Heading(NamedTuple):
    kind: Kind
    who: str = ""  # Which player: a digit, "partner", or blank.
    is_sure: bool = True  # False with words that aren't known here, as in a form's question.


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|\((?!\d)[^()]*\)|/as?\b", " ", cell.partition("\n")[0]))
    said = set(re.findall(r"[^\W\d_]+|\d+", text.replace("#", " no ")))
    is_sure = said <= _MEANINGS.keys()
    has = {_MEANINGS.get(word, "") for word in said if is_sure or word != "a"}
    asks_name = "name" in has or bool(re.search(r"\b(call|llam)", text))
    is_partner = "partner" in has or {"pair", "your"} <= has or bool(re.search("who.* with|con quien", text))
    is_first = "first" in said and "player" in has and "name" not in said
    who = max(has & {"1", "2", "3"}, default="1" if is_first else "partner" * is_partner)
    is_person = is_partner or "player" in has or (who and has & {"team", "pair", "players", "name", "last"})
    is_plain = all(word in _MEANINGS or words.ASKS_IF_PAID.fullmatch(word) for word in said)
    kinds = {
        Kind.PAID: "paid" in has and is_plain and not has & {"other", "number"},
        Kind.OTHER: has & {"other", "paid", "fee"} or has >= {"number", "players"},
        Kind.TEAM_NUMBER: "number" in has and has & {"team", "pair"} and not is_person,
        Kind.NUMBER: "number" in has and not who.isdigit(),
        Kind.LAST_NAME: "last" in has and not (said & {"y", "and"} and "name" in has),
        Kind.PLAYERS: "players" in has and not who,
        Kind.PLAYER: is_person,
        Kind.TEAM: "team" in has and (is_sure or asks_name or said & {"which", "what", "que"}),
        Kind.PAIR: "pair" in has and (is_sure or asks_name),
        Kind.NAME: asks_name and (is_sure or "your" in has),
    }
    kind = next((kind for kind, fits in kinds.items() if fits), None)
    return Heading(kind, who, is_sure) if kind and not _LIKE_A_TEAM.fullmatch(cell) else None


def strength(row: Row) -> int:
    """Nothing unless a heading names a team or a player; then the number of headings."""
    found = [(cell, known) for cell in row.filled if (known := heading(cell))]
    kinds = [known.kind for cell, known in found if known.is_sure or "?" in cell or cell.count(" ") > 3]
    if set(kinds) <= {Kind.PAID, Kind.NUMBER, Kind.OTHER} or any(map(words.SLOT.fullmatch, row.cells)):
        return 0
    # "Teams, 19" is a count.
    return 0 if len(kinds) == 1 and any(cell.isdigit() for cell in row.cells) else len(kinds)


def is_header(row: Row) -> bool:
    """Stricter than for the first headings, since a team must never be taken for more of them."""
    return strength(row) == len(row.filled) > 1


def find_header(rows: Sequence[Row]) -> int | None:
    if (
        strong := next((index for index, row in enumerate(rows[:60]) if strength(row) > 1), None)
    ) is not None:
        return strong
    # One known word is weak evidence: it counts only atop a table, and not beside two people's names.
    for index, row in enumerate(rows[:-1][:60]):
        if sum(map(is_name, row.cells)) > 1:
            others = [cell for cell in row.filled if not heading(cell)]
            people = [cell for cell in others if cell[0].isupper() and (" " in cell or row[0][-1:] in "sS")]
            return index if strength(row) and len(people) < 2 and rows[index + 1].cells[1:] else None
    return None
