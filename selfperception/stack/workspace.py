"""An agent's workspace folder, and all that can be done with it."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from avatar_dsl.profile import AppearanceProfile
from avatar_dsl.syntax.files import FilePath
from avatar_errors import InputError, Problem, SelfPerceptionError, printable, quoted
from selfperception.agent.handles import AsyncMember, Member, view_of
from selfperception.arguments import number_from, one_of
from selfperception.projector import SelfPerceptionProjection, project
from selfperception.records import SelfView
from selfperception.refusals import RefusedError
from selfperception.stack import building, remembering
from selfperception.stack.building import BUDGET, COMPACT_BUDGET, Stack, budget_of
from selfperception.stack.capabilities import Tools, tools_in
from selfperception.stack.doctor import Diagnosis, diagnose
from selfperception.stack.folder import Folder
from selfperception.stack.layers import AUDIENCES, LAYERS, Audience, Layer, layers_for
from selfperception.stack.names import name_in
from selfperception.stack.reading import Reading, read
from selfperception.stack.topology import Situation, local_time, zone_of
from selfperception.store.default import is_any_store

if TYPE_CHECKING:
    from selfperception.stack.evaluation import Evaluation
    from selfperception.stack.protection import Changes, Protection

Avatar = AppearanceProfile | SelfPerceptionProjection | Member | AsyncMember | SelfView
Now = datetime | str | None


class Workspace:
    """The folder that holds an agent's SOUL.md, AGENTS.md and the rest. Each call reads it anew.

    Links may lead into the `allow` folders. `db` is the store that may hold its approved files, found as by
    `Crew.open`; with `protected`, it is an error if that does not hold them.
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
        self._path, *self._allowed = map(
            _absolute, (path, *([allow] if isinstance(allow, str | Path) else allow or ()))
        )
        self._zone, self._db, self._must_be_protected = zone_of(timezone), db, protected
        self._guards: dict[Path, Protection] = {}  # One at most; see `_guard`.
        try:
            self._folder()
        except InputError:  # A folder that is gone can still have its texts fetched, or erased.
            if not (self._has_store() and self._protection().is_protected()):
                raise
        for folder in self._allowed:
            if not os.path.isdir(folder):  # noqa: PTH112  It answers "no" where pathlib raises.
                raise InputError(Problem("there is no such folder to allow", source=str(folder)))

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
    ) -> Stack:
        """The stack for one message, in at most `budget` characters: 60,000, or 10,000 if `compact`."""
        situation = self._situation(audience, now, channel, present)
        limit = budget_of((COMPACT_BUDGET if compact else BUDGET) if budget is None else budget)
        reading = self._read(layers_for(situation.audience), situation.now)
        view, warnings = _view(avatar, situation.audience)
        stack = building.build(reading, situation, limit, compact=compact, tools=tools_in(tools), view=view)
        return replace(stack, warnings=(*stack.warnings, *warnings))

    def doctor(
        self,
        *,
        budget: int = BUDGET,
        tools: Tools | None = None,
        now: Now = None,
        avatar: Avatar | None = None,
    ) -> Diagnosis:
        """Each layer's state and size in a private conversation, and every fault."""
        situation = self._situation("private", now)
        reading = self._read(LAYERS, situation.now)
        stack = building.build(reading, situation, budget_of(budget), tools=tools_in(tools))
        view, _ = _view(avatar, "private")
        kind = view.projection.traits.get("body.kind") if view and view.projection else None
        return diagnose(self._folder(), reading, stack, budget, situation.now, kind)

    def protect(self) -> bool:
        """Approve the identity and boundary files as they are. False, and no change, if that was done."""
        return self._protection().protect(read(self._folder(), LAYERS, local_time(None, self._zone).date()))

    def unprotect(self) -> None:
        """End the protection, and erase the workspace's texts and proposals from the store."""
        self._protection().release()

    def approved(self, file: str) -> str:
        """The approved text of IDENTITY.md, SOUL.md or AGENTS.md."""
        return self._protection().approved(file)

    def changes(self, *, limit: int = 20, reopen: bool = False) -> Changes:
        """The drift, the open proposals, and the latest changes to the free layers.

        `reopen` first puts back in the queue each rejected or returned edit that is still on disk.
        This is for the Captain: it records the files as they are now, whatever the hourly limits.
        """
        number_from(1, 1000, limit, "the limit")
        self._read(LAYERS, local_time(None, self._zone), by_captain=True, reopen=reopen)
        return self._protection().changes(limit)

    def handoff(
        self,
        task: str,
        *,
        parent: str | None = None,
        layers: Iterable[Layer] = (),
        budget: int = BUDGET,
        now: Now = None,
    ) -> Stack:
        """A subagent's brief: the task, the parent, the boundaries in full, and only the named layers."""
        situation = self._situation("subagent", now)
        asked = {
            one_of(LAYERS, one, "layer") for one in ([layers] if isinstance(layers, str) else layers or ())
        }
        reading = self._read(asked | {"boundaries"}, situation.now)
        if parent is None:
            parent = name_in(self._read(["identity"], situation.now).text("IDENTITY.md")) or self._path.name
        return building.brief(reading, situation, budget_of(budget), task, parent)

    def remember(self, text: str, *, to: remembering.Destination = "today", now: Now = None) -> Path:
        """Add an entry to today's note, to MEMORY.md or to memory/lessons.md. Gives the file."""
        moment = local_time(now, self._zone)
        if self._must_be_protected:
            self._read((), moment)
        file = remembering.append(
            self._folder(),
            text,
            moment,
            one_of(get_args(remembering.Destination), to, "place"),
        )
        try:
            if self._has_store():
                self._read(["memory"], moment)
        except SelfPerceptionError as error:  # The entry is written, and a retry would write it twice.
            logging.getLogger("selfperception").warning("the entry is not yet logged: %s", error)
        return file

    def evaluate(
        self, probes: FilePath | None = None, *, repeats: int = 1, budget: int = BUDGET, now: Now = None
    ) -> Evaluation:
        """Ask the model each probe, with the stack and with each layer removed. This sends it the files."""
        from selfperception.stack.evaluation import evaluate  # It loads an HTTP library.

        situation = self._situation("private", now)
        return evaluate(self._read(LAYERS, situation.now), situation, budget_of(budget), probes, repeats)

    def _folder(self) -> Folder:
        return Folder(self._path, self._allowed)

    def _situation(
        self, audience: str, now: Now, channel: str | None = None, present: Collection[str] | None = None
    ) -> Situation:
        chosen = one_of(AUDIENCES, audience, "audience")
        names = [present] if isinstance(present, str) else present or ()
        return Situation(chosen, local_time(now, self._zone), str(self._path), channel or "", names)

    def _has_store(self) -> bool:
        return bool(self._guards) or is_any_store(self._db)

    def _protection(self) -> Protection:
        from selfperception.stack.protection import Protection  # A folder alone needs no database library.

        if self._path not in self._guards:
            # Of threads that open the store at once, the first wins. A lock could be left held by a fork.
            opened = Protection(self._db, self._path)
            if self._guards.setdefault(self._path, opened) is not opened:
                opened.store.close()
        return self._guards[self._path]

    def _read(
        self, layers: Collection[Layer], now: datetime, *, by_captain: bool = False, reopen: bool = False
    ) -> Reading:
        def from_disk() -> Reading:
            return read(self._folder(), layers, now.date())

        if self._has_store():
            reading = self._protection().held(from_disk, by_captain=by_captain, reopen=reopen)
        else:
            reading = from_disk()
        if reading.unrecorded:
            logging.getLogger("selfperception").warning("a change was not recorded: %s", reading.unrecorded)
        if self._must_be_protected and not reading.is_protected:
            hint = "Check --db and the folder's path, or run `selfperception stack protect`."
            raise InputError(Problem("this workspace is not protected in the store", hint, str(self._path)))
        return reading


def _absolute(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise InputError(Problem(f"{quoted(path)} is not a folder's path"))
    try:
        return Path(name).expanduser().absolute()
    except (OSError, RuntimeError) as error:
        raise InputError(Problem(printable(str(error)), source=name)) from None


def _view(avatar: Avatar | None, audience: Audience) -> tuple[SelfView | None, list[str]]:
    """The block, or why there is none."""
    if avatar is not None and audience == "subagent":
        return None, ["a subagent is given no INTEROCEPTION block: the avatar is its parent's"]
    if avatar is None or isinstance(avatar, SelfView):
        return avatar, []
    if isinstance(avatar, Member | AsyncMember):
        try:
            return view_of(avatar), []
        except RefusedError as refusal:
            if refusal.code != "outside_rollout":
                raise
            return None, [f"there is no INTEROCEPTION block: {refusal}"]
    facts = avatar if isinstance(avatar, SelfPerceptionProjection) else project("self", avatar)
    return SelfView(facts.self_id, facts.notices, facts, facts.block()), []
