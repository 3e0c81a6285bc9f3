"""The two stages that take text out of a stream. After each `feed`, `removed` is what that call took."""

from __future__ import annotations

from selfperception.avatar.reply_filter.recitals import RecitalFinder, may_recite
from selfperception.avatar.reply_filter.spacing import Spacing
from selfperception.avatar.reply_filter.streams import MAX_WAIT, Span
from selfperception.avatar.reply_filter.tags import GetEmotions, TagFinder, find_possible_tag


class _Remover:
    def __init__(self) -> None:
        self.removed: list[Span] = []
        self._spacing = Spacing()
        self._held = ""  # Text that is not shown yet, because some of it may have to go.
        self._held_from = 0  # Where that starts in the stream.

    @property
    def is_clear(self) -> bool:
        """Whether the last `feed` took nothing out, and holds no words back."""
        return not self._held and not self.removed

    def _release(self, until: int, is_last: bool) -> str:
        """The held text up to this position in the stream, without what is `removed`."""
        offset = self._held_from
        shown = []
        position = 0
        for span in self.removed:
            shown.append(self._spacing.add_text(self._held[position : span.start - offset]))
            shown.append(self._spacing.add_tag())
            position = span.end - offset
        shown.append(self._spacing.add_text(self._held[position : until - offset]))
        self._held = self._held[until - offset :]
        self._held_from = until
        if is_last:
            shown.append(self._spacing.end())
        else:
            shown.append(self._spacing.release_excess())
        return "".join(shown)


class RecitalRemover(_Remover):
    def __init__(self) -> None:
        super().__init__()
        self._finder = RecitalFinder()

    @property
    def is_clear(self) -> bool:
        return super().is_clear and self._finder.is_in_ordinary_text

    def feed(self, chunk: str, is_last: bool) -> str:
        is_whole = is_last and not self._held and not self._held_from
        if is_whole and not may_recite(chunk):
            return chunk
        self._held += chunk
        self.removed = self._finder.feed(chunk, is_last)
        return self._release(self._finder.settled, is_last)


class TagRemover(_Remover):
    def __init__(self, get_emotions: GetEmotions) -> None:
        super().__init__()
        self._get_emotions = get_emotions
        self._finder = TagFinder(get_emotions)
        self._has_opening_tag = False
        self._held_tags: list[Span] = []

    def feed(self, chunk: str, is_last: bool) -> str:
        self._held += chunk
        self.removed = self._choose_tags(chunk, is_last)
        return self._release(self._find_end_of_release(), is_last)

    def _choose_tags(self, chunk: str, is_last: bool) -> list[Span]:
        new_tags = [tag for tag in self._finder.feed(chunk, is_last) if tag.start >= self._held_from]
        tags = self._held_tags + new_tags
        if not tags:
            return []
        self._held_tags = []
        if any(tag.kind in ("opening", "no emotion") for tag in new_tags):
            self._has_opening_tag = True
        if self._has_opening_tag:
            return tags
        # A closing tag is removed only from a reply that has an opening one, which may be yet to come.
        if not is_last:
            oldest = self._held_from + len(self._held) - MAX_WAIT
            self._held_tags = [tag for tag in tags if tag.start >= oldest]
        return [tag for tag in tags if tag.kind == "cut off"]

    def _find_end_of_release(self) -> int:
        if self._held_tags:
            return self._held_tags[0].start
        unsettled = max(0, self._finder.settled - self._held_from)
        if unsettled == len(self._held):
            return self._finder.settled
        return self._held_from + find_possible_tag(self._held, unsettled, self._get_emotions)
