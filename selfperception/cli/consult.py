"""The `consult` command."""

from __future__ import annotations

from typing import Annotated

import typer

from avatar_dsl.errors import printable
from selfperception.cli.advice import print_consultation
from selfperception.cli.options import AsJson, Db
from selfperception.cli.output import print_error, say, say_json, waiting
from selfperception.models.model import Model, ModelError
from selfperception.review.consultation.consultant import choose_consultant
from selfperception.review.consultation.consulting import Prepared, prepare, send
from selfperception.review.consultation.packet import BUDGET
from selfperception.review.transcripts.latest_events import EVENTS


def consult(
    question: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A question to ask. Repeatable, up to 10 times.")
    ] = None,
    attach: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A text file to send. Repeatable.")
    ] = None,
    transcript: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A transcript or an OpenClaw session key. By default, this folder's newest."
        ),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="REF", help="Send the commits after this one. By default, since the transcript began."
        ),
    ] = None,
    no_transcript: Annotated[bool, typer.Option("--no-transcript", help="Send no transcript.")] = False,
    no_diff: Annotated[bool, typer.Option("--no-diff", help="Send no commits, git status or diff.")] = False,
    events: Annotated[
        int, typer.Option(metavar="N", help="How many of the transcript's latest events to send.")
    ] = EVENTS,
    budget: Annotated[int, typer.Option(metavar="CHARS", help="The most characters to send.")] = BUDGET,
    no_web: Annotated[bool, typer.Option("--no-web", help="Turn off OpenRouter's web search.")] = False,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Only print what would be sent. With --json, the request's body."),
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """It sends the transcript, commits and diffs, with the secrets that it finds redacted. Set
    OPENROUTER_API_KEY, or SELFPERCEPTION_MODEL_URL and SELFPERCEPTION_MODEL.
    """
    prepared = prepare(
        question or (),
        attach=attach or (),
        transcript=transcript,
        with_transcript=not no_transcript,
        with_diff=not no_diff,
        since=since,
        events=events,
        budget=budget,
        db=db,
    )
    packet = prepared.packet
    print_error(f"Transcript: {printable(prepared.transcript or 'none')}")
    print_error(f"Packet: {len(packet.text):,} characters. Secrets redacted: {packet.redactions:,}.")
    for omission in packet.left_out:
        print_error(f"Left out: {omission}")
    if dry_run:
        _preview(prepared, not no_web, as_json)
        return
    with waiting("Waiting for the model"):
        consultation = send(prepared, web=not no_web, db=db)
    print_consultation(consultation, as_json)


def _preview(prepared: Prepared, web: bool, as_json: bool) -> None:
    try:
        model = choose_consultant(prepared.worker)
    except ModelError as error:
        model = Model("", "")
        print_error(f"warning: {error}")
    body = prepared.request(model, web)
    if model.url:
        prepared.warn_if_own_work(model.name)
        search = "on" if "tools" in body else "off"
        print_error(printable(f"It would go to {model.name} at {model.host}, with web search {search}."))
    if as_json:
        say_json(body)
    else:
        say("\n\n".join(message["content"] for message in body["messages"]))
    print_error("Nothing was sent.")
