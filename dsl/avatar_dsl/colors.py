"""Colour notations, each read to `#rrggbb`."""

from __future__ import annotations

import colorsys
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from avatar_dsl.color_names import Part, hex_to_rgb
from avatar_dsl.color_words import all_names, find_example_color, meant_by, skin_tone
from avatar_dsl.errors import ValueProblem, quoted
from avatar_dsl.vocabulary import closest, fold

_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
_CALL = re.compile(r"(rgb|hsl)\s*\((.*)\)", re.DOTALL)
_NAME_AND_CODE = re.compile(r"([a-z][a-z_ \t-]{0,39})\([ \t]*(#\w+)[ \t]*\)")
_COMPONENT = re.compile(r"([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))(%|deg|°)?")
_FORMS = "A colour is #rgb, #rrggbb, a name such as dark brown, rgb(59, 42, 32) or hsl(22, 30%, 18%)."
# Each component's name, its largest value, and the units it may carry.
_COMPONENTS: dict[str, list[tuple[str, int, tuple[str, ...]]]] = {
    "rgb": [(name, 255, ("%",)) for name in ("red", "green", "blue")],
    "hsl": [("hue", 360, ("deg", "°")), ("saturation", 100, ("%",)), ("lightness", 100, ("%",))],
}


class _Reading(NamedTuple):
    code: str  # As `#rrggbb`.
    notation: str  # As its author wrote it, tidied.


def to_hex(value: object, part: Part = "cloth") -> str:
    """`part` decides a name such as dark brown, which is one colour on hair and another on skin.

    A name is CSS's, an everyday one, or one that the block uses for any part.
    """
    return _read(value, part).code


def tidy(value: object, part: Part = "cloth") -> str:
    """The colour in the notation that its author chose, with one spelling of that notation."""
    return _read(value, part).notation


def name_beside_code(value: object) -> str | None:
    """The name in a value such as `dark brown (#3b2a20)`. The code alone gives the colour."""
    if not isinstance(value, str):
        return None
    match = _NAME_AND_CODE.fullmatch(value.strip().lower())
    if match is None:
        return None
    return _tidy_name(match[1])


def hsl_notation(value: object) -> str:
    """ProbOS's `[hue, saturation, lightness]` as `hsl(…)`."""
    if isinstance(value, list | tuple) and len(value) == 3:
        parts = [part if isinstance(part, str) else quoted(part) for part in value]
        return f"hsl({', '.join(parts)})"
    raise ValueProblem("color_hsl takes three numbers", "For example: [30, 40, 30].")


def _read(value: object, part: Part) -> _Reading:
    if not isinstance(value, str):
        raise ValueProblem(f"expected one colour, not {quoted(value)}", _FORMS)
    text = value.strip().lower()
    if _HEX.fullmatch(text):
        if len(text) == len("#rgb"):
            text = "#" + "".join(digit * 2 for digit in text[1:])
        return _Reading(text, text)
    call = _CALL.fullmatch(text)
    if call:
        return _read_call(call[1], call[2])
    name_and_code = _NAME_AND_CODE.fullmatch(text)
    if name_and_code:
        code = to_hex(name_and_code[2], part)
        return _Reading(code, f"{_tidy_name(name_and_code[1])} ({code})")
    if part == "skin":
        tone = skin_tone(text)
        if tone:
            return _Reading(tone, _tidy_name(text))
    name = fold(text)
    if name in _css_names():
        return _Reading(_css_names()[name], name)
    color = _css_names().get(meant_by(text)) or find_example_color(meant_by(text), part)
    if color:
        return _Reading(color, _tidy_name(text))
    raise ValueProblem(f"unknown colour {quoted(value)}", _hint(text))


def _tidy_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())


def _read_call(function: str, arguments: str) -> _Reading:
    parts = arguments.replace(",", " ").split()
    if len(parts) != 3:
        raise ValueProblem(f"{function}() takes three numbers, not {len(parts)}", _FORMS)
    numbers = []
    for part, (name, top, units) in zip(parts, _COMPONENTS[function], strict=True):
        match = _COMPONENT.fullmatch(part)
        if not match or (match[2] and match[2] not in units):
            raise ValueProblem(f"the {name} in {function}() must be a number, not {quoted(part)}", _FORMS)
        limit = 100 if match[2] == "%" else top
        if not 0 <= float(match[1]) <= limit:
            raise ValueProblem(f"{name} {quoted(part)} is out of range", f"Use 0 to {limit}.")
        numbers.append(round(abs(float(match[1])) * top / limit, 3))
    if function == "rgb":
        color = _hex(*numbers)
        return _Reading(color, "rgb({}, {}, {})".format(*hex_to_rgb(color)))
    hue, saturation, lightness = numbers
    channels = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
    color = _hex(*(255 * channel for channel in channels))
    return _Reading(color, f"hsl({hue:g}, {saturation:g}%, {lightness:g}%)")


def _hex(*channels: float) -> str:
    # Halves round up, as in browsers; the margin absorbs the error of the HSL arithmetic.
    return "#" + "".join(f"{int(channel + 0.500001):02x}" for channel in channels)


@cache
def _css_names() -> dict[str, str]:
    import webcolors  # Most profiles never need the table.

    names = {name: webcolors.name_to_hex(name) for name in webcolors.names()}
    names["rebeccapurple"] = "#663399"  # webcolors stops at CSS 3, and CSS 4 added this one name.
    del names["brown"]  # In CSS it is a brick red, which nobody means.
    del names["navy"]  # In CSS it is an electric blue, which no navy suit has.
    return names


def _hint(text: str) -> str:
    if _HEX.fullmatch("#" + text):
        return f"Did you mean #{text}?"
    if len(text.split()) > 1 and all(word in _css_names() or _HEX.fullmatch(word) for word in text.split()):
        return "Put a comma between colours."
    if text.startswith("#"):
        return 'A hex colour has 3 or 6 digits, 0-9 and a-f. To start a comment, put a space after "#".'
    match = closest(text, [*all_names(), *_css_names()], cutoff=0.7)
    if match:
        return f'Did you mean "{match}"? {_FORMS}'
    return _FORMS
