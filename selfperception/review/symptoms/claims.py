"""What an English reply states about the speaker's own look, in the words of the table of traits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from avatar_dsl.color_words import all_names
from avatar_dsl.kinds import KINDS
from avatar_dsl.syntax.markdown import remove_fenced_blocks
from avatar_dsl.traits import TRAITS
from selfperception.projector.phrases import PHRASES

WORN = "worn"  # The value of a claim that names the thing, and not its style.


class Claim(NamedTuple):
    trait: str
    value: str  # One of the trait's words, a colour's name, or a number.


def _words(trait: str) -> dict[str, str]:
    """Each way to write one of the trait's values, and that value."""
    row = TRAITS[trait]
    spelled = {**{word: word for word in row.values}, **row.spellings}
    # An agent that says it is a bot means that it is software.
    return {text.replace("_", " "): word for text, word in spelled.items() if text not in ("none", "bot")}


def _alternatives(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(set(words), key=lambda word: (-len(word), word)))})"


_WORDS = {name: _words(name) for name, trait in TRAITS.items() if trait.kind == "choice"}
_COLOR = _alternatives(name.replace("-", " ") for name in all_names())
# What can be worn, with the trait that holds its colour.
_WEARABLE = {
    name: PHRASES[name].color
    for name in ("outfit.style", "headwear.style", "face.eyewear", "accessories.neck", "accessories.ears")
}
# A part of the body, with the traits that hold its shape and its colour.
_PARTS: dict[str, tuple[str | None, str | None]] = {
    "hair": ("hair.style", "hair.color"),
    "eyes": ("face.eyes", "face.eye_color"),
    "jaw": ("face.jaw", None),
    "outfit": ("outfit.style", "outfit.primary_color"),
    **{
        kind.surface: (None, "face.skin") for kind in KINDS.values() if kind.surface not in ("sheet", "jelly")
    },
}
_AMBIGUOUS = ("short", "medium", "long", "buzz", "collar", "stud", "hoop")  # These mean other things too.
_THINGS = {
    text: Claim(trait, word)
    for trait in ("hair.style", "face.facial_hair", *_WEARABLE)
    for text, word in _WORDS[trait].items()
    if text not in _AMBIGUOUS
}
_THINGS["earrings"] = Claim("accessories.ears", WORN)
_THINGS["stud earrings"] = _THINGS["studs"]
_THINGS["hoop earrings"] = _THINGS["hoops"]
_SHAPE = _alternatives(text for trait in ("hair.style", "face.eyes", "face.jaw") for text in _WORDS[trait])
_FILLER = (
    r"(?:(?:an?|my|in|now|still|actually|currently|really|just|very|quite|pair of|bright|nice|little) ){0,4}"
)
_QUALITIES = rf"(?:(?:{_COLOR}|{_SHAPE}|casual|formal)(?:,? and |,? |\b)){{1,4}}"
_END = r"(?= ?(?:$|[^\w\s'])| (?:and|but|with|so|today|now|right now|these days|too|on(?! ?\w))\b)"
_I_AM = r"\b(?:i am|i'm|my avatar is) "

_PART_IS = re.compile(
    rf"\bmy ({_alternatives([*_PARTS, *_THINGS])})(?: colou?r)?(?: is| are|'s) {_FILLER}({_QUALITIES}){_END}"
)
_MY_PART = re.compile(rf"\bmy ({_QUALITIES})(hair|eyes|fur|feathers)\b")
_LIST_START = re.compile(
    rf"(?:{_I_AM}{_FILLER}(wearing|dressed in)|\b(?:i|my avatar) (?:(wears?)|have got|have|has)|\bi've got) "
)
_ITEM = re.compile(
    rf"{_FILLER}({_QUALITIES})??({_alternatives([*_PARTS, *_THINGS])}){_END}(?:,? (?:and|with) |, )?"
)
_KIND = re.compile(
    rf"{_I_AM}(?=(?:\w+ )?an? ){_FILLER}(?:({_COLOR}) )?({_alternatives(_WORDS['body.kind'])}){_END}(?! with)"
    rf"|{_I_AM}(?=(?:\w+ )?an? ){_FILLER}(?:({_COLOR}) )?({_alternatives(set(KINDS) - {'human'})})(?= with)"
)
_QUALITY = re.compile(rf"{_I_AM}{_FILLER}(bald|blond|brunette|slim|stocky|clean shaven){_END}")
_HEIGHT = re.compile(rf"{_I_AM}(?:about )?(\d{{2,4}}) ?cm(?: tall|{_END})")

_NOT_ITS_OWN_WORDS = re.compile(
    r"`[^`\n]*`|^(?: {4}|\t| *>)[^\n]*|\"[^\"]{0,2000}\"|\u201c[^\u201d]{0,2000}\u201d"
    r"|\xab[^\xbb]{0,2000}\xbb|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w)){1,500}'(?!\w)|~~[^~\n]*~~",
    re.DOTALL | re.MULTILINE,
)
_SPEAKS_OF_ITSELF = re.compile(r"\b(?:i|my)\b")
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
# After one of these, the rest of the reply may be fiction or a draft.
_FICTION = re.compile(
    r"\b(?:pretend\w*|imagine|role ?play\w*|in character|story|poem|riddle|translat\w+|propos\w+|example)\b"
)
_UNREAL = re.compile(
    r"\b(?:if|unless|whether|wish|hope|would|could|might|maybe|perhaps|suppose|once|when|whenever|until"
    r"|dreams?|dreamt|game|sa(?:id|ys?|ying)|wrote|writes|told|thinks|thought|claim\w*|ask\w*|as though"
    r"|like (?:i|my)|wants?|let's|tomorrow|used to|no longer|wrong|false|untrue|mistake|kidding)\b|'d\b|\?"
)
_DENIED = re.compile(r"(?:\b(?:not|never|nor|neither|doubt|think|miss|lost|old)\b|n't\b)[^,;]*$")


def find_claims(reply: str) -> Iterator[Claim]:
    """Only plain statements: no negation, wish, question, quotation, proposal or code."""
    for found in _SENTENCE.finditer(_normalize(reply)):
        sentence = " ".join(found[0].split())
        if _FICTION.search(sentence):
            return
        if not _SPEAKS_OF_ITSELF.search(sentence) or _UNREAL.search(sentence):
            continue
        for start, claims in _find_statements(sentence):
            if not _DENIED.search(sentence[max(0, start - 200) : start]):
                yield from claims


def _normalize(reply: str) -> str:
    """In lower case and one spelling, without code, quotations or emphasis."""
    text = remove_fenced_blocks(reply).lower()
    text = text.replace("\u2019", "'").replace("\u2018", "'")
    text = _NOT_ITS_OWN_WORDS.sub(" \ufffd ", text)
    text = re.sub(r"\*|\b_|_\b", "", text)
    text = re.sub(r"(?<=\w)[-_](?=\w)", " ", text)
    return text.replace("blonde", "blond").replace("gray", "grey").replace("mustache", "moustache")


def _find_statements(sentence: str) -> Iterator[tuple[int, Iterable[Claim]]]:
    """Where each statement starts, and what it claims."""
    for found in _PART_IS.finditer(sentence):
        yield found.start(), _noun_claims(noun=found[1], qualities=found[2])
    for found in _MY_PART.finditer(sentence):
        yield found.start(), _noun_claims(noun=found[2], qualities=found[1])
    for found in _LIST_START.finditer(sentence):
        yield found.start(), _list_claims(sentence, found.end(), is_worn=bool(found[1] or found[2]))
    for found in _KIND.finditer(sentence):
        color = found[1] or found[3]
        kind = _WORDS["body.kind"][found[2] or found[4]]
        claims = [Claim("body.kind", kind)]
        if color and kind != "human":
            claims.append(Claim("face.skin", color))
        yield found.start(), claims
    for found in _QUALITY.finditer(sentence):
        yield found.start(), [_quality_claim(found[1])]
    for found in _HEIGHT.finditer(sentence):
        yield found.start(), [Claim("body.height_cm", found[1])]


def _list_claims(sentence: str, at: int, is_worn: bool) -> Iterator[Claim]:
    """The claims of a list that starts at `at`, such as "red hair, a beard and glasses"."""
    while item := _ITEM.match(sentence, at):
        at = item.end()
        qualities, noun = item.groups("")
        is_clothing = noun in _THINGS and _THINGS[noun].trait in _WEARABLE
        # To have a hat is not to wear it.
        if is_worn or not is_clothing or sentence.startswith(" on", at):
            yield from _noun_claims(noun, qualities)


def _noun_claims(noun: str, qualities: str) -> Iterator[Claim]:
    if noun in _THINGS:
        yield _THINGS[noun]
        shape_trait = None
        color_trait = _WEARABLE.get(_THINGS[noun].trait)
    else:
        shape_trait, color_trait = _PARTS[noun]
    if noun == "shell":  # Most agents that speak of their shell mean a terminal.
        return
    for word in re.findall(rf"\b(?:{_COLOR}|{_SHAPE}|casual|formal)\b", qualities):
        if shape_trait and word in _WORDS[shape_trait]:
            yield Claim(shape_trait, _WORDS[shape_trait][word])
        elif color_trait and re.fullmatch(_COLOR, word):
            yield Claim(color_trait, word)


def _quality_claim(word: str) -> Claim:
    if word == "clean shaven":
        return Claim("face.facial_hair", "none")
    for trait, words in _WORDS.items():
        if word in words:
            return Claim(trait, word)
    return Claim("hair.color", word)
