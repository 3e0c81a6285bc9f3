"""The `crew` commands that read members from files, and write them to files."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from avatar_dsl.errors import InputError, Problem
from avatar_dsl.profile import AppearanceProfile
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.art.exported import exported_files, remove_copies_with_metadata
from selfperception.cli.art_report import licence_lines, own_description_lines
from selfperception.cli.listing import Spool
from selfperception.cli.options import (
    Costume,
    Db,
    Describe,
    Yes,
)
from selfperception.cli.output import emit, make_folder, print_error, say, warn, write_file
from selfperception.cli.stores import report_review, set_up_default_store
from selfperception.crew.appearance import looks, member_renderers, stored_art
from selfperception.crew.audit import CAPTAIN
from selfperception.crew.governance.questions import Confirmation
from selfperception.crew.governance.startup import open_store
from selfperception.crew.membership import exporting, importing, members
from selfperception.crew.membership.candidates import read_candidates
from selfperception.crew.store.database import Tx
from selfperception.crew.store.default import is_any_store
from selfperception.crew.store.location import MEMORY


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH", help="Profiles, ProbOS's crew files or crew_profiles.db, folders of them, or art."
        ),
    ],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the look of a member that differs.")
    ] = False,
    keep: Annotated[
        bool, typer.Option("--keep-existing", help="Leave a member that differs as it is.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
    yes: Yes = False,
    describe: Describe = None,
    costume: Costume = None,
    db: Db = None,
) -> None:
    """Add members from files. If any file has a problem, none is added."""
    if overwrite and keep:
        raise InputError(Problem("give --overwrite or --keep-existing, not both"))
    wanted = read_candidates(paths, warn, costume, describe)
    existing: importing.Existing = "refuse"
    if overwrite:
        existing = "overwrite"
    elif keep:
        existing = "keep"
    if not dry_run:
        set_up_default_store(db)
    elif not is_any_store(db):
        db = MEMORY  # The import would start from an empty store, and a dry run makes none.
    with closing(open_store(db)) as opened:
        store = opened.for_long_work()
        with store.read() as tx:
            member_renderers.load(tx, [candidate.record.id for candidate in wanted])
        if dry_run:
            _print_plan(importing.plan(store, wanted, existing), existing)
            return
        new_looks = importing.list_new_art(store, wanted, existing)
        with stored_art.storing_ahead(store, new_looks), store.write(CAPTAIN) as tx:
            results = importing.import_members(tx, wanted, existing, Confirmation.of_command(yes))
            advice = members.rollout_hint(
                tx, {result.role for result in results if result.outcome == "added"}
            )
    for result, candidate in zip(results, wanted, strict=True):
        report_review(result.review, f"{result.id} ({result.role}): {result.outcome}")
        if result.reset:
            message = f"reset, since the file leaves them out: {looks.describe_changes(result.reset)}"
            warn(Problem(message, "To undo it, see `crew history` and `crew restore`.", result.id))
        print_licence(result.id, candidate.art)
    if advice:
        print_error(advice)


def _print_plan(planned: list[importing.Imported], existing: importing.Existing) -> None:
    for member in planned:
        say(f"{member.id} ({member.role}): would be {member.outcome}")
        for change in member.changes:
            line = f"  {looks.describe_changes([change])}"
            if change in member.reset:
                line += " (reset, since the file leaves it out)"
            say(line)
        for effect in member.role_effects:
            say(f"  {effect}")
    if existing == "refuse" and any(member.outcome == "replaced" for member in planned):
        print_error("Without --overwrite or --keep-existing, this import would be refused.")
    print_error("This was a dry run. Nothing has changed.")


def print_licence(member_id: str, art: ArtFile | None) -> None:
    """With the art's own descriptions, which the Captain must also see."""
    if art is None:
        return
    for line in own_description_lines(art.art):
        say(f"{member_id}: {line}")
    if art.terms:
        say(f"{member_id}: " + "\n".join(licence_lines(art)))


def export(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="The members. By default, all.")
    ] = None,
    form: Annotated[
        Literal["dsl", "probos"],
        typer.Option(
            "--format", metavar="FORMAT", case_sensitive=False, help="dsl, or probos for a JSON record."
        ),
    ] = "dsl",
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a file for each member here. Without it, print one member."),
    ] = None,
    db: Db = None,
) -> None:
    """Write the members' profiles and art, as DSL or as ProbOS's records."""
    with closing(open_store(db)) as store, closing(Spool()) as chosen:
        with store.read() as tx:
            for member in _choose_members(tx, ids):
                if member.profile.art:
                    _check_export_of_art(member, form, out)
                chosen.add(member.id, member.role, member.profile.model_dump_json())
        if not chosen:
            raise InputError(Problem("the crew is empty"))
        if out is None and len(chosen) > 1:
            raise InputError(Problem("name one member, or give --out DIR"))
        if out:
            make_folder(out)
        for member_id, role, text in chosen:
            profile = stored_art.with_images(store, looks.stored_profile(text))
            _export_member(member_id, role, profile, form, out)


def _choose_members(tx: Tx, ids: list[str] | None) -> Iterator[members.MemberStatus]:
    if ids:
        return (members.get_status(tx, member_id) for member_id in ids)
    return members.each(tx)


def _export_member(
    member_id: str, role: str, profile: AppearanceProfile, form: str, out: Path | None
) -> None:
    for name, data in _export_files(member_id, role, profile, form):
        if out is None:
            emit(data)
            continue
        if profile.art:
            make_folder((out / name).parent)
        write_file(out / name, data)
    if out and profile.art and form == "dsl":
        remove_copies_with_metadata(out / (member_id + exporting.ART_SUFFIX), profile.art)


def _check_export_of_art(member: members.MemberStatus, form: str, out: Path | None) -> None:
    """Before any file is written."""
    if form == "probos":
        exporting.as_probos(member.id, member.role, member.profile)
    elif out is None:
        raise InputError(Problem("its look is art, which cannot be printed", "Give --out DIR.", member.id))


def _export_files(
    member_id: str, role: str, profile: AppearanceProfile, form: str
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and its bytes."""
    if form == "probos":
        record, lost = exporting.as_probos(member_id, role, profile)
        if lost:
            warn(Problem(f"ProbOS cannot draw {', '.join(lost)}", source=member_id))
        yield f"{member_id}.json", (json.dumps(record, indent=2) + "\n").encode()
        return
    folder = member_id + exporting.ART_SUFFIX
    if profile.art:
        for name, data in exported_files(profile.art):
            yield f"{folder}/{name}", data
    yield f"{member_id}.dsl", exporting.as_dsl(role, profile, folder).encode()
