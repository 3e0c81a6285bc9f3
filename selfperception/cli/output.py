"""Results go to standard output or to a file, and everything else to standard error."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from avatar_dsl.errors import Problem, SelfPerceptionError, printable
from selfperception.draft_files import replace_file


def emit(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # The reader closed the pipe. typer then exits without a message.
    except OSError as error:
        raise cannot_write("<stdout>", error.strerror) from None


def say(text: str) -> None:
    emit(f"{text}\n".encode(errors="replace"))


def say_lines(lines: Iterable[str]) -> None:
    """Many lines, without a system call for each."""
    remaining = iter(lines)
    while batch := list(islice(remaining, 100)):
        say("\n".join(batch))


def say_json(value: object) -> None:
    say(as_json_text(value))


def as_json_text(value: object) -> str:
    from pydantic_core import to_jsonable_python  # `--help` and `--version` should not wait for it.

    return json.dumps(value, default=to_jsonable_python, indent=2)


def report(
    value: object, as_json: bool, heads: Sequence[str], rows: Sequence[Sequence[object]], empty: str
) -> None:
    """The value as JSON, or the rows as a table. For a list that can be long, use `listing`."""
    if as_json:
        say_json(value)
    elif not rows:
        print_error(empty)
    else:
        print_table(heads, rows)


def print_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [as_cells(row) for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    say_lines(aligned(row, widths) for row in cells)


def as_cells(row: Sequence[object]) -> list[str]:
    return [printable(str(cell)) for cell in row]


def aligned(cells: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(map(str.ljust, cells, widths)).rstrip()


def print_error(message: object) -> None:
    print(message, file=sys.stderr)


def warn(problem: Problem) -> None:
    print_error(f"warning: {problem}")


@contextmanager
def waiting(text: str, steps: int | None = None) -> Iterator[Callable[[], None]]:
    """On a terminal, show a spinner and the time so far, and erase them at the end.

    With `steps`, it also shows how many are done. Call the yielded function after each step.
    """
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    label = text
    if steps:
        label += " {task.completed}/{task.total}"
    columns = SpinnerColumn("line"), label, TimeElapsedColumn()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(text, total=steps)
        yield lambda: progress.advance(task)


def cannot_write(path: object, reason: str | None) -> SelfPerceptionError:
    return SelfPerceptionError(f"{printable(str(path))}: cannot write it: {reason}")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error.strerror) from None


def write_file(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all. A link to it stays a link, and it keeps its permissions."""
    target = Path(os.path.realpath(path))
    try:
        mode = None
        if target.exists():
            if not target.is_file():
                raise cannot_write(path, "it is not a regular file")
            if not os.access(target, os.W_OK):
                raise cannot_write(path, "it is read-only")
            mode = target.stat().st_mode
        replace_file(target, data, mode)
    except OSError as error:
        raise cannot_write(path, error.strerror) from None
