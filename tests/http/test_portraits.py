import asyncio
from contextlib import closing

from selfperception import parse_profile
from selfperception.http.portraits import MAX_WAITING, Studio


def test_one_portrait_too_many_is_refused_and_the_rest_are_drawn():
    async def ask_at_once(studio):
        asked = (studio.png(str(n), parse_profile(""), None, 64) for n in range(MAX_WAITING + 1))
        return await asyncio.gather(*asked, return_exceptions=True)

    with closing(Studio()) as studio:
        *drawn, refused = asyncio.run(ask_at_once(studio))
    assert ({png[1:4] for png in drawn}, refused.code) == ({b"PNG"}, "busy")
