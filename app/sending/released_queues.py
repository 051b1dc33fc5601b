"""Moves into the outbox the unanswered requests that earlier releases kept, each in a place of its own."""

from __future__ import annotations

import json
import time
from typing import Any

from app.device.storage import Storage
from app.state.collection import Collection, parse_object
from app.state.outbox import DAY, Letter, request_letter


async def carry_over(storage: Storage, letters: Collection[Letter]) -> None:
    """Safe to repeat: a letter keeps its request's id, and is stored before the old place is cleared."""
    for prefix, take in (("request/", _from_seat), ("live/", _from_score), ("desk/", _from_desk)):
        for key, text in (await storage.items(prefix)).items():
            rest = parse_object(text)
            if taken := take(key.removeprefix(prefix), rest):
                for letter in taken:
                    await letters.put(letter.name, letter)
                await storage.swap(key, text, json.dumps(rest) if rest else None)


def _from_seat(_name: str, stored: dict[str, Any]) -> list[Letter]:
    server, tables, rest = str(stored.get("url")).rpartition("tables")
    body = stored.get("body")
    if not tables or not isinstance(body, dict) or not (request_id := body.pop("id", "")):
        return []
    stored.clear()
    about = "" if rest else json.dumps(body, sort_keys=True)
    return [request_letter(server, tables + rest, about, body=body, id=request_id, until=time.time() + DAY)]


def _from_score(match_id: str, stored: dict[str, Any]) -> list[Letter]:
    if stored.get("code") or not (request_id := stored.get("id")):
        return []
    letter = request_letter(
        stored.get("server", ""), "scores", match_id, id=request_id, until=time.time() + DAY
    )
    stored.clear()
    return [letter]


def _from_desk(desk_id: str, stored: dict[str, Any]) -> list[Letter]:
    letters, server = [], stored.get("server", "")
    if request_id := stored.pop("key_request", ""):
        letters.append(request_letter(server, f"tournaments/{stored.get('code')}/key", id=request_id))
    if (length := stored.pop("upload_length", None)) is not None and (request_id := stored.pop("upload", "")):
        # Which server it went to wasn't kept.
        about, until = f"{desk_id} {length}", time.time() + DAY
        letters.append(request_letter("", "tournaments/import", about, id=request_id, until=until))
    return letters
