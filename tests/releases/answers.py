"""What a small crew's server, commands and errors really answer, using only public names.

OpenAPI does not describe every answer, and nothing describes `--json`, so their fields are read from use.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

import httpx
from pydantic_core import to_jsonable_python

from selfperception import Crew, SelfPerceptionError, parse_profile
from tests.releases.commands import run
from tests.releases.schemas import input_items, route_items, value_items
from tests.stub_model import StubModel, completion

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "selfperception"]
PROFILE = "hair.style: long  outfit.accents: gold"
SNAPSHOT = {
    "agent_id": "counselor",
    "working_state": "responding",
    "mouth_active": True,
    "expression_resting": "alert",
    "modulation_rate": 1.1,
    "modulation_pitch": 0.9,
    "dsl_summary": {"hair_style": "long"},
}
ADVICE = {
    "answers": {
        "question_1": dict.fromkeys(("recommendation", "reason", "cost_now", "cost_later"), "Split it.")
        | {"confidence": "high", "rank": 1}
    },
    "unflagged": [{"decision": "Floats.", "why_expensive": "They drift.", "recommendation": "Cents."}],
    "blind_spots": ["Refunds."],
    "sources": [{"title": "Money", "url": "https://example.com"}],
}
HEADERS = ("etag", "notice-ids", "www-authenticate", "retry-after", "audience", "stale-after")


def proposal(changes):
    return {"changes": changes, "reason": "Tidier."}


# The token, the request and its body, in order. They make proposals 1 to 5.
REQUESTS = (
    (None, "GET /healthz", None),
    ("runtime", "POST /v1/telemetry", [SNAPSHOT, SNAPSHOT | {"agent_id": "nobody"}]),
    ("counselor", "POST /v1/self/proposals", proposal("hair.style: bun")),
    ("captain", "POST /v1/proposals/1/approve", {"note": "Good."}),
    ("counselor", "POST /v1/self/proposals", proposal("hair.style: short")),
    ("captain", "POST /v1/proposals/2/reject", None),
    ("counselor", "POST /v1/self/proposals", proposal("face.jaw: soft")),
    ("captain", "POST /v1/proposals/3/return", None),
    ("counselor", "POST /v1/self/proposals/3/withdraw", None),
    ("counselor", "POST /v1/self/proposals", proposal("hair.style: shaved")),
    ("counselor", "POST /v1/self/proposals", proposal("expression_resting: focused")),
    ("counselor", "GET /v1/self/proposals", None),
    ("counselor", "GET /v1/self/block", None),
    ("counselor", "GET /v1/self/projection", None),
    ("architect", "GET /v1/self/projection", None),
    ("counselor", "POST /v1/self/notices/ack", {"ids": []}),
    ("runtime", "GET /v1/crew/counselor/profile", None),
    ("captain", "GET /v1/crew/counselor/profile", None),
    ("viewer", "GET /v1/crew/counselor/portrait.png?size=64", None),
    ("captain", "GET /v1/crew/counselor/portrait.png?size=64", None),
    ("viewer", "GET /v1/crew/counselor/portrait.svg?animate=true", None),
    ("viewer", "GET /v1/crew/counselor/state", None),
    ("captain", "GET /v1/crew/counselor/state?conversation=one", None),
    ("runtime", "POST /v1/crew/counselor/viewers", {"conversation": "one", "expires_in": 60}),
    ("counselor", "GET /v1/self/block?conversation=one", None),
    ("counselor", "GET /v1/self/projection?conversation=one&audience=private", None),
    (None, "GET /avatar.js", None),
    ("captain", "GET /v1/crew", None),
    ("captain", "GET /v1/crew/counselor/revisions", None),
    ("captain", "GET /v1/crew/counselor/revisions/1/compare/2", None),
    ("captain", "POST /v1/crew/counselor/revisions/1/restore", None),
    ("captain", "GET /v1/proposals", None),
    ("captain", "GET /v1/proposals?status=closed", None),
    (
        "runtime",
        "POST /v1/replies",
        {
            "agent_id": "counselor",
            "text": "Hi. <intent emotion=warm>",
            "fired_rules": ["intent_concerned"],
            "idempotency_key": "one",
        },
    ),
    ("captain", "GET /v1/crew/counselor/trust", None),
    ("captain", "POST /v1/crew/counselor/verify", None),
    ("counselor", "PUT /v1/peers/consent", {"consent": True}),
    ("architect", "PUT /v1/peers/consent", {"consent": True}),
    ("architect", "POST /v1/peers/observations", {"agent_id": "counselor"}),
    ("counselor", "GET /v1/peers/observers", None),
    ("captain", "PUT /v1/crew/scout/role", {"role": "cook"}),
    ("captain", "PUT /v1/rollout/self", {"scope": "roles", "roles": ["counselor", "architect"]}),
    ("scout", "GET /v1/self/projection", None),
    ("captain", "PUT /v1/rollout/self", {"scope": "crew"}),
    ("captain", "PUT /v1/crew/scout/role", {"role": "architect"}),
    ("captain", "GET /v1/rollout", None),
    ("captain", "GET /v1/reviews", None),
    ("counselor", "GET /v1/self/reviews", None),
    ("captain", "GET /metrics", None),
)
# Each of these is refused with another error code. The type of `RefusedError.code` lists the rest.
REFUSALS = (
    (None, "GET /v1/self/block", None),
    ("viewer", "GET /v1/crew", None),
    ("scout", "POST /v1/self/proposals", proposal("hair.style: bun")),
    ("scout", "GET /v1/self/reviews", None),
    ("scout", "POST /v1/peers/observations", {"agent_id": "counselor"}),
    ("counselor", "POST /v1/peers/observations", {"agent_id": "scout"}),
    ("captain", "GET /v1/crew/nobody/profile", None),
    ("captain", "DELETE /healthz", None),
    ("captain", "POST /v1/proposals/1/approve", None),
    ("captain", "POST /v1/proposals/4/approve", None),
    (
        "runtime",
        "POST /v1/replies",
        {
            "agent_id": "counselor",
            "text": "Bye. <intent emotion=warm>",
            "fired_rules": ["intent_concerned"],
            "idempotency_key": "one",
        },
    ),
    ("runtime", "POST /v1/telemetry", [{}] * 1001),
    ("architect", "POST /v1/self/proposals", proposal("hair.style: long")),
    ("architect", "POST /v1/self/proposals", proposal("hair.style: ponytale")),
)
COMMANDS = (
    "block --profile look.dsl --telemetry state.json --previous-version 0.9.0",
    "check look.dsl wrong.dsl",
    "gate canary.js",
    "verify counselor",
    "crew list",
    "crew history counselor",
    "crew compare counselor 1 2",
    "token list",
    "rollout list",
    "stack build workspace --audience private --member counselor",
    "stack doctor workspace",
    "stack handoff workspace --task Count",
    "stack changes workspace",
    "stack eval workspace --probes probes.yaml",
    "proposals list",
    "proposals show 6",
    "reviews list",
    "audit list",
    "audit verify",
    "consult --question Split? --attach look.dsl --no-transcript --no-diff",
    "decisions",
    "decisions score",
    "decisions consultation 1",
)


def surface():
    with empty_home(), StubModel() as model, Crew.open("crew.db", create=True) as crew:
        os.environ.update(SELFPERCEPTION_MODEL_URL=model.url, SELFPERCEPTION_MODEL="stub")
        model.replies = [completion(ADVICE | {"hair.style": "long"})]
        tokens = _set_up(crew)
        with serving() as url, httpx.Client(base_url=url, timeout=60) as http:
            items = route_items(http.get("/openapi.json").json()) | _http_items(http, tokens)
            items |= _event_items(http, crew)
        crew.member("counselor").sign(crew.member("counselor").reviews()[0].id)
        return items | _command_items() | _error_items(crew) | _mcp_items()


@contextmanager
def serving():
    """Serves the store in SELFPERCEPTION_DB on a loopback port, and gives its URL."""
    with subprocess.Popen([*COMMAND, "serve", "--port=0"], stderr=subprocess.PIPE, text=True) as server:
        log = threading.Thread(target=lambda: sys.stderr.writelines(server.stderr))
        try:
            said = ""
            while " at http://" not in (line := server.stderr.readline()):
                assert line, f"The server did not start:\n{said}"
                said += line
            log.start()
            yield line.split()[-1]
        finally:
            server.terminate()
            if log.is_alive():
                log.join()


@contextmanager
def empty_home():
    """Neither the user's store nor their model is reached."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    with tempfile.TemporaryDirectory() as home, chdir(home):
        own = {"HOME": home, "SELFPERCEPTION_DB": f"{home}/crew.db", "SELFPERCEPTION_STALE_AFTER": "3600"}
        with patch.dict(os.environ, kept | own, clear=True):
            yield


def _set_up(crew):
    for feature in ("self", "divergence", "vision", "peers"):
        crew.set_rollout(feature, "crew")
    tokens = {kind: crew.create_token(kind) for kind in ("runtime", "captain", "viewer")}
    for role in ("counselor", "architect", "scout"):
        crew.add(role, role=role, profile=parse_profile(PROFILE))
        tokens[role] = crew.create_token("agent", role)
    return tokens


def _http_items(http, tokens):
    items = {}
    for request in (*REQUESTS, *REFUSALS):
        who, route, body = request
        headers = {"Authorization": f"Bearer {tokens[who]}"} if who else {}
        response = http.request(*route.split(), json=body, headers=headers)
        media_type = response.headers["content-type"].partition(";")[0] if response.content else ""
        outcome = response.json()["code"] if response.is_error else "answer"
        name = f"{route} as {who or 'anyone'}: {response.status_code} {outcome}"
        items |= value_items(name, response.json()) if media_type.endswith("json") else {name: {}}
        items[name]["media type"] = media_type
        items |= {f"{name} header {header}": {} for header in HEADERS if header in response.headers}
    return items


def _event_items(http, crew):
    """A stream's first state, and its last event once its token is revoked."""
    route, token = "GET /v1/crew/counselor/events", crew.create_token("viewer")
    with http.stream(*route.split(), params={"token": token}) as response:
        data = (line.removeprefix("data:") for line in response.iter_lines() if line.startswith("data:"))
        items = value_items(f"{route}: a state", json.loads(next(data)))
        crew.revoke_token(token)
        return items | value_items(f"{route}: the end", json.loads(list(data)[-1]))


def _command_items():
    Path("look.dsl").write_text(PROFILE)
    Path("wrong.dsl").write_text("hair.style: ponytale")
    Path("state.json").write_text(json.dumps(SNAPSHOT))
    Path("probes.yaml").write_text("- {name: named, about: identity, ask: Who are you, says_any: [Sextant]}")
    shutil.copy(next(ROOT.glob("safety/**/canary.js")), ".")
    Path("workspace").mkdir()
    for file in ("IDENTITY.md", "SOUL.md", "AGENTS.md", "USER.md"):
        Path("workspace", file).write_text("- Name: Sextant\n")
    run("stack", "protect", "workspace")
    Path("workspace/SOUL.md").write_text("I count twice.\n")
    Path("workspace/MEMORY.md").write_text("- The tide turns at noon.\n" * 4000)  # More than a stack holds.
    run("stack", "remember", "workspace", "The stock is counted.")
    runs = {f"{command} --json": run(*command.split(), "--json") for command in COMMANDS}
    event = {"hook_event_name": "SessionStart", "source": "startup"}
    runs["hook workspace"] = run("hook", "workspace", stdin=json.dumps(event))
    items = {}
    for command, (status, output) in runs.items():
        name = f"`{command}`"
        items |= value_items(name, json.loads(output or "null"))
        items[name]["exit status"] = status
    return items


def _error_items(crew):
    """An error's attributes are set by its constructor, so its class does not show them."""
    items = {}
    for fail in (lambda: parse_profile("hair.style: ponytale"), lambda: crew.add("scout", role="scout")):
        try:
            fail()
        except SelfPerceptionError as error:
            public = {name: value for name, value in vars(error).items() if not name.startswith("_")}
            items |= value_items(type(error).__name__, to_jsonable_python(public))
    return items


def _mcp_items():
    command = [*COMMAND, "mcp", "--member", "counselor", "--workspace", "workspace", "--consult"]
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        send(id=1, method="initialize", params=hello)
        server.stdout.readline()
        send(method="notifications/initialized")
        send(id=2, method="tools/list")
        tools = json.loads(server.stdout.readline())["result"]["tools"]
        server.communicate()
    items = {}
    for tool in tools:
        items |= input_items(f"MCP tool {tool['name']}", tool["inputSchema"], tool["inputSchema"])
    return items
