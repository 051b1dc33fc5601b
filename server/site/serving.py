"""Hands out the app's files from memory, compressed, with the right cache headers."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from server.site.build import HASHED_FOLDER
from server.site.compression import CompressedFile

# Not from `mimetypes`, whose answers on Windows come from the registry and can be wrong.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".otf": "font/otf",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".wav": "audio/wav",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
_POLICY = re.compile(rb'http-equiv="Content-Security-Policy" content="([^"]+)"')


def site_routes(site: Mapping[str, CompressedFile]) -> list[Route]:
    """A route for each file and no catch-all, so that every other path stays free for the server."""
    routes = [_route(f"/{name}", name, file) for name, file in site.items()]
    return [_route("/", "index.html", site["index.html"]), *routes]


def choose_coding(accept_encoding: str, available: Iterable[str]) -> str:
    """The first available coding that the client takes.

    >>> choose_coding("gzip, br;q=0", ["br", "gzip", "identity"])
    'gzip'
    """
    accepted = set()
    for offer in accept_encoding.lower().replace(" ", "").split(","):
        coding, _, weight = offer.partition(";q=")
        if not weight or weight.strip("0."):
            accepted.add(coding)
    return next((coding for coding in available if coding in accepted), "identity")


def _route(path: str, name: str, file: CompressedFile) -> Route:
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable"
        if name.startswith(HASHED_FOLDER)
        else "no-cache",
        "ETag": f'W/"{file.digest}"',
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    # A page states its own policy, so as to have one on any host. Only a header can forbid framing.
    if name.endswith(".html") and (policy := _POLICY.search(file.bodies["identity"])):
        headers["Content-Security-Policy"] = f"{policy[1].decode()}; frame-ancestors 'self'"

    async def send_file(request: Request) -> Response:
        if file.digest in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        coding = choose_coding(request.headers.get("Accept-Encoding", ""), file.bodies)
        encoded = {} if coding == "identity" else {"Content-Encoding": coding}
        return Response(file.bodies[coding], media_type=media_type, headers=headers | encoded)

    return Route(path, send_file, include_in_schema=False)
