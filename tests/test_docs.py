"""The manual's examples run, and what it copies from the product is current."""

import asyncio
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from PIL import Image, ImageChops

import selfperception
from avatar_dsl.profile import FIELDS
from avatar_dsl.traits import TRAITS
from avatar_safety.scope import parse_scope
from selfperception import PIPELINE_VERSION, AppearanceProfile, parse_profile, parse_snapshot
from selfperception.server.http.problems import STATUS
from tests.crew.sprites import sprites
from tests.providers import Provider
from tools.docs import command_reference, live_picture, readme_avatar, readme_block
from tools.gallery import gallery_page, picture_path, trait_sheet

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
# tests/voice and tests/test_tutorials.py run the examples of these.
RUN_ELSEWHERE = {"docs/agent/voice.md", *(page for page in PAGES if page.startswith("docs/tutorials/"))}
MARKDOWN = MarkdownIt().enable("table")


def examples(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    return [example for page in pages for example in pattern.findall(PAGES[page])]


@pytest.fixture
def provider(monkeypatch):
    """The SDKs' clients call this stand-in, unless they are given an address."""
    with Provider(lambda request: "Hello.") as provider:
        monkeypatch.setenv("OPENAI_BASE_URL", provider.openai_url)
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", provider.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
        yield provider


@pytest.mark.parametrize(
    "example", examples("python", sorted(PAGES.keys() - RUN_ELSEWHERE)), ids=lambda example: example[:60]
)
def test_python_examples_run(folder, example, provider):
    names = {}
    with asyncio.Runner():  # pydantic-ai's `run_sync` would leave a loop of its own open.
        exec(example, names)
    if "client.chat" in example or "client.responses" in example:
        names["client"].close()
    assert [request.refusal for request in provider.requests if request.refusal] == []


def test_the_profile_and_snapshot_examples_are_read():
    assert parse_profile(examples("dsl", ["docs/avatar/profiles.md"])[0]).face.eyewear == "glasses"
    assert parse_snapshot(examples("json", ["docs/agent/telemetry.md"])[0]).modulation_rate == 0.97


def test_the_gates_example_configuration_is_read():
    scope = parse_scope(ROOT / "pyproject.toml", examples("toml", ["docs/ci/gate.md"])[0])
    assert (len(scope.exceptions), len(scope.reviewers)) == (1, 2)


@pytest.mark.slow
def test_the_walk_through_of_your_own_art_ends_in_the_other_costume(folder, monkeypatch):
    sprites(folder / "mira")
    (folder / "m.dsl").write_text(examples("dsl", ["docs/avatar/art.md"])[0])
    assert selfperception.load_profile("m.dsl").costume == "winter"
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    said = subprocess.check_output(
        ["bash", "-ec", "".join(examples("sh", ["docs/avatar/art.md"]))], text=True
    )
    assert said.index('costume: "default"') < said.index('costume: "winter"')


def test_every_error_code_is_in_the_manual():
    assert [code for code in STATUS if f"`{code}`" not in PAGES["docs/crew/http.md"]] == []


def test_the_portraits_are_of_this_version():
    with Image.open(ROOT / "docs/images/crew.png") as image:
        assert image.text == {"pipeline_version": PIPELINE_VERSION}, "Run make docs."


@pytest.mark.parametrize(("name", "draw"), [("counselor.svg", readme_avatar), ("live.svg", live_picture)])
def test_the_animations_are_current_and_small(name, draw):
    text = (ROOT / "docs/images" / name).read_text(encoding="utf-8")
    assert text == draw(), "Run make docs."
    assert len(text) < 64_000


def test_the_readme_opens_with_an_avatar_and_its_own_block():
    opening = PAGES["README.md"].partition("\n## ")[0]
    assert re.findall(r'src="(.+?)"', opening) == ["docs/images/counselor.svg"]
    assert f"```text\n{readme_block()}\n```" in opening, "Run make docs."


def test_the_gallery_has_every_word_of_every_trait():
    assert PAGES["docs/avatar/gallery.md"] == gallery_page(), "Run make docs."
    sections = dict(re.findall(r"(?ms)^### `(.+?)`$(.*?)(?=^#|\Z)", PAGES["docs/avatar/gallery.md"]))
    for trait in TRAITS.values():
        section = sections[trait.profile_field or trait.snapshot_field]
        assert f"(../{picture_path(trait)})" in section
        assert [word for word in trait.values if f"`{word}`" not in section] == []
    parse_profile(examples("dsl", ["docs/avatar/gallery.md"])[0])


@pytest.mark.parametrize("trait", TRAITS.values(), ids=TRAITS)
def test_the_gallerys_pictures_are_current(trait):
    drawn = trait_sheet(trait)
    with Image.open(ROOT / "docs" / picture_path(trait)) as stored:
        assert stored.size == drawn.size, "Run make docs."
        difference = ImageChops.difference(stored.convert("RGB"), drawn)
    # The stored picture has only 256 colours.
    assert max(high for _, high in difference.getextrema()) < 32, "Run make docs."


def test_the_gallery_is_small_and_has_no_unused_picture():
    files = set(ROOT.glob("docs/images/gallery/*"))
    assert files == {ROOT / "docs" / picture_path(trait) for trait in TRAITS.values()}
    assert sum(file.stat().st_size for file in files) < 500_000


def test_the_table_of_fields_gives_every_default():
    defaults = dict(re.findall(r"^\| `(.+?)` \| `(.+?)` \|", PAGES["docs/avatar/profiles.md"], re.MULTILINE))
    assert (*defaults, "art", "costume", "custom_emotions", "allowed_emotions") == FIELDS
    written = "\n".join(f"{field}: {value}" for field, value in defaults.items())
    assert parse_profile(written).model_dump() == AppearanceProfile().model_dump()


def test_the_command_reference_is_current():
    assert PAGES["docs/reference/commands.md"] == command_reference(), "Run make docs."


def test_every_public_name_is_in_the_manual():
    manual = "".join(PAGES.values())
    assert [name for name in selfperception.__all__ if f"`{name}" not in manual] == []


@cache
def anchors(text):
    """The ids that GitHub gives to a page's headings. A repeated one gets a number."""
    seen = Counter()
    found = set()
    for opening, heading in pairwise(MARKDOWN.parse(text)):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children if part.type in ("text", "code_inline"))
            anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            found.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1
    return found


def broken_links(path):
    html = MARKDOWN.render(path.read_text(encoding="utf-8"))
    for link in re.findall(r'<(?:a href|img src)="(?!https?:|mailto:)(.*?)"', html):
        name, _, anchor = unquote(link).partition("#")
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8"))):
            yield link


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    assert list(broken_links(ROOT / page)) == []


def test_a_link_to_a_missing_file_or_heading_is_found(folder):
    (folder / "a.md").write_text("# It's `a.b`\n## Two\n## Two\n```sh\n# comment\n```\n")
    links = ["a.md#its-ab", "a.md#two-1", "#here", "a.md#comment", "#two", "c.md"]
    (folder / "b.md").write_text(
        "# Here\n" + " ".join(f"[x]({link})" for link in links) + '<img src="d.png">'
    )
    assert list(broken_links(folder / "b.md")) == ["a.md#comment", "#two", "c.md", "d.png"]


def test_the_readme_links_to_every_page():
    pages = [page for page in PAGES if page.startswith("docs/")]
    assert [page for page in pages if f"]({page})" not in PAGES["README.md"]] == []
