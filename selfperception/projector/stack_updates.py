"""The update to a workspace's stack: the files that have changed, and the lines of its topology."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from selfperception.projector.sections import Lines, read_lines, write_changed_lines, write_section

TOPOLOGY = "SELF-MODEL topology"

_UPDATE = "[SELF-MODEL update]\n"
_EXPLANATION = "A file shown here replaces its earlier text, unless it says that it is added to.\n"
# No file can hold one of these markers: a build makes their brackets round.
_MARKER = re.compile(r"^\[(/?)SELF-MODEL (?!cut\])([^\]\n]*)\]$\n?", re.MULTILINE)
_FILE = re.compile(r"(from|added to|removed) (.*)")
# It is shown once, and stays true afterwards.
_NOTE = "the Captain's note"

# A layer, and a file in it. The section `left out` is a layer whose text has no file.
_Place = tuple[str, str]


@dataclass
class _Stack:
    texts: dict[_Place, str] = field(default_factory=dict)
    topology: Lines = field(default_factory=dict)


def write_stack_update(stack: str, told: Sequence[str]) -> str:
    """Empty if nothing has changed, and the whole `stack` if none was told."""
    if not stack:
        return ""
    known = _replay(told)
    if known is None:
        return stack
    present = _Stack()
    _apply(stack, present)
    layers = _write_changed_layers(known, present)
    ignored = [] if _NOTE in present.topology else [_NOTE]
    lines = write_changed_lines(known.topology, present.topology, ignored)
    text = ""
    if layers:
        text += _EXPLANATION + layers
    if lines:
        text += write_section(TOPOLOGY, lines) + "\n"
    if not text:
        return ""
    return _UPDATE + text


def has_stack(told: Sequence[str]) -> bool:
    return _replay(told) is not None


def _replay(told: Sequence[str]) -> _Stack | None:
    """The stack that holds after all these texts. None if they have no whole one."""
    known: _Stack | None = None
    for stored in told:
        text = stored.replace("\r\n", "\n")
        if "[SELF-MODEL " not in text:
            continue
        if not text.startswith(_UPDATE):
            known = _Stack()
        if known is not None:
            _apply(text, known)
    return known


def _apply(text: str, stack: _Stack) -> None:
    """Change `stack` as a whole stack or an update says."""
    pieces = _MARKER.split(text.removeprefix(_UPDATE))
    layer = ""
    shown: set[_Place] = set()
    for is_closing, words, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        file = _FILE.fullmatch(words)
        if is_closing:
            layer = ""
        elif words == "topology":
            stack.topology = read_lines(body, onto=stack.topology)
        elif file is None:
            layer = words
            if body:
                stack.texts[layer, ""] = body
        elif (layer, file[2]) in shown:  # Two files may be shown under one name. They count as one.
            stack.texts[layer, file[2]] += f"[SELF-MODEL {words}]\n{body}"
        elif file[1] == "from":
            shown.add((layer, file[2]))
            stack.texts[layer, file[2]] = body
        elif file[1] == "added to":
            shown.add((layer, file[2]))
            stack.texts[layer, file[2]] = stack.texts.get((layer, file[2]), "") + body
        else:
            stack.texts.pop((layer, file[2]), None)
            stack.texts.pop((layer, ""), None)


def _write_changed_layers(known: _Stack, present: _Stack) -> str:
    bodies: dict[str, str] = {}
    for place in present.texts | known.texts:
        layer, file = place
        change = _write_changed_file(file, known.texts.get(place), present.texts.get(place))
        if change:
            bodies[layer] = bodies.get(layer, "") + change
    return "".join(write_section(f"SELF-MODEL {layer}", body) + "\n" for layer, body in bodies.items())


def _write_changed_file(file: str, known: str | None, present: str | None) -> str:
    if present == known:
        return ""
    if present is None:
        return f"[SELF-MODEL removed {file or 'this list'}]\n"
    if not file:
        return present
    if known and present.startswith(known):
        return f"[SELF-MODEL added to {file}]\n{present.removeprefix(known)}"
    return f"[SELF-MODEL from {file}]\n{present}"
