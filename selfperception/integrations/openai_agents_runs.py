"""Where a run of the Agents SDK ends, and what it streams. An agent's hooks are told neither."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, cast

from agents import RawResponsesStreamEvent, RunItemStreamEvent, RunResult, RunResultStreaming
from agents import run as sdk
from openai.types.responses import ResponseOutputMessage, ResponseOutputText, ResponseTextDeltaEvent

from selfperception.integrations.replies import Reply
from selfperception.integrations.runs import Run, Runs, warn_of_version

_current: ContextVar[SdkRun | None] = ContextVar("selfperception_run", default=None)


class SdkRun:
    """One call of `Runner`. It has the `Run` of the agent that is at work, if that agent has a block."""

    def __init__(self, *, is_watched: bool = True) -> None:
        self.is_watched = is_watched
        self._at_work: tuple[Runs, Run] | None = None
        self._reply: Reply | None = None
        self._finished: list[object] = []  # The reply's messages that have lost their tags.
        self._last_delta: ResponseTextDeltaEvent | None = None

    def run_of(self, runs: Runs, context: object) -> Run:
        if self._at_work is None or self._at_work[0] is not runs:
            # The new one starts first, so a handoff between two agents of one member shows no rest.
            run = runs.start(context, reports=self.is_watched)
            self.end()
            self._at_work = runs, run
        return self._at_work[1]

    def end(self, error: BaseException | None = None, *, is_paused: bool = False) -> None:
        if self._at_work:
            if is_paused and error is None:
                self._at_work[1].pause()
            self._at_work[1].end(error)
        self._at_work = self._reply = None

    def start_reply(self, runs: Runs, context: object) -> None:
        if runs.runtime and not self.is_watched:
            logging.getLogger("selfperception").warning("a run is not reported: its runner cannot be watched")
        self._reply, self._finished = Reply(self.run_of(runs, context)), []

    def end_reply(self, runs: Runs, context: object, output: Iterable[object]) -> None:
        reply = self._reply or Reply(self.run_of(runs, context))
        for item in output:
            self._finish(item, reply)

    def filtered(self, event: Any) -> list[Any]:
        """The events to pass on in place of this one."""
        if self._reply and isinstance(event, RunItemStreamEvent):
            self._finish(event.item.raw_item, self._reply)
        if self._reply and isinstance(event, RawResponsesStreamEvent):
            return [
                event if data is event.data else RawResponsesStreamEvent(data)
                for data in self._filtered(event.data, self._reply)
            ]
        return [event]

    def _filtered(self, data: Any, reply: Reply) -> list[Any]:
        kind, rest = getattr(data, "type", ""), []
        is_delta = isinstance(data, ResponseTextDeltaEvent)
        is_end = kind.endswith(".done") or kind in ("response.completed", "response.incomplete")
        # A text's end is told by up to four events, and some models leave out the first.
        if (last := self._last_delta) and (is_end or (is_delta and _key(data) != _key(last))):
            self._last_delta, text = None, reply.close(_key(last))
            rest = [last.model_copy(update={"delta": text, "logprobs": []})] if text else []
        if is_delta:
            self._last_delta, text = data, reply.feed(_key(data), data.delta)
            data = data if text == data.delta else data.model_copy(update={"delta": text})
        elif is_end and any(reply.cleaned(one.text) != one.text for one in _texts_in(data)):
            data = data.model_copy(deep=True)  # The SDK goes on using the model's own objects.
            for one in _texts_in(data):
                one.text = reply.cleaned(one.text)
        return [*rest, data]

    def _finish(self, item: object, reply: Reply) -> None:
        """In place, because the result, the session and the stream all hold this very object."""
        if isinstance(item, ResponseOutputMessage) and not any(item is one for one in self._finished):
            self._finished.append(item)
            reply.finish("".join(part.text for part in _texts_in(item)))
            for part in _texts_in(item):
                part.text = reply.cleaned(part.text)


class _WatchingRunner:
    """It passes each call on to the runner that it has replaced."""

    def __init__(self, runner: sdk.AgentRunner) -> None:
        self._runner = runner

    def __getattr__(self, name: str) -> Any:
        return getattr(self._runner, name)

    async def run(self, *arguments: Any, **options: Any) -> RunResult:
        with _watched() as run:
            result = await self._runner.run(*arguments, **options)
        run.end(is_paused=bool(result.interruptions))
        return result

    def run_sync(self, *arguments: Any, **options: Any) -> RunResult:
        with _watched() as run:
            result = self._runner.run_sync(*arguments, **options)
        run.end(is_paused=bool(result.interruptions))
        return result

    def run_streamed(self, *arguments: Any, **options: Any) -> RunResultStreaming:
        with _watched() as run:
            result = self._runner.run_streamed(*arguments, **options)
        # Events are filtered as they enter the queue, so the avatar does not wait for whoever reads them.
        try:
            queue: Any = result._event_queue
            put = queue.put_nowait
            queue.put_nowait = lambda event: [put(one) for one in run.filtered(event)]
        except AttributeError:
            warn_of_version("openai-agents", "tags stay in a stream's events, and the mouth does not move")
        if task := getattr(result, "run_loop_task", None):
            task.add_done_callback(partial(_end_stream, run, result))
        else:
            warn_of_version("openai-agents", "a streamed run is not reported")
            run.is_watched = False  # Nothing would report its end.
        return result


def watch_runs() -> None:
    """The SDK calls these two functions experimental."""
    try:
        if not isinstance(runner := sdk.get_default_agent_runner(), _WatchingRunner):
            sdk.set_default_agent_runner(cast(Any, _WatchingRunner(runner)))
    except AttributeError:
        warn_of_version("openai-agents", "no state is reported, and tags are removed only from results")


def current_run() -> SdkRun:
    return _current.get() or SdkRun(is_watched=False)


@contextmanager
def _watched() -> Iterator[SdkRun]:
    before = _current.set(run := SdkRun())
    try:
        yield run
    except BaseException as error:
        run.end(error)
        raise
    finally:
        _current.reset(before)


def _end_stream(run: SdkRun, result: RunResultStreaming, task: asyncio.Task[Any]) -> None:
    error = getattr(result, "_stored_exception", None) or (None if task.cancelled() else task.exception())
    run.end(error, is_paused=bool(result.interruptions))


def _key(delta: ResponseTextDeltaEvent) -> tuple[int, int]:
    return delta.output_index, delta.content_index


def _texts_in(holder: Any) -> list[Any]:
    """Whatever has the model's words as its `text`, in an event, a response, a message or a part."""
    if isinstance(holder, ResponseOutputText) or getattr(holder, "type", "") == "response.output_text.done":
        return [holder]
    inner = [getattr(holder, name, None) for name in ("part", "item", "response")]
    inner += holder.content if isinstance(holder, ResponseOutputMessage) else []
    inner += holder.output or [] if getattr(holder, "object", "") == "response" else []
    return [text for one in inner if one is not None for text in _texts_in(one)]
