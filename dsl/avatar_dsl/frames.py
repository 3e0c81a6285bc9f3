"""One telemetry message: our flat snapshot, or ProbOS's snapshot, frame or history row."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from pydantic import ValidationError

from avatar_dsl import vocabulary
from avatar_dsl.errors import ValueProblem, quoted
from avatar_dsl.expression_labels import EXPRESSIONS, MEANINGS, make_label
from avatar_dsl.fields import field_problems, make_validator
from avatar_dsl.snapshot import AvatarTelemetrySnapshot, DslSummary, agent_id, conversation_id
from avatar_dsl.syntax.document import At, Pairs, ProblemReport
from avatar_dsl.vocabulary import spellings, suggestion

MAX_INTENT = 64

# A stream repeats the same few keys on every line.
_fold = lru_cache(maxsize=256)(vocabulary.fold)

_FLAT = tuple(name for name in AvatarTelemetrySnapshot.model_fields if name != "dsl_summary")
# ProbOS's objects, and the field of ours that each of their keys gives.
_NESTED = {
    "current_signals": {"working_state": "working_state"},
    "applied_modulation": {"rate_factor": "modulation_rate", "pitch_factor": "modulation_pitch"},
}
_TIMES = ("last_observed_at", "ts")
# ProbOS sends none of these, so a key of its own is never taken as a slip for one of them.
_OUR_OWN = ("conversation", "intent", "reported_by")
_READ = spellings((*_FLAT, *_NESTED, "dsl_summary", "type", "changed", "snap", *_OUR_OWN, *_TIMES))
_UNUSED = spellings(
    [
        *("sampling_rate_ms", "sampling_tier"),
        *("trust_delta", "load", "tier3_alert", "volume_factor", "fired_rules", "color_palette_hint"),
    ]
)
_INNER = {name: spellings(keys) for name, keys in _NESTED.items()}
_INNER["dsl_summary"] = spellings(DslSummary.model_fields)
_FRAME_TYPES = ("snapshot", "diff", "alive", "ping", "error")
_EXPRESSION = "expression_resting"

Entries = dict[str, tuple[object, At]]


class UnknownExpression(NamedTuple):
    """A word that is not ours. The frame keeps it if it is a `label`, which the agent's art may have."""

    word: str
    at: At
    label: str | None

    def message(self, *, is_art_known: bool = True) -> str:
        message = f"unknown expression {quoted(self.word)}, so the profile's is shown"
        if self.label and not is_art_known:
            return f"{message} unless its art has that label"
        return message

    def hint(self) -> str:
        return suggestion(self.word, EXPRESSIONS)


@dataclass
class Frame:
    """The snapshot fields that one message sets, not yet validated, and where each stands."""

    at: At
    is_diff: bool
    is_sign_of_life: bool = False  # It says only that the agent's runtime is still there.
    agent_id: str | None = None
    conversation: str | None = None
    intent: str | None = None  # An emotion that the agent has just tagged.
    reported_by: object = None  # Only a store uses it, and validates it.
    fields: Entries = field(default_factory=dict)
    times: Entries = field(default_factory=dict)
    unknown_expression: UnknownExpression | None = None

    def time(self, report: ProblemReport) -> float | None:
        """When the sender saw this state, in seconds since 1970, if it says."""
        for name in _TIMES:
            value, at = self.times.get(name, (None, ()))
            if isinstance(value, float) and math.isfinite(value):
                return value
            if value is not None:
                report.value(at, f"{name} must be seconds since 1970, not {quoted(value)}")
                report.raise_any()
        return None

    def applied(self, base: AvatarTelemetrySnapshot | None, report: ProblemReport) -> AvatarTelemetrySnapshot:
        """The state after this message. `base` is the state before it, which a diff needs."""
        values = {}
        if base and self.is_diff:
            values.update(vars(base))
        values.update({name: value for name, (value, _) in self.fields.items()})
        try:
            snapshot: AvatarTelemetrySnapshot = make_validator(AvatarTelemetrySnapshot)(values)
        except ValidationError as error:
            for path, message, hint in field_problems(error, AvatarTelemetrySnapshot):
                if path[0] in self.fields:
                    report.value(self.fields[str(path[0])][1], message, hint)
                else:
                    report.key(self.at, message, "A snapshot needs agent_id and working_state.")
        report.raise_any()
        return snapshot


def read_frame(data: object, at: At, report: ProblemReport) -> Frame | None:
    """None for a message that carries no state."""
    if not isinstance(data, Pairs):
        report.value(
            at, f"expected a snapshot, not {quoted(data)}", 'A snapshot is a JSON object: {"agent_id": …}.'
        )
        report.raise_any()
        return None
    if any(_fold(key) == "type" and _fold(str(value)) in ("ping", "error") for key, value in data.items()):
        return None
    if any(_fold(key) in ("appearance", "body", "hair", "face", "outfit") for key, _ in data.items()):
        report.key(at, "this is a profile, not telemetry", "Are the two files the wrong way round?")
        report.raise_any()
    entries = _read_entries(data, at, _READ, report)
    kind = _take_frame_type(entries, at, report)
    frame = Frame(at, is_diff=kind == "diff", is_sign_of_life=kind == "alive")
    frame.reported_by, _ = entries.pop("reported_by", (None, at))
    wrapper = "changed" if frame.is_diff else "snap"
    inner, inner_at = entries.pop(wrapper, (None, at))
    _add_entries(frame, entries, report)
    if isinstance(inner, Pairs):
        _add_entries(frame, _read_entries(inner, inner_at, _READ, report, strict=False), report)
    elif frame.is_diff or inner is not None:
        report.key(inner_at, f'expected "{wrapper}" to hold a group of keys')
    frame.agent_id = _check_entry(frame.fields, "agent_id", agent_id, report)
    frame.conversation = _check_entry(frame.fields, "conversation", _read_conversation, report)
    frame.intent = _check_entry(frame.fields, "intent", _read_intent, report)
    frame.fields.pop("intent", None)
    # A classifier or a model may name any emotion, and the frame's other values are still true.
    word, word_at = frame.fields.get(_EXPRESSION, (None, at))
    label = make_label(word)
    if isinstance(word, str) and label not in MEANINGS:
        frame.fields[_EXPRESSION] = label, word_at
        frame.unknown_expression = UnknownExpression(word, word_at, label)
    return frame


def _take_frame_type(entries: Entries, at: At, report: ProblemReport) -> str:
    if "type" not in entries:
        return "diff" if "changed" in entries else "snapshot"
    kind, kind_at = entries.pop("type")
    if not isinstance(kind, str) or _fold(kind) not in _FRAME_TYPES:
        report.value(kind_at, f"unknown frame type {quoted(kind)}", suggestion(kind, _FRAME_TYPES))
        report.raise_any()
    return _fold(str(kind))


def _check_entry(
    entries: Entries, name: str, check: Callable[[object], str | None], report: ProblemReport
) -> str | None:
    if name not in entries:
        return None
    value, at = entries[name]
    try:
        return check(value)
    except ValueProblem as problem:
        report.value(at, problem.message, problem.hint)
        report.raise_any()
        return None


def _read_conversation(value: object) -> str | None:
    if value is None:
        return None
    return conversation_id(value)


def is_intent(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) <= MAX_INTENT and value.isprintable()


def _read_intent(value: object) -> str | None:
    if value is None:
        return None
    if not is_intent(value):
        raise ValueProblem(f"intent must be the name of an emotion, not {quoted(value)}")
    return value.strip().lower()


def _add_entries(frame: Frame, entries: Entries, report: ProblemReport) -> None:
    for name, (value, at) in entries.items():
        if name in _TIMES:
            frame.times[name] = value, at
        elif name in _INNER:
            for inner_name, entry in _read_group(name, value, at, report).items():
                _set_field(frame, inner_name, entry, report)
        elif name in _FLAT or name == "intent":
            _set_field(frame, name, (value, at), report)
        else:
            report.key(at, f"{name} does not belong in this kind of frame")


def _read_group(name: str, value: object, at: At, report: ProblemReport) -> Entries:
    """The snapshot fields that a nested object gives."""
    inner: Entries = {}
    if isinstance(value, Pairs):
        inner = _read_entries(value, at, _INNER[name], report, strict=False)
    elif value is not None:
        report.value(at, f"{name} is a group of keys, not {quoted(value)}")
    if name == "dsl_summary":
        summary = {key: text for key, (text, _) in inner.items() if isinstance(text, str)}
        return {name: (summary or None, at)}
    # The object is replaced whole, so a key that it lacks becomes unknown.
    return {field_name: inner.get(key, (None, at)) for key, field_name in _NESTED[name].items()}


def _set_field(frame: Frame, name: str, entry: tuple[object, At], report: ProblemReport) -> None:
    if name not in frame.fields:
        frame.fields[name] = entry
        return
    value, at = entry
    first_value, first_at = frame.fields[name]
    if name != "agent_id" or value != first_value:  # A frame and its snapshot may both name the agent.
        report.twice(name, at, first_at)


def _read_entries(
    data: Pairs, at: At, read: dict[str, str], report: ProblemReport, *, strict: bool = True
) -> Entries:
    """The keys that we read, under our spelling of them."""
    entries: Entries = {}
    seen: dict[str, At] = {}
    unknown = []
    for index, (key, value) in enumerate(data.items()):
        folded = _fold(key)
        here = (*at, index)
        if seen.setdefault(folded, here) != here:
            report.twice(read.get(folded) or quoted(key), here, seen[folded])
        elif folded in read:
            entries[read[folded]] = value, here
        elif folded not in _UNUSED:
            unknown.append((key, here))
    # ProbOS may add fields, so in its forms a key is refused only as a likely slip for one that is absent.
    strict = strict and entries.keys().isdisjoint(("current_signals", "changed", "snap"))
    for key, here in unknown:
        not_missed = (*entries, *_TIMES, *_OUR_OWN, "degraded_reasons")
        absent = tuple(name for name in read.values() if name not in not_missed)
        intended = _intended_key(key, absent)
        if intended:
            report.key(here, f"unknown key {quoted(key)}", f'Did you mean "{intended}"?')
        elif strict:
            report.key(here, f"unknown key {quoted(key)}", suggestion(key, _FLAT))
    return entries


@lru_cache(maxsize=256)
def _intended_key(key: str, absent: tuple[str, ...]) -> str | None:
    longer = (name for name in absent if _fold(key) == name.partition("_")[0])
    return vocabulary.closest(key, absent, cutoff=0.8) or next(longer, None)
