"""Our markers, and the means by which no one else's text can pass for one."""

from __future__ import annotations

import re
import string
from unicodedata import normalize

from avatar_dsl.errors import printable

_OPENING = "[\uff3b\ufe47\u27e6\u2045\u2772\u298b\u298d\u298f\u3010\u3014\u3016\u3018\u301a\u23a1\u23a3"
_BRACKETED = re.compile(rf"[{re.escape(_OPENING)}]([^{re.escape(_OPENING)}\]]*)(\]?)")
# Letters of other scripts, small capitals and digits that look like the letters of our two words.
_LOOKALIKES = {
    "c": "\u0441\u03f2\u03c2\u1d04",
    "d": "\u0501\u1d05",
    "e": "\u0435\u03b5\u1d07",
    "f": "\u03dd\ua730",
    "i": "l1\u0456\u03b9\u04cf\u0131\u026a\u029f",
    "m": "\u043c\u03bc\u1d0d",
    "n": "\u03bd\u0274",
    "o": "0\u043e\u03bf\u1d0f",
    "p": "\u0440\u03c1\u1d18",
    "r": "\u0280",
    "s": "\u0455\ua731",
    "t": "\u0442\u03c4\u1d1b",
}
_TO_LATIN = {ord(other): letter for letter, others in _LOOKALIKES.items() for other in others}
_NOT_LETTERS = bytes(code for code in range(128) if chr(code) not in string.ascii_lowercase)
_WORDS = tuple(word.translate(_TO_LATIN).encode() for word in ("selfmodel", "interoception"))
_NO_BRACKETS = str.maketrans(_OPENING + "]", "(" * len(_OPENING) + ")")


def marker(words: str) -> str:
    return f"[SELF-MODEL {words}]\n"


def enclosed(name: str, body: str) -> str:
    return f"{marker(name)}{body}[/SELF-MODEL {name}]\n"


def defused(text: str) -> str:
    """The text at the same length, with round brackets around whatever reads as one of our markers."""
    return _BRACKETED.sub(_defuse, text)


def label(text: str) -> str:
    """Someone's words for use inside our own line."""
    return " ".join(printable(text).translate(_NO_BRACKETS).split())


def _defuse(found: re.Match[str]) -> str:
    letters = normalize("NFKD", found[1]).lower().translate(_TO_LATIN).encode("ascii", "ignore")
    if letters.translate(None, _NOT_LETTERS).startswith(_WORDS):
        return f"({found[1]}{')' * len(found[2])}"
    return found[0]
