"""A text field in a real Flet session, with messages from Flutter in the order of quick typing."""

import asyncio

import flet as ft
from flet.controls.context import _context_page
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from msgpack import packb

from app.widgets.typed_field import TypedField
from tests.support.screen import Flutter


def test_typed_text_is_never_sent_back_over_later_letters_and_the_apps_own_text_is():
    fields, owner, drawn = [], {}, asyncio.Event()

    def draw(**properties):
        fields.append(ft.TextField(**properties))
        drawn.set()
        return fields[-1]

    @ft.component
    def Form():  # noqa: N802
        owner["text"], owner["set"] = ft.use_state("")
        return TypedField(owner["text"], owner["set"], draw)

    async def drawn_again(change):
        drawn.clear()
        change()
        await drawn.wait()

    async def type_quickly():
        flutter = Flutter()
        session = Session(flutter)
        _context_page.set(session.page)
        packb(session.get_page_patch(), default=configure_encode_object_for_msgpack(ft.BaseControl))
        session.page.render(Form)
        session.page.update()
        field = fields[-1]._i

        session.apply_patch(field, {"value": "Mari"})
        await session.dispatch_event(field, "change", "Mari")
        await drawn_again(lambda: session.apply_patch(field, {"value": "Maria"}))
        assert owner["text"] == "Mari"
        assert b"Mari" not in b"".join(flutter.messages)

        await drawn_again(lambda: owner["set"]("Benito"))
        assert b"Benito" in b"".join(flutter.messages)

    asyncio.run(asyncio.wait_for(type_quickly(), 60))
