"""One run of an agent, whose states are reported as it goes."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Self

from avatar_dsl.errors import InputError, Problem, ValueProblem, quoted
from avatar_dsl.frames import is_intent
from avatar_dsl.snapshot import expression_label
from avatar_dsl.traits import TRAITS
from selfperception.arguments import validate_choice
from selfperception.avatar.portrait import FORMATS, Format, Frame, PictureOptions
from selfperception.avatar.reply_filter.filter import ReplyFilter
from selfperception.avatar.reply_filter.tags import GetEmotions
from selfperception.crew.live.reply_face import MAX_INTENTS, ReplyFace
from selfperception.crew.live.report_queue import Activity
from selfperception.crew.live.reporter import Reporter
from selfperception.crew.live.states import Key
from selfperception.handles.runtime.tagging import TaggingReader
from selfperception.handles.threads import in_thread

_OPENING_CHARACTERS = 200  # Of a reply. A tag that the feature `emotions` would take is looked for in these.

Draw = Callable[[ReplyFace, PictureOptions], bytes]


class ReportedTurn:
    """The reports of one turn. No method waits, so async code may call them too."""

    def __init__(self, reporter: Reporter, key: Key, get_emotions: GetEmotions) -> None:
        self._reporter = reporter
        self._key = key
        self._get_emotions = get_emotions
        self._activity = Activity("idle")
        self._reply = ReplyFilter(self._get_emotions)
        self._tags_reported = 0
        self._intents: tuple[str, ...] = ()
        self._ended_at: float | None = None
        self.report("thinking")

    def report(self, state: str, *, mouth_active: bool = False, intent: str | None = None) -> None:
        """Report the working `state`, whether the mouth moves, and an `intent` for the face to show.

        It does nothing once the turn has ended. Raises `InputError` for an unknown state, or an `intent` that
        is not a name.
        """
        activity = parse_activity(state, mouth_active, self._activity.expression_resting)
        self._send(activity, parse_intent(intent))

    def show(self, expression: str | None) -> None:
        """Report an `expression`: one of ours, a synonym, or any label of the member's art.

        It lasts until the next turn, but an intent's emotion hides it for a while. None goes back to the
        profile's. `allowed_emotions` does not limit it, so pass an agent's own words as an `intent`. Raises
        `InputError` if it is no label.
        """
        activity = parse_activity(self._activity.working_state, self._activity.mouth_active, expression)
        self._send(activity, None)

    def _send(self, activity: Activity, intent: str | None) -> None:
        if self._ended_at is None and (intent or activity != self._activity):
            if intent:
                self._intents = (*self._intents, intent)[-MAX_INTENTS:]
            self._activity = activity
            self._reporter.report(self._key, activity, self, intent)

    def feed(self, chunk: str) -> str:
        """Take the reply's next `chunk`, and return the text to show now, as `IntentFilter.feed` does.

        It reports responding, with a moving mouth, once there is text, and a tag's emotion as soon as the tag
        closes. In a `<think>` section it reports thinking. Raises `InputError` if `chunk` is not text.
        """
        text = self._reply.feed(chunk)
        self._report_reply()
        return text

    def close(self) -> str:
        """End the reply, and return what was held back. The turn goes on, and a `feed` starts a new reply."""
        rest = self._reply.close()
        self._report_reply()
        self._reply = ReplyFilter(self._get_emotions)
        self._tags_reported = 0
        return rest

    def _report_reply(self) -> None:
        intent = None
        if self._reply.count > self._tags_reported:
            # Any name is passed on, because only the store knows the member's custom emotions.
            intent = self._reply.name
        self._tags_reported = self._reply.count
        if self._reply.is_thinking:
            self.report("thinking", intent=intent)
        elif self._reply.is_speaking:
            self.report("responding", mouth_active=True, intent=intent)
        elif intent:
            self._send(self._activity, parse_intent(intent))

    def end(self, error: BaseException | None = None) -> None:
        """Report blocked if `error` is an `Exception`, and otherwise idle. Only the first call counts."""
        self.report("blocked" if isinstance(error, Exception) else "idle")
        if self._ended_at is None:
            self._ended_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.end(error)


class Turn(ReportedTurn):
    """Get one from `Runtime.turn`. Only `picture` waits, so async code may call all the other methods.

    It starts as thinking. As a context manager it ends idle, also if it is cancelled, or blocked after an
    exception.
    """

    def __init__(self, reporter: Reporter, key: Key, tagging: TaggingReader, draw: Draw) -> None:
        self._member_id = key[0]
        self._tagging = tagging
        self._draw = draw
        self._opening = ""
        super().__init__(reporter, key, tagging.start(self._member_id))

    def feed(self, chunk: str) -> str:
        text = super().feed(chunk)
        if len(self._opening) < _OPENING_CHARACTERS and not self._reply.is_thinking:
            self._opening += text[:_OPENING_CHARACTERS]
        return text

    def close(self) -> str:
        rest = super().close()
        opening = self._opening + rest[:_OPENING_CHARACTERS]
        self._opening = ""
        if opening and self._get_emotions() is None:
            self._tagging.explain_kept_tag(self._member_id, opening)
        return rest

    def picture(
        self, format: Format = "png", *, size: int = 256, frame: Frame = "bust", background: str | None = None
    ) -> bytes:
        """Return the face as it was for this reply, as the bytes of a "png", "webp" or "svg" file.

        It shows the turn's own emotion, and the look that the member wore when the turn ended, however much
        later you ask. Before the end, it is the face so far. `size`, `frame` and `background` are as in
        `render`. Raises `InputError` for an invalid argument, `RefusedError` if the member was removed, and
        `SelfPerceptionError` if the service cannot be reached or the renderer fails.
        """
        options = PictureOptions.of(validate_choice(FORMATS, format, "format"), size, frame, background)
        state = "idle"
        if self._activity.working_state == "blocked":
            state = "blocked"
        ended_at = self._ended_at or time.monotonic()
        face = ReplyFace(self._member_id, state, self._activity.expression_resting, self._intents, ended_at)
        return self._draw(face, options)

    async def apicture(
        self, format: Format = "png", *, size: int = 256, frame: Frame = "bust", background: str | None = None
    ) -> bytes:
        """As `picture`, for async code."""
        return await in_thread(self.picture, format, size=size, frame=frame, background=background)


def parse_activity(state: str, mouth_active: bool, expression: str | None) -> Activity:
    state = validate_choice(TRAITS["working_state"].values, state, "working state")
    if expression is None:
        return Activity(state, bool(mouth_active))
    try:
        return Activity(state, bool(mouth_active), expression_label(expression))
    except ValueProblem as problem:
        raise InputError(Problem(problem.message, problem.hint)) from None


def parse_intent(intent: str | None) -> str | None:
    """Checked here, since the service would reject the whole frame for a bad one, and lose its state."""
    if intent is None:
        return None
    if not is_intent(intent):
        raise InputError(Problem(f"intent must be the name of an emotion, not {quoted(intent)}"))
    return intent.strip().lower()
