"""The `consult` command."""

from __future__ import annotations

from typing import Annotated

import typer

from selfperception.cli.options import AsJson, Db
from selfperception.models.detector import loading_detector
from selfperception.review.consultation.defaults import BUDGET, EVENTS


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
    with loading_detector():  # First, so that our own modules load meanwhile.
        from selfperception.cli.sending import send_or_preview
        from selfperception.review.consultation.consulting import prepare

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
    send_or_preview(prepared, web=not no_web, dry_run=dry_run, as_json=as_json, db=db)
