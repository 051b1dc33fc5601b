"""Keeps a name from reordering the text beside it."""

from __future__ import annotations

import re

# Overrides, embeddings and isolates. Right-to-left letters need none of them.
_STEERING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
# These end a paragraph, and with it any isolate round the name.
_PARAGRAPH_END = re.compile(r"[\x1c-\x1e\x85\u2028\u2029]")


def unsteered(text: str) -> str:
    r"""
    >>> unsteered("Ana\u2069\u202e\u2029Cruz")
    'Ana Cruz'
    """
    return _PARAGRAPH_END.sub(" ", _STEERING.sub("", text))
