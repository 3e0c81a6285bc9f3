"""A shell script as the commands that it runs, with quotes and known variables resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from avatar_safety.pieces.piece import Kind, Piece, Unparsed, as_text
from avatar_safety.pieces.shell_syntax import DOUBLE_QUOTED, SUBSTITUTION, Word, commands
from avatar_safety.ruleset import mentioned

MAX_DEPTH = 8
_MAX_VALUE = 2000

_EXPANSION = (
    rf"(?P<run>{SUBSTITUTION})|\$(?P<name>\w++)"
    r"|\$\{(?P<braced>\w++)(?:\[[@*$\w]++\]|:?[-=](?P<default>[^}]*+))?\}"
)
_IN_QUOTES = re.compile(rf"\\(?P<escaped>[\"$`\\\n])|{_EXPANSION}", re.DOTALL)
_IN_WORD = re.compile(
    rf"'(?P<plain>[^']*+)'|(?P<quoted>{DOUBLE_QUOTED})|\\(?P<escaped>.)|{_EXPANSION}", re.DOTALL
)
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*+)(\+?)=(.*)", re.DOTALL)
_SPLIT = "\0"  # Where the value of an unquoted variable breaks into words.

_KEYWORDS = {"!", "{", "}", "if", "then", "else", "elif", "do", "while", "until", "time", "sudo"}
_KEYWORDS |= {"export", "local", "readonly", "declare", "typeset", "-a", "-A", "-r", "-ar", "-ra"}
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
# Any other program may be given a command in quotes. Its name or the command's first word tells.
_WRAPPER = re.compile(
    r"(?:.*[-_/])?(?:retry|try|run|exec|execute|repeat|flock|timeout|tmux|hyperfine)(?:[-_.].*)?"
)
_LAUNCHER = re.compile(r"(?:npx|pnpx|bunx|uvx|yarn|pnpm|npm exec|uv run|python[\d.]* -m|pip3? install) ")
_LOGGER = re.compile(r"(?i)log|print|echo|say|msg|message|notify|hint|usage|warn|error|info")
_LANGUAGES: dict[Kind, re.Pattern[str]] = {
    "py": re.compile(r"python[\d.]*|py|.*\.py|\$\{?PYTHON\}?"),
    "js": re.compile(r"node|nodejs|bun|deno|.*\.[cm]?js"),
    "ts": re.compile(r"tsx|ts-node|.*\.ts"),
    "commands": re.compile(
        r"(?:ba|da|z|k|pw|s)?sh|.*\.sh|su|eval|trap|watch|npx|concurrently|nodemon|parallel|start(?:-server-and)?-test"
    ),
}


def shell(text: str, line: int = 1, variables: Mapping[str, str] | None = None) -> list[Piece]:
    script = _Script(dict(variables or {}))
    try:
        pieces = list(script.pieces(text, line, 0))
        if script.has_set_a_word:  # A function may use a variable that is set below it.
            seen = {(piece.text, piece.lines[0]) for piece in pieces}
            pieces += [one for one in script.pieces(text, line, 0) if (one.text, one.lines[0]) not in seen]
        return pieces
    except Unparsed as why:
        return [as_text(Piece.of("commands", text, line), str(why))]


def language_of(program: str) -> Kind | None:
    """What an interpreter runs, or a script is written in."""
    name = program.rpartition("/")[2].lstrip(">")
    return next((kind for kind, names in _LANGUAGES.items() if names.fullmatch(name)), None)


class _Script:
    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = variables
        self.has_set_a_word = False

    def pieces(self, text: str, line: int, depth: int) -> Iterator[Piece]:
        if depth > MAX_DEPTH:
            raise Unparsed(f"its commands are nested more than {MAX_DEPTH} deep")
        piped: list[Word] = []
        for command in commands(text, line):
            inner: list[Word] = []
            words = self._past_assignments(
                [one for word in command.written for one in self._expanded(word, inner)]
            )
            for script in inner:
                yield from self.pieces(script.text, script.line, depth + 1)
            if words:
                yield from self._of_command(words, command.input + piped, depth)
            printed = [word for word in words[1:] if words[0].text in ("echo", "printf")]
            piped = command.input + printed if command.is_piped else []

    def _past_assignments(self, words: list[Word]) -> list[Word]:
        for n, word in enumerate(words):
            if assignment := _ASSIGNMENT.fullmatch(word.text):
                name, is_added, value = assignment.groups()
                earlier = self._variables.get(name, "")
                value = earlier + value if is_added else value
                # Either of two values may be the one that is used, as after `if` and `else`.
                if mentioned(value) or not mentioned(earlier):
                    self._variables[name] = value[:_MAX_VALUE]
                self.has_set_a_word |= bool(mentioned(value))
            elif word.text == "for" and len(words) > n + 3:
                self._variables[words[n + 1].text] = " ".join(w.text for w in words[n + 3 :])[:_MAX_VALUE]
                break
            elif word.text not in _KEYWORDS:
                return words[n:]
        return []

    def _of_command(self, words: list[Word], given: list[Word], depth: int) -> Iterator[Piece]:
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
            elif " " in word.text and mentioned(word.text) and _is_run(texts[0], word.text):
                with suppress(Unparsed):  # Then it is a sentence.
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

    def _code(self, kind: Kind, word: Word, depth: int) -> Iterator[Piece]:
        if kind == "commands":
            yield from self.pieces(word.text, word.line, depth + 1)
        else:
            yield Piece.of(kind, word.text, word.line)

    def _expanded(self, word: Word, scripts: list[Word]) -> list[Word]:
        """The words that one becomes. The commands that it substitutes are added to `scripts`."""

        def value(part: re.Match[str]) -> str:
            if run := part["run"]:
                script = run[2:-1] if run[0] == "$" else run[1:-1]
                scripts.append(Word(script, word.line + word.text.count("\n", 0, word.text.find(run))))
                printed = re.fullmatch(r"\s*(?:echo|which|command -v) (.+)", script)
                return printed[1].strip("\"' ") if printed else "$_"
            if part["escaped"]:
                return part["escaped"].strip("\n")
            known = self._variables.get(part["name"] or part["braced"]) or part["default"] or part[0]
            return _SPLIT.join(known.split()) if part[0].endswith("]}") else known

        def unquoted(part: re.Match[str]) -> str:
            if part["quoted"]:
                return _IN_QUOTES.sub(value, part["quoted"][1:-1])
            if part["plain"] is not None:
                return part["plain"]
            is_split = not part["escaped"] and not _ASSIGNMENT.match(word.text)
            return _SPLIT.join(value(part).split()) if is_split else value(part)

        whole = _IN_WORD.sub(unquoted, word.text)
        texts = [whole.replace(_SPLIT, " ")] if _ASSIGNMENT.match(word.text) else whole.split(_SPLIT)
        return [Word(text, word.line) for text in texts if text]


def _is_run(program: str, argument: str) -> bool:
    return bool(_WRAPPER.fullmatch(program) or (_LAUNCHER.match(argument) and not _LOGGER.search(program)))


def _installed(words: list[Word]) -> Iterator[Word]:
    """The arguments that name a package or an image, and not a file."""
    start = next(n for n, word in enumerate(words) if word.text in _INSTALLING)
    for word in words[start + 1 :]:
        if word.text[0] != "-" and not re.search(r"\.(?:md|txt|json|ya?ml|sh|py|[jt]s)$|\s[a-z]", word.text):
            yield word
