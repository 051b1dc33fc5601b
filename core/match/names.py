"""Names that people can see, and can tell apart."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from core.errors import InvisibleName
from core.match.record import Pair, Teams
from core.text.direction import tidy_name

# Fillers, blanks and selectors, which Unicode files as letters, symbols or marks.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    r"\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
_ACCENTS = re.compile(r"[\u0300-\u036f]")
# With what is added to tell it apart, a name must still fit a record's 200 characters.
_LONGEST_STEM, _LONGEST_WITH_PLAYER = 190, 90


@lru_cache(maxsize=4096)
def look(name: str) -> str:
    """The same for names that read the same."""
    drawn = tidy_name(_BLANK.sub("", name))
    letters = "".join(letter for letter in drawn if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", letters).casefold().split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """
    >>> fold(" RAMÓN  Núñez") == fold("ramon nunez")
    True
    """
    return _ACCENTS.sub("", unicodedata.normalize("NFD", look(name)))


def visible(name: str) -> str:
    r"""Blank if it draws nothing.

    >>> visible("\u3164 \u200b"), visible("Ana")
    ('', 'Ana')
    """
    return name if look(name) else ""


def check_visible(*names: str) -> None:
    """For a new name; a stored one is never refused. A name may be left out, but not be invisible."""
    if any(name != visible(name) for name in names):
        raise InvisibleName


def typed_name(typed: str) -> str:
    """From a form, where a stray space is no name at all."""
    check_visible(typed.strip(" "))
    return tidy_name(typed)


def unlike(name: str, taken: Iterable[str]) -> str:
    """
    >>> unlike("Ana", ["Ben"]), unlike("ana", ["Ana", "Ana (2)"])
    ('Ana', 'ana (3)')
    """
    return _numbered(name, set(map(look, taken)))


def told_apart(names: Sequence[str]) -> list[str]:
    """Each repeat gets a number. What draws nothing is left blank.

    >>> told_apart(["Ana", "", "ANA", " ", "Ana (2)"])
    ['Ana', '', 'ANA (3)', '', 'Ana (2)']
    """
    given, seen, apart = set(map(look, names)), set(), []
    for name in map(visible, names):
        apart.append(_numbered(name, given) if name and look(name) in seen else name)
        seen.add(look(name))
        given.add(look(apart[-1]))
    return apart


def table_told_apart(teams: Teams) -> Teams:
    """A match's names, as its screens show them."""
    players = iter(told_apart([name for pair in teams for name in pair.players]))
    names = told_apart([pair.name for pair in teams])
    return tuple(Pair(tuple(islice(players, len(pair.players))), names[at]) for at, pair in enumerate(teams))


@lru_cache(maxsize=16)
def teams_told_apart(teams: tuple[Pair, ...]) -> tuple[Pair, ...]:
    """A tournament's names. Teams of one name each show a player, by whom the hall knows them.

    >>> teams = Pair(("Ana", "Cruz"), "Tigres"), Pair(("Ben", "Ben"), "Tigres"), Pair(name="Tigres")
    >>> [team.title for team in teams_told_apart(teams)]
    ['Tigres (Ana)', 'Tigres (Ben)', 'Tigres']
    """
    pairs = [_seen_whole(pair) for pair in teams]
    uses = Counter(look(pair.title) for pair in pairs)
    titles = told_apart([_with_player(pair) if uses[look(pair.title)] > 1 else pair.title for pair in pairs])
    return tuple(
        pair if title == pair.title else Pair(pair.players, title)
        for pair, title in zip(pairs, titles, strict=True)
    )


@lru_cache(maxsize=1024)
def _seen_whole(pair: Pair) -> Pair:
    one, other = told_apart(pair.players)
    return Pair((one, other), visible(pair.name) or ("" if one or other else "?"))


def _with_player(pair: Pair) -> str:
    player = pair.name and (pair.players[0] or pair.players[1])
    title = f"{pair.name} ({player})"
    return title if player and len(title) <= _LONGEST_WITH_PLAYER else pair.title


def _numbered(name: str, looks: set[str]) -> str:
    numbered, number = name, 1
    while look(numbered) in looks:
        number += 1
        numbered = f"{name[:_LONGEST_STEM]} ({number})"
    return numbered
