import gc
import io
import logging
import os
import re
import sys
import threading
import uuid
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from selfperception.cli import main
from tests.avatar.renderers.installing import installed, restart  # noqa: F401 (fixtures)
from tests.ship import Ship
from tests.stub_model import KEY, StubModel

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# A server on which the tests may make databases. With it, each test of a store also runs on PostgreSQL.
SERVER = os.environ.get("SELFPERCEPTION_TEST_POSTGRESQL")
# All stores in one database share a write lock, so each process that runs tests makes its own.
OWN_DATABASE = f"test_{uuid.uuid4().hex}"


def point_at_own_database(url):
    return re.sub(r"(://[^/?]*)[^?]*", rf"\1/{OWN_DATABASE}", url, count=1)


POSTGRESQL = point_at_own_database(SERVER or "")
PGBOUNCER = point_at_own_database(os.environ.get("SELFPERCEPTION_TEST_PGBOUNCER", ""))
DATABASES = ["sqlite", "postgresql"] if POSTGRESQL else ["sqlite"]
AGENTS_FOLDERS = (
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "OPENCLAW_STATE_DIR",
    "OPENCLAW_HOME",
    "OPENCLAW_PROFILE",
)
OPERATORS_SETTINGS = (
    "SELFPERCEPTION_LIMIT_",
    "SELFPERCEPTION_LOG_",
    "SELFPERCEPTION_MODEL_TIMEOUT",
    "SELFPERCEPTION_WEBHOOK_",
    "NOTIFY_SOCKET",
)


def pytest_collection():
    """The tests import many libraries, which the garbage collector would go through again and again."""
    gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(700, 10, 100)  # Python's usual values, but with fewer full collections.
    gc.enable()


class Run(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


@pytest.fixture(scope="session", autouse=True)
def _own_database():
    if not SERVER:
        yield
        return
    import psycopg

    with psycopg.connect(SERVER, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {OWN_DATABASE}")
        yield
        admin.execute(f"DROP DATABASE {OWN_DATABASE} WITH (FORCE)")


@pytest.fixture(scope="session", autouse=True)
def _shared_environment(pytestconfig, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # The secret detector takes seconds to compile its rules, so all workers and later runs share them.
        patch.setenv("KF_RULE_CACHE_DIR", str(pytestconfig.rootpath / ".pytest_cache" / "rules"))
        # Tests reach only their own servers, so no HTTP client needs to load the public certificates.
        patch.delenv("SSL_CERT_FILE", raising=False)
        patch.setenv("SSL_CERT_DIR", str(tmp_path_factory.mktemp("certificates")))
        yield


@pytest.fixture(autouse=True)
def _own_environment(tmp_path_factory, monkeypatch):
    """No test sees the user's store, or leaves a setting for the next."""
    home = tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex}"
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    for name in ("OPENROUTER_API_KEY", "SELFPERCEPTION_MODEL", *AGENTS_FOLDERS):
        monkeypatch.delenv(name, raising=False)
    for name in (f"SELFPERCEPTION_{end}" for end in ("DB", "TOKEN", "STALE_AFTER", "MODEL_URL", "MODEL_KEY")):
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)
    for name in [name for name in os.environ if name.startswith(OPERATORS_SETTINGS)]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _own_logging(monkeypatch):
    """A server that starts in this process sets up its log, which must not outlast the test."""
    for name in ("", "selfperception", "uvicorn", "uvicorn.error"):
        logger = logging.getLogger(name)
        monkeypatch.setattr(logger, "handlers", list(logger.handlers))
        monkeypatch.setattr(logger, "level", logger.level)
    for module, hook in ((sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook")):
        monkeypatch.setattr(module, hook, getattr(module, hook))
    yield
    logging.captureWarnings(False)


@pytest.fixture
def no_collection():
    """For a test that reaches the recursion limit, where other tests' finalizers would fail."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(params=DATABASES)
def db(request, tmp_path):
    with place_for_a_store(request.param, tmp_path) as place:
        yield place


@contextmanager
def place_for_a_store(database, folder):
    """One where there is none yet."""
    if database == "sqlite":
        yield str(folder / "crew.db")
        return
    import psycopg

    schema = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        admin.execute(f"CREATE SCHEMA {schema}")
        yield f"{POSTGRESQL}{'&' if '?' in POSTGRESQL else '?'}options=-csearch_path%3D{schema}"
        admin.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def ship(db):
    """A Counselor, an Architect and a Scout, who is outside the rollout."""
    with Ship(db) as ship:
        yield ship


@pytest.fixture
def model(monkeypatch):
    """A stub endpoint on a loopback port, set as the model."""
    with StubModel() as stub:
        monkeypatch.setenv("SELFPERCEPTION_MODEL_URL", stub.url)
        monkeypatch.setenv("SELFPERCEPTION_MODEL", "stub")
        monkeypatch.setenv("SELFPERCEPTION_MODEL_KEY", KEY)
        yield stub


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, monkeypatch, capfdbinary):
    """Runs the command in this process, in an empty folder."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["selfperception", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as end:
            main()
        captured = capfdbinary.readouterr()
        return Run(end.value.code or 0, captured.out, captured.err.decode())

    return run
