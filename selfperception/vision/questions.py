"""Closed questions about a portrait. They are the same for every look, so they give no answer away."""

from __future__ import annotations

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from avatar_dsl import vocabulary as words
from avatar_dsl.color_names import name_of
from avatar_dsl.look import Look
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
    right: Callable[[Look], Sequence[str]]


@dataclass(frozen=True)
class Answer:
    field: str
    drawn: str
    seen: str | None  # None if the model was unsure, or gave none of the options.
    verdict: Verdict


def plain_colors(name: str) -> list[str]:
    return [plain for plain, own in _PLAIN.items() if set(own.split()) & set(name.replace("-", " ").split())]


QUESTIONS = {
    "hair.style": Question(
        "What is the hair style?", get_args(words.HairStyle), lambda look: [look.hair_style]
    ),
    "hair.color": Question(
        "What colour is the hair? Blond is yellow.",
        list(_PLAIN),
        lambda look: plain_colors(name_of(look.hair_color, "hair")),
    ),
    "face.facial_hair": Question(
        "What facial hair is there?", get_args(words.FacialHair), lambda look: [look.facial_hair]
    ),
    "face.eyewear": Question("What eyewear is there?", get_args(words.Eyewear), lambda look: [look.eyewear]),
    "outfit.style": Question(
        "What kind of outfit is it?", get_args(words.OutfitStyle), lambda look: [look.outfit_style]
    ),
    "outfit.primary_color": Question(
        "What is the outfit's main colour?",
        list(_PLAIN),
        lambda look: plain_colors(name_of(look.primary_color, "cloth")),
    ),
    "expression": Question(
        "What is the expression?", get_args(words.Expression), lambda look: [look.expression]
    ),
    "mouth": Question(
        "How is the mouth?", ("closed", "open"), lambda look: ["open" if look.mouth_active else "closed"]
    ),
    "working_state": Question(
        "What word is under STATE at the bottom?",
        (*get_args(words.WorkingState), "unknown"),
        lambda look: [look.working_state or "unknown"],
    ),
}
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
        if field == "mouth" and render.look.mouth_active is None:
            continue  # It is unknown, so no answer is right.
        given = words.fold(str(said.get(field) or "")).replace("gray", "grey").replace("blonde", "blond")
        seen, right = (
            words.spellings(question.options).get(given.replace("blond", "yellow")),
            question.right(render.look),
        )
        verdict: Verdict = "unsure" if seen is None else "agree" if seen in right else "disagree"
        answers.append(Answer(field, " or ".join(right), seen, verdict))
    return tuple(answers)
