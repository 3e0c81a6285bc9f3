"""One short phrase for a person who cannot see the avatar, such as "A fox with a red hoodie, smiling"."""

from __future__ import annotations

import re
import textwrap

from avatar_dsl.kind_rules import KIND
from avatar_dsl.kinds import HUMAN
from avatar_dsl.look import resolve
from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.snapshot import AvatarTelemetrySnapshot
from avatar_dsl.trait import Look
from avatar_dsl.traits import TRAITS, WRAPS
from selfperception.projector.wording import phrase

MAX_DESCRIPTION = 100

_ANY_RENDERER = ""  # Its phrases leave out the details that only the built-in art draws.
_UNKNOWN_FIGURE = "an avatar"
_SENTENCE_END = re.compile(r"(?<=\w{4})[.!?]\s")  # After a shorter word, it may be that of "Dr." or "Mrs."
_EXPRESSIONS = {"neutral": "", "gentle_smile": "smiling"}
_STATES = {"idle": "", "responding": "speaking"}


def write_alt_text(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot | None) -> str:
    """Raises `RendererError`."""
    look = resolve(profile, snapshot)
    if profile.art:
        figure = _shorten(profile.art.worn(profile.costume).description)
    else:
        figure = _describe_figure(look)
    state = look.get("working_state") or ""
    doings = [_describe_expression(look), _STATES.get(state, state)]
    doing = " and ".join(filter(None, doings))
    text = ", ".join(filter(None, [figure, doing]))
    return text[:1].upper() + text[1:]


def _shorten(description: str) -> str:
    first_sentence = _SENTENCE_END.split(description)[0].rstrip(". ") or _UNKNOWN_FIGURE
    return textwrap.wrap(first_sentence, MAX_DESCRIPTION, max_lines=1, placeholder="…")[0]


def _describe_figure(look: Look) -> str:
    figure = _say(KIND, look) or _UNKNOWN_FIGURE
    features = []
    if look.get("headwear.style") in WRAPS:
        features.append(_say("headwear.style", look))
    elif look.get(KIND, HUMAN) == HUMAN:
        features.append(_say("hair.style", look))
    if look.get("outfit.style") != "none":
        features.append(_say("outfit.style", look))
    features = list(filter(None, features))
    if not features:
        return figure
    return f"{figure} with {' and '.join(features)}"


def _describe_expression(look: Look) -> str:
    expression = look.get("expression")
    if not expression:
        return ""
    if expression in _EXPRESSIONS:
        return _EXPRESSIONS[expression]
    if expression in TRAITS["expression"].values:
        return f"looking {expression}"
    return str(expression).replace("_", " ")  # A label of the member's art may be any part of speech.


def _say(trait: str, look: Look) -> str:
    if look.get(trait) is None:
        return ""
    return phrase(trait, look, _ANY_RENDERER)
