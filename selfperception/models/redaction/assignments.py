"""Values that are secret by the name that they are given, told apart from code that only handles a secret."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
Family = Literal["password", "token", "key"]

_QUOTED = r"""[bfru]?(?P<quote>\"\"\"|'''|\\?["']|`)(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n])){0,4000}+)"""
_HINT = re.compile(r"pass|pw|secret|token|key|auth|credential", re.IGNORECASE)
# A name may also follow an escaped line end or tab.
_NAME = re.compile(r"(?:(?<![\w-])(?<!\\(?=[nrt]))|(?<=\\[nrt]))[\w-]{2,100}+(?![\w-])")
_VALUE = re.compile(
    r"""(?:\\?["'`]|\*\*|\[\d*(?=\])| string(?= =))?\]?[ \t]{0,40}"""
    r"(?::[ \t]*[A-Za-z&][\w.\[\]|& ]{0,40}?[ \t]*(?==[ \t]))?"  # A type, as in `password: str = …`.
    r"(?P<sign>[:?]=|=>|[=!]==?|:(?!:)|=|(?<=[\"']),(?=[ \t]*\\?[\"'])|(?<=[ \t])(?=[^\s-])|>(?=[^\s<]+</))"
    r"(?:\*\*(?= ))?(?P<gap>[ \t]{0,40})"
    rf"(?:{_QUOTED}|(?P<bare>[^\s\"'`]{{1,4000}}))"
)
# A YAML value on the next lines, and a Kubernetes `value` under its `name`: in a diff, the old and the new.
_NEXT_VALUE = r"""\s{1,60}(?:\d{1,6}[\u2192\t:])?[+-]?[ \t]*["']?value["']?:[ \t]*["']?"""
_BELOW = re.compile(
    r"""["']?:[ \t]*[|>][+-]?[ \t]*\n(?P<indent>[+-]?[ \t]+)(?P<block>.+(?:\n(?P=indent).+){0,200})"""
    rf"""|["']?,?{_NEXT_VALUE}(?P<value>[^\s"']+)["']?,?(?:{_NEXT_VALUE}(?P<new>[^\s"']+))?"""
)
_END_OF_BARE_VALUE = re.compile(r"</|&\w+=|;\w[\w ]*=|\\n|[,;.)\]}:\\]+$")
_FAMILIES: dict[Family, re.Pattern[str]] = {
    "password": re.compile(
        r"(?:pass(?:word|wd|phrase|code)|secret|(?:^|_|db|user|smtp)(?:pass|pwd|pw))\d*(?:_|$)"
    ),
    "token": re.compile(
        r"(?:token|credentials?|(?:^|_)auth$|(?:api|access|secret|private|auth|signing|encryption"
        r"|master|license|client|account|app|service)_?key)\d*(?:_|$)"
    ),
    "key": re.compile(r"(?:^|_)key$"),
}
_ABOUT_A_SECRET = re.compile(
    r"_(?:type|kind|url|uri|endpoint|file|path|dir|name|id|ref|env|var|length|len|size|count|limit|budget"
    r"|field|label|input|header|prefix|pattern|re|regex|error|message|hint|policy|required|enabled|expires"
    r"|usage|expiry|at|in|ttl|rate|prompt|through|reset|column|sha|commit|seconds|minutes|hours|days|timeout"
    r"|lifetime|hashers?|algorithm|rounds|region|arn)$"
    r"|^(?:proxy|fastcgi|uwsgi|grpc)_pass$"
    r"|^(?:has|is|use|num|max|min|no)_"
)
_REFERENCE = re.compile(
    r"\$[{(].*|\$[A-Z_][A-Z0-9_]*|\$[a-z][a-zA-Z_]*|%\(?\w*\)?[s%]|\{\{.*|\{[\w.\[\]]*\}|<[\w -]*>?"
    r"|[*.x\u2026]+|\[REDACTED.*|:\w+|\?",
    re.DOTALL,
)
_CODE = re.compile(r"[!&*@]?(?:[A-Za-z_$][\w$]*(?:\.|\?\.|::|->))*[A-Za-z_$][\w$]*+")
_WORD = re.compile(
    "none|null|nil|undefined|true|false|yes|no|on|off|str|string|bytes|int|bool|boolean|number|any|text|object"
    "|optional|required|await|new|not|lambda|function|async|self|this|if|typeof|read|write"
    "|buffer|include|omit|same-origin|passed|failed|error|skipped|ok|the|an?"
    "|raise|throw|return|continue|break|SecretStr|SecretBytes",
    re.IGNORECASE,
)
_ASKS_THE_ENVIRONMENT = re.compile(r"(?i)(?:env|get|fetch|define|default)\([\"']$")
_CAPITALISED = re.compile(r"(?:[A-Z][a-z]+){2,}")
_MESSAGE = re.compile(
    r"(?i)^(?:(?:the|your|new) )?passwords? (?:is|are|must|should|do|does|cannot|can't|too)\b"
    r"|^(?:invalid|incorrect|wrong|enter|confirm|forgot) (?:\w+ )?password\W*$"
)
_STATED_VALUE = re.compile(r"(?:is|was|to):?[ \t]+[\"'`]?([^\s\"'`]*[^\s\"'`.,;)])")
_VERSION = re.compile(r"[~^>=]{0,2}v?\d{1,3}\.\d{1,3}(?:\.[\dx]{1,3})?(?:-[a-z]+[.\d]*)?")
# A name in code made of words, which may have a number between them, as in `TOKEN_PRICE_PER_1K`.
_NAME_OF_WORDS = re.compile(
    r"(?:[A-Z]{2,15}(?:_(?:[A-Z]{1,15}|\d{1,4}[A-Z]?))+"
    r"|[a-z]{2,15}(?:_(?:[a-z]{1,15}|\d{1,4}[a-z]?))+)"
)
# A model's tokens, which are counted and priced.
_TOKENS_AS_A_UNIT = re.compile(
    r"tokens?_(?:price|cost|count|limit|budget|rate|per)s?(?:_|$)|_per_\w*tokens?$", re.IGNORECASE
)
_ARITHMETIC = re.compile(r" [*/] \d")
_FRACTION = re.compile(r"0\.\d+|\d(?:\.\d+)?e-\d\d?")
ALGORITHM = re.compile(
    r"argon2|pbkdf2|sha-?\d|base\d\d|utf-?\d|[hre]s\d{3}$|aes|oauth|md5|blake", re.IGNORECASE
)


@dataclass(frozen=True)
class _Assignment:
    name: str
    family: Family
    found: re.Match[str]
    span: Span  # Of the value.
    before: str  # The few characters before the name.
    after: str  # What follows the value on its line.

    @classmethod
    def of(cls, name: re.Match[str], family: Family, found: re.Match[str]) -> _Assignment:
        start, end = found.span("bare" if found["bare"] else "quoted")
        after = found.string[end : end + 40].split("\n")[0].strip()
        stop = _END_OF_BARE_VALUE.search(found["bare"] or "")
        if stop:
            end = start + stop.start()
            after = stop[0]
        before = found.string[max(0, name.start() - 20) : name.start()]
        return cls(name[0], family, found, (start, end), before, after)

    @property
    def value(self) -> str:
        return self.found.string[slice(*self.span)]

    @property
    def sign(self) -> str:
        return self.found["sign"]

    @property
    def is_quoted(self) -> bool:
        return self.found["bare"] is None

    @property
    def is_in_a_command(self) -> bool:
        return self.name.startswith("--") or (
            not self.sign and self.before.endswith(("ENV ", "setenv ", "setx "))
        )

    def is_random(self, length: int) -> bool:
        return looks_random(self.value, length) and (self.is_quoted or not _is_call(self.value))


def find_assigned_secrets(text: str) -> Iterator[Span]:
    for name in _NAME.finditer(text):
        if not _HINT.search(name[0]):
            continue
        family = classify_name(name[0])
        if not family:
            continue
        below = _BELOW.match(text, name.end())
        if below and family != "key":
            yield from (below.span(group) for group in ("block", "value", "new") if below[group])
            continue
        found = _VALUE.match(text, name.end())
        if found:
            yield from _find_secret(_Assignment.of(name, family, found))


def classify_name(name: str) -> Family | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().replace("-", "_")
    if _ABOUT_A_SECRET.search(words):
        return None
    return next((family for family, pattern in _FAMILIES.items() if pattern.search(words)), None)


def looks_random(value: str, length: int) -> bool:
    has_both = re.search(r"\d", value) and re.search(r"[A-Za-z]", value)
    return len(value) >= length and bool(has_both) and " " not in value


def is_scrambled(value: str) -> bool:
    """Whether it changes between digits, capitals and small letters too often to be made of words."""
    return looks_random(value, 8) and len(value) < 2.8 * len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", value))


def _find_secret(assignment: _Assignment) -> Iterator[Span]:
    if not assignment.sign and not assignment.is_in_a_command:
        yield from _find_secret_in_prose(assignment)
    elif _is_no_value(assignment):
        return
    elif assignment.family == "key":
        if assignment.is_random(16) and any(map(is_scrambled, re.split("[_/.-]", assignment.value))):
            yield assignment.span
    elif assignment.sign == ",":
        if assignment.is_random(7) or _is_a_default(assignment):
            yield assignment.span
    elif assignment.is_quoted:
        if _is_quoted_secret(assignment):
            yield assignment.span
    elif _is_bare_secret(assignment):
        yield _with_further_words(assignment)


def _find_secret_in_prose(assignment: _Assignment) -> Iterator[Span]:
    """Only a space stands between the name and the value, as it also does in .netrc and in SQL."""
    stated = _STATED_VALUE.match(assignment.found.string, assignment.span[0])
    value = stated[1] if stated else assignment.value
    if assignment.name == "PASS" or ALGORITHM.match(value):
        return
    shortest = 6 if assignment.family == "password" else 12
    if stated and looks_random(value, shortest):
        yield stated.span(1)
    elif assignment.family == "password" and (
        (assignment.is_quoted and assignment.name.isupper()) or assignment.is_random(7)
    ):
        yield assignment.span


def _is_no_value(assignment: _Assignment) -> bool:
    if (
        not assignment.value.strip()
        or _REFERENCE.fullmatch(assignment.value)
        or _VERSION.fullmatch(assignment.value)
    ):
        return True
    is_a_folder = assignment.name.lower() == "pwd" and assignment.value[0] in "/~"
    is_a_test_result = assignment.name == "PASS" and assignment.sign == ":"
    return is_a_folder or is_a_test_result


def _is_a_default(assignment: _Assignment) -> bool:
    """As in `getenv("DB_PASSWORD", "sunshine")`."""
    is_asked = (
        assignment.family == "password"
        and assignment.name.isupper()
        and _ASKS_THE_ENVIRONMENT.search(assignment.before)
    )
    return bool(is_asked) and not _WORD.fullmatch(assignment.value)


def _is_quoted_secret(assignment: _Assignment) -> bool:
    value = assignment.value
    # In `input("Password: ")`, the quotation mark ends a string and starts none.
    if re.match(r"[,)]\s|\)+[;,]?$", value) or _is_a_template(assignment.found) or _MESSAGE.search(value):
        return False
    is_a_word = (
        " " in value.removeprefix("Bearer ")
        or bool(_WORD.fullmatch(value))
        or (assignment.sign[-2:] in ("==", "!=") and not looks_random(value, 6))
    )
    return assignment.family == "password" or (len(value) >= 6 and not is_a_word)


def _is_bare_secret(assignment: _Assignment) -> bool:
    is_tight = assignment.sign == "=" and not assignment.found["gap"]
    is_an_attribute = (
        assignment.before.endswith(("self.", "this.")) and not is_tight and assignment.value.isalpha()
    )
    if is_an_attribute or assignment.sign[-2:] in ("==", "!=") or _is_a_price_or_constant(assignment):
        return False
    # NAME=value is a shell's, where a bare word is a value. Elsewhere it may be a variable.
    is_shell = assignment.is_in_a_command or (
        is_tight and (assignment.name.isupper() or assignment.after[:1] in ("&", ";"))
    )
    is_a_line_of_settings = not assignment.after and (
        is_tight or (assignment.sign == ":" and assignment.name.isupper())
    )
    if is_a_line_of_settings and assignment.family == "password" and _CAPITALISED.fullmatch(assignment.value):
        is_shell = True
    return _is_literal(assignment.value, assignment.family, is_shell, assignment.sign, assignment.after)


def _is_a_price_or_constant(assignment: _Assignment) -> bool:
    """Under a token's name: the price of a model's tokens, or the name of another constant."""
    value = assignment.value
    if assignment.family != "token":
        return False
    if _FRACTION.fullmatch(value):
        return bool(_TOKENS_AS_A_UNIT.search(assignment.name))
    if not _NAME_OF_WORDS.fullmatch(value):
        return False
    is_spaced_as_code = assignment.sign == "=" and bool(assignment.found["gap"])
    # In lower case, `TOKEN=my_token_limit_2024` may be a token that someone made up.
    if _TOKENS_AS_A_UNIT.search(value) and value.isupper():
        return True
    is_declared = assignment.before.endswith(("const ", "let ", "var "))
    is_calculated_with = bool(_ARITHMETIC.match(assignment.found.string, assignment.span[1]))
    return is_spaced_as_code and (is_declared or is_calculated_with)


def _with_further_words(assignment: _Assignment) -> Span:
    """A passphrase in YAML, or an app password in its groups of four."""
    start, end = assignment.span
    after = assignment.after
    if assignment.family == "password" and assignment.sign == ":" and re.fullmatch(r"[\w !@$%^&*-]+", after):
        goes_on = len(after.split()) < 5
    else:
        goes_on = bool(re.fullmatch(r"[a-z]{4}(?: [a-z]{4}){2}", after))
    if goes_on:
        end = assignment.found.string.find(after, end) + len(after)
    return start, end


def _is_a_template(found: re.Match[str]) -> bool:
    opening = r"\{" if found.string[found.start("quote") - 1] == "f" else r"\$\{"
    return bool(re.search(rf"{opening}[A-Za-z_][\w.]*[}}(]", found["quoted"]))


def _is_call(value: str) -> bool:
    code = _CODE.match(value)
    return value[0] in "([{" or (code is not None and value[code.end() : code.end() + 1] in ("(", "[", "<"))


def _is_literal(value: str, family: Family, is_shell: bool, sign: str, after: str) -> bool:
    """Whether a value with no quotes is the secret itself, and not code that gives it."""
    if _WORD.fullmatch(value) or not re.search(r"\w", value) or (value.isdigit() and len(value) < 4):
        return False
    if _is_call(value) and not (is_shell and re.search(r"[!#$%@^]|^\w*\d\w*\(", value)):
        return False
    if is_shell:
        return not re.match(r"(?:self|os|settings|config|process|args)\.", value)
    if not _CODE.fullmatch(value):
        return family == "password" or not re.search(r"^[\d_.]{1,9}$|[(\[]|=(?:True|False|None)", value)
    if sign != ":" and re.search(r"^(?:oauth|base64|utf|sha)\d|\d[A-Z][a-z]{3,}$", value):
        return False
    if re.search(r"\d", value) and not re.search(r"(?:\.|^)(?:[a-z]+_)*(?:pass\w*|token|pw|key)_?\d$", value):
        return "." not in value or looks_random(max(value.split("."), key=len), 12)
    if re.search(r"[.:>]", value) or after[:1] in tuple(",;)]}|=+"):
        return False
    if re.match(r"(?:or|and|if|as)\b", after) or re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", value):
        return False
    is_named_so = classify_name(value) is not None and (sign != ":" or value[0].isupper())
    is_one_word = value.islower() and "_" not in value and len(value) > 9  # As in `mysecretpassword`.
    if is_named_so and not is_one_word:
        return False
    return family == "password" or len(value) >= 16 or (sign == ":" and not after and len(value) >= 8)
