"""Shell commands whose output is secrets, whatever it looks like."""

from __future__ import annotations

import re

from selfperception.redaction.files import holds_secrets

_PRINTS_THEM = re.compile(
    r"(?:^|[;&|]|\b(?:exec|run|ssh)\b[^\n;&|]{0,200} ) *(?:printenv\b|(?:env|set|export -p) *(?:$|\|))"
    r"|\b(?:gh auth token|auth print-\w+-token|get-access-token|get-login-password|get-secret-value"
    r"|kubectl get secrets?|vault (?:kv get|read)|op read|heroku (?:config|auth:token))\b",
    re.MULTILINE,
)
# What names no file of secrets, or handles one without showing it.
_HARMLESS = re.compile(
    r"\b(?:process|import\.meta|Deno)\.env\S*|(?<![\w/.-])(?:credentials|\.key)\b(?![./])"
    r"|(?:\bsource|(?<!\S)\.|--env-file)[ =]\S+"
    r"|(?:^|[;&|]) *(?:cp|mv|ls|rm|touch|chmod|test|git (?:add|rm|check-ignore)) [^\n;&|$`]*",
    re.MULTILINE,
)
_READS = re.compile(r"\b(?:cat|bat|head|tail|less|base64|xxd|strings|openssl|grep|sed) (?!>|<<)")


def shows_secrets(command: str) -> bool:
    if _PRINTS_THEM.search(command):
        return True
    for line in _HARMLESS.sub("", command).split("\n"):
        words = [word for word in re.split(r"[\s\"'<>|;&=(),\]\[*]+", line) if len(word) < 500]
        if not _READS.search(line):  # Then `row.key` is code.
            words = [word for word in words if "/" in word or not word.endswith(".key")]
        if any(map(holds_secrets, words)):
            return True
    return False
