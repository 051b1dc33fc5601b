"""Keeps a name from reordering the text beside it."""

from __future__ import annotations

import re
import unicodedata

# Overrides, embeddings and isolates. Right-to-left letters need none of them.
_DIRECTION_MARKS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
# These end a paragraph, and with it any isolate round the name.
_PARAGRAPH_END = re.compile(r"[\x1c-\x1e\x85\u2028\u2029]")
# Emoji and some scripts need joiners, and some flags need tag letters. After a Latin letter they do nothing.
_JOINING = re.compile(r"[\u200c\u200d\U000e0020-\U000e007f]")
_IDLE_JOINERS = re.compile(rf"(?<![^\x00-\u024f]){_JOINING.pattern}+")


def without_direction_marks(text: str) -> str:
    r"""
    >>> without_direction_marks("Ana\u2069\u202e\u2029Cruz")
    'Ana Cruz'
    """
    return _PARAGRAPH_END.sub(" ", _DIRECTION_MARKS.sub("", text))


def tidy_name(typed: str) -> str:
    r"""On one line, with even spaces and nothing invisible but the joiners that it needs.

    >>> tidy_name("  Ana \t\u202e María\x00 ")
    'Ana María'
    """
    visible = "".join(
        letter
        for letter in without_direction_marks(typed)
        if letter.isspace()
        or _JOINING.match(letter)
        or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(_IDLE_JOINERS.sub("", " ".join(visible.split())).split())
