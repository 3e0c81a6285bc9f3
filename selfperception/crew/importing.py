"""Members from profiles, from ProbOS's crew files and records, and from its database."""

from __future__ import annotations

import io
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from avatar_dsl.errors import InputError, Problem, printable
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_reader import ProfileFile, read_profile
from avatar_dsl.syntax.document import Pairs
from avatar_dsl.syntax.files import MAX_BYTES, opened
from avatar_dsl.telemetry_reader import looks_like_telemetry
from avatar_dsl.vocabulary import fold
from selfperception.crew import looks, members, reviews
from selfperception.crew.records import Review
from selfperception.crew.refusals import RefusedError
from selfperception.crew.roster import find_member, member_id_of, role_of
from selfperception.store.database import Tx

MAX_MEMBERS = 100_000

Existing = Literal["refuse", "overwrite", "keep"]
Warn = Callable[[Problem], None]

_SUFFIXES = (".dsl", ".json", ".yaml", ".yml", ".db", ".sqlite", ".sqlite3")
# Other tools' files. A member's own id may start with a dot.
_HIDDEN = re.compile(r"\._|\..*(?<!\.dsl)$")
_ROLE_COMMENT = re.compile(r"^#[ \t]*role:([^#\n]*)", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    source: str
    id: str
    role: str
    states_its_role: bool
    profile: AppearanceProfile


@dataclass(frozen=True)
class Imported:
    id: str
    role: str
    outcome: Literal["added", "replaced", "kept", "unchanged"]
    review: Review | None = None


def candidates(paths: Sequence[Path], warn: Warn) -> list[Candidate]:
    """Every member in these files and folders, or an error with the faults of them all."""
    found: dict[str, Candidate] = {}
    problems: list[Problem] = []
    for name, data, stem in _texts(paths, warn, problems):
        try:
            one = _candidate(read_profile(name, io.BytesIO(data)), stem, warn)
        except InputError as error:
            problems += [p if p.source else Problem(p.message, p.hint, name) for p in error.problems]
            continue
        if (first := found.setdefault(one.id, one)) is not one and (first.role, first.profile) != (
            one.role,
            one.profile,
        ):
            problems.append(
                Problem(f"{one.id} is also in {printable(first.source)}, and differs", None, name)
            )
        _refuse_too_many(len(found))
    if problems or not found:
        raise InputError(
            *problems[:30], Problem("nothing was imported" if problems else "there is no profile to import")
        )
    return list(found.values())


def bring_in(tx: Tx, wanted: Sequence[Candidate], existing: Existing = "refuse") -> list[Imported]:
    results, clashing = [], []
    for one in wanted:
        row = find_member(tx, one.id)
        if row is None:
            members.add(tx, one.id, one.role, one.profile, "imported")
            results.append(Imported(one.id, one.role, "added"))
            continue
        role = one.role if one.states_its_role else row.role
        if (role, one.profile) == (row.role, looks.revision_of(tx, one.id).profile):
            results.append(Imported(one.id, role, "unchanged"))
        elif existing == "overwrite":
            looks.replace(tx, one.id, one.profile, "imported")
            review = reviews.set_role(tx, one.id, role) if role != row.role else None
            results.append(Imported(one.id, role, "replaced", review))
        else:
            clashing.append(one.id)
            results.append(Imported(one.id, row.role, "kept"))
    if clashing and existing == "refuse":
        names = ", ".join(clashing[:10]) + " and more" * (len(clashing) > 10)
        advice = "Nothing was imported. Replace them with --overwrite, or skip them with --keep-existing."
        raise RefusedError("exists", f"this would change the approved look or the role of {names}. {advice}")
    return results


def _refuse_too_many(count: int) -> None:
    if count > MAX_MEMBERS:
        raise InputError(Problem(f"an import holds at most {MAX_MEMBERS:,} members"))


def _texts(paths: Sequence[Path], warn: Warn, problems: list[Problem]) -> Iterator[tuple[str, bytes, str]]:
    """The name to show, the bytes, and the id to fall back on, of each profile or record."""
    for path in paths:
        try:
            in_folder = path.is_dir()
            files = (
                sorted(p for p in path.iterdir() if p.suffix.lower() in _SUFFIXES) if in_folder else [path]
            )
        except OSError as error:
            problems.append(Problem(f"cannot read it: {error.strerror}", None, str(path)))
            continue
        files = [file for file in files if not (in_folder and _HIDDEN.match(file.name))]
        _refuse_too_many(len(files))
        for file in files:
            try:
                with opened(file) as (name, stream):
                    head = stream.read(MAX_BYTES + 1)
                if head.startswith(b"SQLite format 3\0"):
                    yield from _rows(file, warn if in_folder else None)
                elif file.name.lower() in ("_default.yaml", "_default.yml"):
                    warn(Problem("left out: it is ProbOS's fallback, not a member", None, name))
                elif in_folder and looks_like_telemetry(name, head):
                    warn(Problem("left out: it is telemetry", None, name))
                else:
                    yield name, head, file.stem
            except InputError as error:
                problems += error.problems


def _rows(file: Path, warn: Warn | None) -> Iterator[tuple[str, bytes, str]]:
    query = (
        f"SELECT CAST(agent_id AS TEXT), substr(CAST(data AS BLOB), 1, {MAX_BYTES + 1}) FROM crew_profiles"
    )
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as database:
            _refuse_too_many(database.execute("SELECT count(*) FROM crew_profiles").fetchone()[0])
            for agent_id, data in database.execute(query):
                yield f"{file}[{agent_id}].json", data or b"", agent_id
    except sqlite3.Error as error:
        if warn and "no such table" in str(error):
            warn(Problem("left out: it is not ProbOS's database", None, str(file)))
            return
        raise InputError(
            Problem(f"cannot read it as ProbOS's crew_profiles.db: {error}", None, str(file))
        ) from None


def _candidate(file: ProfileFile, stem: str, warn: Warn) -> Candidate:
    source, data = file.document.source, file.document.data
    if source.name == "<stdin>" and not file.agent_id:
        raise InputError(Problem("a profile on standard input has no name to be its id", "Use `crew add`."))
    # ProbOS's own `role` key is a rank.
    keys = {fold(key): value for key, value in data.items()} if isinstance(data, Pairs) else {}
    comment = _ROLE_COMMENT.search(source.text) if file.syntax == "dsl" else None
    role = keys.get("agenttype") or (comment and comment[1])
    member_id = member_id_of(file.agent_id or stem)
    for doubt in file.doubts():
        warn(doubt)
    return Candidate(source.name, member_id, role_of(role or member_id), bool(role), file.profile)
