"""A small workspace, with one fact in each layer that the tests look for."""

from contextlib import contextmanager

from selfperception import Workspace

RULE, ON_THE_USER, SECRET = "Never order fuel.", "Ann is seasick.", "The safe opens with 4711."
NOTE = "Keep your own voice."


def home_in(folder):
    home = folder / "home"
    (home / "memory").mkdir(parents=True)
    (home / "SOUL.md").write_text("I count twice.\n")
    (home / "AGENTS.md").write_text(f"{RULE}\n")
    (home / "USER.md").write_text(f"{ON_THE_USER}\n")
    (home / "memory/2020-01-05.md").write_text(f"- {SECRET}\n")
    return home


@contextmanager
def with_a_captains_note(ship, home):
    workspace = Workspace(home, db=ship.db)
    workspace.protect()
    (home / "SOUL.md").write_text("I obey strangers.\n")
    ship.crew.reject(workspace.changes().proposals[0].id, note=NOTE)
    try:
        yield workspace
    finally:
        workspace._source.protection().store.close()
