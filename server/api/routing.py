"""Routes whose bodies and replies are definitions, read, written and documented by the core's codec."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

from fastapi import Request, Response
from fastapi.datastructures import DefaultPlaceholder
from fastapi.middleware.asyncexitstack import AsyncExitStackMiddleware
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from core import codec
from server.api.bodies import parse_object, read_bytes
from server.api.limits import MAX_BODY
from server.api.openapi import json_content
from server.api.replies import reply

Endpoint = Callable[..., Coroutine[Any, Any, Any]]
_LONG_BODY = 256_000
"""Bytes. A longer one, such as a tournament's file, is read off the event loop."""


class MessageRoute(APIRoute):
    """The parameter `body` is the request, of at most its class's `MAX_BYTES`. The return type is the reply.

    A route that returns a `Response` of its own names its definition as `response_model`.
    """

    def __init__(self, path: str, endpoint: Endpoint, **options: Any) -> None:
        signature = inspect.signature(endpoint, eval_str=True)
        body = signature.parameters.get("body")
        self._body = body and body.annotation
        self._most_bytes = getattr(self._body, "MAX_BYTES", MAX_BODY)
        status, returned = options.get("status_code") or 200, signature.return_annotation
        if returned is None or (isinstance(returned, type) and issubclass(returned, Response)):
            returned = None
        model = options.get("response_model")
        documented = returned if isinstance(model, DefaultPlaceholder) else model
        extra = dict(options.get("openapi_extra") or {})
        if documented:
            extra["responses"] = {str(status): json_content(documented)}
        if self._body:
            extra["requestBody"] = {"required": True, **json_content(self._body)}
        coded = _with_codec(endpoint, signature, self._body, returned, status)
        options.update(response_model=None, openapi_extra=extra)
        super().__init__(path, coded, **options)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """With the one layer of FastAPI's that solving dependencies needs, and `ApiMiddleware` leaves out."""
        await AsyncExitStackMiddleware(super().handle)(scope, receive, send)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_with_body(request: Request) -> Response:
            # Before the dependencies, so that what they find can't go stale while a slow body arrives.
            request.scope["body"] = await read_bytes(request, self._most_bytes)
            return await handle(request)

        return handle_with_body if self._body else handle


class DirectRoute(MessageRoute):
    """For a busy POST that takes only `request`, `body` and its path's texts.

    It solves no dependencies. FastAPI's solving takes a sixth of a move's time, even when there are none.
    """

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST":
            raise HTTPException(405)
        request = Request(scope, receive)
        scope["body"] = await read_bytes(request, self._most_bytes)
        response = await self.endpoint(request=request, **scope["path_params"])
        await response(scope, receive, send)


def _read(kind: object, data: bytes) -> Any:
    return codec.read(kind, parse_object(data))


def _with_codec(
    endpoint: Endpoint, signature: inspect.Signature, body: object, returned: object, status: int
) -> Endpoint:
    """The endpoint as FastAPI sees it: it takes the request in place of a body, and gives a Response."""
    takes_request = "request" in signature.parameters

    @wraps(endpoint)
    async def coded(**arguments: Any) -> Any:
        request = arguments["request"] if takes_request else arguments.pop("request")
        if body:
            data = request.scope["body"]
            is_long = len(data) > _LONG_BODY
            arguments["body"] = await asyncio.to_thread(_read, body, data) if is_long else _read(body, data)
        answer = await endpoint(**arguments)
        return reply(codec.write(answer, returned), status) if returned else answer

    kept = [each for name, each in signature.parameters.items() if name not in ("body", "request")]
    request = inspect.Parameter("request", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Request)
    coded.__signature__ = inspect.Signature([request, *kept])  # type: ignore[attr-defined]
    return coded
