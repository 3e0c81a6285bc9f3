"""Closed questions about a portrait. They are the same for every look, so they give no answer away."""

from __future__ import annotations

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from avatar_dsl import vocabulary as words
from avatar_dsl.color_names import name_of
from avatar_dsl.color_words import folded
from avatar_dsl.trait import Trait
from avatar_dsl.traits import TRAITS
from selfperception.model import Model, ModelError
from selfperception.redaction import Redacted
from selfperception.vision.server_render import ServerRender

Verdict = Literal["agree", "disagree", "unsure"]

# The plain colours on offer, and the words in our own names that each is a fair answer for.
_PLAIN = {
    "black": "black charcoal",
    "grey": "grey charcoal silver taupe",
    "white": "white cream platinum",
    "brown": "brown chestnut auburn tan beige khaki taupe rust",
    "red": "red auburn ginger maroon burgundy rust coral terracotta",
    "orange": "orange ginger strawberry rust coral terracotta peach",
    "yellow": "yellow blond gold mustard cream",
    "green": "green olive teal turquoise",
    "blue": "blue navy teal turquoise cyan indigo",
    "purple": "purple violet indigo plum mauve lavender magenta",
    "pink": "pink magenta peach",
}


class Question(NamedTuple):
    text: str
    options: Sequence[str]
    right: Callable[[Any], Sequence[str]]  # From the value that is drawn.


@dataclass(frozen=True)
class Answer:
    field: str
    drawn: str
    seen: str | None  # None if the model was unsure, or gave none of the options.
    verdict: Verdict


def plain_colors(name: str) -> list[str]:
    return [plain for plain, own in _PLAIN.items() if set(own.split()) & set(name.replace("-", " ").split())]


def _question(trait: Trait, text: str) -> Question:
    if trait.kind == "color":
        return Question(text, list(_PLAIN), lambda color: plain_colors(name_of(color, trait.part)))
    if trait.kind == "flag":  # An unknown mouth is drawn closed, so no answer about it is right.
        return Question(text, ("closed", "open"), {True: ["open"], False: ["closed"], None: []}.__getitem__)
    unknown = ("unknown",) if trait.profile_field is None else ()
    return Question(text, (*trait.values, *unknown), lambda word: [word or "unknown"])


# By the name that an answer has.
ASKED = {
    trait.name if trait.profile_field else trait.line: trait for trait in TRAITS.values() if trait.question
}
QUESTIONS = {field: _question(trait, trait.question or "") for field, trait in ASKED.items()}
_PROMPT = "\n".join(
    [
        'Answer each question about this drawing with one of its options, or "unsure". Reply in JSON.',
        *(f"{field}: {one.text} ({', '.join(one.options)})" for field, one in QUESTIONS.items()),
    ]
)
_SCHEMA = {
    "type": "object",
    "properties": {
        field: {"type": "string", "enum": [*one.options, "unsure"]} for field, one in QUESTIONS.items()
    },
    "required": list(QUESTIONS),
    "additionalProperties": False,
}


def ask_about(render: ServerRender, model: Model) -> tuple[Answer, ...]:
    if type(render) is not ServerRender:
        raise TypeError("a vision model is shown only the server's own render (AD-727, rule 4)")
    image = {"url": f"data:image/png;base64,{base64.b64encode(render.png).decode()}"}
    said = model.ask(
        [{"type": "image_url", "image_url": image}, {"type": "text", "text": Redacted(_PROMPT)}], _SCHEMA
    )
    # An endpoint that ignores the schema may nest the dotted names.
    said |= {
        f"{key}.{name}": value
        for key, group in said.items()
        if isinstance(group, dict)
        for name, value in group.items()
    }
    if said.keys().isdisjoint(QUESTIONS):
        raise ModelError("the model's reply answers none of the questions")
    answers = []
    for field, question in QUESTIONS.items():
        name = ASKED[field].name
        right = question.right(render.look[name]) if name in render.look else []
        if not right:  # It is hidden, unknown, or not shown by this renderer.
            continue
        given = folded(str(said.get(field) or ""))
        seen = words.spellings(question.options).get(given.replace("blond", "yellow"))
        verdict: Verdict = "unsure" if seen is None else "agree" if seen in right else "disagree"
        answers.append(Answer(field, " or ".join(right), seen, verdict))
    return tuple(answers)
