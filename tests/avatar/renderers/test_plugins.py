import json
import subprocess
import sys

import pytest
from PIL import Image

from avatar_dsl import declarations
from avatar_dsl.declarations import Declaration
from selfperception import (
    PIPELINE_VERSION,
    AppearanceProfile,
    AvatarTelemetrySnapshot,
    Crew,
    RendererError,
    check_coupling,
    parse_profile,
    project,
    render,
)
from selfperception.avatar.renderers import plugins
from selfperception.projector.fixed_text import GUIDE
from tests.avatar.renderers.blocks import Blocks
from tests.examples import problems
from tests.forks import in_child


def state(word):
    return AvatarTelemetrySnapshot(agent_id="me", working_state=word, mouth_active=True)


def test_the_block_tells_only_what_the_renderer_shows_as_it_shows_it(installed):
    text = "renderer: Blocks  hair { style: bun  color: gold }  face.warmth: 0.7  outfit.accents: red, blue"
    facts = project("me", parse_profile(text))
    assert facts.block().splitlines()[1:-2] == [
        f"pipeline_version: {PIPELINE_VERSION}",
        "renderer: blocks 1.0.0",
        "hair: long straight golden blond hair",
        "face: brown eyes",
        "outfit: red trim",
        "mouth: still",
    ]
    assert (facts.traits["hair.style"], facts.hair_style, "face.jaw" in facts.traits) == (
        "long",
        "long",
        False,
    )


@pytest.mark.parametrize("frame", ["card", "bust", "head"])
@pytest.mark.slow
def test_the_command_draws_a_plugin_in_each_format_on_any_background(installed, cli, folder, frame):
    (folder / "me.dsl").write_text("renderer: blocks")
    for background, mode in (("none", "RGBA"), ("navy blue", "RGB")):
        options = ("--profile", "me.dsl", "--size", 64, "--frame", frame, "--background", background)
        assert [cli("render", *options, "-o", f"me.{end}").status for end in ("png", "webp", "svg")] == [
            0
        ] * 3
        drawn = render(parse_profile("renderer: blocks"), size=64, frame=frame, background=background)
        assert (drawn.mode, Image.open("me.png").tobytes()) == (mode, drawn.tobytes())
        assert Image.open("me.webp").convert(mode).getpixel((32, 32)) == drawn.getpixel((32, 32))
        assert ("#14214d" in (folder / "me.svg").read_text()) == (mode == "RGB")


def test_a_hidden_trait_is_neither_told_nor_drawn(installed):
    black, blond = (
        parse_profile(f"renderer: blocks  hair {{ style: shaved color: {c} }}") for c in ("black", "gold")
    )
    assert "\nhair: hair in a buzz cut\n" in project("me", black).block() == project("me", blond).block()
    assert (
        render(black, size=64) == render(blond, size=64) != render(parse_profile("renderer: blocks"), size=64)
    )


RUN_COMMAND = "import selfperception.__main__ as command; command.main()"
WAYS_IN = {
    "the model": "print(s.project('me', s.AppearanceProfile(renderer='blocks')).block())",
    "text": "print(s.project('me', s.parse_profile('renderer: blocks')).block())",
    "a file": "print(s.project('me', s.load_profile('me.dsl')).block())",
    "a crew of one": "print(s.Crew.solo(s.AppearanceProfile(renderer='blocks')).self_block())",
    "a stored look": "print(s.Crew.open('crew.db').member('me').self_block())",
    "block": f"sys.argv[1:] = ['block', '--profile=me.dsl']; {RUN_COMMAND}",
    "crew block": f"sys.argv[1:] = ['crew', 'block', 'me', '--db=crew.db']; {RUN_COMMAND}",
}


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.slow
def test_a_new_process_finds_a_plugin_by_every_way_in(installed, folder, way):
    (folder / "me.dsl").write_text("renderer: blocks")
    with Crew.open("crew.db", create=True) as crew:
        crew.add("me", role="counselor", profile=parse_profile("renderer: blocks"))
    program = f"import sys; sys.path.append(sys.argv[1]); import selfperception as s; {WAYS_IN[way]}"
    printed = subprocess.check_output([sys.executable, "-c", program, installed], text=True)
    assert "renderer: blocks 1.0.0" in printed


def test_projecting_for_a_plugin_is_pure_and_loads_no_drawing_code(installed):
    program = """if True:
        import json, sys
        sys.path.insert(0, sys.argv[1])
        from selfperception import AppearanceProfile, project
        profile, events = AppearanceProfile(renderer="blocks"), []
        sys.addaudithook(lambda event, _: events.append(event))
        block = project("me", profile).block()
        print(json.dumps([block, list(events), sorted({"PIL", "installed_blocks"} & set(sys.modules))]))"""
    done = subprocess.run([sys.executable, "-c", program, installed], capture_output=True, check=True)
    block, events, loaded = json.loads(done.stdout)
    assert ("renderer: blocks 1.0.0" in block, events, loaded) == (True, [], [])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", 'the renderer "absent" is not installed'),
        ("unimportable", "No module named 'no_such_module'"),
        ("misdeclared", 'Did you mean "hair.style"?'),
    ],
)
def test_a_renderer_that_cannot_be_used_is_named_at_its_place(installed, name, cause):
    (problem,) = problems(parse_profile, f"hair.style: bun\nrenderer: {name}")
    assert (cause in problem.message, problem.line) == (True, 2)
    for use in (lambda one: project("me", one), render):
        with pytest.raises(RendererError, match=name):
            use(AppearanceProfile(renderer=name))


@pytest.mark.parametrize(
    ("word", "cause"),
    [("idle", "failed: OSError: no paint"), ("responding", "crashed"), ("blocked", "did not answer in 1 s")],
)
@pytest.mark.slow
def test_a_plugin_that_fails_crashes_or_hangs_gives_an_error_and_draws_again(
    installed, monkeypatch, word, cause
):
    profile = parse_profile("renderer: fragile")
    before = render(profile, size=64)
    with monkeypatch.context() as patch, pytest.raises(RendererError, match=f'"fragile" {cause}'):  # noqa: PT012
        patch.setattr(plugins, "DRAW_SECONDS", 1 if word == "blocked" else 60)
        render(profile, state(word), 64)
    assert render(profile, size=64) == before


def test_a_plugin_that_changes_after_it_was_read_draws_nothing(installed, monkeypatch):
    profile = parse_profile("renderer: blocks")
    monkeypatch.setenv("BLOCKS_VERSION", "2.0.0")
    with pytest.raises(RendererError, match="Restart the program"):
        render(profile, size=64)


def test_a_plugin_that_once_fails_to_load_is_loaded_again(installed):
    profile = parse_profile("renderer: blocks")
    module = installed / "installed_blocks.py"
    aside = module.rename(installed / "aside")
    with pytest.raises(RendererError, match="No module named"):
        render(profile, size=64)
    aside.rename(module)
    assert render(profile, size=64).size == (64, 64)


def test_a_forked_child_draws_with_a_process_of_its_own(installed):
    profile = parse_profile("renderer: blocks")
    expected = render(profile, state("idle"), 64).tobytes()
    child = in_child(lambda: render(profile, state("idle"), 64).tobytes())
    assert render(profile, size=64).tobytes() != child() == expected


@pytest.mark.parametrize(
    ("version", "traits", "cause"),
    [
        ("1.0\n[/INTEROCEPTION]", {"hair.style": {}}, "its version"),
        ("1", {}, "its traits"),
        ("1", {"hair.style": ["short"]}, "as a mapping"),
        ("1", {"hair.style": {"step": 1}}, 'unknown key, "step"'),
        ("1", {"hair.style": {"values": ["mullet"]}}, '"mullet" is not a word'),
        ("1", {"hair.style": {"values": "short"}}, "a list of words"),
        ("1", {"hair.style": {"values": ["short"], "fallbacks": {"bun": "long"}}}, '"long" is not a word'),
        ("1", {"hair.style": {"hidden_when": {"face.jaw": ["soft"]}}}, "that are declared"),
        ("1", {"face.skin": {}, "face.jaw": {"hidden_when": {"face.skin": ["tan"]}}}, "it has none"),
        ("1", {"hair.color": {"values": ["#12"]}}, "unknown colour"),
        ("1", {"face.warmth": {"step": 0.25}}, "a multiple of 0.1"),
        ("1", {"outfit.accents": {"count": 9}}, "1 to 4"),
        ("1", {"working_state": {"unknown": True}}, "when it is unknown"),
    ],
)
def test_an_invalid_declaration_says_what_is_wrong(version, traits, cause):
    with pytest.raises(RendererError, match=cause):
        Declaration.of("mine", version, traits)


def test_words_of_a_later_release_are_ignored_and_the_check_names_them(caplog):
    later = Blocks()
    later.drawn = ("hair.style", "hair.color", "working_state")
    later.traits = {
        "hair.style": {
            "values": ["mullet", "short", "long"],
            "fallbacks": {"bun": "mullet", "quiff": "long"},
        },
        "hair.color": {"hidden_when": {"hair.style": ["tonsure", "short"]}},
        "working_state": {"values": ["idle"], "unknown": "dozing"},
    }
    look = Declaration.of("later", "1", later.traits).cut(
        {"hair.style": "bun", "hair.color": "#000000", "working_state": None}
    )
    assert look == {"hair.style": "short", "working_state": "idle"}
    check_coupling(later)
    assert [text.split('"')[3] for text in caplog.messages] == ["mullet", "quiff", "tonsure", "dozing"]


def test_check_warns_of_each_value_that_the_plugin_shows_as_another_or_not_at_all(installed, cli, folder):
    (folder / "me.dsl").write_text("renderer: blocks\nhair.style: bun\nface.jaw: soft\nface.warmth: 0.5\n")
    run = cli("check", "me.dsl")
    assert run.status == 0
    assert [line for line in run.err.splitlines() if "me.dsl" in line] == [
        'warning: me.dsl:2:13: the renderer "blocks" shows hair.style bun as long',
        'warning: me.dsl:3:11: the renderer "blocks" does not show face.jaw in this look',
    ]


def test_a_plugin_with_nothing_to_tell_is_not_given_the_default_look(restart):
    declarations._known["hats"] = Declaration.of("hats", "1", {"headwear.style": {}})
    block = project("me", AppearanceProfile(renderer="hats")).block()
    assert block.endswith(f"\nrenderer: hats 1\n{GUIDE}\n[/INTEROCEPTION]")
