"""Reading a request's body, within its limits."""

import asyncio
from contextlib import suppress

from fastapi import Request

from core.errors import Refusal
from core.text import json_text
from server.api.limits import BODY_SECONDS
from server.api.refusals import BadJson, BodyTooLarge, BodyTooSlow


async def read_bytes(request: Request, most: int) -> bytes:
    """Counts the bytes as they come, since a chunked body states no length."""
    data = bytearray()
    with suppress(TimeoutError):
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await request.receive())["type"] == "http.request":
                data += message.get("body", b"")
                if len(data) > most:
                    raise BodyTooLarge(most=most)
                if not message.get("more_body"):
                    return bytes(data)
    raise BodyTooSlow


def parse_object(data: bytes) -> dict[str, object]:
    """With the core's parser, which limits depth and refuses a repeated key, whatever the content type."""
    try:
        value = json_text.parse(data.decode())
    except (Refusal, UnicodeError):
        raise BadJson from None
    if not isinstance(value, dict):
        raise BadJson
    return value
