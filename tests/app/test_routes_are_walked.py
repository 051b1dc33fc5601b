"""A new screen needs a line in the layout check."""

from app.screens import SCREENS
from tests.browser.walk import WALK


def test_each_route_is_walked():
    assert {route.split("/")[1] for route, *_steps in WALK} == set(SCREENS)
