"""The check that a consultant's reply is the answer that was asked for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError, create_model

from avatar_dsl.errors import printable
from selfperception.models.model import ModelError, Reply
from selfperception.review.consultation.answer import (
    Advice,
    Answer,
    Confidence,
    Source,
    Unflagged,
    question_keys,
)

MAX_ITEMS = 30

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000, pattern=r"^[^\x00]*$")
]

_NULL_IS_EMPTY = BeforeValidator(lambda items: [] if items is None else items)


class _QuestionAnswer(BaseModel):
    recommendation: Text
    confidence: Annotated[Confidence, BeforeValidator(lambda word: str(word).strip().lower())]
    reason: Text
    cost_now: Text
    cost_later: Text
    rank: int


class _Unflagged(BaseModel):
    decision: Text
    why_expensive: Text
    recommendation: Text


class _Lists(BaseModel):
    unflagged: Annotated[list[_Unflagged], Field(max_length=MAX_ITEMS), _NULL_IS_EMPTY]
    blind_spots: Annotated[list[Text], Field(max_length=MAX_ITEMS), _NULL_IS_EMPTY]
    sources: Annotated[list[Source], Field(max_length=MAX_ITEMS), _NULL_IS_EMPTY] = []


def parse_answer(reply: Reply, questions: Sequence[str]) -> Answer:
    fields: dict[str, Any] = dict.fromkeys(question_keys(len(questions)), _QuestionAnswer)
    form = create_model("Reply", __base__=_Lists, answers=create_model("Answers", **fields))
    try:
        valid: Any = form.model_validate(reply.as_object())
    except ValidationError as error:
        problems = []
        for problem in error.errors()[:10]:
            place = ".".join(map(str, problem["loc"]))
            problems.append(f"{place}: {problem['msg']}")
        raise ModelError(printable("; ".join(problems))) from None
    warnings = []
    if reply.warning:
        warnings.append(f"{reply.warning} Or give a smaller --budget.")
    unflagged = [Unflagged(**decision.model_dump()) for decision in valid.unflagged]
    return Answer(
        advice=_rank_advice(questions, list(dict(valid.answers).values())),
        unflagged=tuple(dict.fromkeys(unflagged)),
        blind_spots=tuple(dict.fromkeys(valid.blind_spots)),
        sources=_collect_sources(reply, valid.sources),
        warnings=tuple(warnings),
    )


def _rank_advice(questions: Sequence[str], answers: list[_QuestionAnswer]) -> tuple[Advice, ...]:
    """The model's ranks may repeat or have gaps. These count from 1."""
    pairs = sorted(zip(questions, answers, strict=True), key=lambda pair: pair[1].rank)
    advice = []
    for rank, (question, answer) in enumerate(pairs, 1):
        advice.append(Advice(rank, question, **answer.model_dump(exclude={"rank"})))
    return tuple(advice)


def _collect_sources(reply: Reply, named: list[Source]) -> tuple[Source, ...]:
    """Each web address once: first those from the search, then those that the model named."""
    sources = [Source(title, url, from_search=True) for title, url in reply.citations]
    sources += [Source(source.title, source.url) for source in named]
    by_url: dict[str, Source] = {}
    for source in sources:
        if re.fullmatch(r"https?://\S{1,2000}", source.url) and source.url.isprintable():
            title = printable(source.title[:300])
            by_url.setdefault(source.url, Source(title, source.url, source.from_search))
    return tuple(by_url.values())[:MAX_ITEMS]
