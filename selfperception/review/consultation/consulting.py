"""One consultation, from the folder to the stored answer."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, printable
from avatar_dsl.syntax.files import FilePath
from selfperception.arguments import validate_number
from selfperception.crew.store.default import is_any_store
from selfperception.models.detector import loading_detector
from selfperception.models.model import Model, ModelError, Reply
from selfperception.models.redaction import Redactor, read_env_files
from selfperception.review.consultation.answer import INSTRUCTIONS, NO_ANSWER, Answer, answer_schema
from selfperception.review.consultation.background import read_background
from selfperception.review.consultation.committed import Committed, read_committed
from selfperception.review.consultation.consultant import (
    WEB_SEARCH,
    can_search,
    choose_consultant,
    is_same_model,
)
from selfperception.review.consultation.defaults import BUDGET, EVENTS
from selfperception.review.consultation.git import GitError, commit_id, find_project
from selfperception.review.consultation.history import CommitRange, since_ref, since_time
from selfperception.review.consultation.packet import (
    MAX_BUDGET,
    MIN_BUDGET,
    Packet,
    Work,
    assemble,
    check_questions,
    read_attachments,
)
from selfperception.review.consultation.uncommitted import Changes, read_uncommitted
from selfperception.review.transcripts.latest_events import MAX_EVENTS, Transcript
from selfperception.review.transcripts.sessions import choose_transcript

if TYPE_CHECKING:
    from selfperception.review.consultation.log import Consultation

_NEW_STORE = (
    "there was no store, so one was made at %s to keep consultations. If yours is elsewhere, delete this "
    "one and give --db or set SELFPERCEPTION_DB: its earlier decisions were not sent."
)

_log = logging.getLogger("selfperception")


@dataclass(frozen=True)
class Prepared:
    project: str
    packet: Packet
    transcript: str | None
    worker: str  # The model that did the work, if the transcript names it.

    def request(self, model: Model, web: bool, *more: dict[str, Any]) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": INSTRUCTIONS},
            {"role": "user", "content": self.packet.text},
        ]
        tools = [WEB_SEARCH] if web and can_search(model) else []
        return model.request([*messages, *more], answer_schema(len(self.packet.questions)), tools)

    def warn_if_own_work(self, consultant: str) -> bool:
        is_same = is_same_model(self.worker, consultant)
        if is_same:
            _log.warning(
                "%s did this work, and will share its blind spots. Consult another model.",
                printable(consultant),
            )
        return is_same


def consult(
    questions: Sequence[str] = (),
    *,
    attach: Iterable[FilePath] = (),
    transcript: FilePath | None = None,
    with_transcript: bool = True,
    with_diff: bool = True,
    since: str | None = None,
    folder: FilePath = ".",
    events: int = EVENTS,
    budget: int = BUDGET,
    web: bool = True,
    db: FilePath | None = None,
) -> Consultation:
    """Send recent work in `folder`, with secrets redacted, to another model, and return its advice.

    `questions` are up to 10 things to ask, and `attach` names text files to add. `transcript` is the file of
    the agent's session or an OpenClaw session key, by default the folder's newest. Of that, the last
    `events` are sent.
    The commits sent are those after `since`, a branch, tag or commit, or by default those made since the
    transcript began. `with_transcript` says whether to send the transcript, and `with_diff` the commits and
    what is uncommitted. `budget` is the most characters to send. `web` allows OpenRouter's web search.
    The questions are never cut, and the commits' authors are not sent.
    Earlier decisions are read from `db`, found as by `Crew.open`, and the result is stored there. If no
    store is named and the default one is missing, it is made, with a warning.

    Raises `InputError` for an invalid argument or if there is no work to send, and `SelfPerceptionError` if
    the store cannot be opened, no model is set, or the model gives no valid answer.
    """
    prepared = prepare(
        questions,
        attach=attach,
        transcript=transcript,
        with_transcript=with_transcript,
        with_diff=with_diff,
        since=since,
        folder=folder,
        events=events,
        budget=budget,
        db=db,
    )
    return send(prepared, web=web, db=db)


def prepare(
    questions: Sequence[str] = (),
    *,
    attach: Iterable[FilePath] = (),
    transcript: FilePath | None = None,
    with_transcript: bool = True,
    with_diff: bool = True,
    since: str | None = None,
    folder: FilePath = ".",
    events: int = EVENTS,
    budget: int = BUDGET,
    db: FilePath | None = None,
) -> Prepared:
    validate_number(1, MAX_EVENTS, events, "the number of events")
    validate_number(MIN_BUDGET, MAX_BUDGET, budget, "the budget")
    if transcript is not None and not with_transcript:
        raise InputError(Problem("a transcript is named, and also turned off"))
    if since is not None and not with_diff:
        raise InputError(Problem("commits are asked for with --since, and also turned off"))
    if not isinstance(transcript, str | os.PathLike | None):
        raise InputError(
            Problem("a transcript is given by its path", "To send none, give with_transcript=False.")
        )
    if not os.path.isdir(folder):  # noqa: PTH112  It answers "no" where pathlib raises.
        raise InputError(Problem("there is no such folder", source=os.fspath(folder)))
    here = Path(os.path.realpath(folder))
    asked = check_questions(questions)
    project = find_project(here)
    redactor = Redactor()
    attached, left_out = read_attachments(attach, here, budget, redactor)
    with loading_detector():
        wanted = None
        if since is not None:
            wanted = since_ref(project, since)
        session = None
        if with_transcript:
            session = choose_transcript(transcript, here, project, events)
        if with_diff:
            committed = _committed(here, project, wanted, session, budget)
            changes = read_uncommitted(here, project, committed.secret_paths)
        else:
            committed = Committed()
            changes = Changes(left_out=["the commits, git status and diff, as the user asked"])
        if not (session or attached or changes.files or committed.messages):
            raise _no_work_error(wanted, committed.left_out + changes.left_out)
        background = read_background(here, project, budget, db)
    if not with_transcript:
        left_out.append("the transcript")
    elif session is None:
        left_out.append("the transcript: none was found for this folder")
    for place in dict.fromkeys((here, project)):
        changes.diffs.withheld += read_env_files(place)
    work = Work(session, committed, changes, attached, background, left_out)
    packet = assemble(asked, work, budget, redactor)
    if session is None:
        return Prepared(printable(str(project)), packet, transcript=None, worker="")
    return Prepared(printable(str(project)), packet, session.name, session.model)


def _no_work_error(wanted: CommitRange | None, left_out: list[str]) -> InputError:
    hint = "Give --since REF, --transcript or --attach, or run it in the folder where the agent worked."
    for note in left_out[:3]:
        hint += f" Left out: {note}."
    missing = "no transcript"
    if wanted:
        missing = f"no commit since {printable(wanted.start)}"
    return InputError(Problem(f"there is no work to show: {missing}, no diff and no attachment", hint))


def _committed(
    folder: Path, project: Path, wanted: CommitRange | None, session: Transcript | None, budget: int
) -> Committed:
    if wanted is None:
        if not commit_id(project, "HEAD"):
            return Committed()
        if session is None or session.began is None:
            return Committed(left_out=["the commits: nothing says when the work began. Give --since REF"])
        wanted = since_time(project, session.began)
    try:
        return read_committed(folder, project, wanted, budget)
    except GitError:  # None is sent, since the part that is missing may be what shows a value to be a secret.
        return Committed(left_out=["the commits: git could not read them. `git log -p` shows why"])


def send(
    prepared: Prepared, *, web: bool = True, db: FilePath | None = None, actor: str = "captain"
) -> Consultation:
    # A dry run needs no database library.
    from selfperception.crew.governance.startup import open_store
    from selfperception.review.consultation import log

    model = choose_consultant(prepared.worker)
    has_warned = prepared.warn_if_own_work(model.name)
    # First, so that we pay for no answer that cannot be stored. A store that is named must exist.
    with closing(open_store(db, create=not is_any_store(db))) as store:
        if store.was_created:
            _log.warning(_NEW_STORE, store.location)
        replies, answer, problem = _ask(prepared, model, web)
        if not has_warned:
            prepared.warn_if_own_work(replies[0].model)  # An alias is resolved only now.
        if answer:
            for warning in answer.warnings:
                _log.warning("%s", warning)
        elif replies[0].warning:
            _log.warning("%s", replies[0].warning)
        raw = tuple(reply.text for reply in replies)
        consultation = log.Consultation(
            None, prepared.project, replies[-1].model, None, raw, **vars(answer or NO_ANSWER)
        )
        try:
            with store.write(actor) as tx:
                consultation = log.add_consultation(tx, consultation, prepared.packet.text)
        except SelfPerceptionError as error:
            _log.warning("the consultation is not stored: %s", error)
    if answer is None:
        if consultation.id:
            hint = f"`selfperception decisions consultation {consultation.id}` prints the raw replies."
        else:
            hint = f"It said: {printable(' '.join(raw))}"
        raise ModelError(f"the model gave no valid answer, also when asked to repair it: {problem}\n  {hint}")
    return consultation


def _ask(prepared: Prepared, model: Model, web: bool) -> tuple[list[Reply], Answer | None, str]:
    """The replies, the answer, and why there is none. An invalid reply is sent back once for repair."""
    from selfperception.review.consultation.parsing import parse_answer  # A dry run gets no reply.

    replies = [model.send(prepared.request(model, web))]
    try:
        return replies, parse_answer(replies[0], prepared.packet.questions), ""
    except ModelError as error:
        repair = f"That reply cannot be used: {error}. Send the whole JSON object again, corrected."
    first = {"role": "assistant", "content": replies[0].text[:20_000] or "(nothing)"}
    try:
        second = model.send(prepared.request(model, False, first, {"role": "user", "content": repair}))
        replies.append(replace(second, citations=replies[0].citations + second.citations))
        return replies, parse_answer(replies[1], prepared.packet.questions), ""
    except ModelError as error:
        return replies, None, str(error)
