"""Takes the tags out of what a chat model streams to its callbacks."""

from __future__ import annotations

from typing import Any

from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk

from selfperception.integrations.langchain.texts import change_texts
from selfperception.integrations.replies import Reply

# The arguments of one call of `on_llm_new_token`.
_Token = tuple[Any, dict[str, Any]]


class StreamFilter:
    """It stands for the run manager, through which a model passes on its stream."""

    def __init__(self, manager: Any, reply: Reply) -> None:
        self._manager = manager
        self._reply = reply
        self._message_id: str | None = None
        self._index: object = None  # Of the block that is being streamed. Plain text has none.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)

    def on_llm_new_token(self, token: Any, **options: Any) -> Any:
        for shown, shown_options in self._filter_token(token, options):
            self._manager.on_llm_new_token(shown, **shown_options)

    def on_stream_event(self, event: Any, **options: Any) -> Any:
        for shown in self._filter_event(event):
            self._manager.on_stream_event(shown, **options)

    def flush(self) -> list[ChatGenerationChunk]:
        """A chunk with the text that was held back because it might have begun a tag, if there is any."""
        text = self._reply.close(("chunks", self._index))
        if not text:
            return []
        content: Any = text
        if self._index is not None:
            content = [{"type": "text", "text": text, "index": self._index}]
        return [ChatGenerationChunk(message=AIMessageChunk(content=content, id=self._message_id))]

    def _filter_token(self, token: Any, options: dict[str, Any]) -> list[_Token]:
        chunk = options.get("chunk")
        if not isinstance(chunk, ChatGenerationChunk):
            if isinstance(token, str):
                token = self._reply.feed(("chunks", None), token)
            return [(token, options)]

        *held_back, shown = self._filter_chunk(chunk)
        tokens: list[_Token] = [(earlier.text, {"chunk": earlier}) for earlier in held_back]
        shown_token = shown.text if isinstance(token, str) else shown.message.content
        tokens.append((shown_token, options | {"chunk": shown}))
        return tokens

    def _filter_chunk(self, chunk: ChatGenerationChunk) -> list[ChatGenerationChunk]:
        """The chunk without tags, after what was held back of any block that it ends."""
        self._message_id = chunk.message.id
        is_last = getattr(chunk.message, "chunk_position", None) == "last"
        chunks: list[ChatGenerationChunk] = []

        def filter_text(index: object, text: str) -> str:
            if not text:
                return ""
            if index != self._index:
                chunks.extend(self.flush())
                self._index = index
            shown = self._reply.feed(("chunks", index), text)
            if is_last:
                shown += self._reply.close(("chunks", index))
            return shown

        message = change_texts(chunk.message, filter_text)
        if is_last:
            chunks.extend(self.flush())
        if message is not chunk.message:
            chunk = ChatGenerationChunk(message=message, generation_info=chunk.generation_info)
        return [*chunks, chunk]

    def _filter_event(self, event: Any) -> list[Any]:
        """For `stream_events(version="v3")`."""
        index = event.get("index")
        delta = event.get("delta") or {}
        if delta.get("type") == "text-delta":
            text = self._reply.feed(index, delta["text"])
            return [event | {"delta": delta | {"text": text}}]

        block = event.get("content") or {}
        if event["event"] != "content-block-finish" or block.get("type") != "text":
            return [event]
        events = []
        held_back = self._reply.close(index)
        if held_back:
            delta = {"type": "text-delta", "text": held_back}
            events.append({"event": "content-block-delta", "index": index, "delta": delta})
        text = self._reply.cleaned(block["text"])
        events.append(event | {"content": block | {"text": text}})
        return events


class AsyncStreamFilter(StreamFilter):
    async def on_llm_new_token(self, token: Any, **options: Any) -> None:
        for shown, shown_options in self._filter_token(token, options):
            await self._manager.on_llm_new_token(shown, **shown_options)

    async def on_stream_event(self, event: Any, **options: Any) -> None:
        for shown in self._filter_event(event):
            await self._manager.on_stream_event(shown, **options)

    def get_sync(self) -> StreamFilter:
        """For a model that has only blocking methods."""
        return StreamFilter(self._manager.get_sync(), self._reply)
