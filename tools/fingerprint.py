"""The pipeline's fingerprint: a hash of the shapes and the block text of a corpus that uses every option.

No pixel goes into it, so it is the same on every build of Pillow, and a new build forces no new version.
"""

from __future__ import annotations

import hashlib
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, cycle, product

from avatar_dsl import color_examples, probos
from avatar_dsl.kinds import KINDS
from avatar_dsl.look import resolve
from avatar_dsl.samples import list_trait_options, list_trait_steps, make_inputs
from avatar_dsl.traits import TRAITS
from avatar_renderer.mannequin import mannequin
from avatar_renderer.scene import scene
from avatar_renderer.svg import of_scene
from selfperception import AppearanceProfile, AvatarTelemetrySnapshot, project
from selfperception.avatar.background import BACKGROUND
from selfperception.avatar.portrait import FRAMES
from selfperception.projector.emotions import emotions_line
from selfperception.projector.fixed_text import FIXED_PROSE
from selfperception.projector.notices import version_notices

Case = tuple[AppearanceProfile, AvatarTelemetrySnapshot | None]

# Chosen by kind, however many values each has.
OPTIONS = [
    trait.name
    for trait in TRAITS.values()
    if trait.profile_field and trait.kind in ("choice", "colors", "flag")
]
_VALUES: dict[str, Sequence[object]] = {name: list_trait_options(TRAITS[name]) for name in OPTIONS} | {
    "body.height_cm": (*range(140, 211), 168.5),
    "face.warmth": [step / 20 for step in range(21)],
}
_NUMBERS = [trait.name for trait in TRAITS.values() if trait.profile_field and trait.kind == "number"]
# Every pair of options, and every combination of those whose drawings depend on each other.
_TOGETHER = (
    *combinations(OPTIONS, 2),
    ("body.kind", "face.eyes", "expression"),
    ("hair.style", "headwear.style", "face.facial_hair"),
    *((name,) for name in _NUMBERS),
)


def corpus() -> Iterator[Case]:
    yield from _option_cases()
    yield from _live_state_cases()
    yield from _color_cases()


def _option_cases() -> Iterator[Case]:
    for names in _TOGETHER:
        choices = [_VALUES.get(name) or list_trait_steps(TRAITS[name]) for name in names]
        for values in product(*choices):
            yield make_inputs(dict(zip(names, values, strict=True)))
    for character in string.ascii_uppercase + string.digits:
        yield make_inputs({"outfit.badge": character})


def _live_state_cases() -> Iterator[Case]:
    voices = ((None, None), (0.1, None), (None, 2), (10, 0), (2.34, 1.56), (7.895, 0.004))
    states = product(
        KINDS, TRAITS["working_state"].values, (False, True), (None, *TRAITS["expression"].values)
    )
    for (kind, state, mouth, expression), (rate, pitch) in zip(states, cycle(voices)):
        snapshot = AvatarTelemetrySnapshot(
            agent_id="corpus",
            working_state=state,
            mouth_active=mouth,
            expression_resting=expression,
            modulation_rate=rate,
            modulation_pitch=pitch,
        )
        yield AppearanceProfile(body={"kind": kind}, expression_resting="alert"), snapshot


def _color_cases() -> Iterator[Case]:
    colors = _colors()
    color_traits = [name for name, trait in TRAITS.items() if trait.kind == "color"]
    for color, second_color in zip(colors, colors[7:] + colors[:7], strict=True):
        look: dict[str, object] = dict.fromkeys(color_traits, color)
        look["headwear.style"] = "cap"
        look["accessories.neck"] = "scarf"
        look["accessories.ears"] = "hoops"
        look["face.skin"] = second_color
        look["outfit.accents"] = [second_color] if color < "#8" else []  # About half have an accent.
        yield make_inputs(look)


def _colors() -> list[str]:
    """Every example that has a name, a grid over all colours, and a ramp through each change of shading."""
    tables = (color_examples.GENERAL, color_examples.HAIR, color_examples.SKIN, color_examples.EYES)
    named = []
    for table in tables:
        for examples in table.values():
            named += [f"#{color}" for color in examples.split()]
    grid = list(product(range(0, 256, 51), repeat=3))
    greys = [(grey, grey, grey) for grey in range(256)]
    return named + ["#" + bytes(rgb).hex() for rgb in grid + greys]


def fingerprint() -> str:
    digest = hashlib.sha256()
    for number, (profile, snapshot) in enumerate(corpus()):
        # The version is left out, or each new entry would change the fingerprint that it records.
        facts = replace(project("corpus", profile, snapshot), pipeline_version="")
        digest.update(facts.block().encode())
        # The SVG holds every shape, paint and place, to a tenth of a unit. The frames take turns.
        frame = FRAMES[number % len(FRAMES)]
        digest.update(of_scene(scene(facts.traits, frame, BACKGROUND)).encode())
    for look, frame in zip(list_mannequin_looks(), cycle(FRAMES)):
        digest.update(of_scene(mannequin(look, frame, BACKGROUND)).encode())
    for text in list_other_texts():
        digest.update(text.encode())
    return digest.hexdigest()[:32]


def list_mannequin_looks() -> list[dict[str, object]]:
    """Each of ProbOS's words in a whole look and alone, and a look with each trait unknown."""
    whole = resolve(AppearanceProfile(renderer="probos", outfit={"accents": ["gold"]}), None)
    looks: list[dict[str, object]] = [{}]
    for name, words in probos.KNOWN_WORDS.items():
        for word in words:
            looks += [whole | {name: word}, {name: word}]
    for name in whole:
        looks.append(whole | {name: None})
    return looks


def list_other_texts() -> list[str]:
    """The wording that no block of the corpus holds."""
    texts = [*FIXED_PROSE]
    texts.append(emotions_line(tuple(TRAITS["expression"].values)))
    texts.append(emotions_line(("neutral", "sad")))
    for previous, current in (("0.0.1", "0.0.2"), ("0.0.2", "0.0.1")):
        texts.append(version_notices(previous, current)[0].text)
    return texts
