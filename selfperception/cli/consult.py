"""The `consult` command."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_jsonable_python

from avatar_dsl.errors import InputError, Problem, printable
from selfperception.cli.options import AsJson, Db
from selfperception.cli.output import complain, say, say_json
from selfperception.consultation.consultant import consultant_for
from selfperception.consultation.consulting import Prepared, prepare, send
from selfperception.consultation.packet import BUDGET
from selfperception.consultation.transcripts import EVENTS
from selfperception.model import Model, ModelError

if TYPE_CHECKING:
    from selfperception.consultation.log import Consultation


def consult(
    question: Annotated[
        list[str] | None, typer.Option(metavar="Q", help="Repeatable, up to 10 times.")
    ] = None,
    attach: Annotated[list[str] | None, typer.Option(metavar="FILE", help="A text file. Repeatable.")] = None,
    transcript: Annotated[
        str | None, typer.Option(metavar="FILE", help="By default, this folder's newest from Claude Code.")
    ] = None,
    no_transcript: Annotated[bool, typer.Option("--no-transcript", help="Send no transcript.")] = False,
    no_diff: Annotated[bool, typer.Option("--no-diff", help="Send no git status or diff.")] = False,
    events: Annotated[int, typer.Option(metavar="N", help="How many of the last events.")] = EVENTS,
    budget: Annotated[int, typer.Option(metavar="CHARS", help="The most characters of the packet.")] = BUDGET,
    no_web: Annotated[bool, typer.Option("--no-web", help="Turn off OpenRouter's web search.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would be sent; with --json, the request's body.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Send this folder's recent work, redacted, to another model, and print its ranked advice."""
    if no_transcript and transcript is not None:
        raise InputError(Problem("give --transcript or --no-transcript, not both"))
    source = not no_transcript if transcript is None else transcript
    prepared = prepare(question or (), attach or (), source, not no_diff, ".", events, budget)
    packet = prepared.packet
    complain(f"Transcript: {printable(prepared.transcript or 'none')}")
    complain(f"Packet: {len(packet.text):,} characters. Secrets redacted: {packet.redactions:,}.")
    for one in packet.left_out:
        complain(f"Left out: {one}")
    if dry_run:
        _preview(prepared, not no_web, as_json)
    else:
        show(send(prepared, not no_web, db), as_json)


def show(made: Consultation, as_json: bool) -> None:
    answer = made.answer
    if as_json:
        whole = to_jsonable_python(made)
        say_json(whole | (whole.pop("answer") or {}))
        return
    say(printable(f"Consultation {made.id or '(not stored)'}, by {made.model}"))
    if answer is None:
        for number, text in enumerate(made.raw, 1):
            say(f"\nReply {number}, which is not valid:\n" + "\n".join(map(printable, text.splitlines())))
        return
    numbers = iter([f" (decision {one.id})" for one in made.decisions])
    for one in answer.advice:
        _paragraph(f"\n{one.rank}. ", one.question + next(numbers, ""))
        _paragraph("   Do:    ", one.recommendation)
        _paragraph("   Why:   ", f"{one.reason} Confidence: {one.confidence}.")
        _paragraph("   Now:   ", one.cost_now)
        _paragraph("   Later: ", one.cost_later)
    say("\nExpensive to undo, and not flagged:" + " none" * (not answer.unflagged))
    for found in answer.unflagged:
        _paragraph("-  ", found.decision + next(numbers, ""))
        _paragraph("   Why:   ", found.why_expensive)
        _paragraph("   Do:    ", found.recommendation)
    say("\nBlind spots:" + " none" * (not answer.blind_spots))
    for spot in answer.blind_spots:
        _paragraph("-  ", spot)
    if answer.sources:
        say("\nSources:")
    for source in answer.sources:
        say(f"-  {source.title}: {source.url}" + " (on the model's word)" * (not source.from_search))


def _paragraph(lead: str, text: str) -> None:
    hanging = " " * len(lead.lstrip("\n"))
    lines = textwrap.wrap(printable(text), 100 - len(hanging), break_long_words=False, break_on_hyphens=False)
    say(lead + f"\n{hanging}".join(lines))


def _preview(prepared: Prepared, web: bool, as_json: bool) -> None:
    try:
        model = consultant_for(prepared.worker)
    except ModelError as error:
        model = Model("", "")
        complain(f"warning: {error}")
    body = prepared.request(model, web)
    if model.url:
        prepared.warn_if_own_work(model.name)
        search = "on" if "tools" in body else "off"
        complain(printable(f"It would go to {model.name} at {model.host}, with web search {search}."))
    if as_json:
        say_json(body)
    else:
        say("\n\n".join(message["content"] for message in body["messages"]))
    complain("Nothing was sent.")
