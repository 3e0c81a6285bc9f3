"""The record of a conversation, in the Agents SDK's own history.

The SDK has no hook that adds an item to a history. But it keeps `provider_data` on a model's items, in
`to_input_list()`, a `Session` and a `RunState`, and sends it to no provider. So each reply carries a `Stamp`
there, from which the request that it answered is put together again.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from avatar_dsl.errors import InputError, Problem
from selfperception.handles.message_lists import add_text, read_field
from selfperception.handles.messages import Told, split_marked
from selfperception.integrations.cuts import Cut, restore_texts

_KEY = "selfperception"


class Reader(NamedTuple):
    """The agent that a history is put together for. A `Client` may not know its member's id yet."""

    agent: str
    member: str | None


class Stamp(BaseModel):
    agent: str
    member: str | None = None
    is_private: bool = False
    told: str = ""  # What was added to the request, in its marked form.
    is_in_instructions: bool = False
    replaces_updates: bool = False  # Whether the request left out all earlier updates.
    cuts: list[Cut] = Field(default_factory=list)

    def belongs_to(self, reader: Reader) -> bool:
        """The name is compared too, since the members of two solo crews have the same id."""
        if self.member and reader.member and self.member != reader.member:
            return False
        return self.agent == reader.agent

    def read_told(self) -> Told:
        return Told(self.told[1:], self.is_private)


@dataclass
class History:
    """A model's input, and what it tells one agent."""

    is_kept_by_openai: bool
    items: list[Any] = field(default_factory=list)
    first: Told | None = None  # It belongs in the instructions.
    updates: list[Told] = field(default_factory=list)

    @property
    def record(self) -> list[Told]:
        if self.first:
            return [self.first, *self.updates]
        return list(self.updates)

    def add(self, told: Told, *, is_in_instructions: bool) -> None:
        if self.is_kept_by_openai:
            # It keeps neither instructions nor stamps. No user or tool can write in this role.
            self.items.append({"role": "developer", "content": told.marked})
            self.updates.append(told)
        elif is_in_instructions:
            self.first = told
        else:
            self._add_to_user_message(told)
            self.updates.append(told)

    def _add_to_user_message(self, told: Told) -> None:
        """To the last item if it is one, and otherwise to a new one."""
        end = []
        if self.items and read_field(self.items[-1], "role") == "user":
            end.append(self.items.pop())
        add_text(end, told)
        self.items += end


def rebuild(
    items: list[Any], stamps: list[Stamp | None], reader: Reader | None, *, keeps_updates: bool = True
) -> History:
    """The `items` as the reader's model last saw them: with its updates and its tags, and no one else's.

    `stamps` has each item's. A history that OpenAI keeps has no `reader`: nothing can be taken out of it, so
    all agents share it.
    """
    history = History(is_kept_by_openai=reader is None)
    stamps = [_keep_own_stamp(stamp, reader) for stamp in stamps]
    first_update = _find_first_update(stamps) if keeps_updates else len(items)
    reasoning = []  # It is the start of a reply, so an update goes before it.
    for index, (item, stamp) in enumerate(zip(items, stamps, strict=True)):
        if read_field(item, "type") == "reasoning":
            reasoning.append(item)
            continue
        if stamp and stamp.told and (stamp.is_in_instructions or index >= first_update):
            history.add(stamp.read_told(), is_in_instructions=stamp.is_in_instructions)
        saved = read_saved_texts(item)
        if saved and index < first_update:
            continue
        history.updates += saved
        item = remove_stamp(item)
        if stamp and stamp.cuts:
            item = _restore_tags(item, stamp.cuts)
        history.items += [*reasoning, item]
        reasoning = []
    history.items += reasoning
    return history


def _find_first_update(stamps: list[Stamp | None]) -> int:
    """The index of the first item whose update has not been replaced."""
    for index in reversed(range(len(stamps))):
        stamp = stamps[index]
        if stamp and stamp.replaces_updates:
            return index
    return 0


def read_developer_record(items: Iterable[Any]) -> list[Told]:
    return [told for item in items for told in read_saved_texts(item)]


def read_saved_texts(item: Any) -> list[Told]:
    if read_field(item, "role") != "developer":
        return []
    return [told for text in list_texts([item]) for told in split_marked(text)[1]]


def has_reply(items: Iterable[Any]) -> bool:
    return any(read_field(item, "role") not in ("user", "system", "developer") for item in items)


def read_stamps(items: Iterable[Any]) -> list[Stamp | None]:
    return list(map(read_stamp, items))


def can_be_stamped(item: Any) -> bool:
    """The SDK takes reasoning with `provider_data` for another provider's, and drops it."""
    return bool(read_field(item, "type") != "reasoning")


def write_stamp(item: Any, stamp: Stamp) -> None:
    """In place, because the result, the session and the run's state all hold this very object."""
    data = _read_provider_data(item) | {_KEY: stamp.model_dump(exclude_defaults=True)}
    if isinstance(item, dict):
        item["provider_data"] = data
    else:
        item.provider_data = data


def remove_stamp(item: Any) -> Any:
    data = _read_provider_data(item)
    if _KEY not in data:
        return item
    bare = {key: value for key, value in item.items() if key != "provider_data"}
    others = {key: value for key, value in data.items() if key != _KEY}
    if others:
        bare["provider_data"] = others
    return bare


def list_texts(items: Iterable[Any]) -> list[str]:
    texts = []
    for item in items:
        content = read_field(item, "content")
        if isinstance(content, str):
            texts.append(content)
        elif isinstance(content, list):
            texts += [read_field(part, "text") or "" for part in content]
    return texts


def _read_provider_data(item: Any) -> dict[str, Any]:
    data = read_field(item, "provider_data")
    return data if isinstance(data, dict) else {}


def read_stamp(item: Any) -> Stamp | None:
    data = _read_provider_data(item)
    if _KEY not in data:
        return None
    try:
        return Stamp.model_validate(data[_KEY])
    except ValidationError:
        hint = "Store a history's items unchanged, or remove that key from all of them."
        raise InputError(Problem(f'an item\'s provider_data["{_KEY}"] is damaged', hint)) from None


def _keep_own_stamp(stamp: Stamp | None, reader: Reader | None) -> Stamp | None:
    if stamp and (reader is None or stamp.belongs_to(reader)):
        return stamp
    return None


def _restore_tags(message: dict[str, Any], cuts: list[Cut]) -> dict[str, Any]:
    if not isinstance(message.get("content"), list):
        return message
    parts = [dict(part) for part in message["content"]]
    text_parts = [
        part for part in parts if part.get("type") == "output_text" and part.get("text") is not None
    ]
    written = restore_texts([part["text"] for part in text_parts], cuts)
    for part, text in zip(text_parts, written, strict=True):
        part["text"] = text
    return message | {"content": parts}
