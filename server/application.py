"""The ASGI application: the API, and behind it the room's pages and the web app."""

from fastapi import FastAPI

from server.api.routing import Doorway
from server.process.settings import Settings
from server.service import Service
from server.site.build import build_site
from server.site.compression import pack_site
from server.site.serving import site_routes


def create_app(settings: Settings) -> Doorway:
    """Build the web app first, so that a server which answers at all is ready."""
    service = Service(settings)
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(title="Bones", docs_url=None, redoc_url=None, openapi_url=None, lifespan=service.running)
    app.router.add_route("/healthz", service.health)
    app.router.routes.extend(service.pages.routes())
    app.router.routes.extend(site_routes(pack_site(build_site(), settings.cache_dir / "compressed")))
    return Doorway(app, service.endpoints, service.services)
