"""The instruction files of a Claude Code repository."""

from __future__ import annotations

from collections import deque

from selfperception.workspace.files.places import LayerFile, Place, Unusable, identity, is_folder
from selfperception.workspace.files.tree import FileTree
from selfperception.workspace.layers import CLAUDE_FILES, RULES

MAX_RULES = 200  # Files and folders.


def claude_files(tree: FileTree) -> list[LayerFile]:
    """A rule's kind is its path, so that each is approved by itself.

    A rule with `paths:` is always loaded, since a build cannot know which files the agent will open.
    """
    found = []
    for kind, layer in CLAUDE_FILES.items():
        found += [LayerFile(layer, kind, place) for place in tree.at(kind)]
    for place in sorted(_rules(tree), key=_path_below_rules):
        found.append(LayerFile("boundaries", RULES + _path_below_rules(place), place))
    return found


def _path_below_rules(place: Place) -> str:
    return place.name[len(RULES) :]


def _rules(tree: FileTree) -> list[Place]:
    homes = [place for place in tree.at(RULES) if place.refusal or is_folder(place)]
    rules: list[Place] = []
    waiting = deque(homes)
    seen: set[object] = set()
    while waiting:
        place = waiting.popleft()
        if len(rules) + len(seen) > MAX_RULES:
            too_many = f"it has more than {MAX_RULES} files and folders, and the rest are not read"
            return [*rules, homes[0]._replace(refusal=too_many)]
        if not place.name.isprintable():
            rules.append(place._replace(refusal="its name has a character that cannot be shown"))
        elif not is_folder(place):
            rules.append(place)
        elif identity(place) not in seen:
            seen.add(identity(place))
            try:
                children = [tree.look(place, name) for name in sorted(tree.listed(place)) if name[0] != "."]
                waiting.extend(filter(_may_hold_rules, children))
            except Unusable as why:
                rules.append(place._replace(refusal=str(why)))
    return rules


def _may_hold_rules(place: Place) -> bool:
    return bool(place.refusal) or is_folder(place) or place.name.lower().endswith(".md")
