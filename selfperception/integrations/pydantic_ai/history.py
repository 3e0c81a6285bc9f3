"""The record of a conversation in pydantic-ai's history.

The history's parts hold only what people wrote and saw. Each response has a stamp in its metadata, which says
what we added to the request that it answers, and which tags we took out of its text.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, ValidationError
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart

from avatar_dsl.errors import InputError, Problem
from selfperception.handles.messages import Told
from selfperception.integrations.cuts import Cut, find_cuts, restore_texts

# pydantic-ai keeps this part of the metadata on the server. Its UI adapters send a browser any other key, and
# take it back on trust, which would show a private stack and let a user write the system prompt.
_SERVER_ONLY = "__pydantic_ai__"
_KEY = "selfperception"


class Stamp(BaseModel, frozen=True):
    speaker: list[str]  # See `Speaker.list_names`.
    is_private: bool
    text: str = ""  # What was added to the request.
    is_in_system_prompt: bool = False
    cuts: tuple[Cut, ...] = ()

    @property
    def told(self) -> Told:
        return Told(self.text, self.is_private)


def read_stamp(message: ModelMessage) -> Stamp | None:
    if not isinstance(message, ModelResponse) or not message.metadata:
        return None
    stored = message.metadata.get(_SERVER_ONLY, {}).get(_KEY)
    if stored is None:
        return None
    try:
        return Stamp.model_validate(stored)
    except ValidationError:
        hint = "Store the history as pydantic-ai gives it, or start a new conversation."
        raise InputError(Problem("a response's `selfperception` metadata is damaged", hint)) from None


def was_private(messages: Sequence[ModelMessage]) -> bool:
    return any(stamp.is_private for stamp in map(read_stamp, messages) if stamp)


def read_texts(response: ModelResponse) -> list[str]:
    return [part.content for part in response.parts if isinstance(part, TextPart)]


def stamp_response(response: ModelResponse, stamp: Stamp, shown_texts: list[str]) -> ModelResponse:
    """The model's `response` as the history keeps it: with these texts in place of its own."""
    cuts = [*stamp.cuts, *find_cuts(read_texts(response), shown_texts)]
    stored = stamp.model_copy(update={"cuts": tuple(cuts)}).model_dump(mode="json")
    metadata = dict(response.metadata or {})
    metadata[_SERVER_ONLY] = {**metadata.get(_SERVER_ONLY, {}), _KEY: stored}
    return replace(_replace_texts(response, shown_texts), metadata=metadata)


def restore_tags(response: ModelResponse, stamp: Stamp) -> ModelResponse:
    if not stamp.cuts:
        return response
    return _replace_texts(response, restore_texts(read_texts(response), stamp.cuts))


def _replace_texts(response: ModelResponse, texts: list[str]) -> ModelResponse:
    remaining = iter(texts)
    parts = list(response.parts)
    for index, part in enumerate(parts):
        if isinstance(part, TextPart):
            parts[index] = replace(part, content=next(remaining))
    return replace(response, parts=parts)
