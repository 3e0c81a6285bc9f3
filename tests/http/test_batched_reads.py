import asyncio
from threading import Event
from types import SimpleNamespace

import httpx

from selfperception.http.threads import BATCHES_AT_ONCE, BatchedReads


def test_a_request_never_joins_a_query_that_has_started():
    batches, go = [], Event()

    def query(store, keys):
        batches.append(set(keys))
        go.wait()
        return {key: key.upper() for key in keys}

    async def run():
        reads, asked = BatchedReads(SimpleNamespace(is_sqlite=False), query), []
        for count in range(1, BATCHES_AT_ONCE + 1):
            asked.append(asyncio.create_task(reads.get("a")))
            while len(batches) < count:
                await asyncio.sleep(0)
        asked += [asyncio.create_task(reads.get(key)) for key in "abc"]
        await asyncio.sleep(0)
        asked.pop().cancel()
        go.set()
        return await asyncio.gather(*asked)

    assert asyncio.run(run()) == ["A"] * BATCHES_AT_ONCE + ["A", "B"]
    assert batches == [{"a"}] * BATCHES_AT_ONCE + [{"a", "b", "c"}]


def test_requests_that_arrive_together_each_get_their_own_answer(ship):
    ship.crew.reject(ship.counselor.propose("hair.style: bun", reason="Tidier.").id)
    callers = [ship.tokens[who] for who in ("counselor", "architect", "scout", "runtime")] + ["unknown"]

    async def run():
        http = httpx.AsyncClient(transport=httpx.ASGITransport(ship.http.app), base_url="http://ship")
        asked = (
            http.get("/v1/self/block", headers={"Authorization": f"Bearer {one}"}) for one in callers * 4
        )
        return [one.text if one.is_success else one.json()["code"] for one in await asyncio.gather(*asked)]

    own = [ship.counselor.self_block(), ship.architect.self_block()]
    assert asyncio.run(run()) == [*own, "outside_rollout", "forbidden", "unauthorized"] * 4
