"""Which screen is showing. `app/web/address.js` keeps the browser's address and Back button in step."""

from __future__ import annotations

import flet as ft

from app.device import web_page

HOME = "/"


class Navigator(ft.Observable):
    def __init__(self, route: str) -> None:
        self.route = route or HOME
        self._history = [self.route]
        """The routes that this run has put in the browser's history."""

    @property
    def is_at_start(self) -> bool:
        """There is no earlier screen: this one came by a reload, a link or the app's own choice."""
        return len(self._history) == 1

    def open(self, route: str) -> None:
        if route != self.route:
            self._history.append(route)
            self.route = route
            web_page.tell("pushRoute", route)

    def replace(self, route: str) -> None:
        """Go on to a screen from which Back shouldn't return here."""
        self._history[-1] = self.route = route
        web_page.tell("replaceRoute", route)

    def back(self, otherwise: str = HOME) -> None:
        """Return to the screen before, or to `otherwise` after a reload or a link."""
        if len(self._history) > 1:
            self._history.pop()
            self.route = self._history[-1]
            web_page.tell("goBack")
        else:
            self.replace(otherwise)

    def follow(self, route: str) -> None:
        """The person used the browser's own Back, Forward or address bar."""
        if route == self.route:
            return
        self._history = self._history[:-1] if self._history[-2:-1] == [route] else [route]
        self.route = route
