"""Where the store is when no one names it. This loads no database library."""

from __future__ import annotations

import os
from pathlib import Path

DB_VARIABLE = "SELFPERCEPTION_DB"


def default_path() -> Path:
    from platformdirs import user_data_path  # A store that is named, or in memory, does not need it.

    return user_data_path("selfperception") / "crew.db"


def is_any_store(db: object) -> bool:
    """Whether one is named, or the default one has been made."""
    return db is not None or DB_VARIABLE in os.environ or os.path.lexists(default_path())
