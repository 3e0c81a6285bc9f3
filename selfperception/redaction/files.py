"""Files that are there to hold secrets, whatever their values look like."""

from __future__ import annotations

import re

_NAME = re.compile(
    r"\.env(?:rc|[._-].*)?|.*\.env(?:\.(?:local|bak|old))?|\.dev\.vars|env\.(?:local|bak|backup|old)"
    r"|.*\.(?:pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|gpg|tfvars|tfstate)(?:\.(?:bak|backup|old))?"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials)|kubeconfig"
    r"|\.?credentials|(?:.*[._-])?(?:credentials|secrets?|service[_-]?account(?:[._-].*)?)\.(?:json|ya?ml|toml|ini|txt)",
    re.IGNORECASE | re.DOTALL,
)
_FOLDER = re.compile(r"(?:^|/)\.(?:ssh|gnupg|aws|kube|secrets)/", re.IGNORECASE)
_FOUND = re.compile(r"^([^\s:]{1,300}?)(?::|-\d+-).+", re.MULTILINE)
_DIFF = re.compile(r"^(diff --git a/(.{1,500}) b/(.{1,500}))(?:\n(?!diff --git ).*+)*+", re.MULTILINE)
_SETTING = re.compile(r"^[ \t#]*(?:export +)?([A-Za-z_][\w.-]{0,40}) *=(?![=\s]*$)", re.MULTILINE)


def holds_secrets(path: str) -> bool:
    path = path.replace("\\", "/")
    return bool(_NAME.fullmatch(path.rpartition("/")[2]) or _FOLDER.search(path))


def without_their_lines(output: str) -> str:
    """A command's output, less the lines that a search found in such files, and their diffs."""
    output = _DIFF.sub(
        lambda diff: f"{diff[1]}\n[REDACTED]" if any(map(holds_secrets, diff.groups()[1:])) else diff[0],
        output,
    )
    return _FOUND.sub(lambda line: f"{line[1]}: [REDACTED]" if holds_secrets(line[1]) else line[0], output)


def without_values(text: str) -> str:
    """Of such a file, only the names that it sets."""
    return "".join(f"{name}=[REDACTED]\n" for name in _SETTING.findall(text)) or "[REDACTED]\n"
