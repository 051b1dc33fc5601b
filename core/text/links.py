"""Where a link into the app leads: to its lasting address, or to a server's own copy."""

from urllib.parse import quote, urlsplit

THIS_DEVICE = ("localhost", "127.0.0.1", "::1")


def is_blocked(page: str, server: str) -> bool:
    """A browser lets an HTTPS page call plain HTTP only on its own device.

    >>> is_blocked("https://club.example/", "http://192.168.1.20:8150/")
    True
    """
    target = urlsplit(server)
    return page.startswith("https:") and target.scheme == "http" and target.hostname not in THIS_DEVICE


def visit(server: str, route: str = "") -> str:
    """The route that goes to a server, and on to `route` there.

    >>> visit("https://hall.example/", "/c/AC3K9X"), visit("https://hall.example:8150/")
    ('/at/hall.example/c/AC3K9X', '/at/https%3A%2F%2Fhall.example%3A8150')
    """
    # A shorter link makes a coarser QR code. With no port, the app takes HTTPS for granted.
    short = server.removeprefix("https://") if server.count(":") == 1 else server
    return f"/at/{quote(short.rstrip('/'), safe='')}{route}"


def app_link(server: str, route: str, app_url: str | None) -> str:
    """To the lasting app, if there is one and it can call that server.

    >>> app_link("https://hall.example", "/c/AC3K9X", "https://bones.example/")
    'https://bones.example/#/at/hall.example/c/AC3K9X'
    >>> app_link("http://192.168.1.20:8150/", "/c/AC3K9X", "https://bones.example/")
    'http://192.168.1.20:8150/#/c/AC3K9X'
    """
    server = f"{server.rstrip('/')}/"
    if app_url and app_url != server and not is_blocked(app_url, server):
        return f"{app_url}#{visit(server, route)}"
    return f"{server}#{route}" if route else server
