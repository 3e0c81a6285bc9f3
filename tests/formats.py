"""Making stores as an earlier release did."""

from selfperception.crew.store import migrations


def stop_at_format(monkeypatch, revision):
    """While the patch holds, this format is the newest, and the migrations make each new store."""
    count = migrations.REVISIONS.index(revision) + 1
    monkeypatch.setattr(migrations, "REVISIONS", migrations.REVISIONS[:count])
    monkeypatch.setattr(migrations, "upgrade", migrations.migrate)
