"""Where a LangChain agent's run starts and ends. Middleware is not told of a failure or a pause."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import register_configure_hook
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp, GraphInterrupt
from langgraph.runtime import get_runtime

from selfperception.integrations.runs import Run, Runs, warn_of_version

_STEP = "langgraph_checkpoint_ns"  # In a step's metadata, and different for each step.


@dataclass
class _Graph:
    runs: dict[Runs, Run] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)  # Tools run in threads.
    is_interrupted: bool = False


class GraphWatcher(BaseCallbackHandler):
    """Ends each `Run` with its graph."""

    run_inline = True
    ignore_llm = ignore_chat_model = ignore_retriever = ignore_agent = ignore_custom_event = True

    def __init__(self) -> None:
        self._graphs: dict[UUID, _Graph] = {}
        self._steps: dict[UUID, str] = {}
        self._graph_of: dict[str, _Graph] = {}

    def run_of(self, runs: Runs) -> Run:
        """The run that the current step belongs to."""
        try:
            step = get_config().get("metadata", {}).get(_STEP, "")
        except RuntimeError:  # The middleware is called outside a graph.
            return unreported_run(runs)
        if not step:
            warn_of_version("langgraph", "no state is reported")
        if (graph := self._graph_of.get(step)) is None:
            return unreported_run(runs)
        with graph.lock:
            if runs not in graph.runs:
                graph.runs[runs] = runs.start(get_runtime())
            return graph.runs[runs]

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **rest: Any
    ) -> None:
        # Whatever runs inside a step has its metadata too, but starts later.
        step = (rest.get("metadata") or {}).get(_STEP)
        if step and parent_run_id in self._graphs and step not in self._graph_of:
            self._steps[run_id], self._graph_of[step] = step, self._graphs[parent_run_id]
        else:
            self._graphs[run_id] = _Graph()

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **rest: Any) -> None:
        self._end(run_id, None, run_id in self._graphs and _has_unanswered_calls(outputs))

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **rest: Any) -> None:
        # LangGraph also raises to pause, and to hand over to another graph.
        self._end(
            run_id, None if isinstance(error, GraphBubbleUp) else error, isinstance(error, GraphInterrupt)
        )

    def _end(self, run_id: UUID, error: BaseException | None, is_paused: bool) -> None:
        if step := self._steps.pop(run_id, None):
            self._graph_of.pop(step).is_interrupted |= is_paused
        elif ended := self._graphs.pop(run_id, None):
            for run in ended.runs.values():
                if error is None and (is_paused or ended.is_interrupted):
                    run.pause()
                run.end(error)


@cache
def graph_watcher() -> GraphWatcher:
    """From the first call on, LangChain gives it the callbacks of every chain in the process."""
    watcher = GraphWatcher()
    register_configure_hook(ContextVar("selfperception_graphs", default=watcher), inheritable=True)
    return watcher


def unreported_run(runs: Runs) -> Run:
    try:
        runtime = get_runtime()
    except RuntimeError:  # The middleware is called outside a graph.
        runtime = None
    return runs.start(runtime, reports=False)


def _has_unanswered_calls(outputs: object) -> bool:
    """So ends a graph that was told to stop before its tools."""
    messages = outputs.get("messages") if isinstance(outputs, dict) else None
    return bool(isinstance(messages, list) and messages and getattr(messages[-1], "tool_calls", None))
