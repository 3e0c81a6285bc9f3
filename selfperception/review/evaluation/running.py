"""Asking a model the same questions under each prompt."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from queue import SimpleQueue
from threading import Event
from typing import Any

from pydantic import TypeAdapter

from selfperception.handles.threads import start_in_thread
from selfperception.models.model import Model, ModelError, Reply
from selfperception.models.redaction import Redacted
from selfperception.review.evaluation.judging import Judgement, judge_reply
from selfperception.review.evaluation.plan import Scene
from selfperception.review.evaluation.prompts import Messages, Prompt, write_conversation
from selfperception.review.evaluation.questions import Question

MAX_TOKENS = 60
MAX_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Attempt:
    prompt: str
    avatar: int
    renderer: str
    question: Question
    reply: str = ""  # Before the filter.
    added_tokens: int | None = None  # Counted on one question for each avatar.
    error: str = ""  # Why the model gave no reply.

    @cached_property
    def judgement(self) -> Judgement:
        return judge_reply(self.question, self.reply)

    def as_json(self) -> dict[str, Any]:
        saved: dict[str, Any] = _ATTEMPT.dump_python(self, mode="json")
        return saved | {"judgement": self.judgement}


_ATTEMPT = TypeAdapter(Attempt)


def ask_questions(
    plan: Sequence[Scene], prompts: Mapping[str, Prompt], model: Model, jobs: int = 1
) -> Iterator[Attempt]:
    """Each answer as it comes. Raises `ModelError` if the first request fails, or several in a row do."""
    has_replied = False
    failures = 0
    for answer in _run_jobs(plan, lambda scene: _ask_scene(scene, prompts, model), jobs):
        if answer.error:
            failures += 1
        else:
            has_replied = True
            failures = 0
        if not has_replied:  # The settings are wrong, so waiting is no use.
            raise ModelError(answer.error)
        yield answer
        if failures == MAX_FAILURES_IN_A_ROW:
            raise ModelError(f"the model has stopped answering: {answer.error}")


def _run_jobs(
    plan: Sequence[Scene], ask: Callable[[Scene], Iterator[Attempt]], jobs: int
) -> Iterator[Attempt]:
    """Each job takes one avatar at a time. With a pool, a stop would wait for the requests that are open."""
    if jobs == 1:
        for scene in plan:
            yield from ask(scene)
        return
    waiting = deque(plan)
    answers: SimpleQueue[Attempt | None] = SimpleQueue()  # None says that a job has ended.
    stopping = Event()

    def work() -> None:
        while not stopping.is_set():
            try:
                scene = waiting.popleft()
            except IndexError:
                return
            for answer in ask(scene):
                answers.put(answer)
                if stopping.is_set():
                    return

    try:
        futures = [start_in_thread(work) for _ in range(jobs)]
        for future in futures:
            future.add_done_callback(lambda _: answers.put(None))
        for _ in futures:
            yield from iter(answers.get, None)
        for future in futures:
            future.result()
    finally:
        stopping.set()


def _ask_scene(scene: Scene, prompts: Mapping[str, Prompt], model: Model) -> Iterator[Attempt]:
    """All the questions under one system prompt go in a row, so that the endpoint can cache it."""
    counted = next((case for case in scene.cases if case.question.topic not in ("update", "ordinary")), None)
    bare_tokens = 0
    if counted:  # First, since it would push a system prompt out of the cache.
        bare_tokens = _count_tokens(model, write_conversation(counted))
    for name, prompt in prompts.items():
        for case in scene.cases:
            answer = Attempt(name, scene.number, scene.avatar.renderer, case.question)
            try:
                reply = _send(model, prompt(scene, case), MAX_TOKENS)
            except ModelError as error:
                yield replace(answer, error=str(error))
                continue
            if case is counted and bare_tokens and reply.prompt_tokens:
                answer = replace(answer, added_tokens=reply.prompt_tokens - bare_tokens)
            yield replace(answer, reply=_read_text(reply))


def _count_tokens(model: Model, messages: Messages) -> int:
    with suppress(ModelError):
        return _send(model, messages, max_tokens=16).prompt_tokens  # The least that some endpoints take.
    return 0


def _send(model: Model, messages: Messages, max_tokens: int) -> Reply:
    made_up = [message | {"content": Redacted(message["content"])} for message in messages]
    return model.send_briefly(made_up, max_tokens)


def _read_text(reply: Reply) -> str:
    """The start of a long reply can still be judged, and an empty reply is an answer too."""
    with suppress(ModelError):
        return replace(reply, is_cut_off=False).as_text()
    return ""
