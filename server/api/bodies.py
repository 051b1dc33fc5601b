"""Request bodies: their limits, and the base of their models."""

import asyncio
import unicodedata
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any, ClassVar, cast

import pydantic
from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic.json_schema import SkipJsonSchema
from starlette.types import Message

from core.errors import N_, Refusal
from core.match.names import check_visible
from core.messages.fields import Field
from core.text import json_text
from core.text.direction import without_direction_marks
from server.api.limits import BODY_SECONDS, MAX_BODY, MAX_ID
from server.api.refusals import BadJson, BodyTooLarge, BodyTooSlow
from server.api.tokens import new_id


def read_by(reader: Callable[[Field], object], documented_as: object = Any) -> pydantic.PlainValidator:
    """Validates a model's field with one of the core's readers, whose refusals the app can translate."""
    return pydantic.PlainValidator(
        lambda value, info: reader(Field(value, info.field_name)), json_schema_input_type=documented_as
    )


def number_in(allowed: range) -> pydantic.PlainValidator:
    schema = Annotated[int, pydantic.Field(ge=allowed[0], le=allowed[-1])]
    return read_by(lambda field: field.number(allowed), schema)


def word_in(allowed: tuple[str, ...]) -> pydantic.PlainValidator:
    schema = Annotated[str, pydantic.Field(json_schema_extra={"enum": list(allowed)})]
    return read_by(lambda field: field.word(allowed), schema)


def name_up_to(longest: int) -> pydantic.PlainValidator:
    def read(field: Field) -> str:
        name = " ".join(without_direction_marks(field.text(longest)).split())
        if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
            field.refuse(N_("a name of 1 to {0} characters"), longest)
        check_visible(name)
        return name

    return read_by(read, Annotated[str, pydantic.Field(min_length=1, max_length=longest)])


def _read_id(field: Field) -> str:
    return field.text(MAX_ID) or field.refuse(N_("a random string"))


_ID = Annotated[str, pydantic.Field(min_length=1, max_length=MAX_ID, description="Random and secret")]
RequestId = Annotated[str, read_by(_read_id, _ID)]
OptionalId = Annotated[
    str,
    read_by(lambda field: _read_id(field) if field.given else new_id(), _ID),
    pydantic.Field(default_factory=new_id),
]
Flag = Annotated[bool, read_by(lambda field: field.given and field.flag(), bool)]


class Body(pydantic.BaseModel):
    max_bytes: ClassVar[int] = MAX_BODY
    sent: SkipJsonSchema[Annotated[Field, read_by(lambda field: Field(field.value))]] = Field({})
    """The whole object as it came, unknown keys included."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def parse(cls, data: bytes) -> dict[str, object]:
        """With the core's parser, which limits depth and refuses a repeated key."""
        try:
            value = json_text.parse(data.decode())
        except (Refusal, UnicodeError):
            raise BadJson from None
        if not isinstance(value, dict):
            raise BadJson
        return {**value, "sent": value}


class OnlyId(Body):
    id: RequestId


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


class BodyRoute(APIRoute):
    """Reads a route's `Body` within its limits, and whatever content type the client has given it."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        if self.body_field is None:
            return handle
        most = cast(type[Body], self.body_field.field_info.annotation).max_bytes

        async def handle_within_limits(request: Request) -> Response:
            data = await read_bytes(request, most)

            async def receive() -> Message:
                return {"type": "http.request", "body": data}

            # With no content type FastAPI passes the bytes on, to be parsed after the dependencies.
            headers = [header for header in request.headers.raw if header[0] != b"content-type"]
            return await handle(Request({**request.scope, "headers": headers}, receive))

        return handle_within_limits
