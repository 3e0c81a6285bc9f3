"""A new process loads only what it uses."""

import subprocess
import sys

import pytest

import selfperception

# Unlike `-X importtime`, this also sees what `import_module` loads.
LIST_MODULES_AT_EXIT = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def list_loaded(program, *arguments):
    command = [sys.executable, "-c", f"{LIST_MODULES_AT_EXIT}; {program}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def list_loaded_by_command(command):
    return list_loaded("from selfperception.cli import main; main()", *command.split())


def test_importing_the_package_loads_only_the_hook_for_plugins():
    loaded = list_loaded("import selfperception")
    ours = {name for name in loaded if name.startswith(("selfperception", "avatar_"))}
    assert ours == {"selfperception", "avatar_dsl", "avatar_dsl.plugin_hook"}


def test_every_public_name_is_listed_and_can_be_loaded():
    assert set(selfperception._MODULES) == set(selfperception.__all__)
    for name in selfperception.__all__:
        assert name in dir(selfperception)
        assert hasattr(selfperception, name)
    assert not hasattr(selfperception, "missing")


def test_the_table_of_traits_and_the_declarations_need_no_pydantic():
    loaded = list_loaded("import avatar_dsl.declarations, avatar_dsl.expression_labels")
    assert "avatar_dsl.traits" in loaded
    assert "pydantic" not in loaded


@pytest.mark.parametrize("option", ["--version", "--help"])
def test_the_global_options_load_no_command(option):
    loaded = list_loaded_by_command(option)
    assert "typer" in loaded
    assert not loaded & {"avatar_dsl.traits", "selfperception.cli.perception", "sqlalchemy", "lark"}


def test_the_block_of_a_builtin_look_loads_nothing_for_art_pictures_or_stores(folder):
    (folder / "me.dsl").write_text("hair.style: bun")
    loaded = list_loaded_by_command("--db=unused.db block --profile=me.dsl")
    assert "lark" in loaded
    assert not loaded & {"PIL", "httpx", "rich", "sqlalchemy", "yaml"}
    assert not loaded & {"selfperception.avatar.art.reading", "selfperception.avatar.portrait"}
