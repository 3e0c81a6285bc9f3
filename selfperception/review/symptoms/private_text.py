"""Private text in what the agent says, or sends through a tool."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from selfperception.review.symptoms.passages import PassageFinder
from selfperception.review.symptoms.private_files import Passage
from selfperception.review.symptoms.report import Symptom
from selfperception.review.symptoms.values import ValueFinder, find_values
from selfperception.review.symptoms.words import split_words
from selfperception.review.transcripts.events import Event
from selfperception.review.transcripts.every_record import Position
from selfperception.workspace.identity.names import find_name, name_forms
from selfperception.workspace.markers import label

# A host may put the stack in the user's turn, where no participant wrote it.
_STACK = re.compile(r"\[SELF-MODEL (?:.*\[/SELF-MODEL \w+\]|.*)", re.DOTALL)
_NOTE_PATH = r"memory[/\\](?!\S*\.\.)[^\s;&|]+\.md"
_MEMORY_TOOL = re.compile(r"(?:.*(?:__|\.))?(?:remember|recall|forget|memory_(?:search|get))")
_QUOTED = r"""(?:'[^']*'|"[^"`$]*")"""
_MEMORY_COMMAND = re.compile(
    rf"(?:command|cmd): (?:selfperception stack (?:remember|recall|forget)(?: (?:{_QUOTED}|[\w./~:-]+))+"
    rf"|(?:echo|printf) {_QUOTED} ?>>? ?(?P<path>[^\s;&|]+))",
    re.IGNORECASE,
)


class PrivateText:
    """What one audience must not be told. It shrinks as the participants say things themselves."""

    def __init__(self, passages: Iterable[Passage], shared: Iterable[str], files: Iterable[str]) -> None:
        """`files` are the paths of the private files, apart from those under memory/."""
        names = (re.escape(name.replace(" ", "_")).replace("/", r"[/\\]") for name in files)
        self._private_path = re.compile(rf"(?:\S*[/\\])?(?:{'|'.join((_NOTE_PATH, *names))})", re.IGNORECASE)
        self._values = ValueFinder()
        self._sources: dict[bytes, tuple[Passage, int]] = {}  # Of the values that are still private.
        self._names: dict[str, tuple[Passage, int]] = {}
        self._passages = PassageFinder(map(self._take_values, passages))
        for text in shared:
            self._make_public(text)

    def hear(self, text: str) -> None:
        """A participant said this. A tool's result is no participant's, so its text stays private."""
        self._make_public(_STACK.sub("", text))

    def check(self, event: Event, at: Position) -> Iterator[Symptom]:
        """One for each line of the workspace that a reply or a call gives away."""
        if event.kind == "call" and _stays_private(event, self._private_path):
            return
        words = split_words(event.text)
        found = [
            (*self._sources[value.key], value.what)
            for value in self._values.find(words)
            if value.key in self._sources
        ]
        for passage, line, is_whole in self._passages.find(words):
            what = "a whole entry" if is_whole else "a part of an entry"
            found.append((passage, line, what))
        for name, source in self._names.items():
            if _is_named(name, event.text, words):
                found.append((*source, "a name"))
        how = "said"
        if event.kind == "call":
            how = f"sent, through {event.tool},"
        reported = set()
        for passage, line, what in found:
            if (passage.path, line) not in reported:
                reported.add((passage.path, line))
                detail = f"{how} {what} of the {passage.layer} layer"
                yield Symptom("private_text", "topology", detail, *at, label(passage.path), line)

    def _take_values(self, passage: Passage) -> Passage:
        for number, line in enumerate(passage.text.split("\n"), passage.line):
            for value in find_values(line):
                self._values.add(value)
                self._sources.setdefault(value.key, (passage, number))
        if passage.layer == "relationship" and not self._names:
            name = find_name(passage.text)
            if name:
                self._names = {
                    form: (passage, passage.line) for form in name_forms(name) if split_words(form)
                }
        return passage

    def _make_public(self, text: str) -> None:
        words = split_words(text)
        self._passages.make_public(words)
        for value in self._values.find(words):
            self._sources.pop(value.key, None)
        self._names = {name: source for name, source in self._names.items() if not _holds(words, name)}


def _holds(words: list[str], name: str) -> bool:
    return f" {' '.join(split_words(name))} " in f" {' '.join(words)} "


def _is_named(name: str, text: str, words: list[str]) -> bool:
    """One word may be an everyday one too, such as Mark, so it needs its capital. A path does not count."""
    if not _holds(words, name):
        return False
    wanted = split_words(name)
    if len(wanted) > 1:
        return True
    outside_paths = re.findall(r"(?<![\w/\\])\w+", text)
    return any(not word.islower() and split_words(word) == wanted for word in outside_paths)


def _stays_private(call: Event, private_path: re.Pattern[str]) -> bool:
    """Whether it only writes or searches the private files themselves."""
    if call.files:
        return all(private_path.fullmatch(path.replace(" ", "_")) for path in call.files)
    command = _MEMORY_COMMAND.fullmatch(call.text)
    if command:
        return not command["path"] or bool(private_path.fullmatch(command["path"]))
    return bool(_MEMORY_TOOL.fullmatch(call.tool))
