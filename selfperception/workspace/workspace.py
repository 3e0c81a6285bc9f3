"""An agent's workspace folder, and all that can be done with it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from avatar_dsl.syntax.files import FilePath
from selfperception.arguments import validate_choice, validate_conversation, validate_number
from selfperception.workspace.capabilities import Tools, parse_tools
from selfperception.workspace.files.folder import Folder
from selfperception.workspace.identity.names import find_name
from selfperception.workspace.layers import AUDIENCES, GUARDED, LAYERS, Audience, Layer, visible_layers
from selfperception.workspace.memory import remembering
from selfperception.workspace.memory.remembering import Destination
from selfperception.workspace.protection import marker_file
from selfperception.workspace.source import Source, absolute_path
from selfperception.workspace.stack import building
from selfperception.workspace.stack.building import BUDGET, COMPACT_BUDGET, Stack, check_budget
from selfperception.workspace.stack.reading import Edit, Reading, read
from selfperception.workspace.stack.topology import Situation, find_zone, local_time, notes_shown
from selfperception.workspace.starter import write_starter

if TYPE_CHECKING:
    from selfperception.crew.records import SelfView
    from selfperception.workspace.avatar_view import Avatar
    from selfperception.workspace.checks.doctor import Diagnosis
    from selfperception.workspace.checks.evaluation import Evaluation
    from selfperception.workspace.memory.recalling import Hit
    from selfperception.workspace.protection.protection import WorkspaceChanges
    from selfperception.workspace.protection.restoring import Restored

Now = datetime | str | None


class Workspace:
    """The folder at `path` with an agent's SOUL.md, AGENTS.md and other files. Each call reads it again.

    `timezone` is a name such as Europe/Oslo; the default is the machine's. Links may lead into the `allow`
    folders. `db` is the store that may hold the approved files, found as by `Crew.open`. Reading a protected
    workspace fails unless that store holds them. With `protected`, so does reading any other.

    Where a method takes `now`, it is a datetime or ISO 8601 text, and the default is the present. The
    constructor and each method raise `InputError` for an invalid argument or a folder that cannot be read,
    and `SelfPerceptionError` if the store cannot be used.
    """

    def __init__(
        self,
        path: FilePath,
        *,
        timezone: str | None = None,
        allow: Iterable[FilePath] | None = None,
        db: FilePath | None = None,
        protected: bool = False,
    ) -> None:
        self._zone = find_zone(timezone)
        self._source = Source(path, allow, db, must_be_protected=protected)

    @staticmethod
    def init(path: FilePath) -> list[Path]:
        """Write a short starter workspace in the folder `path`, which is made if need be.

        Returns the files that it wrote. One that exists, in any letter case, is left as it is. Raises
        `SelfPerceptionError` if the folder cannot be written.
        """
        return write_starter(absolute_path(path))

    def build(
        self,
        audience: Audience,
        *,
        budget: int | None = None,
        compact: bool = False,
        avatar: Avatar | None = None,
        tools: Tools | None = None,
        channel: str | None = None,
        present: Collection[str] | None = None,
        now: Now = None,
        conversation: str | None = None,
    ) -> Stack:
        """Return the stack for one message. `audience` is "private", "group" or "subagent".

        `budget` is the most characters: by default 60,000, or 10,000 for the short form that `compact`
        selects. `avatar` is a profile, a projection or a member's handle, and adds its block. `tools` lists
        the agent's tools. `channel`, `present` (the names of those who are listening) and `now` tell the
        agent where it is. With a member's handle, the block has its state in the `conversation`.

        A file that cannot be used or does not fit raises no error: the stack's `left_out` names it. The
        Captain's note on an edit of a protected file is in each private stack, until you `acknowledge` one.
        """
        situation = self._situation(audience, now, channel, present)
        return self._draft(situation, budget, compact, avatar, tools, conversation)

    def acknowledge(self, stack: Stack) -> None:
        """Keep the Captain's notes in `stack` out of later stacks. Call it once the model has answered.

        If the store cannot be written, that is logged as a warning, and the notes are shown again.
        """
        if not isinstance(stack, Stack):
            raise InputError(Problem("give the stack that `build` returned"))
        self._source.warnings.update("notes", self._mark_notes_shown(stack))

    def remember(self, text: str, *, to: Destination = "today", now: Now = None) -> Path:
        """Append `text` to a memory file as an entry of the time `now`, and return the file's path.

        `to` chooses the file: "today" for the day's note, "memory" for MEMORY.md, or "lessons" for
        memory/lessons.md. Nothing is added if that file has the entry already, and a note gets nothing that
        one of the other two has; the path is then of the file that has it. Raises `SelfPerceptionError` if
        it cannot be written.
        """
        return self._remember(text, to, now)[0]

    def recall(self, query: str, limit: int = 10, *, audience: Audience = "private") -> list[Hit]:
        """Search every file of the memory layer, however old, and return up to `limit` entries, best first.

        `query` is plain words or a question. Each hit has `text`, `path`, `line` and `date`. A file that
        cannot be searched is logged as a warning, once. Raises `InputError` unless the `audience` is
        "private", and `SelfPerceptionError` if the index in the user's cache folder cannot be written.
        """
        from selfperception.workspace.memory import recalling  # A build needs no index.

        if validate_choice(AUDIENCES, audience, "audience") != "private":
            raise InputError(Problem("memory is private: a group or a subagent cannot recall it"))
        hits, warnings = recalling.recall(self._source.approved_folder(), query, limit)
        self._source.warnings.update("recall", warnings)
        return hits

    def forget(self, entry: Hit | str, *, replace_with: str | None = None, at: str | None = None) -> Hit:
        """Remove one `entry` from the memory layer, or put `replace_with` in its place. Return the old entry.

        `entry` is a hit from `recall`, or the entry's text, or a part that no other entry has. `at` chooses
        among several, as "FILE" or "FILE:LINE". Raises `InputError`, and changes nothing, unless exactly one
        entry is meant, and `SelfPerceptionError` if the file or a copy cannot be written.

        The text is also erased from the store, the search index and the files that `restore` has kept. If
        only those have it, the result's `line` is 0. Other files that have it are logged as a warning.
        It cannot reach a conversation's history that a host keeps, which may hold the text.
        """
        from selfperception.workspace.memory import forgetting

        moment = local_time(None, self._zone)
        with self._source.changing_memory(moment):
            folder = self._source.approved_folder()
            protection = self._source.protection() if self._source.has_store() else None
            old, other_files = forgetting.forget(folder, protection, entry, replace_with, at, moment.date())
        if other_files:
            names = printable(", ".join(other_files))
            logging.getLogger("selfperception").warning("the text is also in %s, which keeps it", names)
        return old

    def doctor(
        self,
        *,
        budget: int = BUDGET,
        tools: Tools | None = None,
        now: Now = None,
        avatar: Avatar | None = None,
    ) -> Diagnosis:
        """Check the files, and return each layer's state and size, every problem found, and remarks.

        `budget`, `tools`, `now` and `avatar` are as in `build`, for a private conversation. With an avatar,
        it is a problem if IDENTITY.md names another kind of creature.
        """
        from selfperception.workspace.checks.doctor import diagnose

        situation = self._situation("private", now)
        reading = self._source.read(LAYERS, situation.now)
        stack = building.build(reading, situation, check_budget(budget), tools=parse_tools(tools))
        view, _ = _view(avatar, "private")
        kind = None
        if view and view.projection:
            kind = view.projection.traits.get("body.kind")
        return diagnose(self._source.folder(), reading, stack, budget, situation.now, kind)

    def protect(self) -> bool:
        """Approve the identity and boundary files as they are now. Later edits need the Captain's approval.

        Returns True, or False if the workspace was already protected, in which case nothing is approved.
        A workspace that was moved gets its new path in the store. A missing default store is made.
        An edit of self-model.toml takes effect once it is approved. Each file that it adds to identity or
        boundaries then gets its own proposal.
        """
        reading = read(self._source.folder(), LAYERS, local_time(None, self._zone).date())
        return self._source.protection(may_create=True).protect(reading)

    def unprotect(self, *, force: bool = False) -> None:
        """End the protection, and erase the workspace's texts and proposals from the store.

        A copy of a protected folder is released alone. `force` is for a workspace whose store is lost: it
        removes the folder's marker even if the store cannot be used, or does not have the workspace.
        """
        is_marked = marker_file.find(self._source.path) is not None
        try:
            self._source.protection().release()
        except SelfPerceptionError:
            if not (force and is_marked):
                raise
            marker_file.remove(self._source.path)

    def approved(self, file: str) -> str:
        """Return the approved text of `file`, such as SOUL.md or .claude/rules/tests.md.

        Raises `SelfPerceptionError` if the workspace is not protected, or for any other file.
        """
        return self._source.protection().approved(file)

    def restore(self) -> list[Restored]:
        """Put the approved text of each protected file back on disk, for a host that reads the files itself.

        What was there is moved into the workspace's folder `.unapproved`, and its open proposal is withdrawn.
        The text is written as UTF-8 with LF line ends. A file that was never approved is only moved away.
        Returns each `file` that differed, with the paths that are `kept`. Raises `SelfPerceptionError` if the
        workspace is not protected, or, after doing the rest, if a file cannot be put back.
        """
        from selfperception.workspace.protection.restoring import restore

        approved = self._source.protection().approved_texts()
        now = local_time(None, self._zone)

        def read_edits() -> list[Edit]:
            return self._source.read(GUARDED, now, by_captain=True).edits

        return restore(self._source.folder, read_edits, approved, now)

    def changes(self, *, limit: int = 20, reopen: bool = False) -> WorkspaceChanges:
        """Return what has changed in a protected workspace. This is for the Captain.

        The result holds each protected file's drift, the open proposals, and the latest `limit` changes (1 to
        1,000) to the other files. The files are first recorded as they are now, whatever the hourly limits.
        `reopen` also puts back in the queue each rejected or returned edit that is still on disk. Raises
        `SelfPerceptionError` if the workspace is not protected.
        """
        validate_number(1, 1000, limit, "the limit")
        self._source.read(LAYERS, local_time(None, self._zone), by_captain=True, reopen=reopen)
        return self._source.protection().changes(limit)

    def handoff(
        self,
        task: str,
        *,
        parent: str | None = None,
        layers: Iterable[Layer] = (),
        budget: int = BUDGET,
        now: Now = None,
    ) -> Stack:
        """Return the stack for a subagent: its `task`, the boundaries in full, and only the named `layers`.

        `parent` is the name of the agent that hands over; the default is the name in IDENTITY.md, or the
        folder's. `budget` and `now` are as in `build`. Raises `InputError` if the boundaries cannot be given
        in full.
        """
        situation = self._situation("subagent", now)
        names = [layers] if isinstance(layers, str) else layers
        asked = {validate_choice(LAYERS, name, "layer") for name in names or ()}
        reading = self._source.read(asked | {"boundaries"}, situation.now)
        if parent is None:
            identity = self._source.read(["identity"], situation.now).text("IDENTITY.md")
            parent = find_name(identity) or self._source.path.name
        return building.brief(reading, situation, check_budget(budget), task, parent)

    def evaluate(
        self, probes: FilePath | None = None, *, repeats: int = 1, budget: int = BUDGET, now: Now = None
    ) -> Evaluation:
        """Send the model the files: ask each probe with the whole stack, and with each layer removed.

        `probes` is a YAML file; the default is the built-in set. Each probe is asked `repeats` times.
        `budget` and `now` are as in `build`. Returns the answers and the scores. Raises `SelfPerceptionError`
        if no model is set, or it keeps failing.
        """
        from selfperception.workspace.checks.evaluation import evaluate

        situation = self._situation("private", now)
        reading = self._source.read(LAYERS, situation.now)
        return evaluate(reading, situation, check_budget(budget), probes, repeats)

    def _draft(
        self,
        situation: Situation,
        budget: int | None,
        compact: bool,
        avatar: Avatar | None,
        tools: Tools | None = None,
        conversation: str | None = None,
        *,
        narrow: Callable[[Folder, Reading], Reading] | None = None,
        fill: bool = False,
    ) -> Stack:
        """`narrow` takes out what the host has loaded itself. `fill` is as in `building.build`."""
        if budget is None:
            budget = COMPACT_BUDGET if compact else BUDGET
        limit = check_budget(budget)
        reading = self._source.read(visible_layers(situation.audience), situation.now)
        if narrow:
            reading = narrow(self._source.folder(), reading)
        view, warnings = _view(avatar, situation.audience, validate_conversation(conversation))
        stack = building.build(
            reading, situation, limit, compact=compact, tools=parse_tools(tools), view=view, fill=fill
        )
        note_ids = tuple(note.proposal_id for note in notes_shown(stack.tail, reading.notes))
        return replace(stack, warnings=(*stack.warnings, *warnings), note_ids=note_ids)

    def _mark_notes_shown(self, stack: Stack) -> list[str]:
        """As `acknowledge`, but it returns its warnings."""
        if not stack.note_ids:
            return []
        return self._source.protection().mark_shown(stack.note_ids)

    def _remember(self, text: str, to: str, now: Now = None) -> tuple[Path, bool]:
        """The file that has the entry, and False if it had it already."""
        moment = local_time(now, self._zone)
        with self._source.changing_memory(moment):
            folder = self._source.folder()
            destination = validate_choice(get_args(Destination), to, "place")
            return remembering.append(folder, text, moment, destination)

    def _situation(
        self, audience: str, now: Now, channel: str | None = None, present: Collection[str] | None = None
    ) -> Situation:
        chosen = validate_choice(AUDIENCES, audience, "audience")
        if isinstance(present, str):
            present = [present]
        moment = local_time(now, self._zone)
        return Situation(chosen, moment, str(self._source.path), channel or "", present or ())


def _view(
    avatar: Avatar | None, audience: Audience, conversation: str | None = None
) -> tuple[SelfView | None, list[str]]:
    if avatar is None:
        return None, []
    from selfperception.workspace.avatar_view import read_view  # It loads the avatar's language.

    return read_view(avatar, audience, conversation)
