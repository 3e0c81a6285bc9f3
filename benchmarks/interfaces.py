"""What each interface costs beside its peer: a new process for each command, and a turn in a running one."""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import BaseMessage, HumanMessage
from timing import HEADING, Contender, race, rows

from selfperception import Crew, Member, load_profile
from selfperception.integrations.langchain import SelfPerception

PEER = "from pydantic import BaseModel; import lark, typer"
SOLO = "from selfperception import Crew, load_profile; print(Crew.solo(load_profile('ada.dsl')).self_block())"
COMMAND = Path(sys.executable).with_name("selfperception")
# Each command's target, as a multiple of the peer's time.
COMMANDS = {
    "--version": 1,
    "--help": 1.5,
    "block --profile ada.dsl": 1.5,
    "hook workspace": 2,
    "stack build workspace --audience private": 2,
    "stack recall workspace harbour": 2,
    "crew block ada --db crew.db": 3,
    "consult --dry-run --transcript chat.json": 3,
}
SOLO_TARGET = 2.5
MIDDLEWARE_TARGET = 1.5
HOOK_EVENT = json.dumps({"hook_event_name": "SessionStart", "source": "startup"}).encode()
REPLY = "Of course. Here is what I found, in a few plain words."


def write_inputs() -> None:
    Path("ada.dsl").write_text("hair.style: wavy\nface.eyewear: glasses\n")
    with Crew.open("crew.db", create=True) as crew:
        crew.set_rollout("self", "crew")
        crew.add("ada", role="counselor", profile=load_profile("ada.dsl"))
    chat = [{"role": "user", "content": "Split the orders table."}, {"role": "assistant", "content": REPLY}]
    Path("chat.json").write_text(json.dumps(chat * 10))
    Path("workspace/memory").mkdir(parents=True)
    for name in ("IDENTITY", "SOUL", "USER", "AGENTS", "TOOLS", "MEMORY"):
        Path(f"workspace/{name}.md").write_text("- Check the ledger before you order.\n" * 20)
    for days in range(30):
        day = date(2026, 3, 1) + timedelta(days)
        Path(f"workspace/memory/{day}.md").write_text(f"- The harbour had {days} ships.\n" * 10)


def repeating(work: Callable[[], object]) -> Contender:
    """A contender that needs no input. It runs once here, so that its first time is not counted."""
    work()
    return lambda: None, lambda _: work()


def new_process(*arguments: str | Path) -> Contender:
    def run() -> None:
        done = subprocess.run(arguments, input=HOOK_EVENT, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()

    return repeating(run)


def time_processes() -> Iterator[str]:
    solo = "A new process's `Crew.solo(...).self_block()`"
    contenders = {
        "Python importing pydantic, lark and typer": new_process(sys.executable, "-c", PEER),
        solo: new_process(sys.executable, "-c", SOLO),
    }
    targets = {solo: SOLO_TARGET}
    for command, target in COMMANDS.items():
        contenders[f"`{command}`"] = new_process(COMMAND, *command.split())
        targets[f"`{command}`"] = target
    return rows(race(contenders, rounds=7, batch=1), "ms", targets)


def take_turn(me: Member, *, report: bool) -> None:
    with me.turn(report=report):
        pass


def time_turns() -> Iterator[str]:
    profile = load_profile("ada.dsl")
    me = Crew.solo(profile)
    turns = {
        "`self_block()`": repeating(me.self_block),
        "A turn": repeating(partial(take_turn, me, report=False)),
        "A turn with `report`": repeating(partial(take_turn, me, report=True)),
    }
    yield from rows(race(turns, rounds=15, batch=50), "µs", {})
    seconds = race({"solo": repeating(partial(Crew.solo, profile))}, rounds=15, batch=1)["solo"]
    yield f"| A second `Crew.solo` | {seconds * 1000:.1f} ms | | |"


def langchain_turn(length: int, middleware: list[SelfPerception]) -> Contender:
    """The history is the agent's own first exchange, and then copies of its second."""
    agent = create_agent(GenericFakeChatModel(messages=cycle([REPLY])), middleware=middleware)
    history: list[BaseMessage] = []
    for _ in range(2):
        history = agent.invoke({"messages": [*history, HumanMessage("Hello")]})["messages"]
    exchange = history[-2:]
    while len(history) < length:
        for message in exchange:
            history.append(message.model_copy(update={"id": str(len(history))}, deep=True))
    history.append(HumanMessage("Hello", id="last"))
    return repeating(partial(agent.invoke, {"messages": history}))


def time_langchain(length: int) -> Iterator[str]:
    middleware = SelfPerception(Crew.solo(load_profile("ada.dsl")), report=True)
    ours = "The same with our middleware and `report`"
    contenders = {
        f"A LangChain turn on an instant model, after {length:,} messages": langchain_turn(length, []),
        ours: langchain_turn(length, [middleware]),
    }
    return rows(race(contenders, rounds=21, batch=5), "ms", {ours: MIDDLEWARE_TARGET})


def use_only(folder: str) -> None:
    """The user's own store and settings play no part. Both sides run from bytecode, as when installed."""
    os.chdir(folder)
    for name in list(os.environ):
        if name.startswith("SELFPERCEPTION_") or name == "PYTHONDONTWRITEBYTECODE":
            del os.environ[name]
    os.environ["XDG_DATA_HOME"] = f"{folder}/data"
    os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"


def main() -> None:
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        use_only(folder)
        write_inputs()
        print(HEADING)
        print(*time_processes(), sep="\n", flush=True)
        print(*time_turns(), sep="\n")
        for length in (10, 1000):
            print(*time_langchain(length), sep="\n")


if __name__ == "__main__":
    main()
