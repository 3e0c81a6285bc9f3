"""The two sessions that send their items to OpenAI, which takes no `provider_data`.

They are given each item as the model saw it: our texts as developer messages, and replies with their tags.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from agents import OpenAIConversationsSession, is_openai_responses_compaction_aware_session

from selfperception.integrations.openai_agents.history import (
    Stamp,
    list_texts,
    read_stamp,
    read_stamps,
    rebuild,
    write_stamp,
)


def is_kept_by_openai(session: Any) -> bool:
    return isinstance(session, OpenAIConversationsSession) or is_openai_responses_compaction_aware_session(
        session
    )


def convert_saved_items(session: Any, convert: Callable[[list[Any]], list[Any]]) -> None:
    """Have each list go through `convert` before this session saves it. A second call changes nothing."""
    add_items = session.add_items
    if hasattr(add_items, "converts_items"):
        return

    @wraps(add_items)  # The SDK chooses the options by the signature.
    async def add_converted_items(items: list[Any], **options: Any) -> None:
        await add_items(convert(items), **options)

    add_converted_items.converts_items = True  # type: ignore[attr-defined]
    session.add_items = add_converted_items


def spell_out(items: list[Any], unsaved: list[Any]) -> list[Any]:
    """The `items` as the model saw them.

    The SDK may have removed their stamps, so those are taken from the run's `unsaved` replies, which this
    shortens.
    """
    stamped = []
    for item in items:
        item = dict(item)
        stamp = _take_stamp(item, unsaved)
        if stamp:
            write_stamp(item, stamp)
        stamped.append(item)
    return rebuild(stamped, read_stamps(stamped), reader=None).items


def _take_stamp(item: dict[str, Any], unsaved: list[Any]) -> Stamp | None:
    for index, reply in enumerate(unsaved):
        if _identify(reply) == _identify(item):
            return read_stamp(unsaved.pop(index))
    return None


def _identify(item: dict[str, Any]) -> tuple[object, ...]:
    """Not by its id, which the SDK may have removed too."""
    return item.get("type"), item.get("role"), item.get("call_id"), list_texts([item])
