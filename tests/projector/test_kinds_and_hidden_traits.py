import pytest

from selfperception import parse_profile, project

COLORS = "face { skin: #ff8c00  eye_color: #6b4226 }"
EYES = "eyes almond, brown (#6b4226)"
FACE = f"face: skin tan (#d9a57c); {EYES}; neutral jaw; no facial hair; no glasses; warmth 0.5 of 1"
BODY, HAIR = "body: average, 170 cm", "hair: medium, brown (#6b4d2e)"
OUTFIT = "outfit: uniform, dark blue (#2a4a6a); no accents"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            f"body.kind: fox {COLORS} kept.hair.style: bun",
            [
                "body: fox, average, 70 cm",
                f"face: fur orange (#ff8c00); {EYES}; no glasses; warmth 0.5 of 1",
                "outfit: none",
            ],
        ),
        (
            f"body.kind: robot {COLORS} face.eyewear: visor outfit.style: lab_coat",
            [
                "body: robot, average, 150 cm",
                "face: metal orange (#ff8c00); visor; warmth 0.5 of 1",
                OUTFIT.replace("uniform", "lab coat"),
            ],
        ),
        (
            f"body.kind: orb {COLORS}",
            [
                "body: orb, average, 40 cm",
                f"face: glow orange (#ff8c00); {EYES}; no glasses; warmth 0.5 of 1",
            ],
        ),
        ("headwear { style: hijab  color: teal }", [BODY, "headwear: hijab, teal (#008080)", FACE, OUTFIT]),
        (
            "headwear { style: hijab  color: teal } face.facial_hair: beard",
            [
                BODY,
                "headwear: hijab, teal (#008080)",
                FACE.replace("no facial hair", "beard, brown (#6b4d2e)"),
                OUTFIT,
            ],
        ),
        ("hair.style: bald", [BODY, "hair: bald", FACE, OUTFIT]),
        (
            "hair.style: bun headwear { style: cap  color: teal }",
            [BODY, "hair: brown (#6b4d2e)", "headwear: cap, teal (#008080)", FACE, OUTFIT],
        ),
        (
            "face.eyewear: sunglasses",
            [BODY, HAIR, FACE.replace(f"{EYES}; ", "").replace("no glasses", "sunglasses"), OUTFIT],
        ),
        ("face.age: older", [BODY, HAIR, FACE.replace("face: ", "face: older; "), OUTFIT]),
        ("face.age: adult", [BODY, HAIR, FACE, OUTFIT]),
    ],
    ids=[
        "fox",
        "robot",
        "orb",
        "hijab",
        "hijab and beard",
        "bald",
        "cap over bun",
        "sunglasses",
        "older",
        "adult",
    ],
)
def test_the_block_tells_only_what_the_kind_has_and_nothing_hides(text, lines):
    description = project("me", parse_profile(text)).description
    assert description.partition("expression: ")[0].splitlines() == lines
