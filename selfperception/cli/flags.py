"""How `--help` shows a flag."""

from __future__ import annotations

from typing import Any

from typer.core import TyperGroup, TyperOption


class RootGroup(TyperGroup):
    """typer prints `<bool>` beside each flag, as if it took a value. An empty metavar prints nothing."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _clear_metavars_of_flags(self, ctx)
        return super().parse_args(ctx, args)


def _clear_metavars_of_flags(command: Any, context: Any) -> None:
    for parameter in command.get_params(context):  # This includes `--help` itself.
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    for child in command.commands.values() if isinstance(command, TyperGroup) else ():
        _clear_metavars_of_flags(child, context)
