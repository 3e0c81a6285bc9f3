"""What an upgrade does to stored images, tokens' labels and open reviews."""

import shutil
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import select, text

from selfperception import Crew, load_profile
from selfperception.avatar.art.exported import exported_files
from selfperception.crew import audit, tokens
from selfperception.crew.appearance import looks
from selfperception.crew.governance import reviews
from selfperception.crew.membership import members
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store
from tests.avatar.art.making import encoded, figure
from tests.avatar.art.test_metadata import SECRET, private_exif
from tests.formats import stop_at_format


@contextmanager
def old_store(db, monkeypatch):
    """A transaction on a store in format 0008, in which images are kept as they are."""
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0008")
        earlier.setattr("selfperception.avatar.art.images.without_metadata", lambda data: data)
        with closing(Store(db, create=True)) as store, store.write("captain") as tx:
            yield tx


@pytest.fixture
def photos(folder):
    """A pack, with a costume whose picture differs from another only in its metadata."""
    files = {
        "neutral.jpg": encoded(figure(1).convert("RGB"), "JPEG", exif=private_exif()),
        "joy.webp": encoded(figure(2), "WEBP", exif=private_exif()),
        "sadness.gif": encoded(figure(3), "GIF", comment=SECRET),
        "winter/neutral.jpg": encoded(figure(1).convert("RGB"), "JPEG", comment=SECRET),
    }
    (folder / "mira/winter").mkdir(parents=True)
    for name, data in files.items():
        (folder / "mira" / name).write_bytes(data)
    return folder / "mira"


def store_photos(db, monkeypatch, photos):
    with old_store(db, monkeypatch) as tx:
        # Adding a member reads this column of a later format.
        tx.run(text("ALTER TABLE members ADD COLUMN told_revision INTEGER DEFAULT 1"))
        profile = load_profile(photos)
        members.add(tx, "mira", "pilot", profile)
        members.add(tx, "twin", "pilot", profile)
        looks.replace(tx, "twin", profile.model_copy(update={"costume": "winter"}), "imported")
        tx.run(text("ALTER TABLE members DROP COLUMN told_revision"))
        assert all(SECRET in data for data in tx.run(select(tables.images.c.data)).scalars())
        return profile, audit.verify(tx).checkpoint


def test_stored_images_lose_their_metadata_and_no_look_changes(db, monkeypatch, photos, cli):
    _, checkpoint = store_photos(db, monkeypatch, photos)
    with Crew.open(db) as crew, Crew.open(":memory:") as fresh:
        fresh.add("mira", role="pilot", profile=load_profile(photos))
        assert crew.portrait("mira", 64).tobytes() == fresh.portrait("mira", 64).tobytes()
        with crew._store.read() as tx, fresh._store.read() as fresh_tx:
            stored = tx.run(select(tables.images.c.data)).scalars().all()
            assert [SECRET in data for data in stored] == [False] * 3
            look = select(tables.looks.c.profile, tables.looks.c.worn_art).filter_by(member_id="mira")
            assert tx.rows(look) == fresh_tx.rows(look)
            assert [old.profile.art for old in looks.history(tx, "twin")] == [load_profile(photos).art] * 2
            assert audit.verify(tx, checkpoint).fault is None
        crew.remove("twin")
        assert crew.portrait("mira", 32).size == (32, 32)
    assert "unchanged" in cli("crew", "import", "mira", "--db", db).out


def test_metadata_is_in_no_file_of_the_store_a_backup_or_an_export(folder, monkeypatch, photos, cli):
    db = str(folder / "crew.db")
    profile, _ = store_photos(db, monkeypatch, photos)
    earlier_export = folder / "out/mira.art"
    earlier_export.mkdir(parents=True)
    for name, data in exported_files(profile.art):
        (earlier_export / name).write_bytes(data)
    shutil.rmtree(photos)

    def files_with_metadata():
        return [file.name for file in folder.rglob("*") if file.is_file() and SECRET in file.read_bytes()]

    assert "crew.db" in files_with_metadata()
    with Crew.open(db):  # As a server would keep it open.
        assert not [name for name in files_with_metadata() if name.startswith("crew.db")]
        assert cli("backup", "copy.db", "--db", db).status == 0
        assert cli("crew", "export", "--out", "out", "--db", db).status == 0
        assert files_with_metadata() == []


def test_a_label_that_was_never_logged_is_added_to_the_chain(db, monkeypatch):
    with old_store(db, monkeypatch) as tx:
        token_id = tokens.parse_token_id(tokens.create(tx, "captain"))
        tx.run(text("UPDATE tokens SET label = 'Café'"))
        checkpoint = audit.verify(tx).checkpoint
    with closing(Store(db)) as store, store.write(f"captain {token_id}") as tx:
        audit.log(tx, "member.add", "scout")
        assert audit.verify(tx, checkpoint).fault is None
        assert tokens.find(tx, token_id).label == "Café"
        assert [entry.actor_label for entry in audit.find(tx, audit.Filter("caf"), 9)] == ["Café"]


def test_an_open_review_does_not_start_to_wait_for_a_vacant_role(db, monkeypatch):
    with old_store(db, monkeypatch) as tx:
        tx.run(text("INSERT INTO members VALUES ('troi', 'counselor', 1, '2.0.0', NULL)"))
        review = {"kind": "pipeline", "subject": "2.0.0", "change": {}, "summary": "New.", "status": "open"}
        tx.run(tables.reviews.insert(), review | {"created_at": 0})
    with closing(Store(db)) as store, store.write("agent troi") as tx:
        assert reviews.sign(tx, "troi", 1).status == "applied"
