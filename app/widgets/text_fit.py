"""How much room words take. Flutter breaks a word that is wider than its line, and can't shrink it to fit."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

LINE_HEIGHT = 1.25
SMALLEST = 11

# Roboto Medium's letters, by their width in hundredths of the type size, rounded up.
_LETTERS = {
    24: "',;’",
    28: " !.:[]ijl|¡\N{NO-BREAK SPACE}",
    32: "I·",
    36: '"()-`frt{}',
    48: "/\\^*_",
    52: "<?svxyz¿",
    56: "+=>FJLacehknu",
    60: "$0123456789Ebdgopq",
    64: "#&BKPRSTXYZ",
    68: "ACDUV~–",
    72: "GHNOQ…",
    76: "%w",
    92: "Mm@W",
}
_WIDTHS = {letter: width for width, letters in _LETTERS.items() for letter in letters}
_OTHER_SCRIPTS = 100


@lru_cache(maxsize=1024)
def width_of(words: str) -> float:
    """On one line, as a multiple of the type size.

    >>> width_of("Sí"), width_of("Si")
    (0.92, 0.92)
    """
    letters = (letter for letter in unicodedata.normalize("NFD", words) if not unicodedata.combining(letter))
    return sum(_WIDTHS.get(letter, _OTHER_SCRIPTS) for letter in letters) / 100


def lines_in(height: float, size: float) -> int:
    return max(1, int(height / (size * LINE_HEIGHT)))


def size_to_fit(words: str, size: float, width: float, height: float) -> float:
    """The largest type, up to `size`, in which all the words fit the box and none is broken.

    >>> size_to_fit("Undo", 20, 70, 48), size_to_fit("Deshacer", 20, 70, 48)
    (20, 16)
    """
    size = min(size, max(SMALLEST, height / LINE_HEIGHT))
    while size > SMALLEST and not _fits(words, width / size, lines_in(height, size)):
        size = max(SMALLEST, size - 1)
    return size


def lines_needed(words: str, room: float) -> int:
    """`room` is a line's width, as a multiple of the type size.

    >>> lines_needed("Cinco dobles", 4), lines_needed("Cinco dobles", 9)
    (2, 1)
    """
    line, lines = "", 1
    for word in words.split(" "):
        line = f"{line} {word}".lstrip()
        if width_of(line) > room and line != word:
            line, lines = word, lines + 1
    return lines


def _fits(words: str, room: float, lines: int) -> bool:
    return max(map(width_of, words.split(" "))) <= room and lines_needed(words, room) <= lines
