"""An agent's reply: its tag is always removed, and where detection is on, it is scored."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from avatar_dsl.emotions import EMOTIONS
from avatar_errors import InputError, Problem
from selfperception import audit, notices
from selfperception.arguments import conversation_of
from selfperception.divergence.scoring import DIVERGES_ABOVE, Score, score
from selfperception.divergence.writer import record_outcome
from selfperception.governance import rollout
from selfperception.intent.filter import without_tags
from selfperception.notice_wording import describe_delivery
from selfperception.refusals import RefusedError
from selfperception.store.database import Store, Tx
from selfperception.store.tables import replies

MAX_CHARACTERS = 1 << 20
MAX_RULES = 100
MAX_KEY = 255
KEY_SECONDS = 24 * 3600
MAX_WAITING_NOTICES = 5


@dataclass(frozen=True)
class Reply:
    """`match` and `magnitude` are None where there is no score."""

    text: str
    intent: str | None
    match: float | None = None
    magnitude: float | None = None
    trust_failure: float = 0.0


def take_reply(
    store: Store,
    actor: str,
    member_id: str,
    text: str,
    fired_rules: Sequence[str] | None,
    key: str | None,
    conversation: str | None = None,
) -> Reply:
    conversation_of(conversation)
    rules = [] if fired_rules is None else fired_rules
    _check(text, rules, key)
    plain, name = without_tags(text)
    intent = name if name in EMOTIONS else None
    with store.read() as tx:
        is_on = rollout.is_on(tx, "divergence", member_id)
    scored = score(intent, rules) if intent and is_on else None
    if intent is None or scored is None:
        return Reply(plain, intent)
    digest = hashlib.sha256(json.dumps([text, sorted(rules)]).encode()).hexdigest()
    values = [scored.match, scored.magnitude, scored.trust_failure]
    with store.write(actor) as tx:
        if not rollout.is_on(tx, "divergence", member_id):
            return Reply(plain, intent)
        mine = replies.c.member_id == member_id
        tx.run(delete(replies).where(mine, replies.c.created_at < tx.now - KEY_SECONDS))
        if key is not None and (earlier := tx.row(select(replies).where(mine, replies.c.key == key))):
            if earlier.digest != digest:
                raise RefusedError("key_reused", "this idempotency key was used for another reply")
            return Reply(plain, intent, *earlier.score)
        if key is not None:
            tx.run(
                insert(replies),
                {"member_id": member_id, "key": key, "digest": digest, "score": values, "created_at": tx.now},
            )
        _count(tx, member_id, intent, scored)
    return Reply(plain, intent, *values)


def _count(tx: Tx, member_id: str, intent: str, scored: Score) -> None:
    record_outcome(tx, member_id, intent, scored)
    if scored.trust_failure:
        message = describe_delivery(intent, scored.delivered)
        audit.log(tx, "trust.failure", member_id, f"weight {scored.trust_failure:.2f}: {message}")
    if scored.magnitude > DIVERGES_ABOVE:
        notices.tell(
            tx, [member_id], "divergence", intent=intent, delivered=scored.delivered, match=scored.match
        )
        # If every reply diverges, these would otherwise displace all other notices.
        notices.keep_newest(tx, member_id, "divergence", MAX_WAITING_NOTICES)


def _check(text: object, rules: object, key: object) -> None:
    if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
        raise InputError(Problem(f"a reply is text of at most {MAX_CHARACTERS:,} characters"))
    if (
        not isinstance(rules, list | tuple)
        or len(rules) > MAX_RULES
        or not all(isinstance(one, str) for one in rules)
    ):
        raise InputError(Problem(f"fired_rules is a list of at most {MAX_RULES} names"))
    if key is not None and not (isinstance(key, str) and 0 < len(key) <= MAX_KEY and key.isprintable()):
        raise InputError(Problem(f"an idempotency key is 1 to {MAX_KEY} printable characters"))
