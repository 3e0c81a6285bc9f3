"""The public surface of whichever `selfperception` is importable. Run as a module, it prints that as JSON.

Each section maps an item's name to facts about it. `comparison` says how each fact may change.
"""

import json
from pathlib import Path

from tests.releases import answers, commands, descriptions, python_names, schemas

RELEASES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.json"))}
SECTIONS = {
    "python": python_names.surface,
    "commands": commands.surface,
    "profiles": schemas.profile_surface,
    "answers": answers.surface,
}


def released(version):
    return json.loads(RELEASES[version].read_text(encoding="utf-8"))


if __name__ == "__main__":
    sections = {name: read() for name, read in SECTIONS.items()}
    print(json.dumps(sections | {"descriptions": descriptions.checksums(sections["profiles"])}))
