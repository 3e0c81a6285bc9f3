"""A pydantic-ai model whose replies pass through a `Reply`. Every way to stream starts from the model."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, cast

from pydantic_ai.messages import (
    ModelResponse,
    ModelResponseStreamEvent,
    PartDeltaEvent,
    PartEndEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
)
from pydantic_ai.models import Model, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel

from selfperception.integrations.replies import Reply
from selfperception.integrations.runs import Run


class FilteredModel(WrapperModel):
    def __init__(self, wrapped: Model, run: Run) -> None:
        super().__init__(wrapped)
        self._run = run

    async def request(self, *arguments: Any, **options: Any) -> ModelResponse:
        response, reply = await self.wrapped.request(*arguments, **options), Reply(self._run)
        reply.finish(text_of(response))
        return _with_texts(response, [reply.cleaned(text) for text in _texts_of(response)])

    @asynccontextmanager
    async def request_stream(self, *arguments: Any, **options: Any) -> AsyncGenerator[StreamedResponse]:
        async with self.wrapped.request_stream(*arguments, **options) as stream:
            yield cast(StreamedResponse, _FilteredStream(stream, Reply(self._run)))


class _FilteredStream:
    """It stands for the provider's stream in all but the text."""

    def __init__(self, stream: StreamedResponse, reply: Reply) -> None:
        vars(self).update(_stream=stream, _reply=reply, _shown={}, _events=self._filtered())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._stream, name, value)

    def __aiter__(self) -> AsyncIterator[ModelResponseStreamEvent]:
        return cast(AsyncIterator[ModelResponseStreamEvent], self._events)

    def get(self) -> ModelResponse:
        """The response so far, without what is held back."""
        response = self._stream.get()
        texts, shown = _texts_of(response), [self._shown[index] for index in sorted(self._shown)]
        return _with_texts(response, [*shown, *map(self._reply.cleaned, texts[len(shown) :])])

    async def _filtered(self) -> AsyncIterator[ModelResponseStreamEvent]:
        reply, shown = self._reply, self._shown
        async for event in self._stream:
            if isinstance(event, PartStartEvent):
                reply.close(event.index)  # A part may replace an earlier one.
                shown.pop(event.index, None)
                if isinstance(event.part, TextPart):
                    shown[event.index] = reply.feed(event.index, event.part.content)
                    event = replace(event, part=replace(event.part, content=shown[event.index]))
            elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                text = reply.feed(event.index, event.delta.content_delta)
                shown[event.index] = shown.get(event.index, "") + text
                event = replace(event, delta=replace(event.delta, content_delta=text))
            elif isinstance(event, PartEndEvent) and isinstance(event.part, TextPart):
                for rest in self._rest_of(event.index):
                    yield rest
                event = replace(event, part=replace(event.part, content=shown.get(event.index, "")))
            yield event
        for index in list(shown):
            for rest in self._rest_of(index):
                yield rest
        reply.finish(text_of(self._stream.get()))

    def _rest_of(self, index: int) -> list[PartDeltaEvent]:
        if not (rest := self._reply.close(index)):
            return []
        self._shown[index] += rest
        return [PartDeltaEvent(index=index, delta=TextPartDelta(rest))]


def text_of(response: ModelResponse) -> str:
    return "".join(_texts_of(response))


def _texts_of(response: ModelResponse) -> list[str]:
    return [part.content for part in response.parts if isinstance(part, TextPart)]


def _with_texts(response: ModelResponse, texts: list[str]) -> ModelResponse:
    new = iter(texts)
    parts = [replace(one, content=next(new)) if isinstance(one, TextPart) else one for one in response.parts]
    return replace(response, parts=parts)
