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


def corpus(fields, count=CASES):
    """Profiles and snapshots as JSON. `fields` is the section "profiles" of a release's record."""
    # Of this class's methods, only `random` is promised to give the same numbers in every Python.
    draw = random.Random(727).random

    def pick(options):
        return options[int(draw() * len(options))]

    def color():
        return f"#{pick(range(1 << 24)):06x}"

    for _ in range(count):
        values = {name: pick(fields[name]["words"]) for name in sorted(fields) if "words" in fields[name]}
        values |= {f"profile.{name}": color() for name in COLORS}
        values["profile.outfit.accents"] = [color() for _ in range(pick(range(5)))]
        for name in NUMBERS:
            low, high = fields[name]["minimum"], fields[name]["maximum"]
            # Few decimals give many values that lie halfway between two steps.
            values[name] = pick([low, high, *(round(low + draw() * (high - low), n) for n in (1, 2, 3, 3))])
        kept = {name: value for name, value in values.items() if fields[name]["required"] or draw() < 0.8}
        given = nested(kept | {"snapshot.agent_id": "self", "snapshot.mouth_active": draw() < 0.5})
        yield given.get("profile", {}), given["snapshot"] if draw() < 0.8 else None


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
