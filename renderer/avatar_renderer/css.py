"""CSS animations for an SVG that may be put inline in someone else's page."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Animation(NamedTuple):
    keyframes: str
    timing: str  # The `animation` property, without the name.
    origin: complex = 0  # What it turns and scales about.

    def delayed(self, seconds: float) -> Animation:
        return self._replace(timing=f"{self.timing} {seconds:g}s")


def loop(
    seconds: float, *poses: tuple[float, str], origin: complex = 0, easing: str = "ease-in-out"
) -> Animation:
    """Each pose is a time in seconds, and its declarations. With none at an end, that end is at rest."""
    times: dict[str, list[str]] = {}
    for time, declarations in poses:
        times.setdefault(declarations, []).append(f"{round(100 * time / seconds, 3):g}%")
    keyframes = "".join(f"{','.join(shares)}{{{declarations}}}" for declarations, shares in times.items())
    return Animation(keyframes, f"{seconds:g}s {easing} infinite", origin)


def stepped(steps: Sequence[tuple[float, str]]) -> Animation:
    """A loop that holds each step's declarations for its number of seconds."""
    poses: list[tuple[float, str]] = []
    time = 0.0
    for seconds, declarations in steps:
        if not poses or declarations != poses[-1][1]:
            poses.append((time, declarations))
        time += seconds
    return loop(time, *poses, easing="step-end")


def entrance(declarations: str, origin: complex = 0) -> Animation:
    """Eases from these declarations to rest, once, when the picture loads."""
    return Animation(f"0%{{{declarations}}}", ".26s ease-out", origin)


class StyleSheet:
    """Collects the animations that one picture uses.

    An inline style sheet applies to the whole page. So each class and its keyframes are named by a hash of
    their content, and two pictures share a name only if it means the same in both.
    """

    def __init__(self) -> None:
        self._names: dict[Animation, str] = {}

    def animated(self, markup: str, animations: Iterable[Animation], is_hidden: bool = False) -> str:
        """One group for each animation, innermost first. Hidden markup shows only while the first says so."""
        hidden = ' opacity="0"' * is_hidden
        for one in animations:
            if one not in self._names:
                self._names[one] = "sp" + hashlib.blake2b(repr(one).encode(), digest_size=5).hexdigest()
            markup, hidden = f'<g class="{self._names[one]}"{hidden}>{markup}</g>', ""
        return markup

    def element(self) -> str:
        """No rule applies for someone who asks for reduced motion, which leaves the still picture."""
        rules = "".join(
            f".{name}{{animation:{name} {one.timing};"
            f"transform-origin:{one.origin.real:.4g}px {one.origin.imag:.4g}px}}"
            f"@keyframes {name}{{{one.keyframes}}}"
            for one, name in self._names.items()
        )
        return f"<style>@media (prefers-reduced-motion:no-preference){{{rules}}}</style>"
