"""Everything that a release made public is still there, and still works as its callers expect."""

import re
from functools import cache

import pytest

from tests.releases import descriptions
from tests.releases.comparison import breaks
from tests.releases.surface import RELEASES, SECTIONS, released

# It is None only for a snapshot that leaves the mouth out, which release 1.1.0 refuses.
HARMLESS = ['AvatarTelemetrySnapshot.mouth_active: gives was ["bool"], and is now ["NoneType", "bool"]']
# Release 1.1.0 did not describe a frame. The route takes what it took, and lists a bad frame in `rejected`.
HARMLESS += ['POST /v1/telemetry body[]: accepts was null, and is now ["object"]'] + [
    f"POST /v1/telemetry {frame}.{field} is new, and is required"
    for frame in ("body", "body[]")
    for field in ("agent_id", "working_state", "type", "current_signals", "changed", "snap")
]


@cache
def current(section):
    return SECTIONS[section]()


def test_the_first_record_is_of_the_released_commit():
    assert released("1.1.0")["commit"] == "711366f9cff771330b6af2cc93e7cd0cc3ed6d86"


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("version", RELEASES)
def test_nothing_that_was_released_is_gone_or_incompatible(version, section):
    found = [one for one in breaks(released(version)[section], current(section)) if one not in HARMLESS]
    assert not found, "\n".join([f"These break programs that were written for {version}:", *found])


@pytest.mark.parametrize("version", RELEASES)
def test_released_inputs_keep_their_description_in_every_pipeline_version(version):
    record = released(version)
    assert descriptions.checksums(record["profiles"]) == record["descriptions"]


@pytest.mark.slow
def test_todays_descriptions_can_be_recorded_for_the_next_release():
    assert "1 body" in descriptions.checksums(current("profiles"))


def test_the_methods_of_a_profiles_art_are_not_promised():
    prefix = "AppearanceProfile.art."
    names = {re.match(r"\w+", name.removeprefix(prefix))[0] for name in current("python") if prefix in name}
    assert names == {"costumes", "model"}


@pytest.mark.parametrize("version", [*RELEASES, "today"])
def test_the_corpus_uses_every_released_word_and_every_default(version):
    fields = released(version)["profiles"] if version in RELEASES else current("profiles")
    inputs = [{"profile": one, "snapshot": state or {}} for one, state in descriptions.corpus(fields)]
    for name in descriptions.word_fields(fields):
        values = inputs
        for key in name.split("."):
            values = [(value or {}).get(key) for value in values]
        assert set(values) == {*fields[name]["words"], None}, name
