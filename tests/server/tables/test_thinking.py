"""The server's bots think away from the event loop."""

import asyncio
import threading

from core.bots import choose
from core.match.seats import Seat
from core.table.state import table_view
from server.tables import thinking
from tests.support.tables import opening


def test_many_tables_share_one_thread_that_is_not_the_loops(monkeypatch):
    view, threads = table_view(opening("9-9 9-8 9-7"), Seat.SOUTH), set()

    def watched(*given):
        threads.add(threading.current_thread())
        return choose(*given)

    async def crowd():
        return await asyncio.gather(*(thinking.think("master", view) for _ in range(10)))

    monkeypatch.setattr(thinking, "choose", watched)
    assert set(asyncio.run(crowd())) <= set(view.actions)
    (thread,) = threads
    assert thread is not threading.current_thread()
