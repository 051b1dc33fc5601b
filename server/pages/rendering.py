"""Templates into responses, and the pages' two static files."""

import gzip
import hashlib
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from importlib import resources

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response

from core.roster.model import MAX_NAME
from core.text.direction import without_direction_marks
from core.tournament import drawing
from server.pages import presenters
from server.pages.language import LANGUAGES, catalogue, choose_language
from server.pages.qr import qr_code, wifi_text
from server.process.addresses import is_own_computer
from server.site.serving import choose_coding

STATIC = {"pages.css": "text/css", "pages.js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding, Accept-Language",
    "X-Content-Type-Options": "nosniff",
}
_FILES = {name: (resources.files(__package__) / "static" / name).read_bytes() for name in STATIC}
BUILD = hashlib.sha256(b"".join(_FILES.values())).hexdigest()[:12]


def render(
    request: Request, template: str, values: Mapping[str, object], package: str = "server.pages"
) -> bytes:
    """The template is in the `templates` folder of `package`, and may extend one of ours."""
    chosen = request.query_params.get("lang")
    address = {
        # Relative, so that the pages also work behind a proxy that adds a prefix.
        "root": "../" * (request.scope["path"].count("/") - 1),
        "query": f"?lang={chosen}" if chosen in LANGUAGES else "",
    }
    page = _environment(language_of(request), package).get_template(f"{template}.html")
    # A name could otherwise close its own `bdi`, and turn the scores beside it round.
    return without_direction_marks(page.render({**address, **values})).encode(errors="replace")


async def send_static(request: Request) -> Response:
    name = request.scope["path"].rpartition("/")[2]
    response = respond(request, _FILES[name], media_type=STATIC[name])
    if request.query_params.get("v") == BUILD:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def invitation_base(request: Request) -> str:
    """Blank while no address is known that another device could open."""
    if public_url := request.app.state.public_url:
        return f"{public_url.rstrip('/')}/"
    return "" if is_own_computer(request.base_url.hostname or "localhost") else str(request.base_url)


def language_of(request: Request) -> str:
    chosen = request.query_params.get("lang", "")
    return chosen if chosen in LANGUAGES else choose_language(request.headers.get("accept-language", ""))


def respond(request: Request, body: bytes, status: int = 200, media_type: str = "text/html") -> Response:
    headers = dict(_HEADERS)
    if choose_coding(request.headers.get("accept-encoding", ""), ["gzip"]) == "gzip":
        body, headers["Content-Encoding"] = gzip.compress(body, 4), "gzip"
    return Response(body, status, headers, media_type)


@cache
def _environment(language: str, package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(catalogue(language), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(
        language=language,
        languages=LANGUAGES,
        build=BUILD,
        longest=MAX_NAME,
        drawing=drawing,
        pick=presenters,
    )
    environment.filters.update(qr=qr_code, wifi=wifi_text, utc=_utc)
    return environment


def _utc(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)
