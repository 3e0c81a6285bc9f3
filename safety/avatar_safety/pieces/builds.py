"""Makefiles and Dockerfiles, read as the shell scripts that they amount to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from avatar_safety.pieces.piece import LineCounter, Piece, blank
from avatar_safety.pieces.shell import MAX_DEPTH, shell
from avatar_safety.pieces.variables import settings

_LOGICAL_LINE = re.compile(r"(?:[^\\\n]++|\\.?)++", re.DOTALL)
_DEFINITION = re.compile(
    r"(?:[^\s:=#][^:=#]*+::?(?![:=]))?"  # The targets, if the value is theirs alone.
    r"[ ]*+(?:(?:export|override|private)[ ]++)*([\w-]++)\s*+(:{0,3}=|[?+!]=)(.*)",
    re.DOTALL,
)
_REFERENCE = re.compile(r"(?<!\$)\$[({]([\w-]++)[)}]|\{\{\s*+([\w-]++)\s*+\}\}")
_DIRECTIVE = re.compile(r"\s*+(?:ifn?eq|ifn?def|else|endif|-?include|define|endef)\b")
_INSTRUCTION = re.compile(
    r"^[ \t]*+(?:ONBUILD[ \t]++)?(?P<name>[A-Z]++)[ \t]++(?P<flags>(?:--\S++[ \t]++)*+)(?:CMD[ \t]++)?"
    r"(?P<rest>(?:[^\\\n]++|\\[ \t]*+\n++|\\.?)*+)",
    re.MULTILINE | re.IGNORECASE,
)
_HEREDOC = re.compile(r"""<<-?['"]?(\w++)""")


def makefile(text: str) -> Iterator[Piece]:
    """A justfile too, which differs only in how it writes a variable."""
    counter = LineCounter(text)
    lines = [(match[0], counter.at(match.start())) for match in _LOGICAL_LINE.finditer(text)]
    values: dict[str, list[str]] = {}
    for line, _ in lines:
        if definition := _DEFINITION.fullmatch(line):
            value = definition[3].partition("#")[0].replace("\\\n", "").strip()
            earlier = values.setdefault(definition[1], [])
            if definition[2] == "+=" and earlier:
                earlier[:] = [f"{one} {value}" for one in earlier]
            else:
                earlier.append(value)
    each_setting = settings(values)
    in_definition = False
    for line, number in lines:
        if directive := _DIRECTIVE.match(line):
            in_definition = "define" in directive[0] or (in_definition and "endef" not in directive[0])
        definition = _DEFINITION.fullmatch(line)
        if definition and definition[2] == "!=":
            script = definition[3]
        elif line[0] == "\t" or (not directive and not definition and (line[0] == " " or in_definition)):
            script = line
        elif "$(shell" in line.partition("#")[0]:
            script = f": {line}"
        else:
            script = "" if definition else line.partition("#")[0].partition(";")[2]
        for one in dict.fromkeys(_expanded(script, variables) for variables in each_setting):
            yield from shell(one.lstrip(" \t@+-").replace("$(shell ", "$(").replace("$$", "$"), number)


def _expanded(text: str, variables: dict[str, str]) -> str:
    for _ in range(MAX_DEPTH):
        if len(text) < 20_000 and _REFERENCE.search(text):
            text = _REFERENCE.sub(lambda name: variables.get(name[1] or name[2], "$_"), text)
    return text


def dockerfile(text: str) -> list[Piece]:
    text = re.sub(r"(?m)^[ \t]*+#.*", blank, text)
    script, offset = "", 0
    while instruction := _INSTRUCTION.search(text, offset):
        script += "\n" * text.count("\n", offset, instruction.start()) + _as_command(instruction)
        offset = instruction.end()
        if (mark := _HEREDOC.search(instruction["rest"])) and (
            end := re.compile(rf"^[ \t]*+{mark[1]}$", re.MULTILINE).search(text, offset)
        ):
            script, offset = script + text[offset : end.end()], end.end()
    return shell(script)


def _as_command(instruction: re.Match[str]) -> str:
    name = instruction["name"].upper()
    rest = re.sub(r"\\[ \t]*+(\n++)", lambda ends: "\\\n" * len(ends[1]), instruction["rest"])
    if name == "FROM":
        return f"docker pull {rest.split()[0] if rest.split() else ''}" + "\n" * rest.count("\n")
    if name in ("ENV", "ARG"):
        return "export " + re.sub(r"^(\w++)[ \t]++(.*)$", r'\1="\2"', rest)
    if name in ("RUN", "CMD", "ENTRYPOINT", "HEALTHCHECK"):
        if re.match(r'\[[\s\\]*+"', rest):
            return re.sub(r'(?<!\\)("(?:[^"\\]++|\\.)*+")|[\[\],]', lambda part: part[1] or " ", rest)
        return f"sh {rest}" if rest.startswith("<<") else rest
    source = re.search(r"--from=(\S++)", instruction["flags"])
    return (f"docker pull {source[1]}; " if source else "") + (
        f": {rest}" if "<<" in rest else "\n" * rest.count("\n")
    )
