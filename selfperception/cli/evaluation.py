"""The `eval` command."""

from __future__ import annotations

from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem
from selfperception.arguments import validate_choice, validate_number
from selfperception.cli.options import AsJson
from selfperception.cli.output import print_error, print_table, say, say_json, waiting
from selfperception.models.model import Model
from selfperception.projector import PIPELINE_VERSION
from selfperception.review.evaluation.plan import TOPICS, make_plan
from selfperception.review.evaluation.prompts import PROMPTS
from selfperception.review.evaluation.running import Attempt, ask_questions
from selfperception.review.evaluation.scoring import Score, Share, score_answers

MAX_QUESTIONS = 10_000
MAX_JOBS = 32


def eval(
    questions: Annotated[
        int,
        typer.Option(
            metavar="N", help="Questions for each prompt. Three ordinary messages are added for every ten."
        ),
    ] = 200,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="The same text gives the same questions.")] = "1",
    prompt: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Only this prompt: {', '.join(PROMPTS)}. Repeatable."),
    ] = None,
    topic: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Only this topic: {', '.join(TOPICS)}. Repeatable."),
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", help="How many requests to send at once.")] = 1,
    as_json: AsJson = False,
) -> None:
    """It compares the block with two other prompts. Set SELFPERCEPTION_MODEL_URL and SELFPERCEPTION_MODEL.

    After Ctrl-C, or three failed requests in a row, it prints what it has and exits with an error.
    """
    validate_number(1, MAX_QUESTIONS, questions, "the number of questions")
    validate_number(1, MAX_JOBS, jobs, "the number of jobs")
    names = [validate_choice(list(PROMPTS), name, "prompt") for name in prompt or PROMPTS]
    prompts = {name: PROMPTS[name] for name in names}
    topics = [validate_choice(TOPICS, name, "topic") for name in topic or TOPICS]
    model = Model.from_environment()
    plan = make_plan(seed.encode(errors="replace").decode(), questions, topics)
    if not plan:
        raise InputError(Problem("so few questions have none on that topic", "Raise --questions."))
    total = len(prompts) * sum(len(scene.cases) for scene in plan)
    print_error(f"Asking {model.name} at {model.host} for {total:,} replies. Avatars: {len(plan):,}.")
    answers: list[Attempt] = []
    try:
        with waiting("Asking the model", total) as advance:
            for answer in ask_questions(plan, prompts, model, jobs):
                answers.append(answer)
                advance()
    finally:  # A run that is stopped prints what it has.
        if answers:
            run = {"model": model.name, "seed": seed, "pipeline_version": PIPELINE_VERSION}
            _print_results(run, answers, total, as_json)


def _print_results(run: dict[str, str], answers: list[Attempt], total: int, as_json: bool) -> None:
    errors = [answer.error for answer in answers if answer.error]
    if errors:
        print_error(
            f"warning: failed requests, which are not scored: {len(errors):,}. The last: {errors[-1]}"
        )
    is_complete = len(answers) == total
    if not is_complete:
        print_error(f"warning: the run stopped after {len(answers):,} of {total:,} requests.")
    scores = score_answers(answers)
    if as_json:
        saved = [answer.as_json() for answer in answers]
        say_json({**run, "complete": is_complete, "scores": scores, "answers": saved})
    else:
        print_scores(scores)


def print_scores(scores: list[Score]) -> None:
    rows: list[list[object]] = []
    for name in scores[0].shares:
        shares = [score.shares[name] for score in scores]
        if any(share.asked for share in shares):
            rows.append([name, *map(_format_share, shares)])
    for name in scores[0].counts:
        rows.append([name, *(score.counts[name] for score in scores)])
    tokens = ["?" if score.added_tokens is None else score.added_tokens for score in scores]
    rows.append(["added tokens", *tokens])
    print_table(["MEASURE", *(score.prompt.upper() for score in scores)], rows)
    say("\nEach share has its 95% confidence interval. The other rows count replies, after the reply filter.")


def _format_share(share: Share) -> str:
    if not share.asked:
        return "-"
    interval = f"{100 * share.low:.0f}-{100 * share.high:.0f}"
    return f"{share.right}/{share.asked} {share.right / share.asked:.0%} ({interval})"
