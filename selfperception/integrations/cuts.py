"""The tags that were cut out of a reply, so that the model can be given it back as it wrote it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from selfperception.integrations.digests import compute_digest

_Position = Annotated[str, Field(pattern=r"^[0-9]{1,9}$")]  # Some stores take only text as a key.


@dataclass(frozen=True, slots=True)
class Cut:
    """What one text lost. It holds none of the text's words, so that what a program redacts is gone."""

    shown_digest: str
    pieces: dict[_Position, str]  # By their positions in the shown text.


def find_cuts(written_texts: Sequence[str], shown_texts: Sequence[str]) -> list[Cut]:
    """One for each text of a reply, or none if no text lost anything."""
    if written_texts == shown_texts:
        return []
    cuts = []
    for written, shown in zip(written_texts, shown_texts, strict=False):
        cuts.append(Cut(shown_digest=compute_digest(shown), pieces=_find_pieces(written, shown)))
    if any(cut.pieces for cut in cuts):
        return cuts
    return []


def restore_texts(shown_texts: Sequence[str], cuts: Sequence[Cut]) -> list[str]:
    """A reply's texts as the model wrote them. One that the program has edited stays as it is."""
    unused = list(cuts)
    texts = []
    for text in shown_texts:
        digest = compute_digest(text)
        for index, cut in enumerate(unused):
            if cut.shown_digest == digest:
                del unused[index]
                text = _insert_pieces(text, cut.pieces)
                break
        texts.append(text)
    return texts


def _find_pieces(written: str, shown: str) -> dict[str, str]:
    """It reads from the end, so that a tag at the start stays in one piece."""
    start = written.rfind(shown)
    if shown and start >= 0:  # The usual case must be quick, since a stream may ask at each chunk.
        ends = {"0": written[:start], str(len(shown)): written[start + len(shown) :]}
        return {position: piece for position, piece in ends.items() if piece}
    pieces: dict[str, str] = {}
    position = len(shown)
    for character in reversed(written):
        if position > 0 and character == shown[position - 1]:
            position -= 1
        else:
            pieces[str(position)] = character + pieces.get(str(position), "")
    return pieces


def _insert_pieces(text: str, pieces: dict[str, str]) -> str:
    for position in sorted(pieces, key=int, reverse=True):
        index = int(position)
        text = text[:index] + pieces[position] + text[index:]
    return text
