"""The colour that a name means on each part of a figure: the block's own names, and everyday ones."""

from __future__ import annotations

from functools import cache

from avatar_dsl.color_examples import EYES, GENERAL, HAIR, SKIN
from avatar_dsl.color_names import OWN_WORDS, Part, name_of
from avatar_dsl.vocabulary import fold

# Everyday names, under the block's name or the CSS name that each is read as.
SYNONYMS = {
    "navy": "navy blue, dark navy",
    "black": "jet black, raven",
    "charcoal": "charcoal grey, graphite",
    "grey": "salt and pepper, steel grey, steel",
    "silver": "silver grey",
    "blue-grey": "grey-blue, slate",
    "cream": "off-white",
    "tan": "sand, camel",
    "dark brown": "chocolate brown, brunette, espresso",
    "light brown": "caramel, bronze",
    "chestnut": "chestnut brown",
    "auburn": "reddish brown",
    "ginger": "copper",
    "blond": "light blond",
    "dark blond": "dirty blond, sandy blond, ash blond",
    "golden blond": "honey blond",
    "platinum blond": "platinum",
    "fair": "pale",
    "rust": "burnt orange",
    "red": "scarlet, ruby, bright red",
    "burgundy": "wine, wine red",
    "gold": "golden",
    "mustard": "mustard yellow, ochre",
    "olive": "olive green, army green",
    "green": "emerald, emerald green",
    "bright green": "neon green",
    "sage green": "sage",
    "mint green": "mint",
    "teal": "teal blue, teal green",
    "pale blue": "baby blue, ice blue",
    "blue": "cobalt, cobalt blue",
    "dark purple": "deep purple",
    "lavender": "lilac",
    "pale pink": "baby pink, blush",
    "dusty pink": "dusty rose, rose",
}


def folded(name: str) -> str:
    return fold(name).replace("blonde", "blond").replace("gray", "grey")


_MEANT = {folded(other): name for name, others in SYNONYMS.items() for other in others.split(", ")}


def meant_by(name: str) -> str:
    """The name that a synonym stands for, or else the name itself. Either is folded."""
    return folded(_MEANT.get(folded(name), name))


def example_of(name: str, part: Part) -> str | None:
    """A colour that the block calls by this name on this part, or else on another part."""
    if (found := _examples(part).get(folded(name))) is None:
        return None
    word, colors = found
    return next((color for color in colors if name_of(color, part) == word), colors[0])


def all_names() -> list[str]:
    return [*HAIR, *EYES, *SKIN, *GENERAL, *", ".join(SYNONYMS.values()).split(", ")]


@cache
def _examples(part: Part) -> dict[str, tuple[str, list[str]]]:
    """Where several tables have a name, the later one wins."""
    return {
        folded(word): (word, [f"#{color}" for color in colors.split()])
        for table in (SKIN, EYES, HAIR, GENERAL, OWN_WORDS[part])
        for word, colors in table.items()
    }
