"""Write the parts of the manual that come from the product: the commands, the pictures, the block."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from typer.main import get_command

from selfperception import project, render
from selfperception.cli import build_app
from selfperception.demo import demo_crew
from selfperception.demo.sheets import crew_sheet, frames_sheet, options_sheet

DOCS = Path(__file__).parents[1] / "docs"

_INTRODUCTION = """\
# Commands

<!-- Written by `make docs`. -->

Results go to standard output and everything else to standard error. Exit 0: done. Exit 1: a check said no.
Exit 2: bad input, or the command could not run. A file is replaced whole or not at all.
"""


def command_reference() -> str:
    return "\n".join([_INTRODUCTION, *_sections(get_command(build_app()), "selfperception")])


def _sections(command: Any, path: str) -> list[str]:
    if hasattr(command, "commands"):
        return [
            part for name, child in command.commands.items() for part in _sections(child, f"{path} {name}")
        ]
    rows = ["| Argument | Meaning | Default |", "|---|---|---|"]
    for parameter in command.params:
        names = parameter.opts if parameter.param_type_name == "option" else []
        usage = " ".join(filter(None, (", ".join(names), parameter.metavar))) + "..." * (
            parameter.nargs == -1
        )
        default = "required" if parameter.required else f"`{parameter.default}`" if parameter.default else ""
        rows.append(f"| `{usage}` | {parameter.help} | {default} |")
    return [f"## `{path}`\n", f"{command.help}\n", "\n".join(rows) + "\n"]


def main() -> None:
    (DOCS / "commands.md").write_text(command_reference(), encoding="utf-8")
    crew = demo_crew()
    counselor = next(member for member in crew if member.id == "counselor")
    readme = DOCS.parent / "README.md"
    block = project(*counselor).block()
    text = re.sub(r"(?ms)^\[INTEROCEPTION]$.*?^\[/INTEROCEPTION]$", block, readme.read_text("utf-8"), count=1)
    readme.write_text(text, encoding="utf-8")
    pictures = {
        "counselor": render(counselor.profile, counselor.snapshot, frame="bust"),
        "frames": frames_sheet(counselor.profile, counselor.snapshot),
        "crew": crew_sheet(crew),
        "options": options_sheet(),
    }
    for name, picture in pictures.items():
        picture.save(DOCS / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
