"""The outbox's own rules, with senders that only take note."""

import asyncio
import time

import pytest

from app.client.errors import DiskFullError, RefusedError, ServerFaultError, UnreachableError
from app.state.collection import Collection
from app.state.outbox import Letter, Outbox
from tests.support.desks import until

pytestmark = pytest.mark.anyio


class Post:
    """`faults` are by a server or by what a letter is about."""

    def __init__(self, storage):
        self.storage, self.faults, self.arrived = storage, {}, []

    async def open_tab(self):
        outbox = Outbox(Collection(self.storage, Letter))
        await outbox.start({"note": self.send})
        return outbox

    async def send(self, letter, server):
        await asyncio.sleep(0)
        if fault := self.faults.get(server.address) or self.faults.get(letter.about):
            raise fault
        self.arrived.append(letter.about)


def note(about, server="hall", **more):
    return Letter("note", about, server, about, **more)


@pytest.fixture
def post(storage):
    return Post(storage)


async def test_letters_outlast_a_reload_go_in_order_and_a_dead_server_holds_up_no_other(post):
    closed = Outbox(Collection(post.storage, Letter))
    for letter in (
        note("z"),
        note("m"),
        note("far", "host"),
        note("a"),
        note("z"),
        note("old", until=time.time() - 1),
    ):
        await closed.post(letter)
    post.faults["hall"] = DiskFullError()
    outbox = await post.open_tab()
    await until(lambda: len(outbox.letters) == len(outbox.failed) == 3)
    assert (post.arrived, "disk is full" in outbox.troubles["hall"]) == (["far"], True)
    post.faults.clear()
    await until(lambda: not outbox.letters and not outbox.troubles)
    assert (post.arrived, await post.storage.keys("outbox/")) == (["far", "m", "a", "z"], [])


@pytest.mark.parametrize(
    ("fault", "meanwhile", "in_the_end"),
    [
        (UnreachableError(), [], ["first", "second"]),
        (RefusedError(429, {"error": "too_fast"}), [], ["first", "second"]),
        (ServerFaultError(), ["second"], ["second", "first"]),
        (KeyError("a fault in the sender"), ["second"], ["second", "first"]),
        (RefusedError(422, {"error": "bad_field"}), ["second"], ["second"]),
    ],
)
async def test_what_is_tried_again_and_what_goes_past_it(post, fault, meanwhile, in_the_end):
    post.faults["first"] = fault
    outbox = await post.open_tab()
    await outbox.post(note("first"))
    await outbox.post(note("second"))
    await until(lambda: outbox.failed and len(outbox.letters) == 2 - len(meanwhile))
    assert post.arrived == meanwhile
    post.faults.clear()
    outbox.try_now()
    await until(lambda: all(letter.refusal for letter in outbox.letters))
    assert post.arrived == in_the_end
    refused = [letter.refusal["error"] for letter in (await post.open_tab()).failed]
    assert refused == ([] if "first" in in_the_end else ["bad_field"])


async def test_an_answer_to_one_tab_does_not_clear_the_newer_letter_of_another(storage):
    sent, answer = [], asyncio.Event()

    async def send(letter, _server):
        sent.append(letter.body)
        await answer.wait()

    slow, other = (Outbox(Collection(storage, Letter)) for _tab in range(2))
    await slow.start({"note": send})
    await slow.post(note("score", body={"points": 41}))
    await until(lambda: sent)
    await other.post(note("score", body={"points": 50}))
    answer.set()
    await until(lambda: not slow.letters)
    assert sent == [{"points": 41}, {"points": 50}]


async def test_a_letter_of_a_later_release_is_left_as_it_is(post):
    outbox = await post.open_tab()
    await outbox.post(Letter("telegram", "new", "hall"))
    await outbox.post(note("known"))
    await until(lambda: len(outbox.letters) == 1)
    assert (post.arrived, outbox.letters[0].kind) == (["known"], "telegram")
