"""Stored art gets a new pipeline version's guesses, once."""

from contextlib import closing

import pytest
from sqlalchemy import update

from avatar_dsl.art import Crop
from selfperception import Crew, load_profile
from selfperception.crew import audit
from selfperception.crew.appearance import reframing
from selfperception.crew.governance import reviews
from selfperception.crew.store import tables
from selfperception.crew.store.database import Store
from tests.avatar.art.making import sprite_folder
from tests.formats import stop_at_format

OLD_GUESS = (0, 0, 0.1, 0.1)
CROP = Crop(head=(0.2, 0.2, 0.8, 0.8))


@pytest.fixture
def look(ship, folder):
    """As it is read today. The member has it with other guesses, in two revisions."""
    sprite_folder(folder / "mira")
    sprite_folder(folder / "mira/winter", "neutral")
    look = load_profile(folder / "mira")
    art = look.art.cropped("winter", CROP)
    old = art
    for name, costume in art.costumes.items():
        old = old.with_costume(name, costume.model_copy(update={"bust": OLD_GUESS, "head": OLD_GUESS}))
    ship.crew.add("mira", role="counselor", profile=look.model_copy(update={"art": old}))
    ship.crew.set_look("mira", 'notes: "Second."')
    return look.model_copy(update={"art": art})


def start_new_pipeline(ship, monkeypatch):
    newer = reviews.VERSION_HISTORY[-1]._replace(version="99.0.0")
    monkeypatch.setattr(reviews, "VERSION_HISTORY", (*reviews.VERSION_HISTORY, newer))
    Crew.open(ship.db).close()


def test_every_revision_is_reframed_and_nothing_else_changes(ship, look, monkeypatch):
    proposal = ship.crew.member("mira").propose("costume: winter", reason="Cold.")
    start_new_pipeline(ship, monkeypatch)
    assert [revision.profile.art for revision in ship.crew.history("mira")] == [look.art] * 2
    assert look.art.worn("default").version in ship.crew.member("mira").self_block()
    assert ship.crew.approve(proposal.id).status == "approved"
    assert ship.do(audit.verify).fault is None
    monkeypatch.delattr(reframing, "guess_frames")
    Crew.open(ship.db).close()


def test_a_costume_with_a_damaged_image_keeps_its_frames(ship, look, monkeypatch, caplog):
    is_winters = tables.images.c.hash == look.art.costumes["winter"].pictures["neutral"].image
    ship.do(lambda tx: tx.run(update(tables.images).where(is_winters).values(data=b"damaged")))
    start_new_pipeline(ship, monkeypatch)
    assert ship.crew.profile("mira").art.costumes["winter"].bust == OLD_GUESS
    assert "keeps its old frames" in caplog.text


def test_a_store_whose_images_have_no_metadata_is_not_scanned_again(tmp_path, monkeypatch):
    db = tmp_path / "crew.db"
    with monkeypatch.context() as earlier:
        stop_at_format(earlier, "0011")
        Store(db, create=True).close()
    monkeypatch.setattr("selfperception.crew.store.migrations.image_metadata.strip_stored_images", None)
    with closing(Store(db)) as store:
        store.check_health()
