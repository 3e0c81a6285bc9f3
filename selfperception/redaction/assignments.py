"""Values that are secret by the name that they are given, told apart from code that only handles a secret."""

from __future__ import annotations

import re
from collections.abc import Iterator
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
    r"|lifetime|hashers?|algorithm|scheme|rounds|region|host|port|provider|backend|version|arn)$"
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
_CAPITALISED = re.compile(r"(?:[A-Z][a-z]+){2,}")
_MESSAGE = re.compile(
    r"(?i)\bpasswords? (?:is|are|must|should|do|does|cannot|can't|too)\b"
    r"|^(?:invalid|incorrect|wrong|enter|confirm|forgot) "
)
_VERSION = re.compile(r"[~^>=]{0,2}v?\d{1,3}\.\d{1,3}(?:\.[\dx]{1,3})?(?:-[a-z]+[.\d]*)?")
ALGORITHM = re.compile(
    r"argon2|pbkdf2|sha-?\d|base\d\d|utf-?\d|[hre]s\d{3}$|aes|oauth|md5|blake", re.IGNORECASE
)


def assigned(text: str) -> Iterator[Span]:
    for name in _NAME.finditer(text):
        if not _HINT.search(name[0]) or not (family := family_of(name[0])):
            continue
        if family != "key" and (below := _BELOW.match(text, name.end())):
            yield from (below.span(group) for group in ("block", "value", "new") if below[group])
        elif found := _VALUE.match(text, name.end()):
            yield from _secret_in(name[0], family, found)


def family_of(name: str) -> Family | None:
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


def _secret_in(name: str, family: Family, found: re.Match[str]) -> Iterator[Span]:
    sign, is_quoted = found["sign"], found["bare"] is None
    start, end = found.span("quoted" if is_quoted else "bare")
    after = found.string[end : end + 40].split("\n")[0].strip()
    if not is_quoted and (stop := re.search(r"</|&\w+=|;\w[\w ]*=|\\n|[,;.)\]}:\\]+$", found["bare"])):
        end, after = start + stop.start(), stop[0]
    value = found.string[start:end]
    before = found.string[max(0, found.start() - len(name) - 12) : found.start() - len(name)]
    is_set = name.startswith("--") or (not sign and before.endswith(("ENV ", "setenv ", "setx ")))
    if sign == "" and not is_set:  # Only a space between them: prose, .netrc or SQL.
        said = re.compile(r"(?:is|was|to):?[ \t]+[\"'`]?([^\s\"'`]*[^\s\"'`.,;)])").match(found.string, start)
        if name == "PASS" or ALGORITHM.match(said[1] if said else value):
            return
        if said and looks_random(said[1], 6 if family == "password" else 12):
            yield said.span(1)
        elif family == "password" and (
            (is_quoted and name.isupper()) or (looks_random(value, 7) and (is_quoted or not _is_call(value)))
        ):
            yield start, end
        return
    if not value.strip() or _REFERENCE.fullmatch(value) or _VERSION.fullmatch(value):
        return
    # A folder, and a test's result.
    if (name.lower() == "pwd" and value[0] in "/~") or (name == "PASS" and sign == ":"):
        return
    if sign == "," and family == "password" and name.isupper() and before[-2:-1] == "(":
        is_secret = not value.isupper() and " " not in value and not _WORD.fullmatch(value)  # A default.
    elif family == "key" or sign == ",":
        is_secret = looks_random(value, 16 if family == "key" else 7) and (is_quoted or not _is_call(value))
        is_secret = is_secret and (family != "key" or any(map(is_scrambled, re.split("[_/.-]", value))))
    elif is_quoted:
        # In `input("Password: ")`, the quotation mark ends a string and starts none.
        if re.match(r"[,)]\s|\)+[;,]?$", value) or _is_a_template(found):
            return
        is_a_word = (
            " " in value.removeprefix("Bearer ")
            or bool(_WORD.fullmatch(value))
            or (sign[-2:] in ("==", "!=") and not looks_random(value, 6))
        )
        is_secret = (family == "password" or (len(value) >= 6 and not is_a_word)) and not _MESSAGE.search(
            value
        )
    elif before.endswith(("self.", "this.", "user.")) and found["gap"] and _CODE.fullmatch(value):
        return
    else:
        # NAME=value is a shell's, where a bare word is a value. Elsewhere it may be a variable.
        is_tight = sign == "=" and not found["gap"]
        is_shell = is_set or (is_tight and (name.isupper() or after[:1] in ("&", ";")))
        # A compose file's or a properties file's line.
        is_shell |= (
            (is_tight or (sign == ":" and name.isupper()))
            and not after
            and bool(_CAPITALISED.fullmatch(value))
        )
        is_secret = sign[-2:] not in ("==", "!=") and _is_literal(value, family, is_shell, sign, after)
        if is_secret and family == "password" and sign == ":" and re.fullmatch(r"[\w !@$%^&*-]+", after):
            end = found.string.find(after, end) + len(after) if len(after.split()) < 5 else end
        elif is_secret and re.fullmatch(r"[a-z]{4}(?: [a-z]{4}){2}", after):  # An app password.
            end = found.string.find(after, end) + len(after)
    if is_secret:
        yield start, end


def _is_a_template(found: re.Match[str]) -> bool:
    opening = r"\{" if found.string[found.start("quote") - 1] == "f" else r"\$\{"
    return bool(re.search(rf"{opening}[A-Za-z_][\w.]*[}}(]", found["quoted"]))


def _is_call(value: str) -> bool:
    code = _CODE.match(value)
    return value[0] in "([{" or (code is not None and value[code.end() : code.end() + 1] in ("(", "[", "<"))


def _is_literal(value: str, family: Family, is_shell: bool, sign: str, after: str) -> bool:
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
    is_named_so = family_of(value) is not None and (sign != ":" or value[0].isupper())
    is_one_word = value.islower() and "_" not in value and len(value) > 9  # As in `mysecretpassword`.
    if is_named_so and not is_one_word:
        return False
    return family == "password" or len(value) >= 16 or (sign == ":" and not after and len(value) >= 8)
