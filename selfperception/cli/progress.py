"""Showing that a long call is still running."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def waiting(text: str, steps: int | None = None) -> Iterator[Callable[[], None]]:
    """On a terminal, a spinner and the time so far, erased at the end. Anywhere else, nothing.

    With `steps`, it also shows how many are done. Call the function that it gives after each.
    """
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = (
        SpinnerColumn("line"),
        text + " {task.completed}/{task.total}" * bool(steps),
        TimeElapsedColumn(),
    )
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(text, total=steps)
        yield lambda: progress.advance(task)
