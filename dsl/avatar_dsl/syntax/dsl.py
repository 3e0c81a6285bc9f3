"""The DSL's syntax: Lark's tree becomes a `Document`, and Lark's errors become ours."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from avatar_dsl.errors import InputError, quoted
from avatar_dsl.syntax.document import NO_VALUE, At, Document, Pairs, Place, SourceText, Span
from avatar_dsl.vocabulary import fold

_VALUES = {"STRING", "CALL", "WORDS", "FIRST_HEX", "NEXT_HEX"}
_COMMENT = re.compile(r"#[^\n]*")
_HEX = r"#(?:[0-9a-f]{3}){1,2}\b"
_ALONE = r"(?=[^\S\n]*+(?:[\n,;\]}#]|\Z))"
_COLOR_AS_COMMENT = re.compile(
    rf"[ \t,]*+({_HEX})|[ \t]*+,[ \t]*+(#\w++){_ALONE}|[\s,]*+({_HEX}){_ALONE}", re.IGNORECASE
)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", keep_all_tokens=True)


def parse_dsl(source: SourceText) -> Document:
    try:
        tree = _parser().parse(source.text)
    except UnexpectedInput as error:
        raise _syntax_error(source, error) from None
    whole = Span(0, len(source.text))
    places: dict[At, Place] = {(): Place(whole, whole)}
    data = _read_pairs(source, tree, (), places)
    return Document(source, data, lambda: places, _find_comments(source.text, tree))


def _read_pairs(source: SourceText, parent: Tree[Token], at: At, places: dict[At, Place]) -> Pairs:
    pairs: list[tuple[str, object]] = []
    nodes = [child for child in parent.children if isinstance(child, Tree)]
    for index, node in enumerate(nodes):
        here = (*at, index)
        key, *rest = [child for child in node.children if isinstance(child, Token) and child.type != "COMMA"]
        key_span = _span(key)
        value: object
        if node.data == "group":
            opening = next(token for token in rest if token == "{")
            places[here] = Place(key_span, _span(opening, rest[-1]))
            value = _read_pairs(source, node, here, places)
        else:
            written = rest[1:] or rest  # With no value, the colon stands for it.
            places[here] = Place(key_span, _span(written[0], written[-1]))
            atoms = [token for token in written if token.type in _VALUES]
            for position, atom in enumerate(atoms):
                places[(*here, position)] = Place(key_span, _span(atom))
            value = _read_value(source, atoms, in_brackets=written[0].type == "LSQB")
            if fold(key).endswith("accents"):
                for token in (*atoms[-1:], written[-1]):
                    _refuse_lost_accent(source, _span(token).end)
        pairs.append((str(key), value))
    return Pairs(pairs)


def _read_value(source: SourceText, atoms: list[Token], *, in_brackets: bool) -> object:
    texts = [_text(source, atom) for atom in atoms]
    if in_brackets or len(texts) > 1:
        return texts
    if texts:
        return texts[0]
    return NO_VALUE


def _refuse_lost_accent(source: SourceText, offset: int) -> None:
    """In `accents: gold #fff` the second colour is a comment to the grammar, and would vanish."""
    lost = _COLOR_AS_COMMENT.match(source.text, offset)
    if lost:
        hint = 'Put commas between accents. To start a comment, put a space after "#".'
        which = lost.lastindex or 0
        raise source.error(Span(*lost.span(which)), f"is {quoted(lost[which])} an accent or a comment?", hint)


def _text(source: SourceText, token: Token) -> str:
    if token.type != "STRING":
        return str(token)
    if token[0] == "'":
        return token[1:-1]
    try:
        return str(json.loads(token, strict=False))
    except json.JSONDecodeError:
        hint = r"Text takes JSON's escapes. Write a backslash as \\."
        raise source.error(_span(token), "unknown escape in text", hint) from None


def _span(first: Token, last: Token | None = None) -> Span:
    return Span(first.start_pos or 0, (last or first).end_pos or 0)


def _find_comments(text: str, tree: Tree[Token]) -> tuple[Span, ...]:
    """Between two tokens there is only white space and comments."""
    comments: list[re.Match[str]] = []
    offset = 0
    for token in tree.scan_values(bool):
        comments += _COMMENT.finditer(text, offset, token.start_pos or 0)
        offset = token.end_pos or 0
    comments += _COMMENT.finditer(text, offset)
    return tuple(Span(*comment.span()) for comment in comments)


def _syntax_error(source: SourceText, error: UnexpectedInput) -> InputError:
    # The parser's stack still holds the brackets that are open.
    stack = [item for item in error.interactive_parser.parser_state.value_stack if isinstance(item, Token)]
    unclosed = [token for token in stack if token.type in ("LBRACE", "LSQB")]
    if any(token.type in ("RBRACE", "RSQB") for token in stack):
        unclosed.pop()
    token: Token | None = getattr(error, "token", None)
    at_end = token is not None and token.type == "$END"
    start = error.pos_in_stream or 0
    found = source.text[start] if token is None else str(token)
    span = Span(start, start + len(found))
    in_list = bool(unclosed) and unclosed[-1] == "["
    is_key = token is not None and token.type == "KEY"
    if in_list and (at_end or found in ("{", "}") or is_key):
        return source.error(_span(unclosed[-1]), 'this "[" is never closed', 'Close it with "]".')
    if unclosed and (at_end or found == "{"):
        hint = 'Close it with "}". A group cannot hold another group.'
        return source.error(_span(unclosed[-1]), 'this "{" is never closed', hint)
    if found in ('"', "'"):
        return source.error(
            span, "this quote is never closed", r"Close it on the same line; \n is a line end."
        )
    if token and token.type == "STRING":
        return source.error(
            span, "unexpected text in quotes", "A key takes no quotes, and a list takes commas."
        )
    if found.startswith(("//", "/*")):
        return source.error(span, f"unexpected {quoted(found)}", 'A comment starts with "#".')
    if token and token.type == "WORDS" and not in_list and found[0].isalpha():
        key, _, value = found.partition(" ")
        setting = f"{key}: {value or '…'}"
        hint = f"Did you mean {quoted(setting)}?"
        return source.error(Span(start, start + len(key)), f'expected ":" or "{{" after {quoted(key)}', hint)
    hints = {
        "(": "A list is written [30, 40, 30], and a colour hsl(30, 40%, 30%).",
        "}": "No group is open here.",
    }
    hint = hints.get(found, 'A setting is "key: value", and a group is "hair { style: long }".')
    return source.error(span, f"unexpected {quoted(found)}", hint)
