"""A coherent look from a seed."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from avatar_dsl.kinds import HUMAN, KINDS

T = TypeVar("T")

# A word that is repeated is that much more likely.
_DARK_HAIR = "#141210 #141210 #2e1d13 #43291a"
_DARK_EYES = "#3a2314 #5b3a21 #6b4226"
_ANY_EYES = "#6b4226 #8a7438 #5a8040 #4a7fb0 #4a7fb0 #3a2314"
# Skins, with hair and eyes that suit them.
_COLORINGS = (
    ("#f9dac3 #f3cbae", "#141210 #43291a #8a3620 #c8642a #e0c07c #b3925a #efe5cb", _ANY_EYES),
    ("#eabc96 #e2b08a", f"{_DARK_HAIR} #6b4a2e #7d4424 #e3b448 #96704a", _ANY_EYES),
    ("#d6a074 #c68c5a", f"{_DARK_HAIR} #7d4424 #6e2618", f"{_DARK_EYES} #8a7438"),
    ("#b07a4e #96603a", _DARK_HAIR, _DARK_EYES),
    ("#7d4e2f #643e28", "#141210 #141210 #1c1a1a #2e1d13", _DARK_EYES),
)
_GREY_HAIR = "#c4c6ca #8c8c8c #f0efec"
_DYED_HAIR = "#e86fa6 #4f8fe0 #8a5fd6 #2fb5a6"
# An outfit's colour, and one that goes with it, for an accent, headwear or neckwear.
_SCHEMES = (
    "#1f6f78 #f2c14e",
    "#22315c #e8735a",
    "#b23a48 #f4e3c3",
    "#3f7d4e #f0d9a0",
    "#e3a52b #2d3552",
    "#6b4aa8 #f5c26b",
    "#e8735a #27505e",
    "#3d7fd1 #f5efe2",
    "#33383f #e0564a",
    "#d9668c #3d2f57",
    "#f1ece2 #2f6fb0",
    "#7a2e48 #e6b86a",
    "#2fae9b #26354f",
    "#55677d #f0d9a0",
    "#9db8e8 #c2484f",
)
_SUITS = ("#22315c #b23a48", "#33383f #3d7fd1", "#6a7280 #7a2e48", "#27505e #e3a52b", "#5a3f35 #2fae9b")
_COATS = {
    "robot": "#b9c6d6 #eef1f5 #f2c14e #6fb7a8 #e8735a #566178",
    "orb": "#7cc4ff #b79cff #ffd166 #7ee0b8 #ff9eb8 #ffab6b",
    "ghost": "#f3f2ff #dff5ee #dfe9ff #ffe6f0 #d9cffa",
    "cat": "#a3a7b3 #f0a04b #3a3740 #f3eee6 #a8805c",
    "dog": "#d9a05b #8a5a36 #efe2cc #4a4440 #b8703a",
    "fox": "#f07f2e #e0622a #eef0f4 #d9a566 #6a6672",
    "wolf": "#7d8799 #4a4f5e #dfe3ea #8a7662",
    "bear": "#96603a #5e4030 #f1efe9 #c9924e #3d3838",
    "rabbit": "#f1e9e2 #b08a66 #a9adb8 #e8c9a0 #4d4750",
    "owl": "#a0734a #e9e6e0 #7f8594 #c98f4e #5d4a6e",
    "dragon": "#4caf72 #d8503e #5b7fe0 #8a5fd6 #e3a52b #3fb7b0",
    "lobster": "#e8503a #f07f2e #3d7fd1 #d93a5e",
    "penguin": "#2f3a4f #1b1c21 #3f5f8f #5d6675",
    "otter": "#8a5a3c #6b4630 #a8764c #7a6a5e",
    "panda": "#f6f4ef #f1e6d2 #e9edf2",
    "frog": "#6cbf4f #3fa66b #a5c94a #4fb8b0 #f0a63c",
    "octopus": "#a56ad6 #f0806a #ee7fb0 #5b8fe0 #3fb7b0",
    "blob": "#2fb5a8 #7cc46a #f2b84b #ee8fb5 #8f8cf0 #5fb0f0",
}


class _Styling(NamedTuple):
    """Choices that suit each other. None of them depends on the colour of the skin."""

    hair: str
    words: dict[str, str]
    outfits: str
    headwear: str
    heights: range


_SOFT = _Styling(
    hair="long long wavy wavy bob bob ponytail bun curly afro locs braids medium pixie",
    words={
        "face.shape": "oval oval round heart heart long square",
        "face.jaw": "soft soft neutral",
        "face.brows": "medium thin arched arched",
        "face.lips": "medium full full thin",
        "face.lashes": "long long long none",
        "accessories.ears": "none studs hoops",
    },
    outfits="casual sweater sweater jacket jacket formal dress dress hoodie lab_coat",
    headwear="hijab hijab headset headset beanie hat headphones",
    heights=range(155, 181),
)
_STRONG = _Styling(
    hair="short short side_part side_part undercut shaved bald receding curly afro locs cornrows",
    words={
        "face.shape": "oval round square square long",
        "face.jaw": "neutral strong strong",
        "face.brows": "medium thick thick",
        "face.lips": "medium medium thin full",
        "face.facial_hair": "none none none none beard beard stubble stubble goatee moustache",
    },
    outfits="casual casual sweater sweater jacket jacket formal formal hoodie uniform lab_coat",
    headwear="turban headset headset cap beanie hat headphones",
    heights=range(166, 194),
)
_BETWEEN = _Styling(
    hair="short medium curly pixie undercut shaved bun locs afro mohawk",
    words={
        "face.shape": "oval round square long heart",
        "face.jaw": "soft neutral neutral",
        "face.brows": "medium thin thick",
        "face.lips": "medium thin full",
        "accessories.ears": "none none studs",
    },
    outfits="casual sweater jacket hoodie formal uniform",
    headwear="headset cap beanie headphones",
    heights=range(160, 187),
)
_TRIMMED = ("uniform", "robe")  # An accent suits these.
# What may be worn around the neck with each outfit. Others bring their own, or look best with nothing.
_NECKWEAR = {
    "none": "scarf bow_tie",
    "casual": "scarf lanyard",
    "sweater": "scarf lanyard",
    "jacket": "scarf",
    "lab_coat": "stethoscope lanyard",
}


class _Choices:
    """Each choice comes from a hash of the seed, so it is the same on every machine and version of Python."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def among(self, name: str, options: Sequence[T]) -> T:
        digest = hashlib.sha256(f"{name}\0{self._seed}".encode(errors="replace")).digest()
        return options[int.from_bytes(digest[:8]) % len(options)]

    def word(self, name: str, words: str) -> str:
        return self.among(name, words.split())

    def has_chance(self, name: str, one_in: int) -> bool:
        return self.among(name, range(one_in)) == 0


def new_look(seed: str, kind: str = HUMAN) -> dict[str, Any]:
    """A profile's fields by their dotted names. Only what the kind has is set. A later release may differ."""
    choose = _Choices(seed)
    look: dict[str, Any] = {
        "body.kind": kind,
        "body.type": choose.word("build", "slim average average stocky"),
        "face.warmth": choose.among("warmth", (0.3, 0.4, 0.5, 0.6, 0.7)),
        "expression_resting": choose.word("expression", "gentle_smile " * 5 + "happy"),
    }
    if kind == HUMAN:
        look |= _person(choose)
    else:
        look |= _creature(choose, kind)
    if choose.has_chance("has eyewear", one_in=4):
        look["face.eyewear"] = choose.word("eyewear", "glasses round_glasses")
    look |= _dress(choose, look)
    return {field: value for field, value in look.items() if value != "none"}


def _creature(choose: _Choices, kind: str) -> dict[str, Any]:
    look = {
        "face.skin": choose.word("coat", _COATS[kind]),
        "face.eyes": choose.word("eyes", "round round almond"),
    }
    if choose.has_chance("has headwear", one_in=5):
        look["headwear.style"] = choose.word("headwear", "cap beanie hat headphones headset")
    if KINDS[kind].wears_outfits and choose.has_chance("is dressed", one_in=2):
        look["outfit.style"] = choose.word("outfit", "casual hoodie sweater jacket formal uniform robe")
    return look


def _person(choose: _Choices) -> dict[str, Any]:
    styling = choose.among("styling", (_SOFT, _SOFT, _SOFT, _STRONG, _STRONG, _STRONG, _BETWEEN))
    skins, hairs, eyes = choose.among("colouring", _COLORINGS)
    age = choose.word("age", "young older" + " adult" * 7)
    if age == "older":
        hairs = _GREY_HAIR
    elif styling is not _STRONG and choose.has_chance("is dyed", one_in=12):
        hairs = _DYED_HAIR
    look: dict[str, Any] = {field: choose.word(field, words) for field, words in styling.words.items()}
    look |= {
        "body.height_cm": choose.among("height", styling.heights),
        "hair.style": choose.word("hair", styling.hair),
        "hair.color": choose.word("hair colour", hairs),
        "face.age": age,
        "face.eyes": choose.word("eyes", "round almond almond almond narrow"),
        "face.nose": choose.word("nose", "medium small broad long"),
        "face.marks": choose.word("marks", "freckles mole" + " none" * 7),
        "face.skin": choose.word("skin", skins),
        "face.eye_color": choose.word("eye colour", eyes),
        "outfit.style": choose.word("outfit", styling.outfits),
    }
    if age == "young" and look["hair.style"] in ("bald", "receding"):
        look["hair.style"] = "short"
    if age == "young":
        look["face.facial_hair"] = "none"
    if age != "older" and look["hair.style"] in ("afro", "locs", "cornrows"):
        look["hair.color"] = choose.word("hair colour", _DARK_HAIR)
    if choose.has_chance("has headwear", one_in=6):
        look["headwear.style"] = choose.word("headwear", styling.headwear)
    if look.get("headwear.style") in ("hijab", "headphones", "headset"):
        look["accessories.ears"] = "none"
    return look


def _dress(choose: _Choices, look: dict[str, Any]) -> dict[str, Any]:
    """The colours of what is worn, and sometimes something around the neck."""
    outfit = look.get("outfit.style", "none")
    headwear = look.get("headwear.style")
    cloth, accent = choose.among("colours", _SUITS if outfit == "formal" else _SCHEMES).split()
    worn: dict[str, Any] = {}
    if outfit != "none":
        worn["outfit.primary_color"] = "#f4f5f8" if outfit == "lab_coat" else cloth
    if outfit in _TRIMMED and choose.has_chance("has an accent", one_in=2):
        worn["outfit.accents"] = [accent]
    if headwear:
        worn["headwear.color"] = "#33383f" if headwear == "headset" else accent
    if headwear == "hijab":
        return worn
    if outfit == "formal" and look.get("face.lashes") == "long":
        worn["accessories.neck"] = "necklace"
    elif outfit == "formal":
        worn["accessories.neck_color"] = accent
    elif outfit in _NECKWEAR and choose.has_chance("has neckwear", one_in=3):
        neckwear = choose.word("neckwear", _NECKWEAR[outfit])
        worn["accessories.neck"] = neckwear
        if neckwear in ("scarf", "bow_tie") and outfit != "none":
            worn["accessories.neck_color"] = accent
    return worn
