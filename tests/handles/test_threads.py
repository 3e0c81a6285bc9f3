"""Calls in threads, and what a forked child inherits from them."""

import asyncio
import subprocess
import sys
import threading
from contextvars import ContextVar

import pytest

from selfperception import SelfPerceptionError
from selfperception.crew.records import SelfView
from selfperception.handles import threads
from selfperception.handles.member import Member
from selfperception.integrations.block_fetcher import BlockFetcher
from selfperception.integrations.mcp_server import make_mcp_server
from tests.forks import in_child

WRITERS = 50  # More than the threads of asyncio's executor, or of the MCP SDK's.
block = ContextVar("block", default="The block.")


class LockedTransport:
    """Writes wait, as they do for the store's write lock."""

    def __init__(self):
        self.waiting, self.is_free = [], threading.Event()

    def view(self, conversation, audience):
        return SelfView("troi", (), None, block.get())

    def withdraw(self, proposal_id):
        self.waiting.append(proposal_id)
        return self.is_free.wait()

    def while_writes_wait(self, write, read):
        async def run():
            writes = asyncio.gather(*(write() for _ in range(WRITERS)))
            try:
                async with asyncio.timeout(30):
                    while len(self.waiting) < WRITERS:
                        await asyncio.sleep(0.001)
                    return await read()
            finally:
                self.is_free.set()
                await writes

        return asyncio.run(run())


def test_writes_that_wait_hold_up_neither_a_turn_nor_the_hosts_threads():
    transport = LockedTransport()
    me = Member(transport).as_async()

    async def read():
        async with me.turn() as in_turn:
            return in_turn, await me.self_block(), await asyncio.to_thread(block.get)

    assert transport.while_writes_wait(lambda: me.withdraw(1), read) == ("The block.",) * 3


def test_mcp_tools_that_wait_to_write_do_not_hold_up_the_block():
    transport = LockedTransport()
    server = make_mcp_server(Member(transport), workspace=None, consults=False, db=None)
    result = transport.while_writes_wait(
        lambda: server.call_tool("withdraw_proposal", {"proposal_id": 1}),
        lambda: server.call_tool("self_block", {}),
    )
    assert result.content[0].text == "The block."


def test_a_call_sees_its_callers_context_variables():
    async def read(me):
        block.set("The caller's.")
        return await me.as_async().self_block(), BlockFetcher(me, 30).fetch().view.block

    assert asyncio.run(read(Member(LockedTransport()))) == ("The caller's.",) * 2


def test_a_thread_that_cannot_start_is_an_ordinary_error(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threads, "_idle_by_process", {})
    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(SelfPerceptionError, match="was not made"):
        asyncio.run(Member(LockedTransport()).as_async().self_block())


FORK_DURING_A_CACHED_PROPERTY = """
import os, signal, threading
from avatar_dsl.syntax.document import Document

def places_of(find_places):
    document = Document.__new__(Document)
    vars(document)["find_places"] = find_places
    return document.places

is_inside = threading.Event()
def never_ends():
    is_inside.set()
    threading.Event().wait()
threading.Thread(target=places_of, args=[never_ends], daemon=True).start()
is_inside.wait()
if not os.fork():
    signal.alarm(20)
    os._exit(places_of(lambda: 7))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork.")
def test_a_child_can_use_a_cached_property_that_another_thread_was_computing():
    command = [sys.executable, "-c", FORK_DURING_A_CACHED_PROPERTY]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "7\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork.")
def test_a_child_does_not_give_its_calls_to_its_parents_idle_threads():
    for _ in range(5):
        threads.start_in_thread(int).result(30)
    assert in_child(lambda: threads.start_in_thread(lambda: 7).result(30))() == 7
