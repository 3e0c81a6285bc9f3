import pytest

from selfperception import Workspace, parse_profile
from selfperception.stack.identity import kind_by_creature, kind_by_emoji


@pytest.mark.parametrize(
    "layout",
    [
        "- **Creature:** A clever Fox",
        "- **Creature**: fox",
        "- Creature: fox\r\n- Vibe: like a cat",
        "creature: FOX",
        "- **Theme:** fox",
        "- **Creature:**\n  a fox\n- **Vibe:** owl",
        "## Creature\n\nA fox.",
        "| Field | Value |\n|---|---|\n| **Creature** | fox |",
        "| Name | Creature | Emoji |\n|:--|:--|:--|\n| Wolf | fox | x |",
        "- **生物\uff1a** 一只聪明的狐狸",
        "- **Creature (種族):** キツネ",
        "- **Créature :** renard",
        "- **Существо:** лиса",
        "- 종족: 여우입니다",
        "<!-- Creature: cat -->\n- \U0001f43e Creature: fox",
    ],
)
def test_the_creature_line_is_read_in_each_layout(layout):
    assert kind_by_creature(f"# Identity\n\n- **Name:** Wolf\n{layout}\n").kind == "fox"


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("a robot cat", "cat"),
        ("a dragon who keeps an owl", "dragon"),
        ("not a human, an owl", "owl"),
        ("太空龙虾", "lobster"),
        ("猫头鹰", "owl"),
        ("AI companion \U0001f43b", "bear"),
        ("熊猫", None),
        ("an AI for my human", None),
        ("an educated, dogged, cat-like botanist", None),
        ("_(AI? robot? familiar? ghost in the machine?)_", None),
        ("\n  _(AI? robot?)_", None),
        ("\n- Vibe: owl", None),
    ],
)
def test_only_what_the_agent_is_counts(value, kind):
    assert (kind_by_creature(f"- **Creature:** {value}") or [None])[0] == kind


@pytest.mark.parametrize(
    ("emoji", "kind"),
    [("\u2728\U0001f99e\U0001f98a", "lobster"), ("\U0001f408\u200d\u2b1b", "cat"), ("\u2728", None)],
)
def test_the_first_emoji_that_is_a_body_counts(emoji, kind):
    assert (kind_by_emoji(f"- Emoji: {emoji}") or [None])[0] == kind


@pytest.mark.parametrize(
    ("identity", "avatar", "is_noticed"),
    [
        ("Creature: a fox", "body.kind: owl", True),
        ("Creature: a fox", "", True),
        ("Creature: a fox", "body.kind: fox", False),
        ("Creature: an assistant\nEmoji: \U0001f98a", "body.kind: owl", False),
    ],
)
def test_the_doctor_notices_an_identity_and_an_avatar_of_different_kinds(
    cli, folder, identity, avatar, is_noticed
):
    (folder / "IDENTITY.md").write_text(identity, encoding="utf-8")
    (folder / "me.dsl").write_text(avatar)
    faults = Workspace(folder).doctor(avatar=parse_profile(avatar)).faults
    assert any(one.kind == "mismatch" for one in faults) == is_noticed
    assert (
        "which is a fox, but the avatar" in cli("stack", "doctor", ".", "--profile", "me.dsl").out
    ) == is_noticed
    assert all(one.kind != "mismatch" for one in Workspace(folder).doctor().faults)
