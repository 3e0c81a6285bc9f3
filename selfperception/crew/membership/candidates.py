"""Reading the members to import: from profiles, from ProbOS's files and database, and from art."""

from __future__ import annotations

import io
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from avatar_dsl.errors import InputError, Problem, printable
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_file import ProfileFile
from avatar_dsl.profile_reader import read_profile
from avatar_dsl.syntax.document import Pairs
from avatar_dsl.syntax.files import MAX_BYTES, opened
from avatar_dsl.telemetry_reader import looks_like_telemetry
from avatar_dsl.vocabulary import fold
from selfperception.avatar.art.art_file import ArtFile, NoPicturesError
from selfperception.avatar.profile_files import (
    PROFILE_SUFFIXES,
    LookFile,
    containing_folder,
    is_pack,
    look_in_text,
    look_of_art,
    names_art,
)
from selfperception.crew.membership.exporting import ART_SUFFIX
from selfperception.crew.membership.members import MemberRecord
from selfperception.crew.roster import parse_member_id, parse_role

MAX_MEMBERS = 100_000
MAX_PROBLEMS = 30  # In one error.
MAX_NAMED = 10  # Files or members, in one message.

Warn = Callable[[Problem], None]
# The name to show, how to read it, and the id to fall back on.
_Source = tuple[str, Callable[[], LookFile], str]

_SUFFIXES = (*PROFILE_SUFFIXES, ".db", ".sqlite", ".sqlite3")
# How the "._NAME" files start in which macOS keeps a file's metadata. No profile holds a NUL.
_APPLE_DOUBLE = b"\x00\x05\x16\x07"
_ROLE_COMMENT = re.compile(r"^#[ \t]*role:([^#\n]*)", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class MemberCandidate:
    """A member as a file gives it, before it is compared with the store."""

    source: str
    record: MemberRecord
    states_its_role: bool
    profile: AppearanceProfile  # Without `description`.
    stated: tuple[str, ...] = ()  # The fields that its text sets.
    art: ArtFile | None = None
    description: str | None = None  # Of the costume that the member then wears, which may be its old one.


def read_candidates(
    paths: Sequence[Path], warn: Warn, costume: str | None = None, description: str | None = None
) -> list[MemberCandidate]:
    """Every member in these files and folders, or an error with the problems of them all.

    A `costume` or a `description` is for an import of one member's art.
    """
    found: dict[str, MemberCandidate] = {}
    problems: list[Problem] = []
    for name, read, stem in _sources(paths, warn, problems):
        try:
            candidate = _make_candidate(read(), stem, warn, costume, description)
        except InputError as error:
            # A pattern such as */ also matches folders whose pictures are nobody's art.
            if isinstance(error, NoPicturesError) and len(paths) > 1 and Path(name).is_dir():
                warn(Problem(f"left out: {error.problems[0].message}", error.problems[0].hint, name))
            else:
                problems += [_with_source(problem, name) for problem in error.problems]
            continue
        first = found.setdefault(candidate.record.id, candidate)
        if first.record.role != candidate.record.role or first.profile != candidate.profile:
            message = f"{candidate.record.id} is also in {printable(first.source)}, and differs"
            problems.append(Problem(message, None, name))
        _refuse_too_many(len(found))
    if len(found) > 1 and (costume is not None or description is not None):
        problems.append(Problem(f"--describe and --costume are for one member, and these are {len(found):,}"))
    if problems:
        raise InputError(*problems[:MAX_PROBLEMS], Problem("nothing was imported"))
    if not found:
        raise InputError(Problem("there is no profile to import"))
    return list(found.values())


def _with_source(problem: Problem, source: str) -> Problem:
    if problem.source:
        return problem
    return Problem(problem.message, problem.hint, source)


def _refuse_too_many(count: int) -> None:
    if count > MAX_MEMBERS:
        raise InputError(Problem(f"an import holds at most {MAX_MEMBERS:,} members"))


def _sources(paths: Sequence[Path], warn: Warn, problems: list[Problem]) -> Iterator[_Source]:
    for path in paths:
        try:
            in_folder = path.is_dir()
            if _is_one_members_art(path):
                yield str(path), partial(look_of_art, path), _id_from_art(path)
                continue
            files = _list_files(path, warn) if in_folder else [path]
        except OSError as error:
            problems.append(Problem(f"cannot read it: {error.strerror}", None, str(path)))
            continue
        _refuse_too_many(len(files))
        for file in files:
            try:
                with opened(file) as (name, stream):
                    head = stream.read(MAX_BYTES + 1)
                if head.startswith(b"SQLite format 3\0"):
                    yield from _database_sources(file, warn, in_folder)
                elif file.name.lower() in ("_default.yaml", "_default.yml"):
                    warn(Problem("left out: it is ProbOS's fallback, not a member", None, name))
                elif in_folder and looks_like_telemetry(name, head):
                    warn(Problem("left out: it is telemetry", None, name))
                else:
                    yield (
                        name,
                        partial(look_in_text, name, io.BytesIO(head), containing_folder(file)),
                        file.stem,
                    )
            except InputError as error:
                problems += error.problems


def _is_one_members_art(path: Path) -> bool:
    if not path.is_dir():
        return names_art(path)
    return is_pack(path) and not any(map(_is_probos_database, path.iterdir()))


def _is_probos_database(file: Path) -> bool:
    if file.suffix.lower() not in _SUFFIXES or not file.is_file():
        return False
    with suppress(sqlite3.Error), _read_only(file) as database:
        database.execute("SELECT 1 FROM crew_profiles LIMIT 1")
        return True
    return False


def _read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True))


def _id_from_art(path: Path) -> str:
    """Its own name, or its folder's where the format fixes the name of the file."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100  A link keeps its own name.
    if whole.name.lower() in ("identity.md", "pet.json", "avatar.json", "card.json"):
        whole = whole.parent
    name = whole.name if whole.is_dir() else whole.stem
    return "_".join(name.split())


def _list_files(folder: Path, warn: Warn) -> list[Path]:
    """The files to read. A member's id may start with a dot, so a hidden file is judged by its content."""
    files = []
    others = []
    for file in sorted(folder.iterdir()):
        suffix = file.suffix.lower()
        is_hidden = file.name.startswith(".")
        if file.name.startswith("._") and _is_apple_double(file):
            continue
        if suffix == ART_SUFFIX and file.with_suffix(".dsl").exists():  # `crew export` wrote the two.
            continue
        if suffix not in _SUFFIXES:
            others.append(file.name)
        elif is_hidden and suffix != ".dsl" and not _is_crew_record(file):
            message = "left out: it is hidden, and is not a crew record"
            warn(Problem(message, "To import it, give its path.", str(file)))
        else:
            files.append(file)
    if others:
        names = printable(", ".join(others[:MAX_NAMED]))
        if len(others) > MAX_NAMED:
            names += f" and {len(others) - MAX_NAMED:,} more"
        hint = f"Only a folder's own {', '.join(_SUFFIXES)} files are read. To import another, give its path."
        warn(Problem(f"left out: {names}", hint, str(folder)))
    return files


def _is_apple_double(file: Path) -> bool:
    with suppress(InputError), opened(file) as (_, stream):
        return stream.read(len(_APPLE_DOUBLE)) == _APPLE_DOUBLE
    return False


def _is_crew_record(file: Path) -> bool:
    with suppress(InputError), opened(file) as (name, stream):
        return bool(read_profile(name, stream).agent_id)
    return False


def _database_sources(file: Path, warn: Warn, in_folder: bool) -> Iterator[_Source]:
    """Each row of ProbOS's database. Any other database is an error, or in a folder a warning."""
    query = (
        f"SELECT CAST(agent_id AS TEXT), substr(CAST(data AS BLOB), 1, {MAX_BYTES + 1}) FROM crew_profiles"
    )
    try:
        with _read_only(file) as database:
            _refuse_too_many(database.execute("SELECT count(*) FROM crew_profiles").fetchone()[0])
            for agent_id, data in database.execute(query):
                name = f"{file}[{agent_id}].json"
                yield name, partial(look_in_text, name, io.BytesIO(data or b""), file.parent), agent_id
    except sqlite3.Error as error:
        if in_folder and "no such table" in str(error):
            warn(Problem("left out: it is not ProbOS's database", None, str(file)))
            return
        raise InputError(
            Problem(f"cannot read it as ProbOS's crew_profiles.db: {error}", None, str(file))
        ) from None


def _make_candidate(
    look: LookFile, stem: str, warn: Warn, costume: str | None, description: str | None
) -> MemberCandidate:
    if look.name == "<stdin>" and not look.agent_id:
        raise InputError(Problem("a profile on standard input has no name to be its id", "Use `crew add`."))
    member_id = _member_id(look, stem)
    role = look.text and _stated_role(look.text)
    for warning in look.warnings:
        warn(warning)
    record = MemberRecord.of(
        member_id, parse_role(role or member_id), look.wearing(costume, description).profile
    )
    stated: list[str] = []
    if look.text:
        stated += look.text.settings
    if costume is not None:
        stated.append("costume")
    profile = look.wearing(costume, None).profile
    return MemberCandidate(look.name, record, bool(role), profile, tuple(stated), look.art, description)


def _member_id(look: LookFile, stem: str) -> str:
    try:
        return parse_member_id(look.agent_id or stem)
    except InputError as error:
        if look.text:
            raise
        hint = (
            "An import takes the member's id from the name of the art. "
            "Use `crew add ID --profile PATH`, or for a member, `crew set ID --art PATH`."
        )
        raise InputError(Problem(error.problems[0].message, hint)) from None


def _stated_role(file: ProfileFile) -> object:
    """From ProbOS's `agent_type`, or from a `# role:` comment. ProbOS's own `role` key is a rank."""
    data = file.document.data
    if isinstance(data, Pairs):
        agent_type = {fold(key): value for key, value in data.items()}.get("agenttype")
        if agent_type:
            return agent_type
    if file.syntax == "dsl":
        comment = _ROLE_COMMENT.search(file.document.source.text)
        if comment:
            return comment[1]
    return None
