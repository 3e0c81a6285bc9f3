"""Intent tags in a reply."""

from __future__ import annotations

import re

# Each emotion, and whether it moves the voice up, down or neither way.
DIRECTIONS = {
    **dict.fromkeys(("warm", "excited", "playful"), 1),
    **dict.fromkeys(("concerned", "apologetic", "reassuring"), -1),
    **dict.fromkeys(("formal", "neutral"), 0),
}

_QUOTE = r"""\\?["'\u2018\u2019\u201c\u201d]"""
_TAG = (
    rf"<\s*+intent\s++emotion\s*+=\s*+(?:{_QUOTE})?(?P<name>[\w \t-]{{0,64}}+)(?:{_QUOTE})?\s*+/?>"
    r"(?:[ \t]*+</intent\s*+>)?"
)
_CODE = (
    r"^[ \t>]*+(?P<fence>(?P<mark>[`~])(?P=mark){2,}+)[^`\n]*+\n"
    r"(?s:.*?)(?:^[ \t>]*+(?P=fence)(?P=mark)*+(?=[ \t]*+(?:\r?$|<\s*+intent))|\Z)"
    r"|(?<=\n)\r?\n(?:(?:[ ]{4}|\t).*+\n?)++"
    r"|(?P<ticks>`++)(?:(?:[^\n]|\n(?!\r?\n)){1,500}?(?<!`)(?P=ticks)(?!`))?"
)
_TAG_OR_CODE = re.compile(rf"{_CODE}|{_TAG}", re.IGNORECASE | re.MULTILINE)


def without_tags(text: str) -> tuple[str, str | None]:
    """The text without its tags, and the last one's emotion if it is known. Markdown code is left alone."""
    tags = [match for match in _TAG_OR_CODE.finditer(text) if match["name"] is not None]
    if not tags:
        return text, None
    starts = [0, *(tag.end() for tag in tags)]
    first, *rest = (
        text[start:end] for start, end in zip(starts, [*(t.start() for t in tags), None], strict=True)
    )
    kept, gap = [first.rstrip()], first[len(first.rstrip()) :]
    for part in rest:
        words = part.strip()
        space = part[: len(part) - len(part.lstrip())]
        gap = _one_gap(gap, space, words)
        if words:
            # At the start of a reply, the space that set the tag apart goes with it.
            kept += [gap if kept[-1] else "", words]
            gap = part[len(part.rstrip()) :]
    name = tags[-1]["name"].strip().lower()
    return "".join(kept) + (gap if rest[-1].strip() else ""), name if name in DIRECTIONS else None


def _one_gap(before: str, after: str, following: str) -> str:
    """The white space on the two sides of a tag, as one."""
    if "\n" in after:  # The line ends of the wider side, and the indent of the next line.
        wider = max(after, before, key=lambda gap: gap.count("\n"))
        return wider.strip(" \t") + after.rpartition("\n")[2]
    if "\n" not in before and not after and following[:1] in tuple(".,;:!?)"):
        return ""
    return before or after
