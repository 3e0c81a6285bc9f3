"""Many pairs of values as one parameter, so that a query for a whole batch is compiled only once."""

from __future__ import annotations

from sqlalchemy import BindParameter, String, Subquery, bindparam, func, literal_column, select
from sqlalchemy.sql.elements import ColumnClause


def pairs_table(is_sqlite: bool) -> Subquery:
    """The parameter `pairs`, a JSON list of lists, as a table with the columns `first` and `second`."""
    given: BindParameter[str] = bindparam("pairs", "")
    if is_sqlite:
        source, item = func.json_each(given), "json_extract(value, '$[{}]')"
    else:
        source, item = func.json_array_elements(func.json(given)), "(value ->> {})"
    columns: list[ColumnClause[str]] = [literal_column(item.format(place), String) for place in (0, 1)]
    return select(columns[0].label("first"), columns[1].label("second")).select_from(source).subquery("pairs")
