"""The `stack` commands."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import asdict
from typing import Annotated, cast

import typer

from avatar_dsl.errors import InputError, Problem, printable
from selfperception.cli.member_options import OwnId, OwnProfile, Server, open_member
from selfperception.cli.options import (
    Allow,
    AsJson,
    Conversation,
    Db,
    Describe,
    Folder,
    Protected,
    SelfId,
    Telemetry,
    Zone,
    group,
    split_at_commas,
)
from selfperception.cli.output import print_error, report, say, say_json, waiting
from selfperception.cli.stack import memory, protection, symptoms
from selfperception.cli.stack.diagnosis import print_diagnosis
from selfperception.cli.stack.options import Now, ToolFile, choose_avatar, text_or_stdin, tool_schemas
from selfperception.workspace.layers import LAYERS, Audience, Layer
from selfperception.workspace.stack.building import BUDGET, Stack
from selfperception.workspace.workspace import Workspace

stack = group()

Budget = Annotated[int, typer.Option(metavar="CHARS", help="The stack's size limit, in characters.")]


@stack.command()
def init(workspace: Folder) -> None:
    """Write a short starter workspace. Files that exist are kept."""
    written = Workspace.init(workspace)
    if written:
        say(f"Wrote {', '.join(path.name for path in written)}. Edit them, then run `stack doctor`.")
    else:
        say("The workspace has its files already, so nothing was written.")


@stack.command()
def build(
    workspace: Folder,
    audience: Annotated[str, typer.Option(metavar="WHO", help="Who reads it: private, group or subagent.")],
    budget: Annotated[
        int | None,
        typer.Option(
            metavar="CHARS", help="The stack's size limit. By default, 60,000, or 10,000 with --compact."
        ),
    ] = None,
    compact: Annotated[
        bool, typer.Option("--compact", help="Print the short form, for a history that was summarised.")
    ] = False,
    now: Now = None,
    timezone: Zone = None,
    channel: Annotated[str, typer.Option(metavar="NAME", help="Where the message came from.")] = "",
    present: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A person in the conversation. Repeatable.")
    ] = None,
    tools: ToolFile = None,
    profile: OwnProfile = None,
    describe: Describe = None,
    telemetry: Telemetry = None,
    self_id: SelfId = None,
    member: OwnId = None,
    url: Server = None,
    conversation: Conversation = None,
    acknowledge: Annotated[
        bool, typer.Option("--acknowledge", help="Take the printed notices and Captain's notes as seen.")
    ] = False,
    allow: Allow = None,
    protected: Protected = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 after any warning.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print the stack, which is the prompt that is built from a workspace."""
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    with ExitStack() as cleanup:
        if profile is None and (telemetry, self_id) != (None, None):
            raise InputError(Problem("--telemetry and --self go with --profile"))
        me = open_member(cleanup, profile, member, url, db, describe)
        if conversation is not None and not me:
            raise InputError(Problem("--conversation goes with --member or --url"))
        built = folder.build(
            cast(Audience, audience),
            budget=budget,
            compact=compact,
            avatar=choose_avatar(me, profile, telemetry, self_id, describe),
            tools=tool_schemas(tools),
            channel=channel,
            present=present,
            conversation=conversation,
            now=now,
        )
        _print_stack(built, as_json)
        if acknowledge:
            folder.acknowledge(built)
        if acknowledge and built.notice_ids and me:
            me.acknowledge(built.notice_ids)
    raise typer.Exit(strict and bool(built.warnings))


@stack.command()
def doctor(
    workspace: Folder,
    budget: Budget = BUDGET,
    now: Now = None,
    timezone: Zone = None,
    tools: ToolFile = None,
    profile: OwnProfile = None,
    member: OwnId = None,
    url: Server = None,
    allow: Allow = None,
    protected: Protected = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Show each layer's state, and each problem with its symptom and its fix. Exit 1 on a problem."""
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    with ExitStack() as cleanup:
        me = open_member(cleanup, profile, member, url, db)
        avatar = choose_avatar(me, profile)
        found = folder.doctor(budget=budget, tools=tool_schemas(tools), now=now, avatar=avatar)
    if as_json:
        say_json(found)
    else:
        print_diagnosis(found)
    raise typer.Exit(bool(found.faults))


@stack.command()
def handoff(
    workspace: Folder,
    task: Annotated[
        str, typer.Option(metavar="TEXT", help="What the subagent is to do, or - for standard input.")
    ],
    parent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who delegates. By default, the Name in IDENTITY.md.")
    ] = None,
    layer: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"A layer to add: {', '.join(LAYERS)}. Repeatable."),
    ] = None,
    budget: Budget = BUDGET,
    now: Now = None,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print a subagent's brief: its task, its parent, the boundaries and any other layers that you name."""
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    layers = cast(list[Layer], split_at_commas(layer or []))
    brief = folder.handoff(text_or_stdin(task), parent=parent, layers=layers, budget=budget, now=now)
    _print_stack(brief, as_json)


@stack.command("eval")
def evaluate(
    workspace: Folder,
    probes: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your own probes, in the form of `stack probes`.")
    ] = None,
    repeats: Annotated[int, typer.Option(metavar="N", help="How often to ask each probe.")] = 1,
    budget: Budget = BUDGET,
    now: Now = None,
    timezone: Zone = None,
    allow: Allow = None,
    protected: Protected = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Ask a model test questions (probes), with the whole stack and with each layer removed.

    Set SELFPERCEPTION_MODEL_URL and SELFPERCEPTION_MODEL. Exit 1 if the whole stack fails a probe.
    """
    folder = Workspace(workspace, timezone=timezone, allow=allow, db=db, protected=protected)
    with waiting("Asking the model"):
        result = folder.evaluate(probes, repeats=repeats, budget=budget, now=now)
    rows = []
    for removed in (None, *LAYERS):
        label = f"without {removed}" if removed else "whole"
        cells = [f"{score.passed}/{score.asked}" for score in result.scores if score.without == removed]
        rows.append([label, *cells])
    topics = dict.fromkeys(score.about.upper() for score in result.scores)
    report(result, as_json, ["STACK", *topics], rows, "")
    failed = [answer for answer in result.answers if answer.failures and not answer.without]
    for answer in failed:
        print_error(printable(f"{answer.probe}: {'; '.join(answer.failures)}. It said: {answer.text[:200]}"))
    lost = sum(not answer.text for answer in result.answers)
    if lost:
        print_error(f"warning: {lost} of {len(result.answers)} calls gave no answer, and count as failed")
    for name in result.skipped:
        print_error(f"warning: {printable(name)} was skipped: IDENTITY.md or USER.md has no Name for it")
    raise typer.Exit(bool(failed))


@stack.command("probes")
def print_probes() -> None:
    """Print the built-in probes of `stack eval`, to save and edit."""
    from selfperception.workspace.checks.probes import BUILT_IN

    say(BUILT_IN.read_text(encoding="utf-8").rstrip())


def _print_stack(built: Stack, as_json: bool) -> None:
    if as_json:
        say_json({"text": built.text, **asdict(built)})
    else:
        say(built.text.removesuffix("\n"))
    for warning in built.warnings:
        print_error(f"warning: {warning}")


stack.command()(memory.remember)
stack.command()(memory.recall)
stack.command()(memory.forget)
stack.command()(symptoms.symptoms)
stack.command()(protection.protect)
stack.command()(protection.changes)
stack.command()(protection.approved)
stack.command()(protection.restore)
stack.command()(protection.unprotect)
