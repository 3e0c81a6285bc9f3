"""The canonical DSL form of a profile: one order, layout and spelling, with the author's comments."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from avatar_dsl.allowed_emotions import ALLOWED, format_allowed_emotions
from avatar_dsl.colors import tidy
from avatar_dsl.declarations import PROBOS
from avatar_dsl.emotions import CUSTOM
from avatar_dsl.errors import InputError, Problem, SelfPerceptionError
from avatar_dsl.kind_rules import KEPT
from avatar_dsl.profile import FIELDS, GROUPS, LOOK
from avatar_dsl.profile_file import ProfileFile
from avatar_dsl.profile_reader import profile_from
from avatar_dsl.reported import UNKNOWN
from avatar_dsl.syntax.document import Pairs, SourceText, Span
from avatar_dsl.trait_types import color_list, is_auto
from avatar_dsl.traits import BY_PROFILE_FIELD
from avatar_dsl.vocabulary import fold

_IMPLIED_BY_A_RECORD = {"renderer": PROBOS, LOOK: UNKNOWN}


def format_profile(file: ProfileFile) -> str:
    """Only the fields that were set are written, and each colour keeps its notation.

    The text is parsed again, so that `fmt` never replaces a file with one that means something else.
    """
    if file.model_url:
        return f"art: {in_quotes(file.model_url)}\n"
    if file.profile.art:
        hint = 'A profile names its art by a path, as in art: "guide.vrm".'
        raise InputError(
            Problem("this look is not made of traits, so it has no DSL form", hint, file.document.source.name)
        )
    comments = _Comments(file)
    written = _format_values(file)
    sections = [comments.header]
    for group in (*GROUPS, KEPT, CUSTOM):
        sections.append(_format_group(group, written, file, comments))
    top_level = []
    for field, value in written.items():
        if "." not in field:
            top_level += comments.around(field, f"{field}: {value}")
    sections += [top_level, comments.footer]
    text = "\n".join("\n".join(section) + "\n" for section in sections if section)
    again = profile_from(SourceText("<formatted>", text), "dsl")
    if again.profile != file.profile or len(again.document.comments) != len(file.document.comments):
        raise SelfPerceptionError(f"{file.document.source.name}: formatting would change it; this is a bug")
    return text


def _format_values(file: ProfileFile) -> dict[str, str]:
    """The text of each field that is set, in canonical order."""
    written = {}
    for field in FIELDS:
        if field in file.settings and file.settings[field].value is not None:
            written[field] = _format_value(file, field)
        elif field in _IMPLIED_BY_A_RECORD and getattr(file.profile, field) == _IMPLIED_BY_A_RECORD[field]:
            written[field] = _IMPLIED_BY_A_RECORD[field]
    for name, parent in file.profile.custom_emotions.items():
        written[f"{CUSTOM}.{name}"] = parent
    return written


def _format_group(group: str, written: dict[str, str], file: ProfileFile, comments: _Comments) -> list[str]:
    """No lines for a group that has neither settings nor comments."""
    body = []
    for field, value in written.items():
        path = field
        if field in file.settings and file.settings[field].is_kept:
            path = f"{KEPT}.{field}"
        if path.startswith(f"{group}."):
            key = path.removeprefix(f"{group}.")
            body += comments.around(field, f"{key}: {value}")
    opening = comments.around(f"{fold(group)} {{", f"{group} {{")
    *last_comments, closing = comments.around(f"{fold(group)} }}", "}")
    indented = [f"  {line}" for line in body + last_comments]
    lines = [*opening, *indented, closing]
    if lines == [f"{group} {{", "}"]:
        return []
    return lines


def _format_value(file: ProfileFile, field: str) -> str:
    written = file.settings[field].value
    trait = BY_PROFILE_FIELD.get(field)
    if trait and trait.kind == "color" and not is_auto(written):
        return tidy(written, trait.part)
    if trait and trait.kind == "colors":
        return ", ".join(map(tidy, color_list(trait, written))) or "none"
    if field == ALLOWED:
        return format_allowed_emotions(file.profile.allowed_emotions)
    if field in ("notes", "art", "costume"):
        return in_quotes(str(written))
    value = attrgetter(field)(file.profile)
    if isinstance(value, str):
        return value
    return str(value).removesuffix(".0")


def in_quotes(text: str) -> str:
    """As a JSON string, in which only the unprintable characters become codes."""
    escaped = [json.dumps(character, ensure_ascii=not character.isprintable())[1:-1] for character in text]
    return '"' + "".join(escaped) + '"'


class _Anchor(NamedTuple):
    """A setting or a brace that a comment can be tied to."""

    span: Span
    name: str


class _Comments:
    """Each comment tied to the setting or brace that it follows on its line, or else to the next one."""

    def __init__(self, file: ProfileFile) -> None:
        self.header: list[str] = []
        self.footer: list[str] = []
        self._above: defaultdict[str, list[str]] = defaultdict(list)
        self._beside: dict[str, str] = {}
        text = file.document.source.text
        spans = file.document.comments
        if not spans:
            return
        anchors = sorted(_find_anchors(file))
        self.header = _read_header(text, anchors)
        in_header = len([line for line in self.header if line])
        for span in spans[in_header:]:
            self._tie(text, span, anchors)

    def _tie(self, text: str, span: Span, anchors: list[_Anchor]) -> None:
        comment = text[span.start : span.end].rstrip()
        following = bisect_left(anchors, span.start, key=lambda anchor: anchor.span.start)
        if following > 0:
            previous, name = anchors[following - 1]
            if previous.end > span.start:  # The comment is inside a setting of several lines.
                self._above[name].append(comment)
                return
            if text.find("\n", previous.end, span.start) < 0:
                self._put_beside(name, comment)
                return
        if following < len(anchors):
            self._above[anchors[following].name].append(comment)
        else:
            self.footer.append(comment)

    def _put_beside(self, name: str, comment: str) -> None:
        # Beside a list, a comment that starts like a colour would not be read back.
        if name in self._beside or (name in ("outfit.accents", ALLOWED) and comment[1:2].isalnum()):
            self._above[name].append(comment)
        else:
            self._beside[name] = comment

    def around(self, name: str, line: str) -> list[str]:
        if name in self._beside:
            line += f"  {self._beside[name]}"
        return [*self._above[name], line]


def _read_header(text: str, anchors: list[_Anchor]) -> list[str]:
    """What stands above the last blank line before the first setting is about the file, and stays on top."""
    if anchors:
        text = text[: anchors[0].span.start]
    paragraphs = "\n".join(line.strip() for line in text.split("\n")).split("\n\n")
    if anchors:
        paragraphs.pop()
    header: list[str] = []
    for paragraph in paragraphs:
        comments = re.findall(r"#.*", paragraph)
        if header and comments:
            header.append("")
        header += comments
    return header


def _find_anchors(file: ProfileFile) -> list[_Anchor]:
    document = file.document
    anchors = []
    for field, setting in file.settings.items():
        place = document.place(setting.at)
        anchors.append(_Anchor(Span(place.key.start, place.value.end), field))
    assert isinstance(document.data, Pairs)
    for index, (key, value) in enumerate(document.data.items()):
        if isinstance(value, Pairs):
            name, braces = document.place((index,))
            anchors.append(_Anchor(Span(name.start, braces.start + 1), f"{fold(key)} {{"))
            anchors.append(_Anchor(Span(braces.end - 1, braces.end), f"{fold(key)} }}"))
    return anchors
