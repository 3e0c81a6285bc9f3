"""A shell script as the commands that it runs, with quotes and known variables resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from avatar_safety.pieces.piece import Kind, LineCounter, Piece, Unparsed, as_text
from avatar_safety.ruleset import mentioned

MAX_DEPTH = 8
_MAX_VALUE = 2000

_SUBSTITUTION = r"\$\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)|`[^`]*+`"
_DOUBLE_QUOTED = rf'"(?:[^"\\$`]++|\\.|{_SUBSTITUTION}|[$`])*+"'
_TOKEN = re.compile(
    r"(?:[^\S\n]|\\\n|#[^\n]*+)++"
    r"""|<<-?[ ]*+\\?['"]?(?P<heredoc>[A-Za-z_][\w-]*+)['"]?"""
    r"|(?P<end>\n|&&|\|\||[;&|()])"
    rf"""|(?P<word>(?:'[^']*+'|{_DOUBLE_QUOTED}|\\.|{_SUBSTITUTION}|\$\{{[^}}]*+\}}|[^\s;&|()'"`\\<]|<<<|<(?!<))++|<<|\\)"""
    r"|(?P<stray>.)",
    re.DOTALL,
)
_EXPANSION = (
    rf"(?P<run>{_SUBSTITUTION})|\$(?P<name>\w++)"
    r"|\$\{(?P<braced>\w++)(?:\[[@*]\]|:?[-=](?P<default>[^}]*+))?\}"
)
_IN_QUOTES = re.compile(rf"\\(?P<escaped>[\"$`\\\n])|{_EXPANSION}", re.DOTALL)
_IN_WORD = re.compile(
    rf"'(?P<plain>[^']*+)'|(?P<quoted>{_DOUBLE_QUOTED})|\\(?P<escaped>.)|{_EXPANSION}", re.DOTALL
)
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*+)\+?=(.*)", re.DOTALL)
_SPLIT = "\0"  # Where the value of an unquoted variable breaks into words.

_KEYWORDS = {"!", "{", "}", "if", "then", "else", "elif", "do", "while", "until", "time", "sudo"}
_KEYWORDS |= {"export", "local", "readonly", "declare"}
# These print, search or move what they are given, and never run it.
_INERT = {
    ":",
    "::",
    "rem",
    "echo",
    "printf",
    "write-host",
    "log",
    "info",
    "warn",
    "warning",
    "error",
    "die",
    "fail",
}
_INERT |= {"grep", "egrep", "rg", "sed", "awk", "jq", "git", "gh", "make", "test", "[", "[[", "case", "which"}
_INERT |= {"cat", "cd", "cp", "ls", "mkdir", "mv", "rm", "touch", "tee"}
_INSTALLING = {"install", "add", "i", "pull", "dlx", "npx", "uvx", "--with", "--from", "docker", "podman"}
_REMOVING = {"uninstall", "remove", "purge", "rm", "ls", "list", "show", "why"}
_LANGUAGES: dict[Kind, re.Pattern[str]] = {
    "py": re.compile(r"python[\d.]*|py|.*\.py|\$\{?PYTHON\}?"),
    "js": re.compile(r"node|nodejs|bun|deno|.*\.[cm]?js"),
    "ts": re.compile(r"tsx|ts-node|.*\.ts"),
    "commands": re.compile(
        r"(?:ba|da|z|k|pw|s)?sh|.*\.sh|su|eval|trap|watch|npx|concurrently|nodemon|parallel|start(?:-server-and)?-test"
    ),
}


class _Word(NamedTuple):
    text: str
    line: int


@dataclass
class _Command:
    written: list[_Word] = field(default_factory=list)
    input: list[_Word] = field(default_factory=list)
    is_piped: bool = False


def shell(text: str, line: int = 1, variables: Mapping[str, str] | None = None) -> list[Piece]:
    try:
        return list(_Script(dict(variables or {})).pieces(text, line, 0))
    except Unparsed as why:
        return [as_text(Piece.of("commands", text, line), str(why))]


def language_of(program: str) -> Kind | None:
    """What an interpreter runs, or a script is written in."""
    name = program.rpartition("/")[2].lstrip(">")
    return next((kind for kind, names in _LANGUAGES.items() if names.fullmatch(name)), None)


def _commands(text: str, first_line: int) -> Iterator[_Command]:
    lines, offset = LineCounter(text, first_line), 0
    on_this_line, heredocs = [_Command()], []
    while token := _TOKEN.match(text, offset):
        offset, command = token.end(), on_this_line[-1]
        if token["stray"]:
            raise Unparsed("it has a syntax error")
        if token["word"]:
            command.written.append(_Word(token["word"], lines.at(token.start())))
        elif token["heredoc"]:
            heredocs.append((command, token["heredoc"]))
        elif token["end"] == "\n":
            for owner, mark in heredocs:
                end = re.compile(rf"^[ \t]*+{mark}[ \t]*+$", re.MULTILINE).search(text, offset)
                if end is None:
                    raise Unparsed("it has a syntax error")
                owner.input.append(_Word(text[offset : end.start()], lines.at(offset)))
                offset = end.end()
            yield from on_this_line
            on_this_line, heredocs = [_Command()], []
        elif token["end"]:
            command.is_piped = token["end"] == "|"
            on_this_line.append(_Command())
    yield from on_this_line


class _Script:
    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = variables

    def pieces(self, text: str, line: int, depth: int) -> Iterator[Piece]:
        if depth > MAX_DEPTH:
            raise Unparsed(f"its commands are nested more than {MAX_DEPTH} deep")
        piped: list[_Word] = []
        for command in _commands(text, line):
            inner: list[_Word] = []
            words = self._past_assignments(
                [one for word in command.written for one in self._expanded(word, inner)]
            )
            for script in inner:
                yield from self.pieces(script.text, script.line, depth + 1)
            if words:
                yield from self._of_command(words, command.input + piped, depth)
            printed = [word for word in words[1:] if words[0].text in ("echo", "printf")]
            piped = command.input + printed if command.is_piped else []

    def _past_assignments(self, words: list[_Word]) -> list[_Word]:
        for n, word in enumerate(words):
            if assignment := _ASSIGNMENT.fullmatch(word.text):
                self._variables[assignment[1]] = assignment[2][:_MAX_VALUE]
            elif word.text == "for" and len(words) > n + 3:
                self._variables[words[n + 1].text] = " ".join(w.text for w in words[n + 3 :])[:_MAX_VALUE]
                break
            elif word.text not in _KEYWORDS:
                return words[n:]
        return []

    def _of_command(self, words: list[_Word], given: list[_Word], depth: int) -> Iterator[Piece]:
        texts = [word.text for word in words]
        is_inert = texts[0].lower() in _INERT or not _REMOVING.isdisjoint(texts[1:2])
        # Text is code where an interpreter gets it, or where it is written to a script.
        candidates = texts[1:] if is_inert else texts
        languages = [kind for text in candidates if " " not in text and (kind := language_of(text))]
        for n, word in enumerate(words[1:] if not is_inert else (), start=1):
            if re.fullmatch(r"-\w*[cep]|--eval|<<<", texts[n - 1]) and languages:
                yield from self._code(
                    languages[-1] if language_of(texts[n - 2]) else languages[0], word, depth
                )
            elif " " in word.text and language_of(texts[0]) == "commands" and "." not in texts[0]:
                yield from self._code("commands", word, depth)
        for word in given if languages else ():
            yield from self._code(languages[-1], word, depth)
        # A DevTools command may be sent by any program.
        yield from (Piece.of("js", f"({w.text})", w.line) for w in words + given if '"method"' in w.text)
        if is_inert:
            return
        named = [word for word in words if mentioned(word.text)]
        if named:
            plain = (text if not re.search(r"\s", text) or text[0] == "-" else "_" for text in texts)
            yield Piece.item("commands", " ".join(plain), named[0].line)
        if not _INSTALLING.isdisjoint(texts):
            for word in _installed(words):
                yield Piece.item("packages", word.text, word.line)

    def _code(self, kind: Kind, word: _Word, depth: int) -> Iterator[Piece]:
        if kind == "commands":
            yield from self.pieces(word.text, word.line, depth + 1)
        else:
            yield Piece.of(kind, word.text, word.line)

    def _expanded(self, word: _Word, scripts: list[_Word]) -> list[_Word]:
        """The words that one becomes. The commands that it substitutes are added to `scripts`."""

        def value(part: re.Match[str]) -> str:
            if run := part["run"]:
                script = run[2:-1] if run[0] == "$" else run[1:-1]
                scripts.append(_Word(script, word.line + word.text.count("\n", 0, word.text.find(run))))
                printed = re.fullmatch(r"\s*(?:echo|which|command -v) (.+)", script)
                return printed[1].strip("\"' ") if printed else "$_"
            if part["escaped"]:
                return part["escaped"].strip("\n")
            return self._variables.get(part["name"] or part["braced"]) or part["default"] or part[0]

        def unquoted(part: re.Match[str]) -> str:
            if part["quoted"]:
                return _IN_QUOTES.sub(value, part["quoted"][1:-1])
            if part["plain"] is not None:
                return part["plain"]
            is_split = not part["escaped"] and not _ASSIGNMENT.match(word.text)
            return _SPLIT.join(value(part).split()) if is_split else value(part)

        return [_Word(text, word.line) for text in _IN_WORD.sub(unquoted, word.text).split(_SPLIT) if text]


def _installed(words: list[_Word]) -> Iterator[_Word]:
    """The arguments that name a package or an image, and not a file."""
    start = next(n for n, word in enumerate(words) if word.text in _INSTALLING)
    for word in words[start + 1 :]:
        if word.text[0] != "-" and not re.search(r"\.(?:md|txt|json|ya?ml|sh|py|[jt]s)$|\s[a-z]", word.text):
            yield word
