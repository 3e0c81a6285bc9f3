"""The `new` command."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem, quoted
from avatar_dsl.formatter import format_profile
from avatar_dsl.hints import hint_for_kind
from avatar_dsl.kind_rules import KIND, match_trait_word
from avatar_dsl.kinds import HUMAN, with_article
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.syntax.files import in_memory, read_text
from selfperception.avatar.identity_fields import MAX_IDENTITY_BYTES
from selfperception.avatar.new_look import new_look
from selfperception.cli.output import print_error, say
from selfperception.workspace.identity.kinds import (
    NamedKind,
    kind_by_creature,
    kind_by_emoji,
    name_in_any_layout,
)

_NO_BODY = NamedKind("orb", "it names no body that we draw")


def new(
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="The same text gives the same look. By default, the Name in --from, or random.",
        ),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help="The body, such as robot or fox. By default, human."),
    ] = None,
    identity: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="An IDENTITY.md. Its Creature line or emoji gives the kind, or else it is an orb.",
        ),
    ] = None,
) -> None:
    """Example: selfperception new --kind fox > fox.dsl"""
    chosen = HUMAN
    if kind is not None:
        chosen = _read_kind(kind)
    if identity is not None:
        text = _read_identity(identity)
        reason = "--kind says so"
        if kind is None:
            chosen, reason = kind_by_creature(text) or kind_by_emoji(text) or _NO_BODY
        print_error(f"Chose {with_article(chosen)}, because {reason}.")
        if seed is None:
            seed = name_in_any_layout(text)
    if seed is None:
        seed = secrets.token_hex(4)
        print_error(f"The seed is {quoted(seed)}. Give it as --seed to get this look again.")
    name, file = in_memory(new_look(seed, chosen))
    say(format_profile(read_profile(name, file)).rstrip())


def _read_kind(written: str) -> str:
    kind = match_trait_word(KIND, written)
    if kind is None:
        raise InputError(Problem(f"unknown kind {quoted(written)}", hint_for_kind(written)))
    return kind


def _read_identity(path: str) -> str:
    """`path` is the file, or the workspace that holds it."""
    if path and Path(path).is_dir():
        path = str(Path(path, "IDENTITY.md"))
    _, text = read_text(path, MAX_IDENTITY_BYTES)
    return text
