"""Kingfisher's secret detector, which takes longer to load than all of our own code."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from avatar_dsl.errors import SelfPerceptionError, printable
from selfperception.models import extra

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

_loading = Lock()


@contextmanager
def loading_detector() -> Iterator[None]:
    """Loads the detector on another core while the block runs. If it cannot load, its first use says so."""
    _require_extra()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(get_detector)
        yield


def get_detector() -> Scanner:
    """If another thread is loading it, this waits for that one."""
    with _loading:
        return _load()


@cache
def _load() -> Scanner:
    """Its first run compiles its rules into the user's cache folder."""
    _require_extra()
    try:
        from kingfisher_sdk import Scanner

        return Scanner()
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise SelfPerceptionError(
            f"nothing was sent: the secret detector cannot run: {printable(str(error))}"
        ) from None


def _require_extra() -> None:
    if not extra.is_installed():
        raise SelfPerceptionError(extra.MISSING)
