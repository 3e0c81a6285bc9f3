import subprocess
import sys


def test_projecting_loads_no_image_web_database_or_model_library():
    program = (
        "import sys, selfperception as sp\n"
        "sp.project('me', sp.parse_profile('hair.color: red')).block()\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    packages = {name.partition(".")[0] for name in loaded.stdout.split()}
    assert "lark" in packages
    assert packages.isdisjoint(
        {"PIL", "avatar_renderer", "fastapi", "httpx", "sqlalchemy", "sqlite3", "typer"}
    )
