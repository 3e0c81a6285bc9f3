"""The proposal and a reviewer's actions, as tools for a model. Each tool's docstring is its description."""

from __future__ import annotations

from collections.abc import Callable

from avatar_dsl.errors import InputError, Problem, SelfPerceptionError, quoted
from avatar_dsl.traits import BY_PROFILE_FIELD, EMOTION_MARKS
from selfperception.crew.records import Review
from selfperception.crew.refusals import RefusedError
from selfperception.handles.member import has_captain
from selfperception.integrations.block_fetcher import TIMEOUT, BlockFetcher, Handle

Tool = Callable[..., str]

TOOL_NAMES = ("propose_appearance", "list_reviews", "sign_review", "object_to_review")
MAX_LISTED_REVIEWS = 20


def _list_fields() -> str:
    """The fields of the trait table by group, as in `hair.{style,color}`."""
    groups: dict[str, list[str]] = {}
    ungrouped = []
    for field in BY_PROFILE_FIELD:
        if field == EMOTION_MARKS:  # It is the Captain's.
            continue
        group, _, key = field.rpartition(".")
        if group:
            groups.setdefault(group, []).append(key)
        else:
            ungrouped.append(key)
    grouped = [f"{group}.{{{','.join(keys)}}}" for group, keys in groups.items()]
    return ", ".join(grouped + ungrouped)


# This is sent with every request, so it leaves each field's values to the refusal of a wrong one.
ABOUT = (
    "Ask the Captain to change how your avatar looks. Nothing changes unless the Captain approves. "
    'Give a short reason, and the changes one to a line, such as "hair.style: bun" or '
    f'"outfit.primary_color: navy". The fields are {_list_fields()}. '
    'A wrong value, or "?", is answered with the valid ones. '
    'If your avatar is a picture or a model, you can change only "costume: NAME" and expression_resting.'
)


def proposal_tool(member: Handle, *, timeout: float = TIMEOUT) -> Callable[[str, str], str]:
    """Return the function `propose_appearance(changes, reason)`, which any framework takes as a tool.

    It proposes a change of look for `member`, and waits up to `timeout` seconds. It returns a sentence for
    the model, also when the proposal is refused. Raises `InputError` for an invalid argument.
    """
    fetcher = BlockFetcher(member, timeout)

    def propose_appearance(changes: str, reason: str) -> str:
        outcome = fetcher.wait_for(lambda: fetcher.member.propose(changes, reason=reason))
        if isinstance(outcome, RefusedError | InputError):
            return f"Not proposed: {outcome}"
        if isinstance(outcome, SelfPerceptionError):
            return f"It may not have been recorded: {outcome}"
        return f"Proposal {outcome.id} waits for the Captain. Your look is unchanged until then."

    propose_appearance.__doc__ = ABOUT
    return propose_appearance


def review_tools(member: Handle, timeout: float) -> list[Tool]:
    """Like the proposal tool, each returns sentences for the model, also when it is refused."""
    fetcher = BlockFetcher(member, timeout)

    def list_reviews(after: int = 0) -> str:
        """List the open joint reviews, oldest first. With `after`, only those with a higher number."""
        found = fetcher.wait_for(fetcher.member.reviews)
        if isinstance(found, SelfPerceptionError):
            return f"Not listed: {found}"
        if not isinstance(after, int):
            return f"Not listed: `after` must be a review's number, not {quoted(after)}"
        if not found:
            return "No review is open."
        later = [review for review in found if review.id > after]
        listed = later[:MAX_LISTED_REVIEWS]
        lines = [f"{_standing(review)} {review.summary}" for review in listed]
        if len(later) > len(listed):
            lines.append(f"For more, list again with after={listed[-1].id}.")
        return "\n".join(lines) or "No later review is open."

    def sign_review(review_id: int, note: str = "") -> str:
        """Agree to a joint review's change. It applies once a Counselor and an Architect have signed."""
        return _recorded(fetcher.wait_for(lambda: fetcher.member.sign(review_id, note=note)))

    def object_to_review(review_id: int, note: str = "") -> str:
        """Close a joint review without its change. Give your reason in the note."""
        return _recorded(fetcher.wait_for(lambda: fetcher.member.object_to(review_id, note=note)))

    return [list_reviews, sign_review, object_to_review]


def make_member_tools(member: Handle, propose: bool | None, review: bool, timeout: float) -> list[Tool]:
    """Unless it is asked for, a crew of one gets no proposal tool: no Captain would see its proposals."""
    if not isinstance(review, bool):
        raise InputError(Problem(f"review must be True or False, not {quoted(review)}"))
    if propose is None:
        propose = has_captain(member)
    tools: list[Tool] = []
    if propose:
        tools.append(proposal_tool(member, timeout=timeout))
    if review:
        tools += review_tools(member, timeout)
    return tools


def _recorded(outcome: Review | SelfPerceptionError) -> str:
    if isinstance(outcome, RefusedError | InputError):
        return f"Not recorded: {outcome}"
    if isinstance(outcome, SelfPerceptionError):
        return f"It may not have been recorded: {outcome}"
    return _standing(outcome)


def _standing(review: Review) -> str:
    if not review.waiting_for:
        return f"Review {review.id} is {review.status}."
    awaited = " and ".join(f"one {role.title()}" for role in review.waiting_for)
    return f"Review {review.id} waits for {awaited}."
