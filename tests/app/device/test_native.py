"""Android's Back and links, with a stand-in for the phone's side of Flet."""

import asyncio
from types import SimpleNamespace

import pytest

from app import routes
from app.application import new_app
from app.device import native
from app.state.ui import Display

pytestmark = pytest.mark.anyio


async def test_back_closes_a_question_then_the_screen_and_only_then_the_app(storage):
    app, leaves = new_app(storage, routes.in_link("bones://open/history"), Display(390, 844)), []

    async def confirm_pop(leave):
        leaves.append(leave)

    view = SimpleNamespace(confirm_pop=confirm_pop)
    native.on_back(SimpleNamespace(views=[view]), app.go_back)
    question = app.run(app.tell("A question"))
    await asyncio.sleep(0)
    await view.on_confirm_pop()
    await question
    assert (view.can_pop, app.navigator.route, leaves) == (False, "/history", [False])
    await view.on_confirm_pop()
    assert (app.navigator.route, leaves) == ("/", [False, False])
    await view.on_confirm_pop()
    assert leaves == [False, False, True]
