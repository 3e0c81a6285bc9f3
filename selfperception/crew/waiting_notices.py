"""A member's stored notices and the change of its look, read by the block's own query at a fixed cost."""

from __future__ import annotations

from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Select, Text, literal, literal_column, select, tuple_
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from avatar_dsl.kind_rules import KIND
from avatar_dsl.kinds import HUMAN
from avatar_dsl.trait import Look
from selfperception.crew.notice_wording import ShownLook, word_approval, word_look_change, word_stored
from selfperception.crew.store.tables import members, notices
from selfperception.projector.notices import LOOK_PREFIX, MORE_ID, Notice, make_notice

MAX_NOTICES = 20  # The oldest. Later ones come up as these are acknowledged.

_MORE = make_notice(MORE_ID, "more", "More notices wait after these.")


class LookChange(NamedTuple):
    """From the look that the member was last told to the present one. A stored notice could go stale."""

    revision: int
    words: str
    only_cause: str | None  # The revision's cause, if no other revision came between the two.


class _Stored(NamedTuple):
    id: int
    kind: str
    details: str
    note: str | None


class _JsonRows(FunctionElement[str]):
    """An aggregate: a JSON list with a list of these columns for each row, in any order. Null for no row."""

    type = Text()
    inherit_cache = True


@compiles(_JsonRows)
def _compile_json_rows(element: _JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    columns = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"nullif(json_group_array(json_array({columns})), '[]')"
    return f"CAST(json_agg(json_build_array({columns})) AS TEXT)"


def _as_column(name: str, query: Select[Any]) -> ColumnElement[str]:
    rows = query.correlate(members).subquery(f"{name}_notices")
    return select(_JsonRows(*rows.c)).scalar_subquery()


def _select_oldest(condition: ColumnElement[bool]) -> Select[Any]:
    # This means `member_id = members.id`, in a form that keeps PostgreSQL to the index's order. For `=`
    # it may walk the primary key past other members' notices, and for BETWEEN it sorts all of the member's.
    from_first = tuple_(notices.c.member_id, notices.c.id) > tuple_(members.c.id, literal_column("0"))
    is_own = from_first & (notices.c.member_id <= members.c.id)
    in_order = _NOTICES.where(condition, is_own).order_by(notices.c.member_id, notices.c.id)
    return in_order.limit(literal_column(str(MAX_NOTICES + 1)))


_NOTICES = select(*(notices.c[name] for name in _Stored._fields))
# Columns for a query of members.
UNTOLD = _as_column("untold", _select_oldest(~notices.c.told_to_group))
NOTE_UNTOLD = _as_column("noted", _select_oldest(notices.c.told_to_group))
LEAVING = _as_column(
    "leaving", _NOTICES.where(notices.c.member_id == members.c.id, notices.c.kind == literal("left"))
)


def word_leaving(leaving: str) -> Notice:
    """From a value of `LEAVING`."""
    return _word(_read_rows(leaving)[-1], ShownLook())


def word_waiting(columns: list[str | None], look: Look, change: LookChange | None) -> tuple[Notice, ...]:
    """The oldest notices in these values of `UNTOLD` and `NOTE_UNTOLD`, and then the change of look."""
    rows = _read_rows(*columns)
    shown = ShownLook(tuple(look), look.get(KIND, HUMAN))
    worded = []
    for row in rows[:MAX_NOTICES]:
        number = _read_approved_number(row) if change else None
        if change and number and change.only_cause == f"proposal {number}":
            notice_id = f"{row.id}:{LOOK_PREFIX}{change.revision}"
            worded.append(make_notice(notice_id, row.kind, word_approval(number, change.words), row.note))
            change = None
        else:
            worded.append(_word(row, shown))
    if change:
        worded.append(make_notice(f"{LOOK_PREFIX}{change.revision}", "look", word_look_change(change.words)))
    if len(rows) > MAX_NOTICES:
        worded.append(_MORE)
    return tuple(worded)


def _read_rows(*columns: str | None) -> list[_Stored]:
    """Oldest first."""
    rows: list[_Stored] = []
    for column in columns:
        if column:
            rows += map(_Stored._make, from_json(column))
    return sorted(rows)


def _read_approved_number(row: _Stored) -> int | None:
    values = from_json(row.details)
    if row.kind == "proposal" and values.get("status") == "approved":
        return int(values["number"])
    return None


def _word(row: _Stored, shown: ShownLook) -> Notice:
    return word_stored(row.id, row.kind, row.details, row.note, shown)
