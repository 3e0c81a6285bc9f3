"""Write the parts of the manual that come from the product: commands, gallery, pictures and block."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from typer.main import get_group

from avatar_dsl.look import resolve
from avatar_dsl.syntax.markdown import find_fenced_blocks
from avatar_dsl.traits import TRAITS
from avatar_renderer.css import StyleSheet, loop
from avatar_renderer.motion import animated_shapes
from avatar_renderer.shapes import CANVAS
from selfperception import PIPELINE_VERSION, AppearanceProfile, parse_profile, project, render, render_svg
from selfperception.avatar.background import BACKGROUND
from selfperception.cli import build_app
from selfperception.cli.commands import COMMANDS
from selfperception.cli.demo import DemoMember, demo_crew
from selfperception.cli.demo.sheets import crew_sheet, frames_sheet
from tools.gallery import gallery_page, picture_path, trait_sheet, with_palette

DOCS = Path(__file__).parents[1] / "docs"

_INTRODUCTION = """\
# Commands

<!-- Written by `make docs`. -->

Results go to standard output and everything else to standard error. Exit 0: done. Exit 1: a check said no.
Exit 2: bad input, or the command could not run. A file is replaced whole or not at all.
"""
_SHARED_BY = 8  # An option of this many commands is described once.

_LOOP_SECONDS = 12
_FADE_SECONDS = 0.25
_TILE_GAP = 32
_RUN_OF_PATHS = re.compile(r"(?:<path [^>]*/>)+")

# For each avatar, from left to right: the second at which a state starts, the state and the expression.
_SCRIPTS = {
    "body.kind: robot": ((0, "working", "gentle_smile"),),
    "counselor": (
        (0, "listening", "gentle_smile"),
        (2.5, "thinking", "neutral"),
        (5, "responding", "gentle_smile"),
        (9.5, "idle", "happy"),
    ),
    "body.kind: fox": ((0, "responding", "happy"), (3, "listening", "gentle_smile")),
}


def live_picture() -> str:
    """A looping SVG of the Counselor between two others. Each state fades in over the one before it."""
    crew = {member.id: member.profile for member in demo_crew()}
    sheet = StyleSheet()
    tiles = []
    for number, (who, script) in enumerate(_SCRIPTS.items()):
        states = _play_script(crew.get(who) or parse_profile(who), script, sheet)
        left = number * (CANVAS + _TILE_GAP)
        tiles.append(f'<g transform="translate({left})" clip-path="url(#tile)">{states}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left + CANVAS} {CANVAS}" '
        f'data-pipeline-version="{PIPELINE_VERSION}">{sheet.element()}'
        f'<clipPath id="tile"><rect width="{CANVAS}" height="{CANVAS}" rx="40"/></clipPath>'
        f"{_with_shared_paths(''.join(tiles))}</svg>\n"
    )


def _play_script(
    profile: AppearanceProfile, script: Sequence[tuple[float, str, str]], sheet: StyleSheet
) -> str:
    """The markup of each state. All but the first are hidden until their time comes."""
    at_rest = resolve(profile, None)
    ends = [start + _FADE_SECONDS for start, _, _ in script[1:]]
    ends.append(_LOOP_SECONDS - _FADE_SECONDS)
    markup = ""
    for (start, state, expression), end in zip(script, ends, strict=True):
        live = {"working_state": state, "expression": expression, "mouth_active": state == "responding"}
        shapes = animated_shapes(at_rest | live, "bust", BACKGROUND, sheet)
        if start:
            fading = loop(
                _LOOP_SECONDS,
                (start, "opacity:0"),
                (start + _FADE_SECONDS, "opacity:1"),
                (end, "opacity:1"),
                (end + _FADE_SECONDS, "opacity:0"),
            )
            shapes = sheet.animated(shapes, [fading], is_hidden=True)
        markup += shapes
    return markup


def _with_shared_paths(markup: str) -> str:
    """Each run of paths that is repeated is written once."""
    counts = Counter(_RUN_OF_PATHS.findall(markup))
    repeated = [run for run, count in counts.items() if count > 1]
    uses = {run: f'<use href="#p{number}"/>' for number, run in enumerate(repeated)}
    definitions = "".join(_define(run, f"p{number}") for number, run in enumerate(repeated))
    markup = _RUN_OF_PATHS.sub(lambda found: uses.get(found[0], found[0]), markup)
    return f"<defs>{definitions}</defs>{markup}"


def _define(run: str, name: str) -> str:
    if run.count("<path") == 1:  # A clip path may use a path, but not a group.
        return run.replace("<path", f'<path id="{name}"')
    return f'<g id="{name}">{run}</g>'


def command_reference() -> str:
    loaded = get_group(build_app()).commands
    commands: dict[str, Any] = {}
    for name in COMMANDS:
        commands |= _find_commands(loaded[name], f"selfperception {name}")
    options: Counter[str] = Counter()
    for command in commands.values():
        options.update(_parameter_row(option) for option in command.params if _is_option(option))
    shared = [row for row, count in options.most_common() if count >= _SHARED_BY]
    parts = [_INTRODUCTION, "## Shared options\n", _table(shared)]
    for path, command in commands.items():
        parts += [f"## `{path}`\n", f"{command.help}\n", *_describe_parameters(command, shared)]
    return "\n".join(parts)


def _find_commands(command: Any, path: str) -> dict[str, Any]:
    """Each command that can be run, by what the user types."""
    if not hasattr(command, "commands"):
        return {path: command}
    found = {}
    if command.invoke_without_command:
        found[path] = command
    for name, child in command.commands.items():
        found |= _find_commands(child, f"{path} {name}")
    return found


def _describe_parameters(command: Any, shared: list[str]) -> list[str]:
    rows = []
    shared_flags = []
    for parameter in command.params:
        row = _parameter_row(parameter)
        if row in shared:
            shared_flags.append(f"`{parameter.opts[0]}`")
        else:
            rows.append(row)
    parts = []
    if rows:
        parts.append(_table(rows))
    if shared_flags:
        parts.append(f"[Shared options](#shared-options): {', '.join(shared_flags)}.\n")
    return parts


def _table(rows: list[str]) -> str:
    return "\n".join(["| Argument | Meaning | Default |", "|---|---|---|", *rows, ""])


def _is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _parameter_row(parameter: Any) -> str:
    words = []
    if _is_option(parameter):
        words.append(", ".join(parameter.opts))
    if parameter.metavar:
        words.append(parameter.metavar)
    usage = " ".join(words)
    if parameter.nargs == -1:
        usage += "..."
    default = ""
    if parameter.required:
        default = "required"
    elif parameter.default:
        default = f"`{parameter.default}`"
    meaning = parameter.help
    if parameter.envvar:
        meaning += f" Or set {parameter.envvar}."
    return f"| `{usage}` | {meaning} | {default} |"


def _counselor() -> DemoMember:
    return next(member for member in demo_crew() if member.id == "counselor")


def readme_avatar() -> str:
    """The Counselor in one state, so that the block beside it is true at every moment of the loop."""
    _, profile, snapshot = _counselor()
    return render_svg(profile, snapshot, frame="card", animate=True)


def readme_block() -> str:
    return project(*_counselor()).block()


def _tutorial_portrait() -> Image.Image:
    """What the first tutorial's reader draws, from the profile on that page."""
    page = (DOCS / "tutorials/avatar.md").read_text(encoding="utf-8")
    blocks = (page[start:end] for start, end in find_fenced_blocks(page))
    block = next(block for block in blocks if block.startswith("```dsl\n"))
    profile = "\n".join(block.splitlines()[1:-1])
    return render(parse_profile(profile), size=256, frame="bust")


def main() -> None:
    readme = DOCS.parent / "README.md"
    block = re.compile(r"(?ms)^\[INTEROCEPTION]$.*?^\[/INTEROCEPTION]$")
    texts = {
        readme: block.sub(readme_block(), readme.read_text("utf-8"), count=1),
        DOCS / "reference/commands.md": command_reference(),
        DOCS / "avatar/gallery.md": gallery_page(),
        DOCS / "images/counselor.svg": readme_avatar(),
        DOCS / "images/live.svg": live_picture(),
    }
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    _, profile, snapshot = _counselor()
    pictures = {
        "images/frames.png": frames_sheet(profile, snapshot),
        "images/crew.png": crew_sheet(demo_crew()),
        "images/tutorials/ada.png": _tutorial_portrait(),
        **{picture_path(trait): with_palette(trait_sheet(trait)) for trait in TRAITS.values()},
    }
    for name, picture in pictures.items():
        picture.save(DOCS / name, optimize=True)


if __name__ == "__main__":
    main()
