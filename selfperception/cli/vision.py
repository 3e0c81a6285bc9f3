"""The commands that ask a vision model: `verify` and `describe`."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

import typer

from avatar_dsl.errors import InputError, Problem
from selfperception.avatar.profile_files import LookFile, read_look
from selfperception.cli.options import AsJson, Costume, Db, MemberId
from selfperception.cli.output import print_error, report, say, waiting, warn
from selfperception.crew.appearance import stored_art
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.features.vision.checks import run_check
from selfperception.crew.features.vision.drafts import draft_description
from selfperception.crew.governance.startup import open_store
from selfperception.crew.membership import members


def verify(member_id: MemberId, as_json: AsJson = False, db: Db = None) -> None:
    """The member needs the feature `vision`. Set SELFPERCEPTION_MODEL_URL and SELFPERCEPTION_MODEL.

    Exit 0 if the model agrees on every field, 1 if it does not, and 2 if the check was skipped.
    """
    with closing(open_store(db)) as store, waiting("Waiting for the model"):
        check = run_check(store, CAPTAIN, member_id)
    rows = [(field.field, field.drawn, field.seen or "", field.verdict) for field in check.fields]
    if rows or as_json:
        report(check, as_json, ("FIELD", "DRAWN", "SEEN", "VERDICT"), rows, "")
    print_error(f"{check.status}: {check.summary}")
    raise typer.Exit({"agree": 0, "skipped": 2}.get(check.status, 1))


def describe(
    profile: Annotated[
        str | None,
        typer.Option("--profile", metavar="PATH", help="Your own art, or a profile that names it."),
    ] = None,
    member_id: Annotated[
        str | None, typer.Option("--member", metavar="ID", help="A member that has its own art.")
    ] = None,
    costume: Costume = None,
    db: Db = None,
) -> None:
    """It prints the draft and changes nothing. Set SELFPERCEPTION_MODEL_URL and SELFPERCEPTION_MODEL."""
    if profile is not None and member_id is None:
        look = read_look(profile).wearing(costume, None)
        for warning in look.warnings:
            warn(warning)
        _say_draft(look)
        how_to_accept = (
            "give it as --describe TEXT, or save it as description.txt in the costume's folder, "
            "or as NAME.description.txt beside a file"
        )
    elif member_id is not None and profile is None:
        with closing(open_store(db)) as store:
            with store.read() as tx:
                member = members.get_status(tx, member_id)
            look = LookFile(member.id, stored_art.with_images(store, member.profile), ())
            look = look.wearing(costume, None)
            _say_draft(look)
        how_to_accept = f"run: selfperception crew set {member.id} --describe TEXT"
        if look.profile.costume != member.profile.costume:
            how_to_accept = "choose that costume in the console's editor, and enter it there"
    else:
        raise InputError(Problem("give either --profile PATH or --member ID"))
    print_error("This is a model's draft, and nothing was changed. Check it against the picture.")
    print_error(f"To accept it, {how_to_accept}.")


def _say_draft(look: LookFile) -> None:
    with waiting("Waiting for the model"):
        draft = draft_description(look.profile, look.name)
    say(draft)
