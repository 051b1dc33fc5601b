"""What a column's heading says, in English or Spanish, and which row holds the headings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from core.roster.cells import fold, is_name
from core.roster.model import Row


class Role(Enum):
    TEAM = auto()
    TEAM_NUMBER = auto()
    NAME = auto()
    """Just "Name": a team's or a player's, by the columns beside it."""
    PLAYER = auto()
    PLAYERS = auto()
    LAST_NAME = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Heading:
    role: Role
    who: str = ""
    """Which player: a digit, "captain", "partner", or blank."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEAM = _words("team teams teamname equipo equipos pareja parejas pair pairs dupla duplas duo couple squad")
_PLAYER = _words("player jugador jugadora member miembro integrante participant participante person p j")
_PLAYERS = _words("players jugadores jugadoras members miembros integrantes participants participantes")
_CAPTAIN = _words("captain capitan capitana")
_PARTNER = _words("partner teammate companero companera")
_NAME = _words("name names nombre nombres first firstname given forename fullname playername")
_LAST = _words("last lastname surname family apellido apellidos paterno materno")
_NUMBER = _words("no n num number numero nro id")
_FILLER = _words(
    "of the your s full what is and enter please de del la el los las tu su completo cual es y o"
)
_OTHER = _words(
    "timestamp time date fecha hora marca email mail correo phone tel telefono celular movil mobile cell "
    "whatsapp paid pagado pago fee cuota amount notes notas comments comentarios observaciones seed "
    "electronico temporal checked in table mesa club city ciudad age edad address direccion "
    "substitute suplente contact contacto status"
)
_WHO = {
    word: str(number)
    for number, words in enumerate(
        ("1 one uno a primer primero", "2 two dos b second segundo segunda", "3 three tres third", "4 four"),
        start=1,
    )
    for word in words.split()
}
_ENDINGS = _words("st nd rd th er do ro")
_NAMING = _TEAM | _PLAYER | _PLAYERS | _CAPTAIN | _PARTNER | _NAME | _LAST
_KNOWN = _NAMING | _OTHER | _NUMBER | _FILLER | _ENDINGS | frozenset(_WHO)
_NUMBERED_TEAM = re.compile(r"(team|equipo|pareja) ?#?(\d+|[a-z])", re.IGNORECASE)
_LIKE_A_TEAM = re.compile(
    r"(the|el|la|los|las) .*|[ab][ -]team|team (one|two|three|four|[\dab])", re.IGNORECASE
)
_DEEPEST_HEADER = 60


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    """None unless every word is known, so that "Dream Team" is never a heading.

    >>> heading("APELLIDO del jugador nº 2")
    Heading(role=<Role.LAST_NAME: 6>, who='2')
    """
    text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|\((?!\d)[^()]*\)|/as?\b", " ", cell.partition("\n")[0]))
    words = set(re.findall(r"[^\W\d_]+|\d+", text.replace("#", " no ")))
    if not words <= _KNOWN or _LIKE_A_TEAM.fullmatch(cell):
        return None
    if words & _OTHER or (words and words <= _NUMBER):
        return Heading(Role.OTHER)
    if not words & _NAMING:
        return None
    who = _who(words)
    if words & _LAST and not (words & {"y", "and"} and words & _NAME):
        return Heading(Role.LAST_NAME, who)
    if words & _PLAYERS and not who:
        return Heading(Role.PLAYERS)
    if who or words & _PLAYER:
        return Heading(Role.OTHER if words & _NUMBER and not who else Role.PLAYER, who)
    if words & _TEAM:
        return Heading(Role.TEAM_NUMBER if words & _NUMBER else Role.TEAM)
    return Heading(Role.PLAYER if words & {"first", "firstname", "your", "tu"} else Role.NAME)


def _who(words: set[str]) -> str:
    if numbers := sorted(_WHO[word] for word in words if word in _WHO):
        return numbers[-1]
    if "first" in words and words & _PLAYER and not words & {"name"}:
        return "1"
    if words & _PARTNER or ("pareja" in words and words & {"tu", "su"}):
        return "partner"
    return "captain" if words & _CAPTAIN else ""


def strength(row: Row) -> int:
    """Nothing unless a heading names a team or a player; then the number of known headings."""
    roles = [found.role for cell in row.cells if cell and (found := heading(cell))]
    if all(role is Role.OTHER for role in roles) or any(map(_NUMBERED_TEAM.fullmatch, row.cells)):
        return 0
    # "Teams, 19" is a count.
    return 0 if len(roles) == 1 and any(cell.isdigit() for cell in row.cells) else len(roles)


def is_header(row: Row) -> bool:
    """Stricter than for the first headings, since a team must never be taken for more of them."""
    return strength(row) == len(row.filled) > 1


def find_header(rows: Sequence[Row]) -> int | None:
    start = rows[:_DEEPEST_HEADER]
    for index, row in enumerate(start):
        if strength(row) > 1:
            return index
    # One known word is weak evidence, so it counts only above the first row of names.
    for index, row in enumerate(start):
        if strength(row):
            return index
        if sum(map(is_name, row.cells)) > 1:
            break
    return None
