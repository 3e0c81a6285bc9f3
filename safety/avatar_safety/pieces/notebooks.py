"""The code cells of a Jupyter notebook, with their shell escapes and magics."""

from __future__ import annotations

import re
from collections.abc import Iterator

from avatar_safety.pieces.json_lines import load, mapping, texts
from avatar_safety.pieces.markup import page
from avatar_safety.pieces.piece import LineCounter, Piece, Unparsed, blank, joined
from avatar_safety.pieces.shell import language_of, shell

_CELL_MAGIC = re.compile(r"\A\s*+%%(\w++)(.*)")
_LINE_MAGIC = re.compile(
    r"^(?P<indent>[ \t]*+)(?:\w++[ ]*+=[ ]*+)?(?:%(?:time|timeit)[ ]++"
    r"|(?P<line>(?:!++|%(?=[a-z])|(?=(?:pip|conda) install))(?P<command>(?:[^\\\n]++|\\\n?)*+)))",
    re.MULTILINE,
)
_SYNONYMS = {"javascript": "node", "js": "node", "typescript": "tsx", "system": "sh"}


def notebook(text: str) -> list[Piece]:
    data = load(text)
    if not isinstance(data.get("cells"), list):
        raise Unparsed("it is not a notebook of format 4")
    kernel = str(mapping(mapping(data.get("metadata")).get("kernelspec")).get("language")).lower()
    pieces = []
    for cell in map(mapping, data["cells"]):
        if cell.get("cell_type") == "code" and (parts := texts(cell.get("source"))):
            lines = [part.line for part in parts for _ in range(part.count("\n"))] + [parts[-1].line]
            source = "".join(parts).replace("\r", "")
            pieces += [piece.placed(lines) for piece in _of_cell(source, kernel)]
    whole = [piece for piece in pieces if piece.is_code and not piece.is_fragment]
    return joined(whole) + [piece for piece in pieces if not piece.is_code or piece.is_fragment]


def _of_cell(source: str, language: str) -> Iterator[Piece]:
    if magic := _CELL_MAGIC.match(source):
        source = _CELL_MAGIC.sub(blank, source)
        language = (
            magic[2].split()[-1] if magic[1] in ("script", "writefile") and magic[2].strip() else magic[1]
        )
    kind = language_of(_SYNONYMS.get(language, language))
    if language.lower().endswith(("html", "svg")):
        yield from page(source)
    elif kind == "commands":
        yield from shell(source)
    elif kind in ("js", "ts"):
        yield Piece.of(kind, source)
    elif not language.endswith(("markdown", "latex", ".md", ".txt")):
        lines = LineCounter(source)
        for escape in _LINE_MAGIC.finditer(source):
            yield from shell(escape["command"] or "", lines.at(escape.start()))
        code = _LINE_MAGIC.sub(lambda m: m["indent"] + ("pass" if m["line"] else "") + blank(m), source)
        yield Piece.of("py", code)
