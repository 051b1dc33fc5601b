"""A text field in a real Flet session, with messages from Flutter in the order of quick typing."""

import asyncio

import flet as ft
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub
from msgpack import packb

from app.widgets.typed_field import TypedField


class Flutter(Connection):
    def __init__(self):
        super().__init__()
        self.pubsubhub, self.loop, self.received = PubSubHub(), asyncio.get_running_loop(), b""

    def send_message(self, message):
        self.received += packb(message.body, default=configure_encode_object_for_msgpack(ft.BaseControl))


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
        assert b"Mari" not in flutter.received

        await drawn_again(lambda: owner["set"]("Benito"))
        assert b"Benito" in flutter.received

    asyncio.run(asyncio.wait_for(type_quickly(), 60))
