"""Checksums of the block's lines from `body` to `voice`, over a seeded corpus of a release's inputs."""

import hashlib
import random
import re

from selfperception import AppearanceProfile, AvatarTelemetrySnapshot, project

CASES = 2000
COLORS = ("hair.color", "face.skin", "face.eye_color", "outfit.primary_color")
NUMBERS = (
    "profile.body.height_cm",
    "profile.face.warmth",
    "snapshot.modulation_rate",
    "snapshot.modulation_pitch",
)
HUMAN_HEIGHTS = (140, 210)


def word_fields(fields):
    """Those that take one of some words, and can change the lines. What is in `kept` is not told."""
    names = (name for name in sorted(fields) if "words" in fields[name])
    return [name for name in names if not name.startswith(("profile.kept.", "profile.custom_emotions"))]


def corpus(fields, count=CASES):
    """Profiles and snapshots as JSON. `fields` is the section "profiles" of a release's record."""
    # Of this class's methods, only `random` is promised to give the same numbers in every Python.
    draw = random.Random(727).random

    def pick(options):
        return options[int(draw() * len(options))]

    def color():
        return f"#{pick(range(1 << 24)):06x}"

    for _ in range(count):
        values = {name: pick(fields[name]["words"]) for name in word_fields(fields)}
        values |= {f"profile.{name}": color() for name in COLORS}
        values["profile.outfit.accents"] = [color() for _ in range(pick(range(5)))]
        for name in NUMBERS:
            bounds = fields[name]["minimum"], fields[name]["maximum"]
            low, high = HUMAN_HEIGHTS if name == "profile.body.height_cm" else bounds
            # Few decimals give many values that lie halfway between two steps.
            values[name] = pick([low, high, *(round(low + draw() * (high - low), n) for n in (1, 2, 3, 3))])
        kept = {name: value for name, value in values.items() if fields[name]["required"] or draw() < 0.8}
        given = nested(
            _for_its_kind(kept, fields) | {"snapshot.agent_id": "self", "snapshot.mouth_active": draw() < 0.5}
        )
        yield given.get("profile", {}), given["snapshot"] if draw() < 0.8 else None


def _for_its_kind(values, fields):
    """Only a human is sure to take the traits that `kept` can hold, and only another kind wears no outfit."""
    undressed = {name for name, value in values.items() if (name, value) == ("profile.outfit.style", "none")}
    if values.get("profile.body.kind", "human") == "human":
        dropped = undressed
    else:
        keepable = {name.replace(".kept.", ".") for name in fields if name.startswith("profile.kept.")}
        dropped = {*keepable, "profile.body.height_cm"} - undressed
    return {name: value for name, value in values.items() if name not in dropped}


def nested(values):
    """`{"hair.style": "bun"}` as `{"hair": {"style": "bun"}}`."""
    result = {}
    for name, value in values.items():
        *groups, key = name.split(".")
        place = result
        for group in groups:
            place = place.setdefault(group, {})
        place[key] = value
    return result


def checksums(fields):
    """One for each line, under its number and label, so that a line that moves or is added shows too."""
    hashes = {}
    for profile, snapshot in corpus(fields):
        state = snapshot and AvatarTelemetrySnapshot(**snapshot)
        block = project("self", AppearanceProfile(**profile), state).block()
        lines = re.search(r"(?ms)^body: .*^voice: .*?$", block)[0].split("\n")
        for number, line in enumerate(lines, 1):
            label = f"{number} {line.partition(':')[0]}"
            hashes.setdefault(label, hashlib.sha256()).update(f"{line}\n".encode())
    return {label: digest.hexdigest() for label, digest in hashes.items()}
