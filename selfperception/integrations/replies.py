"""A model's text on its way to the framework's user: it is filtered, and the avatar follows it."""

from __future__ import annotations

from selfperception.avatar.reply_filter.filter import Filtered, ReplyFilter, filter_reply
from selfperception.integrations.runs import Run


class Reply:
    """The output of one model call. It may have several texts, each under a key of the framework's."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._emotions = run.emotions
        self._filters: dict[object, ReplyFilter] = {}
        self._filtered: dict[str, Filtered] = {}
        self._intent: str | None = None

    def feed(self, key: object, chunk: str) -> str:
        """The text to pass on for this chunk of a stream."""
        if key not in self._filters:
            self._filters[key] = ReplyFilter(lambda: self._emotions)
        stream = self._filters[key]
        shown = stream.feed(chunk)
        self._show(stream.name)
        if stream.is_thinking:
            self._run.report("thinking")
        elif stream.is_speaking:
            self._run.report("responding", mouth_active=True)
        return shown

    def close(self, key: object) -> str:
        """What was held back of a streamed text."""
        stream = self._filters.pop(key, None)
        if stream is None:
            return ""
        rest = stream.close()
        self._show(stream.name)
        return rest

    def cleaned(self, text: str) -> str:
        """A whole text as the user gets it. This reports nothing."""
        return self._filter_once(text).text

    def finish(self, text: str) -> None:
        """Call it once for each message, streamed or not, with all of its text as the model wrote it."""
        if text:
            self._run.note_reply(text)
        if not self._intent:
            self._show(self._filter_once(text).last_name)

    def _filter_once(self, text: str) -> Filtered:
        if text not in self._filtered:
            self._filtered = {text: filter_reply(text, self._emotions)}
        return self._filtered[text]

    def _show(self, intent: str | None) -> None:
        if intent and intent != self._intent:
            self._intent = intent
            self._run.show(intent)
