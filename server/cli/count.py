"""`bones count`: count the pips in photos, as the app does."""

from __future__ import annotations

import json
import sys
from importlib import resources
from typing import Annotated

import typer

from core.errors import Refusal
from core.photo.count import ADVICE, MAX_BYTES, WEIGHTS, Count
from server.cli.files import print_refusal, printable, read_start


def count(
    # Not Path: Typer would stop the whole run at the first file that it can't read.
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help="Photos of tiles that lie face up.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each photo.")] = False,
) -> None:
    """Count the pips in photos of tiles."""
    from core.photo.counter import PipCounter
    from core.photo.decoding import decode

    counter, refused = PipCounter(resources.files("assets").joinpath(WEIGHTS).read_bytes()), False
    for name in photos:
        try:
            photo = decode(read_start(name, MAX_BYTES + 1))
        except Refusal as refusal:
            refused = True
            print_refusal(name, refusal, as_json=as_json)
        else:
            found = counter.count(photo)
            line = json.dumps(_json(found)) if as_json else printable(f"{name}: {_words(found)}", sys.stdout)
            print(line, flush=True)
    if refused:
        raise typer.Exit(1)


def _json(found: Count) -> dict[str, object]:
    return {
        "total": found.total,
        "tiles": [str(each.tile) for each in found.tiles],
        "sure": found.sure,
        "doubtful": [str(each.tile) for each in found.tiles if not each.sure],
        "advice": found.advice,
    }


def _words(found: Count) -> str:
    tiles = " ".join(f"{each.tile}{'' if each.sure else '?'}" for each in found.tiles)
    doubt = "" if found.advice is None else f" Not sure. {ADVICE[found.advice]}"
    return f"{found.total} ({tiles or 'no tiles'}){doubt}"
