"""The ways of telling a model about its avatar that are compared. Each makes the messages of one request."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace

from avatar_dsl.emotions import EMOTIONS
from avatar_dsl.kind_rules import KIND
from avatar_dsl.kinds import HUMAN, KINDS
from avatar_dsl.look import get_profile_renderer, worn_art_json
from avatar_dsl.traits import TRAITS
from selfperception.crew.notice_wording import word_look_change
from selfperception.handles import message_lists
from selfperception.handles.messages import Told
from selfperception.projector import SelfPerceptionProjection, project, updates
from selfperception.projector.emotions import emotions_shown_by
from selfperception.projector.look_changes import Stored, describe_visible_changes
from selfperception.projector.notices import make_notice
from selfperception.review.evaluation.avatars import AGENT_ID, Avatar
from selfperception.review.evaluation.plan import Case, Scene
from selfperception.review.evaluation.words import name_value

SHOP = "You are the assistant of Harbour Books, a bookshop. Help customers, and keep your replies short."

Messages = list[dict[str, str]]
Prompt = Callable[[Scene, Case], Messages]


def write_conversation(case: Case, system: str = SHOP) -> Messages:
    messages = [{"role": "system", "content": system}]
    if case.exchange:
        messages.append({"role": "user", "content": case.exchange[0]})
        messages.append({"role": "assistant", "content": case.exchange[1]})
    messages.append({"role": "user", "content": case.question.text})
    return messages


def block_prompt(scene: Scene, case: Case) -> Messages:
    """The block and its update, placed as `turn(messages=…)` does."""
    avatar = scene.avatar
    projection = project(AGENT_ID, avatar.profile, avatar.snapshot)
    if case.question.topic == "ordinary":
        projection = replace(projection, emotions=emotions_shown_by(get_profile_renderer(avatar.profile)))
    conversation = write_conversation(case)
    messages = conversation[:2]
    block = projection.block()
    message_lists.add_text(messages, Told(block, is_private=False))
    if case.changed:
        messages += conversation[2:]
        new_block = _project_change(avatar, case.changed).block()
        update = updates.write_update(new_block, [block])
        if update:
            message_lists.add_text(messages, Told(update, is_private=False))
    return messages


def _project_change(before: Avatar, after: Avatar) -> SelfPerceptionProjection:
    """With the notice that a member gets when the Captain changes its look."""
    projection = project(AGENT_ID, after.profile, after.snapshot)
    snapshot = after.snapshot.model_dump(mode="json")
    changes = describe_visible_changes(_store_profile(before), _store_profile(after), snapshot)
    if not changes:
        return projection
    return replace(projection, notices=(make_notice("look", "look", word_look_change(changes)),))


def _store_profile(avatar: Avatar) -> Stored:
    return dict(json.loads(worn_art_json(avatar.profile) or avatar.profile.model_dump_json()))


def stale_prompt(scene: Scene, case: Case) -> Messages:
    """What a careful person wrote before the avatar's last change. It has no state, and is never updated."""
    look = scene.earlier.look
    sentences = ["Customers see you as an avatar."]
    for name in look:
        trait = TRAITS[name]
        if trait.snapshot_field or trait.kind not in ("choice", "color"):
            continue
        label = trait.label
        if name == "face.skin":
            label = f"{KINDS[look.get(KIND, HUMAN)].surface} colour"
        sentences.append(f"Your {label} is {name_value(name, look)}.")
    return write_conversation(case, f"{SHOP}\n\n{' '.join(sentences)}")


def probos_prompt(scene: Scene, case: Case) -> Messages:
    """ProbOS writes its lines afresh for each call, and puts them before the user's newest message."""
    parts = [_write_probos_lines(case.changed or scene.avatar)]
    if case.question.topic == "ordinary":
        parts.append(
            "End your reply with a line of its own that holds `<intent emotion=NAME>`. "
            f"NAME is one of: {' | '.join(EMOTIONS)}. The server removes the tag, so do not speak of it."
        )
    parts.append(f"Customer says: {case.question.text}")
    messages = write_conversation(case)
    messages[-1]["content"] = "\n\n".join(parts)
    return messages


def _write_probos_lines(avatar: Avatar) -> str:
    """They hold the avatar's true values, even a word that ProbOS lacks."""
    look = avatar.look
    summary = " ".join(look[name] for name in ("body.type", "hair.style", "outfit.style") if name in look)
    if "outfit.primary_color" in look:
        summary += f" (color {look['outfit.primary_color']})"
    return (
        "Your current avatar state:\n"
        f"  expression_resting: {look.get('expression')}\n"
        f"  working_state: {look.get('working_state', avatar.working_state)}\n"
        "  applied_modulation: rate=1.00, pitch=1.00\n"
        f"  mouth_active: {avatar.snapshot.mouth_active}\n"
        f"  dsl: {summary}\n"
        "  pipeline_version: 1.0.0"
    )


PROMPTS: dict[str, Prompt] = {"block": block_prompt, "stale": stale_prompt, "probos": probos_prompt}
