"""What to add to a conversation, so that it knows the present block or stack.

A conversation only grows. It is told the whole text once, and then an update whenever something has changed.
All that it knows is worked out from the texts that it was told, so nothing else has to be kept.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from selfperception.projector.fixed_text import GUIDE, UPDATE
from selfperception.projector.notices import PIPELINE_VERSION, version_notices
from selfperception.projector.sections import (
    BLOCK,
    Lines,
    find_sections,
    read_lines,
    write_changed_lines,
    write_section,
)
from selfperception.projector.stack_updates import write_stack_update

_VERSION = "pipeline_version"
_NOTICE = "notice"
# An agent is in one of these states during every model call.
_BUSY = ("thinking", "responding", "working")
_PRIVATE_LINE = re.compile(
    r"""^(?:
        audience:[ ]private\b
      | notice:[ ].*The[ ]Captain's[ ]note:[ ]
      | notice:[ ]Joint[ ]review[ ][0-9]+[ ]awaits
    )""",
    re.MULTILINE | re.VERBOSE,
)


def write_update(now: str, told: Sequence[str]) -> str:
    """The text to add to a conversation that was `told` these texts, oldest first. Empty if it needs none.

    `now` is a block, a stack, or a stack that ends with a block. A part that it lacks is left as it was told.
    A notice with the same words as the last one that was told is not repeated.
    """
    stack, marker, rest = now.partition(f"[{BLOCK}]\n")
    parts = [write_stack_update(stack, told), _write_block_update(marker + rest, told)]
    return "\n".join(part.rstrip("\n") for part in parts if part)


def write_withdrawal(told: Sequence[str]) -> str:
    """The update for an agent that has no block any more. Empty if it knows no look."""
    known = _replay(told)
    if known is None:
        return ""
    # The version stays as it was told, so that a later block brings the notice of a new one.
    return _write_changes(known, {_VERSION: known.get(_VERSION, [PIPELINE_VERSION])})


def holds_private_text(told: Sequence[str]) -> bool:
    """Whether these texts hold a private stack, a note of the Captain's or a notice of a review."""
    return any(_PRIVATE_LINE.search(text) for text in set(told))


def is_update(body: str) -> bool:
    """Whether the text between a block's markers has only the lines that changed."""
    return body.startswith(UPDATE)


def apply_block(body: str, known: Lines | None) -> Lines | None:
    """The lines that hold after a whole block, or after an update, which changes `known` in place."""
    if not is_update(body):
        return read_lines(body)
    if known is None:
        return None
    return read_lines(body, onto=known)


def _write_block_update(block: str, told: Sequence[str]) -> str:
    known = _replay(told)
    if known is None or not block:
        return block
    [body] = find_sections(block, BLOCK)
    present = read_lines(body)
    if known.get(_VERSION) != present[_VERSION]:
        return _write_new_version(body, known, present)
    if GUIDE in body and not any(GUIDE in text for text in told):
        return block  # It began with the notice that the agent had left the rollout.
    if GUIDE not in body and known.keys() - present.keys():
        known.pop(_NOTICE, None)  # The agent is leaving, which it is told even if it has left before.
    return _write_changes(known, present)


def _replay(told: Sequence[str]) -> Lines | None:
    """The lines that hold after all these texts. None if they have no whole block."""
    known: Lines | None = None
    for text in _drop_repeats(told):
        for body in find_sections(text, BLOCK):
            known = apply_block(body, known)
    return known


def _drop_repeats(told: Sequence[str]) -> list[str]:
    """Only the last telling of a text counts. In a long conversation, most updates repeat an earlier one."""
    newest_first = list(dict.fromkeys(reversed(told)))
    return newest_first[::-1]


def _write_changes(known: Lines, present: Lines) -> str:
    ignored = {_VERSION}
    if _is_busy(known) and _is_busy(present):
        ignored |= {"working_state", "mouth"}
    # A notice is an event. It stays true once it has left the block.
    if set(present.get(_NOTICE, ())) <= set(known.get(_NOTICE, ())):
        ignored.add(_NOTICE)
    changes = write_changed_lines(known, present, ignored)
    if not changes:
        return ""
    version = "".join(f"{_VERSION}: {value}\n" for value in present[_VERSION])
    return write_section(BLOCK, f"{UPDATE}\n{version}{changes}")


def _is_busy(lines: Lines) -> bool:
    return any(state.startswith(_BUSY) for state in lines.get("working_state", ()))


def _write_new_version(body: str, known: Lines, present: Lines) -> str:
    """Any line may be worded anew, so the block is told whole, with the notice of AD-727's rule 2."""
    earlier = "".join(known.get(_VERSION, ()))
    facts, guide, rest = body.partition(f"{GUIDE}\n")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9}){2}", earlier):
        for notice in version_notices(earlier, present[_VERSION][0]):
            if notice.text not in present.get(_NOTICE, ()):
                facts += f"{_NOTICE}: {notice.text}\n"
    return write_section(BLOCK, facts + guide + rest)
