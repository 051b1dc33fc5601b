"""What any route may ask FastAPI for. Each dependency is `async`, so that none needs a thread."""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from server.api.limits import Rate, address_of
from server.api.services import Services
from server.api.tokens import bearer, required_bearer


def from_app(name: str) -> Any:
    """The dependency that gives what `create_app` has put in the app's state under this name."""

    async def get(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(get)


Shared = Annotated[Services, from_app("services")]


def limit_by_address(rate: Rate) -> Any:
    async def spend(request: Request, services: Shared) -> None:
        services.limiter.spend(rate, address_of(request))

    return Depends(spend)


# It only puts the token in the OpenAPI document: it would take a malformed header for no header.
_Scheme = Annotated[object, Depends(HTTPBearer(scheme_name="token", auto_error=False))]


async def _token(request: Request, _scheme: _Scheme) -> str:
    return required_bearer(request)


async def _optional_token(request: Request, _scheme: _Scheme) -> str | None:
    return bearer(request)


Token = Annotated[str, Depends(_token)]
"""The fingerprint of the caller's token."""
OptionalToken = Annotated[str | None, Depends(_optional_token)]
TOKEN_IS_OPTIONAL: dict[str, Any] = {"security": [{}]}
"""For the `openapi_extra` of a route that takes an `OptionalToken`."""
TOKEN_IS_REQUIRED: dict[str, Any] = {"security": [{"token": []}]}
"""For that of a route which calls `required_bearer` itself."""
