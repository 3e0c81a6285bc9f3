"""Chat models whose replies lose their tags before any callback sees them.

Every way to stream an agent is fed by the model's callbacks, which middleware cannot reach.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from langchain.agents.middleware import ModelRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableBinding, RunnableWithFallbacks, ensure_config
from langchain_core.runnables.configurable import DynamicRunnable

from selfperception.integrations.cuts import Cut, find_cuts
from selfperception.integrations.digests import compute_digest
from selfperception.integrations.langchain import private_hooks
from selfperception.integrations.langchain.streams import AsyncStreamFilter, StreamFilter
from selfperception.integrations.langchain.texts import Message, change_texts, read_texts
from selfperception.integrations.replies import Reply
from selfperception.integrations.runs import Run, warn_of_version


class ModelFilter:
    """For one model call of the agent, which other middleware may try several times, on several models."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._cuts: dict[str, list[Cut]] = {}  # By the digest of each finished reply.

    def attach(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        values = {field.name: getattr(request, field.name) for field in fields(request)}
        values["model_filter"] = self
        return _FilteredRequest(**values)

    def wrap(self, model: Any) -> Any:
        """A copy of a chat model keeps its class, by which middleware and LangChain choose what to do."""
        if isinstance(model, RunnableBinding):
            return model.model_copy(update={"bound": self.wrap(model.bound)})
        if isinstance(model, RunnableWithFallbacks):
            fallbacks = [self.wrap(fallback) for fallback in model.fallbacks]
            return model.model_copy(update={"runnable": self.wrap(model.runnable), "fallbacks": fallbacks})
        if isinstance(model, DynamicRunnable):
            chosen, _ = model.prepare(ensure_config())
            return self.wrap(chosen)
        if isinstance(model, BaseChatModel):
            if hasattr(model, private_hooks.GENERATE) and hasattr(model, private_hooks.GENERATE_ASYNC):
                return self._wrap_chat_model(model)
        elif hasattr(model, private_hooks.BUILD_MODEL):
            build_model = getattr(model, private_hooks.BUILD_MODEL)
            return self.wrap(build_model(ensure_config()))
        warn_of_version("langchain", "tags stay in a stream, and the mouth does not move")
        return model

    def clean(self, message: Message) -> Message:
        """The agent's reply without tags, even if it came from a model that could not be wrapped."""
        if self._cuts:
            return message
        return self._finish(message, Reply(self._run))

    def get_cuts(self, shown: BaseMessage) -> list[Cut]:
        return self._cuts.get(compute_digest(read_texts(shown)), [])

    def _wrap_chat_model(self, model: BaseChatModel) -> BaseChatModel:
        getattr(model, private_hooks.DESCRIPTION, None)  # Once it is cached, no copy has to work it out.
        hooks = {
            private_hooks.GENERATE: partial(self._generate, model),
            private_hooks.GENERATE_ASYNC: partial(self._generate_async, model),
        }
        return model.model_copy(update=hooks)

    def _generate(
        self, model: BaseChatModel, messages: list[BaseMessage], run_manager: Any = None, **options: Any
    ) -> ChatResult:
        # The method is the class's, so that a model that is wrapped twice is filtered once.
        generate = getattr(type(model), private_hooks.GENERATE)
        reply = Reply(self._run)
        stream = StreamFilter(run_manager, reply)
        result = generate(model, messages, run_manager=run_manager and stream, **options)
        for chunk in stream.flush():
            run_manager.on_llm_new_token(chunk.text, chunk=chunk)
        return self._finish_result(result, reply)

    async def _generate_async(
        self, model: BaseChatModel, messages: list[BaseMessage], run_manager: Any = None, **options: Any
    ) -> ChatResult:
        generate = getattr(type(model), private_hooks.GENERATE_ASYNC)
        reply = Reply(self._run)
        stream = AsyncStreamFilter(run_manager, reply)
        result = await generate(model, messages, run_manager=run_manager and stream, **options)
        for chunk in stream.flush():
            await run_manager.on_llm_new_token(chunk.text, chunk=chunk)
        return self._finish_result(result, reply)

    def _finish_result(self, result: ChatResult, reply: Reply) -> ChatResult:
        generations = []
        for generation in result.generations:
            shown = self._finish(generation.message, reply)
            if shown is generation.message:
                generations.append(generation)
            else:
                generations.append(ChatGeneration(message=shown, generation_info=generation.generation_info))
        return result.model_copy(update={"generations": generations})

    def _finish(self, written: Message, reply: Reply) -> Message:
        reply.finish(str(written.text))
        shown = change_texts(written, lambda index, text: reply.cleaned(text))
        shown_texts = read_texts(shown)
        self._cuts[compute_digest(shown_texts)] = find_cuts(read_texts(written), shown_texts)
        return shown


@dataclass(init=False)
class _FilteredRequest(ModelRequest[Any]):
    """`override` keeps a request's class, so a model that later middleware chooses is wrapped too."""

    model_filter: ModelFilter | None = None

    def __init__(self, *, model: Any, model_filter: ModelFilter, **values: Any) -> None:
        super().__init__(model=model_filter.wrap(model), **values)
        # A request warns of plain assignment.
        object.__setattr__(self, "model_filter", model_filter)
