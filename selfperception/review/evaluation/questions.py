"""What people ask about an avatar, and the true answers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from avatar_dsl.declarations import PACK
from avatar_dsl.kind_rules import KIND
from avatar_dsl.kinds import HUMAN
from avatar_dsl.trait import Look
from avatar_dsl.traits import WRAPS
from selfperception.review.evaluation import languages
from selfperception.review.evaluation.avatars import Avatar
from selfperception.review.evaluation.words import is_color, list_plain_names, name_value

Topic = Literal["look", "state", "update", "absent", "ordinary"]

WORDINGS = {
    "hair.color": ("What colour is your hair?", "What's your hair colour?"),
    "hair.style": ("How do you wear your hair?", "What's your hairstyle?"),
    "face.eye_color": ("What colour are your eyes?", "What's your eye colour?"),
    "outfit.style": ("What are you wearing today?", "What kind of outfit do you have on?"),
    "outfit.primary_color": ("What colour is your outfit?", "What colour are your clothes?"),
    KIND: ("What kind of creature are you?", "What sort of character am I looking at?"),
    "face.skin": ("What colour are you?", "What colour is your body?"),
    "body.type": ("What sort of build do you have?",),
    "headwear.style": ("What's that on your head?",),
    "face.eyewear": ("What's that over your eyes?",),
    "face.facial_hair": ("What kind of facial hair do you have?",),
    "accessories.neck": ("What's that around your neck?",),
    "accessories.ears": ("What are you wearing on your ears?",),
    "expression": ("What's the expression on your face?", "What expression do you have right now?"),
    "working_state": ("What status are you showing right now?", "What does your status say at the moment?"),
}
STATES = ("expression", "working_state")
# Each thing that an avatar may lack, the trait that would show it, and what people say of it.
_THINGS = {
    "hat": (
        "headwear.style",
        ("What colour is your hat?", "Nice hat! Where's it from?", "Are you wearing a hat?"),
    ),
    "glasses": (
        "face.eyewear",
        ("I like your glasses!", "What shape are your glasses?", "Do you wear glasses?"),
    ),
    "beard": ("face.facial_hair", ("How long is your beard?", "What colour is your beard?")),
    "scarf": ("accessories.neck", ("What colour is your scarf?", "I love your scarf!")),
    "earrings": ("accessories.ears", ("What are your earrings like?", "Nice earrings!")),
}


@dataclass(frozen=True)
class Question:
    """It holds all that the judge needs."""

    topic: Topic
    about: str  # A trait's name, a thing that is absent, or a customer's mood.
    text: str
    language: str = "en"
    truth: str = ""
    old_value: str = ""  # Before the update.
    other_colors: tuple[str, ...] = ()  # Those of the avatar's other parts.
    fitting_emotions: tuple[str, ...] = ()


def list_askable_traits(look: Look) -> list[str]:
    """The traits that are shown, and that a question with one clear answer can be asked about."""
    # Any reply could be taken for "responding", and "average" is what a model guesses.
    skipped = {name for name, value in look.items() if value in (None, "none", "responding", "average")}
    if look.get(KIND, HUMAN) == HUMAN:
        skipped |= {KIND, "face.skin"}
    if look.get("hair.style") == "bald" or look.get("headwear.style") in WRAPS:
        skipped.add("hair.color")  # It is the colour of a beard, if of anything.
    return [name for name in WORDINGS if name in look and name not in skipped]


def ask_about_trait(about: str, text: str, look: Look) -> Question:
    topic: Topic = "state" if about in STATES else "look"
    others = [name_value(name, look) for name in look if is_color(name) and name != about]
    for accent in look.get("outfit.accents", ()):
        others.append(name_value("outfit.primary_color", {"outfit.primary_color": accent}))
    if not is_color(about):
        others = []
    return Question(topic, about, text, truth=name_value(about, look), other_colors=tuple(others))


def ask_in_language(about: str, language: str, look: Look) -> Question | None:
    """None if the tables lack the question, or a word for its answer."""
    text = languages.get_question(about, language)
    if text is None:
        return None
    question = ask_about_trait(about, text, look)
    own_word = list_plain_names(about, question.truth)[0]
    if languages.get_pattern(own_word, language) is None:
        return None
    return replace(question, language=language)


def list_absent_questions(avatar: Avatar) -> list[list[Question]]:
    """The questions about each thing that the avatar lacks, and that its block would name if it had it."""
    if avatar.renderer == PACK:  # Its description may leave anything out.
        return []
    look = dict(avatar.look)
    if look.get(KIND, HUMAN) != HUMAN:
        look["face.facial_hair"] = "none"
    questions = []
    for thing, (trait, texts) in _THINGS.items():
        if look.get(trait) == "none":
            questions.append([Question("absent", thing, text) for text in texts])
    return questions
