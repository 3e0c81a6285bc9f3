"""Goes past each stated limit under a memory cap, and prints a table. `python -m tests.faults.limits`.

Where a reader takes a stream, the input has no end, so a reader with no limit would never return.
"""

import io
import itertools
import json
import os
import resource
import socket
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from selfperception import Crew
from selfperception.cli import main
from tests.faults.art_limits import art_cases
from tests.serving import served

CAP = 600 << 20  # Of writable memory, which the server inherits. Threads' stacks count.


def command(*arguments):
    def run():
        sys.argv, said = ["selfperception", *arguments], io.StringIO()
        printed = io.TextIOWrapper(io.BytesIO(), write_through=True)
        with (
            Path("/dev/zero").open() as sys.stdin,
            redirect_stderr(said),
            redirect_stdout(printed),
            suppress(SystemExit),
        ):
            main()
        return said.getvalue() + printed.buffer.getvalue().decode()

    return run


def file(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open("wb") as made:
        made.truncate(data) if isinstance(data, int) else made.write(data.encode())
    return name


def post(url, path, token, chunks, length=None):
    """By hand: a library reads no answer while it sends. With no token, the chunks are a header."""

    def run():
        with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), 30) as line:
            framing = f"Content-Length: {length}" if length else "Transfer-Encoding: chunked"
            head = f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n{framing}\r\n\r\n"
            framed = (
                one if length else b"%x\r\n%s\r\n" % (len(one), one) for one in itertools.chain(chunks, [b""])
            )
            for piece in (
                itertools.chain([head.encode()], framed)
                if token
                else itertools.chain([b"GET / HTTP/1.1\r\nA: "], chunks)
            ):
                with suppress(BlockingIOError):
                    line.setblocking(False)
                    if line.recv(1, socket.MSG_PEEK):
                        break
                line.settimeout(30)
                with suppress(ConnectionError):
                    line.sendall(piece)
            line.settimeout(30)
            return line.recv(12).decode()

    return run


def cases(url, tokens):
    profile, endless = file("me.dsl", "hair.style: bun"), itertools.repeat(b" " * 65536)
    bomb = "a: &a [x, x]\n" + "".join(
        f"{'a' * (n + 1)}: &{'a' * (n + 1)} [*{'a' * n}, *{'a' * n}]\n" for n in range(1, 60)
    )
    build, consult = ("stack", "build", "home", "--audience=private"), ("consult", "--dry-run")
    file("home/IDENTITY.md", "Name: Sextant")
    file("large/SOUL.md", 1 << 32)
    file("guarded/SOUL.md", "x\n" * 100_001)

    with closing(sqlite3.connect("many.db")) as many, many:
        many.execute("CREATE TABLE crew_profiles (agent_id, data)")
        many.executemany("INSERT INTO crew_profiles VALUES (?, '{}')", ((n,) for n in range(100_001)))
    for n in range(201):
        file(f"noted/memory/2026-03-14-{n}.md", "A note.")
    for n in range(5001):
        Path(f"skilled/skills/{n}").mkdir(parents=True)
    file("wordy/skills/a/SKILL.md", "---\ndescription: " + "x" * 9_000_000 + "\n---\n")
    probes = json.dumps([{"name": "a", "about": "b", "ask": "c", "max_words": 1}] * 201)

    def private(workspace, *options):
        return command("stack", "build", workspace, "--audience=private", "--now=2026-03-14", *options)

    def body(path, who, value):
        return post(
            url, path, tokens[who], [value if isinstance(value, bytes) else json.dumps(value).encode()]
        )

    return {
        "A profile's size": (command("block", "--profile=/dev/zero"), "64 KiB"),
        "A profile's nesting, in JSON": (
            command("block", "--profile", file("a.json", '{"a":' * 10_000)),
            "nested",
        ),
        "A profile's nesting, in YAML": (
            command("block", "--profile", file("a.yaml", "a: " + "[" * 30_000)),
            "nested",
        ),
        "YAML aliases": (command("block", "--profile", file("b.yaml", bomb)), "alias"),
        "A snapshot's size": (command("block", "--profile", profile, "--telemetry=/dev/zero"), "64 KiB"),
        "A portrait's size": (command("render", "--profile", profile, "-o", "a.png", "--size=99999"), "2048"),
        "An import": (command("crew", "import", "many.db"), "100,000"),
        "A rollout's roles": (command("rollout", "set", "self", *(f"r{n}" for n in range(201))), "200"),
        "A file for the gate": (command("gate", file("code/a.py", 1 << 32)), "100 MiB"),
        "The gate's configuration": (command("gate", "--config", file("c.toml", 1 << 32)), "1 MiB"),
        "A workspace's file": (command("stack", "build", "large", "--audience=group"), "10 MB"),
        "A protected file": (command("stack", "protect", "guarded"), "200,000"),
        "The notes of two days": (private("noted"), "last 200"),
        "The folders of skills": (private("skilled"), "5,000 folders"),
        "A skill's front matter": (private("wordy"), "32 KiB"),
        "A channel": (private("home", "--channel", "x" * 201), "200 characters"),
        "A stack's budget": (command(*build, f"--budget={10**12}"), "10,000,000"),
        "A file of tools": (command(*build, "--tools=/dev/zero"), "too large"),
        "The number of tools": (command(*build, "--tools", file("t.json", json.dumps([{}] * 5001))), "5,000"),
        "Those present": (command(*build, *["--present=a"] * 10_001), "10,000"),
        "An entry": (command("stack", "remember", "home", "x" * 4001), "4,000"),
        "A task": (command("stack", "handoff", "home", "--task", "x" * 20_001), "20,000"),
        "A file of probes": (command("stack", "eval", "home", "--probes=/dev/zero"), "too large"),
        "The number of probes": (command("stack", "eval", "home", "--probes", file("p.yaml", probes)), "200"),
        "A hook's event": (command("hook", "home"), "too large"),
        "A transcript's size": (command(*consult, "--transcript", file("t.jsonl", 1 << 33)), "4 GiB"),
        "A message's size": (
            command(*consult, "--transcript", file("m.json", '["' + "x" * (40 << 20))),
            "8 MiB",
        ),
        "The number of events": (command(*consult, "--transcript=m.json", "--events=1001"), "1,000"),
        "An attachment's size": (command(*consult, "--attach=large/SOUL.md"), "too large"),
        "The number of attachments": (command(*consult, *["--attach=me.dsl"] * 51), "at most 50"),
        "A packet's budget": (command(*consult, f"--budget={10**12}"), "2,000,000"),
        "A question": (command(*consult, "--question", "x" * 2001), "2,000"),
        "The number of questions": (command(*consult, *["--question=Why?"] * 11), "at most 10"),
        "A declared body": (post(url, "/v1/telemetry", tokens["runtime"], endless, 1 << 40), "413"),
        "A chunked body": (post(url, "/v1/telemetry", tokens["runtime"], endless), "413"),
        "A chunked proposal": (post(url, "/v1/self/proposals", tokens["agent"], endless), "413"),
        "A chunked body with no token": (post(url, "/v1/telemetry", "none", endless), "401"),
        "A chunked sign-in": (post(url, "/console/sign-in", "none", endless), "413"),
        "A header": (post(url, "", None, itertools.repeat(b"x" * 65536)), "431"),
        "A batch of frames": (body("/v1/telemetry", "runtime", [{}] * 1001), "413"),
        "A reply's rules": (
            body("/v1/replies", "runtime", {"agent_id": "c", "text": "", "fired_rules": ["a"] * 101}),
            "422",
        ),
        "A frame's nesting": (body("/v1/telemetry", "runtime", b"[" * 500_000), "422"),
        "A body's nesting": (body("/v1/self/proposals", "agent", b"[" * 500_000), "400"),
        "A reason": (
            body("/v1/self/proposals", "agent", {"changes": "hair.style: bun", "reason": "x" * 501}),
            "422",
        ),
        "Acknowledged ids": (body("/v1/self/notices/ack", "agent", {"ids": ["1"] * 101}), "422"),
        **art_cases(file),
    }


def run_all():
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    os.environ["SELFPERCEPTION_DB"] = "crew.db"
    with Crew.open(create=True) as crew:
        crew.add("c", role="counselor")
        tokens = {"agent": crew.create_token("agent", "c"), "runtime": crew.create_token("runtime")}
    # Otherwise the first large body would use up the agent's rate, and hide the limits after it.
    os.environ["SELFPERCEPTION_LIMIT_KIB_PER_MINUTE"] = "1000000"
    with served() as (url, _):
        for name, (run, expected) in cases(url, tokens).items():
            start, said = time.perf_counter(), run()
            outcome = "refused" if expected in said else repr(said[:200])
            print(f"| {name} | {outcome} | {time.perf_counter() - start:.2f} s |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        run_all()
