"""The proposal, as a tool for a model."""

from __future__ import annotations

from collections.abc import Callable

from avatar_errors import InputError, SelfPerceptionError
from selfperception.agent.handles import has_captain
from selfperception.integrations.block_fetcher import TIMEOUT, BlockFetcher, Handle
from selfperception.projector.wording import fields_in_words, kinds_in_words
from selfperception.refusals import RefusedError

ABOUT = (
    "Ask the Captain to change how your avatar looks. Nothing changes unless the Captain approves. "
    'Write the changes one to a line, such as "hair.style: bun", and give a short reason. The fields are '
    + f"{fields_in_words()}. {kinds_in_words()} "
    + 'If your block has an appearance line, you can change only "costume: NAME" and expression_resting; '
    + '"costume: ?" lists your costumes.'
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


def tools_for(member: Handle, propose: bool | None, timeout: float) -> list[Callable[[str, str], str]]:
    """Unless it is asked for, a crew of one gets no tool: no Captain would see its proposals."""
    is_offered = has_captain(member) if propose is None else propose
    return [proposal_tool(member, timeout=timeout)] if is_offered else []
