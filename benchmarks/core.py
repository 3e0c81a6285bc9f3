"""The core's speed beside its peers, taking turns in one run. Run it with `make bench`."""

from __future__ import annotations

import gzip
import json
import logging
import os
import platform
import random
import sys
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files
from itertools import count
from typing import Any

import resvg_py
from dicebear import Avatar, Style
from langchain_core.prompts import PromptTemplate
from timing import HEADING, Contender, race, rows

from avatar_dsl.kind_rules import lacks
from avatar_dsl.kinds import KINDS
from avatar_dsl.trait import Trait
from avatar_dsl.traits import BY_PROFILE_FIELD, TRAITS
from selfperception import (
    AppearanceProfile,
    AvatarTelemetrySnapshot,
    parse_profile,
    project,
    render,
    render_svg,
)
from selfperception.avatar.portrait import png
from selfperception.projector.fixed_text import GUIDE

RANDOM = random.Random(727)


def pick(trait: str) -> str:
    return RANDOM.choice(TRAITS[trait].values)


def color() -> str:
    return f"#{RANDOM.randrange(1 << 24):06x}"


def new_value(kind: str, field: str, trait: Trait) -> str:
    if trait.kind == "color":
        return color()
    if trait.kind == "colors":
        return f"{color()}, {color()}"
    if trait.kind == "number":
        return f"{RANDOM.random():.1f}"
    return RANDOM.choice([word for word in trait.values if not lacks(kind, field, word)])


def new_profile_text(kind: str = "human") -> str:
    """Every trait that the kind has, at random."""
    low, high = KINDS[kind].heights
    lines = [f"body.kind: {kind}", f"body.height_cm: {RANDOM.randint(low, high)}"]
    for field, trait in BY_PROFILE_FIELD.items():
        if field not in ("body.kind", "body.height_cm") and not lacks(kind, field, None):
            lines.append(f"{field}: {new_value(kind, field, trait)}")
    return "\n".join(lines)


def new_state() -> dict[str, Any]:
    return {
        "agent_id": "counselor",
        "working_state": pick("working_state"),
        "mouth_active": RANDOM.random() < 0.5,
        "expression_resting": pick("expression"),
        "modulation_rate": RANDOM.uniform(0.5, 2),
        "modulation_pitch": RANDOM.uniform(0.5, 2),
    }


def new_snapshot() -> AvatarTelemetrySnapshot:
    return AvatarTelemetrySnapshot(**new_state())


def blocks() -> Iterator[str]:
    known = parse_profile(new_profile_text())
    # The peer fills 20 of the fields into a text of the same form, and is handed them ready-made.
    template = PromptTemplate.from_template(
        "[INTEROCEPTION]\npipeline_version: {pipeline_version}\n"
        "body: a person, {body_type}, {height_cm} cm tall\nhair: {hair_style} {hair_color} hair\n"
        "face: {skin} skin, {eye_color} {eyes} eyes, {facial_hair}, {eyewear}, a {jaw} jaw and {warmth}\n"
        "outfit: a {primary_color} {outfit_style} and {accents} trim\n"
        "expression: {expression}\nworking_state: {working_state}\nmouth: {mouth_active}\n"
        "voice: {voice_rate} and {voice_pitch}\n" + GUIDE + "\n[/INTEROCEPTION]"
    )

    def fields() -> dict[str, str]:
        facts = project("counselor", known, new_snapshot())
        filled = {name: str(getattr(facts, name)) for name in template.input_variables}
        return filled | {"accents": ", ".join(map(str, facts.accents or ()))}

    def block(profile: AppearanceProfile, snapshot: AvatarTelemetrySnapshot) -> str:
        return project("counselor", profile, snapshot).block()

    snapshot = new_snapshot()
    main = "Block: known profile, new snapshot"
    contenders: dict[str, Contender] = {
        "LangChain `PromptTemplate.format`": (fields, lambda given: template.format(**given)),
        main: (new_snapshot, lambda given: block(known, given)),
        "Block: the same, and validating the snapshot": (
            new_state,
            lambda given: block(known, AvatarTelemetrySnapshot(**given)),
        ),
        "Block: new profile, new colours": (
            lambda: parse_profile(new_profile_text()),
            lambda given: block(given, snapshot),
        ),
        "Block: the same, and parsing the DSL": (
            new_profile_text,
            lambda given: block(parse_profile(given), snapshot),
        ),
    }
    return rows(race(contenders, rounds=31, batch=100), "µs", {main: 0.65})


def portraits() -> Iterator[str]:
    style = Style(json.loads(files("dicebear_styles").joinpath("avataaars.json").read_text("utf-8")))
    seeds = count()

    def peer_svg(seed: int) -> str:
        return Avatar(style, {"seed": str(seed), "size": 512}).to_string()

    def peer(seed: int) -> object:
        return resvg_py.svg_to_bytes(svg_string=peer_svg(seed), skip_system_fonts=True)

    def look() -> tuple[AppearanceProfile, AvatarTelemetrySnapshot]:
        # Over half are people, who cost the most.
        kind = RANDOM.choice(["human", RANDOM.choice(list(KINDS))])
        return parse_profile(new_profile_text(kind)), new_snapshot()

    def cold_look() -> tuple[AppearanceProfile, AvatarTelemetrySnapshot]:
        for name, module in list(sys.modules.items()):
            if name.startswith("avatar_renderer"):
                for value in vars(module).values():
                    if hasattr(value, "cache_clear"):
                        value.cache_clear()
        return look()

    main = "PNG: a new look, 512 px"
    name = "DiceBear avataaars with resvg, 512 px"
    warm: dict[str, Contender] = {
        name: (lambda: next(seeds), peer),
        main: (look, lambda given: png(render(*given))),
    }
    yield from rows(race(warm, rounds=200, batch=1), "ms", {main: 0.4})
    first = "PNG: the same, and making every shape anew"
    cold = {name: warm[name], first: (cold_look, warm[main][1])}
    yield from list(rows(race(cold, rounds=100, batch=1), "ms", {first: 0.6}))[1:]
    largest = max(len(gzip.compress(render_svg(*look()).encode())) for _ in range(2000))
    drawn = {
        "DiceBear avataaars, SVG": (lambda: next(seeds), peer_svg),
        "SVG: a new look": (look, lambda given: render_svg(*given)),
    }
    yield from rows(race(drawn, rounds=50, batch=20), "µs", {"SVG: a new look": 0.9})
    verdict = "met" if largest < 12_000 else "MISSED"
    yield f"| SVG, the largest of 2,000, gzipped | {largest / 1000:.1f} kB | | 12 kB: {verdict} |"


def main() -> None:
    logging.disable()  # A random look may set the colour of something that it does not wear.
    libraries = ("pillow", "pydantic", "langchain-core", "dicebear-core", "resvg-py")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in libraries), end="\n\n")
    print(HEADING)
    for section in (blocks, portraits):
        print(*section(), sep="\n")


if __name__ == "__main__":
    main()
