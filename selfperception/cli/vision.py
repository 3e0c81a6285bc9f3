"""The `verify` command."""

from __future__ import annotations

from contextlib import closing

import typer

from selfperception.audit import CAPTAIN
from selfperception.cli.options import AsJson, Db, MemberId
from selfperception.cli.output import print_error, report
from selfperception.governance.startup import open_store
from selfperception.vision.checks import run_check


def verify(member_id: MemberId, as_json: AsJson = False, db: Db = None) -> None:
    """Ask a vision model about a member's render. Exit 0: it agrees on all. 1: it does not. 2: skipped."""
    with closing(open_store(db)) as store:
        check = run_check(store, CAPTAIN, member_id)
    rows = [(one.field, one.drawn, one.seen or "", one.verdict) for one in check.fields]
    if rows or as_json:
        report(check, as_json, ("FIELD", "DRAWN", "SEEN", "VERDICT"), rows, "")
    print_error(f"{check.status}: {check.summary}")
    raise typer.Exit({"agree": 0, "skipped": 2}.get(check.status, 1))
