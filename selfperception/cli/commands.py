"""The table of commands. `--help` lists them from here, and so loads none of their modules."""

from __future__ import annotations

from typing import NamedTuple


class Command(NamedTuple):
    name: str
    module: str  # In `selfperception.cli`. It has a function or a group of this name.
    summary: str  # The first paragraph of its help. The function's docstring, if it has one, is the rest.


# The headings of `--help`, in order, each with its commands.
COMMANDS_BY_JOB = {
    "Give an agent an avatar": [
        Command("demo", "perception", "Print the blocks of an example crew, and draw their portraits."),
        Command("new", "new", "Print a new profile, to save and edit."),
        Command("block", "perception", "Print the block, which tells an agent how it looks."),
        Command("render", "perception", "Draw an agent's portrait as a PNG, a WebP or an SVG."),
        Command("describe", "vision", "Have a vision model draft a description of your own art."),
        Command("eval", "evaluation", "Measure how well your model knows its avatar."),
    ],
    "Check a profile": [
        Command("check", "language", "Report the problems in profiles, art, telemetry or renderers."),
        Command("fmt", "language", "Rewrite DSL files in canonical form."),
        Command("schema", "language", "Print the JSON Schema of a profile or of a snapshot."),
    ],
    "Connect an agent and its workspace": [
        Command("mcp", "integrations", "Serve MCP tools for an agent's avatar, its workspace or both."),
        Command("hook", "integrations", "Give Claude Code a workspace's stack, as a hook."),
        Command("stack", "stack", "Build a prompt from an agent's workspace, and manage its files."),
    ],
    "Run a crew": [
        Command("crew", "crew", "Add, list, change, export and remove members."),
        Command("proposals", "governance", "Approve, reject or return the changes that agents propose."),
        Command("reviews", "governance", "List joint reviews, and sign or object to them."),
        Command("rollout", "governance", "List and set which roles have each feature."),
        Command("verify", "vision", "Ask a vision model whether a member's portrait matches its block."),
        Command("audit", "governance", "Read and verify the audit log."),
    ],
    "Run the service": [
        Command("init", "stores", "Make a store, or upgrade one."),
        Command("serve", "serve", "Serve the HTTP API and the Captain's console."),
        Command("token", "tokens", "Create, list and revoke the tokens for HTTP."),
        Command("backup", "stores", "Copy a SQLite store to a file, and check the copy."),
        Command("restore", "stores", "Check a backup, and replace the SQLite store with it."),
    ],
    "Review a repository": [
        Command("gate", "gate", "Search code for violations of the seven hard rules (AD-727)."),
        Command("consult", "consult", "Send this folder's recent work to another model for advice."),
        Command("decisions", "decisions", "Track the decisions that consultations caught or missed."),
    ],
}
COMMANDS = {command.name: command for commands in COMMANDS_BY_JOB.values() for command in commands}
