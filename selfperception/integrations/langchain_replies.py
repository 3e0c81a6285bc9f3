"""A LangChain chat model whose replies pass through a `Reply` before any callback sees them.

Every way to stream an agent is fed by the model's callbacks, which middleware cannot reach.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import RunnableBinding

from selfperception.integrations.replies import Reply
from selfperception.integrations.runs import Run, warn_of_version

_HOOKS = "_generate_with_cache", "_agenerate_with_cache"

# It gives the messages to send, and may change the call's options.
Prepare = Callable[[list[BaseMessage], dict[str, Any]], list[BaseMessage]]


class ModelFilter:
    """For one model call of the agent, which other middleware may try several times."""

    def __init__(self, run: Run, prepare: Prepare) -> None:
        self._run, self._prepare = run, prepare
        self.has_finished = False

    def around(self, model: Any) -> Any:
        """A copy of the same class, because middleware and LangChain choose what to do by the class."""
        if isinstance(model, RunnableBinding):
            return model.model_copy(update={"bound": self.around(model.bound)})
        if not isinstance(model, BaseChatModel):
            return model
        if not all(hasattr(model, name) for name in _HOOKS):
            warn_of_version("langchain-core", "tags stay in a stream, and the mouth does not move")
            return model
        own: Any = model

        def generate(messages: list[BaseMessage], run_manager: Any = None, **options: Any) -> ChatResult:
            callbacks, messages = _Callbacks(run_manager, Reply(self._run)), self._prepare(messages, options)
            result = own._generate_with_cache(messages, run_manager=run_manager and callbacks, **options)
            for chunk in callbacks.rest():
                run_manager.on_llm_new_token(chunk.text, chunk=chunk)
            return self._finished(result, callbacks.reply)

        async def agenerate(
            messages: list[BaseMessage], run_manager: Any = None, **options: Any
        ) -> ChatResult:
            callbacks = _AsyncCallbacks(run_manager, Reply(self._run))
            messages = self._prepare(messages, options)
            result = await own._agenerate_with_cache(
                messages, run_manager=run_manager and callbacks, **options
            )
            for chunk in callbacks.rest():
                await run_manager.on_llm_new_token(chunk.text, chunk=chunk)
            return self._finished(result, callbacks.reply)

        return model.model_copy(update=dict(zip(_HOOKS, (generate, agenerate), strict=True)))

    def _finished(self, result: ChatResult, reply: Reply) -> ChatResult:
        self.has_finished = True
        generations = [
            ChatGeneration(message=finished(one.message, reply), generation_info=one.generation_info)
            for one in result.generations
        ]
        return result.model_copy(update={"generations": generations})


def finished(message: BaseMessage, reply: Reply) -> BaseMessage:
    reply.finish(str(message.text))
    return _with_text(message, lambda index, text: reply.cleaned(text))


class _Callbacks:
    """It stands for the run manager, through which a model passes on its stream."""

    def __init__(self, manager: Any, reply: Reply) -> None:
        self._manager, self.reply = manager, reply
        # The text that is being streamed: its message's id, and its block's index, which plain text lacks.
        self._id: str | None = None
        self._index: object = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)

    def on_llm_new_token(self, token: Any, **options: Any) -> Any:
        for text, with_chunk in self._tokens(token, options):
            self._manager.on_llm_new_token(text, **with_chunk)

    def on_stream_event(self, event: Any, **options: Any) -> Any:
        for one in self._events(event):
            self._manager.on_stream_event(one, **options)

    def rest(self) -> list[ChatGenerationChunk]:
        if not (text := self.reply.close(("chunks", self._index))):
            return []
        content: Any = text if self._index is None else [{"type": "text", "text": text, "index": self._index}]
        return [ChatGenerationChunk(message=AIMessageChunk(content=content, id=self._id))]

    def _tokens(self, token: Any, options: dict[str, Any]) -> list[tuple[Any, dict[str, Any]]]:
        chunk, before = options.get("chunk"), list[ChatGenerationChunk]()
        if not isinstance(chunk, ChatGenerationChunk):
            return [(self.reply.feed(("chunks", None), token) if isinstance(token, str) else token, options)]
        self._id, is_last = chunk.message.id, getattr(chunk.message, "chunk_position", None) == "last"

        def feed(index: object, text: str) -> str:
            if text and index != self._index:
                before.extend(self.rest())
                self._index = index
            key = ("chunks", index)
            return text and self.reply.feed(key, text) + (self.reply.close(key) if is_last else "")

        message = _with_text(chunk.message, feed)
        before += self.rest() if is_last else []
        shown = ChatGenerationChunk(
            message=cast(AIMessageChunk, message), generation_info=chunk.generation_info
        )
        token = shown.text if isinstance(token, str) else message.content
        return [*((one.text, {"chunk": one}) for one in before), (token, options | {"chunk": shown})]

    def _events(self, event: Any) -> list[Any]:
        """For `stream_events(version="v3")`."""
        key, delta, block = event.get("index"), event.get("delta") or {}, event.get("content") or {}
        if delta.get("type") == "text-delta":
            return [event | {"delta": delta | {"text": self.reply.feed(key, delta["text"])}}]
        if event["event"] != "content-block-finish" or block.get("type") != "text":
            return [event]
        rest = self.reply.close(key)
        last = {"event": "content-block-delta", "index": key, "delta": {"type": "text-delta", "text": rest}}
        return [
            *[last] * bool(rest),
            event | {"content": block | {"text": self.reply.cleaned(block["text"])}},
        ]


class _AsyncCallbacks(_Callbacks):
    async def on_llm_new_token(self, token: Any, **options: Any) -> None:
        for text, with_chunk in self._tokens(token, options):
            await self._manager.on_llm_new_token(text, **with_chunk)

    async def on_stream_event(self, event: Any, **options: Any) -> None:
        for one in self._events(event):
            await self._manager.on_stream_event(one, **options)

    def get_sync(self) -> _Callbacks:
        """For a model that has only blocking methods."""
        return _Callbacks(self._manager.get_sync(), self.reply)


def _with_text(message: BaseMessage, change: Callable[[object, str], str]) -> BaseMessage:
    """A copy, in which `change` has given each text anew from its block's index and the text."""

    def changed(block: Any) -> Any:
        if isinstance(block, str):
            return change(None, block)
        is_text = block.get("type") == "text" and isinstance(block.get("text"), str)
        return block | {"text": change(block.get("index"), block["text"])} if is_text else block

    own = message.content
    return message.model_copy(
        update={"content": changed(own) if isinstance(own, str) else [*map(changed, own)]}
    )
