"""The table of commands. `--help` lists them from here, and so loads none of their modules."""

from __future__ import annotations

from typing import NamedTuple


class Command(NamedTuple):
    name: str
    module: str  # In `selfperception.cli`. It has a function or a group of this name.
    summary: str  # The first sentence of its help. The function's docstring, if it has one, is the rest.


# The headings of `--help`, in order, each with its commands.
COMMANDS_BY_JOB = {
    "Give an agent an avatar": [
        Command(
            "demo",
            "perception",
            "Print the blocks of a bundled crew, and write their portraits and contact sheets.",
        ),
        Command("new", "new", "Print a new profile, to save and edit."),
        Command("block", "perception", "Print an agent's INTEROCEPTION block."),
        Command("render", "perception", "Draw an agent's portrait as a PNG, a WebP or an SVG."),
        Command("describe", "vision", "Have a vision model draft a description of your own art."),
        Command(
            "eval",
            "evaluation",
            "Measure how well your model knows its avatar: with the block, and with two other prompts.",
        ),
    ],
    "Check a profile": [
        Command("check", "language", "Report every fault in profiles, and the first bad frame in telemetry."),
        Command("fmt", "language", "Rewrite DSL files in canonical form."),
        Command("schema", "language", "Print the JSON Schema of a profile or of a snapshot."),
    ],
    "Connect an agent and its workspace": [
        Command(
            "mcp",
            "integrations",
            "Serve one member's handle, a workspace or both as MCP tools, on standard input and output.",
        ),
        Command(
            "hook",
            "integrations",
            "Answer Claude Code's SessionStart or SubagentStart hook with the stack, within its cap.",
        ),
        Command("stack", "stack", "Load an agent's workspace files into its prompt, and look after them."),
    ],
    "Run a crew": [
        Command("crew", "crew", "Add, list, export and remove members, and see their looks."),
        Command("proposals", "governance", "See and decide what agents prefer."),
        Command("reviews", "governance", "See joint reviews, and take a reviewer's part in them."),
        Command("rollout", "governance", "See and set who has each feature."),
        Command("verify", "vision", "Ask a vision model about a member's render."),
        Command("audit", "governance", "Read and verify the audit log."),
    ],
    "Run the service": [
        Command("init", "stores", "Make a store."),
        Command("serve", "serve", "Serve the HTTP API and the Captain's console."),
        Command("token", "tokens", "Create, list and revoke the tokens for HTTP."),
        Command("backup", "stores", "Copy a SQLite store as it is at one moment, and check the copy."),
        Command("restore", "stores", "Check a backup, and make a copy of it the SQLite store."),
    ],
    "Review a repository": [
        Command("gate", "gate", "Search code for violations of AD-727."),
        Command(
            "consult",
            "consult",
            "Send this folder's recent work, redacted, to another model, and print its ranked advice.",
        ),
        Command("decisions", "decisions", "The decisions that consultations surfaced or missed."),
    ],
}
COMMANDS = {command.name: command for commands in COMMANDS_BY_JOB.values() for command in commands}
