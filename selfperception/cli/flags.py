"""How `--help` shows a flag or an argument."""

from __future__ import annotations

from typing import Any

from typer.core import TyperArgument, TyperGroup, TyperOption


class RootGroup(TyperGroup):
    """typer prints `<bool>` beside each flag, as if it took a value, and a type beside each argument."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _hide_types(self, ctx)
        return super().parse_args(ctx, args)


def _hide_types(command: Any, context: Any) -> None:
    for parameter in command.get_params(context):  # This includes `--help` itself.
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
        elif isinstance(parameter, TyperArgument):  # typer has no setting for this.
            vars(parameter)["display_type_rich"] = lambda ctx: None
    for child in command.commands.values() if isinstance(command, TyperGroup) else ():
        _hide_types(child, context)
