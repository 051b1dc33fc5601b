"""JSON into and out of the API."""

import asyncio
import json
import re
import unicodedata
from contextlib import suppress

import orjson
from starlette.requests import Request
from starlette.responses import Response

from core.errors import Refusal
from core.formats import json_text
from core.formats.fields import Field
from server.api.limits import BODY_SECONDS, MAX_BODY, MAX_ID
from server.api.refusals import ApiRefusal, BadJson, BodyTooLarge, BodyTooSlow
from server.api.tokens import new_id

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_LINE_END = re.compile("\x85|\u2028|\u2029".encode())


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


async def read_body(request: Request, most: int = MAX_BODY) -> Field:
    data = await read_bytes(request, most)
    try:
        value = json_text.parse(data.decode())
    except (Refusal, UnicodeError):
        raise BadJson from None
    if not isinstance(value, dict):
        raise BadJson
    return Field(value)


def read_id(field: Field) -> str:
    if not (text := field.text(MAX_ID)):
        field.refuse("a random string")
    return text


def read_optional_id(field: Field) -> str:
    return read_id(field) if field.given else new_id()


def read_name(field: Field, longest: int) -> str:
    name = " ".join(field.text(longest).split())
    if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
        field.refuse("a name of 1 to {0} characters", longest)
    return name


def encode(value: object) -> bytes:
    """With no character that a stream's reader could take for the end of a line."""
    try:
        data = orjson.dumps(value)
    except TypeError:
        # Such as half a surrogate pair, which a refusal may quote.
        return _ENCODER.encode(value).encode()
    return (
        data
        if data.isascii()
        else _LINE_END.sub(lambda end: _ENCODER.encode(end[0].decode())[1:-1].encode(), data)
    )


def reply(value: object, status: int = 200) -> Response:
    """`value` may be JSON that is already encoded."""
    body = value if isinstance(value, bytes) else encode(value)
    return Response(body, status, media_type="application/json")


def refuse(refusal: Refusal) -> Response:
    body = {"error": refusal.code, "message": str(refusal)}
    if not isinstance(refusal, ApiRefusal):
        return reply(body, 422)
    response = reply(body | refusal.extra, refusal.status)
    response.headers.update({**refusal.headers, "Access-Control-Expose-Headers": "Retry-After"})
    return response
