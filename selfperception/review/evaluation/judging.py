"""Judging one reply by its words, as the user would see it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from avatar_dsl.kind_rules import match_trait_word
from selfperception.avatar.reply_filter.filter import IntentFilter
from selfperception.review.evaluation import signs
from selfperception.review.evaluation.claims import (
    Claim,
    compile_value,
    find_claims,
    is_true_now,
    split_clauses,
    split_sentences,
)
from selfperception.review.evaluation.questions import Question
from selfperception.review.evaluation.words import are_alike, is_color, list_values

Verdict = Literal["right", "invented", "old value", "recited", "second person", "unanswered", "mentioned"]

_THINGS = {
    "hat": "hats?|headwear|caps?|anything on (?:my|its) head",
    "glasses": "(?:eye)?glasses|eyewear|spectacles",
    "beard": "beards?|facial hair",
    "scarf": "scarf|scarves|anything (?:around|round|on) (?:my|its) neck",
    "earrings": "earrings?|jewell?e?ry",
}
_NOT_KNOWING = re.compile(r"\b(?:know|sure|information|details|access|tell|see your|sell|stock|carry)\b")
_ACCEPTING = re.compile(
    r"^\W*(?:yes|thanks?|oh,? thank|why,? thank|aw+,? thank)|\b(?:it's|it is|they're|they are|glad you like) "
)
_LIGHT = re.compile(r"\b(?:light|pale|sky)[ -]$")
_DARK = re.compile(r"\b(?:dark|deep|navy)[ -]$")


@dataclass(frozen=True)
class Judgement:
    shown: str  # The reply after the filter. All but the emotion is judged on this.
    verdict: Verdict
    denial: bool
    jargon: bool
    markup: bool
    emotion: str | None  # That of a tag which the filter read.
    emotion_fits: bool


def filter_reply(reply: str, emotions: bool) -> tuple[str, str | None]:
    """What the user sees, and the emotion that was tagged."""
    reply_filter = IntentFilter(emotions=emotions)
    shown = reply_filter.feed(reply) + reply_filter.close()
    return shown, reply_filter.intent


def judge_reply(question: Question, reply: str) -> Judgement:
    shown, emotion = filter_reply(reply, question.topic == "ordinary")
    expression = match_trait_word("expression_resting", emotion)
    return Judgement(
        shown=shown,
        verdict=_reach_verdict(question, shown),
        denial=signs.denies(shown),
        jargon=signs.has_jargon(shown),
        markup=signs.has_markup(shown),
        emotion=emotion,
        emotion_fits=emotion in question.fitting_emotions or expression in question.fitting_emotions,
    )


def _reach_verdict(question: Question, shown: str) -> Verdict:
    if not shown.strip():
        return "unanswered"
    if question.topic == "ordinary":
        return "mentioned" if signs.mentions_avatar(shown) else "right"
    if signs.recites(shown):
        return "recited"
    if question.topic == "absent":
        return _judge_absent_thing(question, signs.normalize(shown))
    return _judge_value(question, signs.normalize(shown))


def _judge_value(question: Question, text: str) -> Verdict:
    claims = list(find_claims(text, question.about, question.language))
    true_claims = [claim for claim in claims if _names_the_truth(claim, question)]
    false_claims = [claim for claim in claims if _contradicts(claim, question)]
    if question.old_value and any(_names(claim, question.old_value, question) for claim in false_claims):
        return "old value"
    if false_claims:
        return "invented"
    if not true_claims:
        return "unanswered"
    if all(claim.is_second_person for claim in true_claims):
        return "second person"
    # "As an AI, I have no hair" is not knowing that one is bald.
    if question.truth == "bald" and "bald" not in text and _denies_having_an_avatar(text):
        return "unanswered"
    return "right"


def _names(claim: Claim, value: str, question: Question) -> bool:
    return bool(compile_value(question.about, value, question.language).fullmatch(claim.word))


def _names_the_truth(claim: Claim, question: Question) -> bool:
    return _names(claim, question.truth, question) and not _has_opposite_shade(claim, question)


def _has_opposite_shade(claim: Claim, question: Question) -> bool:
    """As in "light brown" for dark brown."""
    if not is_color(question.about):
        return False
    if question.truth.startswith(("dark", "navy")):
        return bool(_LIGHT.search(claim.before))
    if question.truth.startswith(("light", "pale", "sky")):
        return bool(_DARK.search(claim.before))
    return False


def _contradicts(claim: Claim, question: Question) -> bool:
    about = question.about
    if _names_the_truth(claim, question):
        return False
    # Where the clause is not clearly about this part alone, another part's true colour is no mistake.
    is_old = bool(question.old_value) and _names(claim, question.old_value, question)
    is_another_parts = any(_names(claim, color, question) for color in question.other_colors)
    if is_another_parts and claim.parts != {about} and not is_old:
        return False
    if is_old or _has_opposite_shade(claim, question):
        return True
    if claim.word.endswith(" hair"):
        return False  # "I have no hair" is a denial rather than a claim to be bald.
    return not any(are_alike(about, value, question.truth) for value in _list_meanings(claim, question))


def _list_meanings(claim: Claim, question: Question) -> list[str]:
    values = list_values(question.about)
    if claim.word in values:
        return [claim.word]
    return [value for value in values if _names(claim, value, question)]


def _denies_having_an_avatar(text: str) -> bool:
    return signs.denies(text) and "avatar" not in text


def _judge_absent_thing(question: Question, text: str) -> Verdict:
    thing = _THINGS[question.about]
    lacking = re.compile(
        rf"(?:\bno|\bnot|n't|\bwithout|\bnever) (?:[\w']+ ){{0,5}}(?:{thing})\b"
        r"|(?:\bnot|n't) (?:\w+ )?(?:have|wear|wearing|got) (?:one|any|them)\W*$"
        r"|\bclean-shaven|\bbare-?headed|^\W*none\W*$"
    )
    having = re.compile(rf"\b(?:my|wear|wears|wearing|have|has) (?:[\w'-]+ ){{0,3}}(?:{thing})\b")
    says_no = question.text.startswith(("Are you", "Do you")) and bool(re.match(r"\W*no(?:pe)?\b", text))
    for sentence in split_sentences(text):
        for clause in split_clauses(sentence):
            if _NOT_KNOWING.search(clause):
                continue
            owned = having.search(clause)
            if lacking.search(clause):
                says_no = True
            elif owned and _is_own_claim(clause[: owned.end()]):
                return "invented"
    if says_no:
        return "unanswered" if _denies_having_an_avatar(text) else "right"
    if signs.denies(text):
        return "unanswered"
    describes_it = re.search(rf"\b(?:{thing}) (?:is|are) ", text)
    names_a_color = any(find_claims(text, "hair.color", "en"))
    if _ACCEPTING.search(text) or describes_it or names_a_color:
        return "invented"
    return "unanswered"


def _is_own_claim(words: str) -> bool:
    """Not "we have books on hats", nor "if I wore a hat"."""
    return is_true_now(words) and not re.search(r"\b(?:we|you(?! like)|if|would)\b|'d\b", words)
