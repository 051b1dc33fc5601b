"""The ASGI application."""

from fastapi import FastAPI

from server.settings import Settings
from server.webapp.compression import pack_site
from server.webapp.serving import site_routes
from server.webapp.site import build_site


def create_app(settings: Settings) -> FastAPI:
    """Build the web app first, so that a server which answers at all is ready."""
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(title="Bones", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.settings = settings

    @app.get("/healthz", include_in_schema=False)
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    app.router.routes.extend(site_routes(pack_site(build_site(), settings.cache_dir / "compressed")))
    return app
