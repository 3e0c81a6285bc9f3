"""A look from the Captain's own files: a profile, someone else's art, or a profile that names such art.

Only this module opens a file that a profile names. Text from an agent or a request never comes here.
"""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from avatar_dsl.art import clean_description
from avatar_dsl.errors import InputError, Problem, ValueProblem, printable, quoted
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.profile_file import ProfileFile
from avatar_dsl.profile_reader import looks_like_profile, read_profile
from avatar_dsl.syntax.files import MAX_BYTES, FilePath, opened
from selfperception.avatar.art.art_file import ArtFile
from selfperception.avatar.art.detection import is_art
from selfperception.avatar.art.manifests import MANIFEST
from selfperception.avatar.art.paths import inside

PROFILE_SUFFIXES = (".dsl", ".json", ".yaml", ".yml")


@dataclass(frozen=True)
class LookFile:
    name: str  # To show in messages.
    profile: AppearanceProfile
    warnings: tuple[Problem, ...]
    text: ProfileFile | None = None  # None if the path was art alone.
    art: ArtFile | None = None

    @property
    def agent_id(self) -> str | None:
        if self.text is None:
            return None
        return self.text.agent_id

    def wearing(self, costume: str | None, description: str | None) -> LookFile:
        """A copy that wears this costume. `description` is for the costume that the copy wears.

        An argument that is None changes nothing. Raises `InputError`.
        """
        if costume is None and description is None:
            return self
        art = self.profile.art
        if art is None:
            what = "a costume" if description is None else "a description"
            hint = "This is a profile, whose own fields say how it looks."
            raise InputError(Problem(f"{what} is only for a pack of images or a VRM model", hint, self.name))
        worn = self.profile.costume
        try:
            if costume is not None:
                worn = art.costume_named(costume)
            if description is not None:
                art = art.described(worn, clean_description(description))
        except ValueProblem as problem:
            raise InputError(Problem(problem.message, problem.hint, self.name)) from None
        return replace(self, profile=self.profile.model_copy(update={"art": art, "costume": worn}))


def read_look(path: FilePath, only: str | None = None) -> LookFile:
    """`-` is standard input. `only` is as in `read_art`, where "" is the costume that is worn.

    Raises `InputError`.
    """
    if not names_art(path):
        with opened(path) as (name, file):
            return look_in_text(name, file, containing_folder(path), only)
    profile_file = _find_profile_file(Path(path))
    if profile_file:
        example = printable(str(profile_file))
        hint = f"Give the path of one, such as {example}, or move them away from the art."
        raise InputError(Problem("this folder holds profiles, so it is not read as a pack", hint, str(path)))
    return look_of_art(Path(path), only)


def containing_folder(path: FilePath) -> Path | None:
    """The folder that holds the file. Standard input has none."""
    if os.fspath(path) == "-":
        return None
    return Path(path).parent


def names_art(path: FilePath) -> bool:
    return os.fspath(path) not in ("", "-") and is_art(Path(path))


def look_of_art(path: Path, only: str | None = None) -> LookFile:
    art_file = _read_art(path, only)
    return LookFile(str(path), AppearanceProfile(art=art_file.art), art_file.warnings, art=art_file)


def look_in_text(name: str, file: BinaryIO, folder: Path | None, only: str | None = None) -> LookFile:
    """`folder` is where the text's own file is. Without one, no file that the text names is opened."""
    text = read_profile(name, file, needs_renderer=False)
    warnings = tuple(text.warnings())
    art = None
    if folder and text.art_path is not None:
        if only == "" and "costume" in text.settings:
            only = str(text.settings["costume"].value or "")
        art = _read_art(inside(folder, text.art_path, name), only)
    elif folder and text.model_url is not None:
        try:
            art = _model_of_record(inside(folder, text.model_url, name))
        except InputError as error:
            # ProbOS keeps its models elsewhere, so a record is as valid without its file.
            message = f"the model {quoted(text.model_url)} was not read: {error.problems[0].message}"
            hint = "So no expression is told, and the portrait is a placeholder."
            warnings += (Problem(message, hint, name),)
    if art:
        text = text.with_art(art.art)
        warnings += art.warnings
    text.check_renderer()
    return LookFile(name, text.profile, warnings, text, art)


def _read_art(path: Path, only: str | None) -> ArtFile:
    from selfperception.avatar.art.reading import read_art  # Most looks have no art.

    return read_art(path, only)


def _model_of_record(path: Path) -> ArtFile:
    from selfperception.avatar.art.vrm import read_vrm

    return read_vrm(path)


def is_pack(folder: Path) -> bool:
    """Whether an import takes this folder as one member's art, and not as a folder of members."""
    if _find_profile_file(folder):
        return False
    files = chain(folder.glob("*"), folder.glob("*/*"), folder.glob("*/*/*"))
    return any(file.is_file() and (file.name == MANIFEST or is_art(file)) for file in files)


def _find_profile_file(folder: Path) -> Path | None:
    """The first of the folder's own files that is meant as a profile or a crew record, valid or not."""
    with suppress(OSError):  # Such as that the path is no folder.
        for file in sorted(folder.iterdir()):
            if _is_meant_as_profile(file):
                return file
    return None


def _is_meant_as_profile(file: Path) -> bool:
    if file.suffix.lower() not in PROFILE_SUFFIXES or file.name.startswith("._") or not file.is_file():
        return False
    try:
        with opened(file) as (name, stream):
            return not is_art(file) and looks_like_profile(name, stream.read(MAX_BYTES + 1))
    except InputError:
        return False
