"""The record of what a conversation was told, in the messages that its host keeps.

A provider refuses a message with a key of ours, and only plain text suits every format. So our text is the
end of a message's text, and an invisible mark before it tells it from what anyone else wrote.
"""

from __future__ import annotations

import re
from typing import NamedTuple, Self

from selfperception.crew.refusals import RefusedError

_GROUP_MARK = "\u2063"
_PRIVATE_MARK = "\u2064"
_MARK = re.compile(r"[\u2063\u2064](?=\[INTEROCEPTION\]|\[SELF-MODEL |Your self-model follows)")
_TO_LAST_MARKER = re.compile(r".*\[/(?:INTEROCEPTION|SELF-MODEL [a-z ]{1,20})\]", re.DOTALL)


class Told(NamedTuple):
    """One text that a conversation was told."""

    text: str
    is_private: bool

    @classmethod
    def from_marked(cls, marked: str) -> Self:
        return cls(marked[1:], marked.startswith(_PRIVATE_MARK))

    @property
    def marked(self) -> str:
        """The text as it stands in a message."""
        return (_PRIVATE_MARK if self.is_private else _GROUP_MARK) + self.text


def split_marked(text: str) -> tuple[str, list[Told]]:
    """A message's own text, with no mark left in it, and our texts in it."""
    if _GROUP_MARK not in text and _PRIVATE_MARK not in text:
        return text, []
    first, *pieces = _MARK.split(text)
    kept = [first]
    record = []
    for mark, piece in zip(_MARK.findall(text), pieces, strict=True):
        ours = _TO_LAST_MARKER.match(piece)
        if ours:
            record.append(Told(ours[0], mark == _PRIVATE_MARK))
            kept[-1] = kept[-1].removesuffix("\n\n")
            kept.append(piece[ours.end() :])
        else:
            kept.append(piece)
    own = "".join(kept)
    if pieces:
        own = remove_marks(own)
    return own, record


def remove_marks(text: str) -> str:
    return text.replace(_GROUP_MARK, "").replace(_PRIVATE_MARK, "")


def check_audience(audience: str, *, was_private: bool) -> None:
    if was_private and audience != "private":
        raise RefusedError(
            "wider_audience",
            "this conversation was private, and what it was told cannot be untold. "
            'Pass audience="private", or start a new conversation',
        )
