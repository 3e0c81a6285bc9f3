"""Reading a 200 MB transcript beside `json.loads` over its lines, and 1,000 commits beside `git log -p`."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE, ROUNDS = 200_000_000, 7
OUTPUT = "def total(orders):\n    return sum(order.price * order.count for order in orders)\n" * 20
LOADS = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
# The peak of the process itself: ru_maxrss would start from this one's.
PEAK = """import atexit, re, sys
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), file=sys.stderr))
"""
CONSULT = "from selfperception.cli import main; main()"


def claude(n: int) -> list[dict]:
    outer = {
        "parentUuid": f"{n:036}",
        "isSidechain": False,
        "cwd": "/shop",
        "timestamp": "2026-03-14T10:00:00Z",
    }
    use = {"type": "tool_use", "id": f"t{n}", "name": "Read", "input": {"file_path": f"/shop/{n}.py"}}
    said = {
        "role": "assistant",
        "model": "m",
        "content": [use],
        "usage": {"input_tokens": 3, "output_tokens": 80},
    }
    back = {"role": "user", "content": [{"tool_use_id": f"t{n}", "type": "tool_result", "content": OUTPUT}]}
    return [
        outer | {"type": one["role"], "uuid": f"{one['role']}{n}", "message": one} for one in (said, back)
    ]


def openai(n: int) -> list[dict]:
    call = {
        "id": f"t{n}",
        "type": "function",
        "function": {"name": "read", "arguments": f'{{"path": "{n}.py"}}'},
    }
    return [
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": f"t{n}", "content": OUTPUT},
    ]


def emoji(n: int) -> list[dict]:
    asked, answered = openai(n)
    return [asked, answered | {"content": f"{OUTPUT}\N{PACKAGE}" * 3000}]


def make(path: Path, turn, every: int, as_list: bool = False) -> Path:
    with path.open("w") as file:
        n, between = 0, ",\n" if as_list else "\n"
        file.write("[" * as_list)
        while file.tell() < SIZE:
            asked = [{"role": "user", "content": f"Request {n}."}] * (n % every == 0)
            file.write(between * bool(n) + between.join(map(json.dumps, asked + turn(n))))
            n += 1
        file.write("]" * as_list + "\n")
    return path


def run(program: str, *arguments: object) -> tuple[float, int]:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", PEAK + program, *map(str, arguments)], capture_output=True, check=True
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) // 1024


def make_repository(folder: Path, files: int, lines: int) -> Path:
    """1,000 commits after the tag `start`. Each rewrites `lines` lines in `files` files of Python."""
    chance = random.Random(1)
    sources = sorted((Path(__file__).resolve().parent.parent / "selfperception").rglob("*.py"))
    texts = {
        f"src/{n % 20}/{n}.py": path.read_text().splitlines(keepends=True) for n, path in enumerate(sources)
    }
    every_line = [line for text in texts.values() for line in text]
    stream = []
    for n in range(1001):
        changed = chance.sample(list(texts), files) if n else list(texts)
        message = (
            f"Change {changed[0]}\n\nThe reason for change {n}, in a sentence or two of ordinary length.\n"
        )
        stream.append(f"commit refs/heads/main\ncommitter CI <ci@example.com> {1_800_000_000 + n} +0000\n")
        stream.append(f"data {len(message)}\n{message}")
        for name in changed:
            at, source = chance.randrange(len(texts[name]) + 1), chance.randrange(len(every_line) - lines)
            texts[name][at : at + lines] = every_line[source : source + lines]
            text = "".join(texts[name])
            stream.append(f"M 100644 inline {name}\ndata {len(text.encode())}\n{text}\n")
        stream.append("" if n else "reset refs/tags/start\nfrom refs/heads/main\n")
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode(), check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)
    return folder


def log_time() -> float:
    start = time.perf_counter()
    subprocess.run(["git", "log", "-p", "start..HEAD"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def commits(scratch: Path) -> None:
    for files, lines in ((1, 3), (4, 20), (12, 40)):
        os.chdir(make_repository(scratch / f"repository-{files}", files, lines))
        rounds = [
            (log_time(), *run(CONSULT, "consult", "--dry-run", "--since", "start")) for _ in range(ROUNDS)
        ]
        peer, ours, peak = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {files} x {lines} lines | {peer:.2f} s | {ours:.2f} s | {ours / peer:.2f} | {peak} MB |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["KF_RULE_CACHE_DIR"] = f"{scratch}/rules"
        os.environ["XDG_DATA_HOME"] = scratch  # So that the user's own store is not read.
        Path("small.json").write_text(json.dumps([{"role": "user", "content": "A request."}]))
        for name in ("first run", "later runs"):
            seconds, peak = run(CONSULT, "consult", "--dry-run", "--transcript", "small.json")
            print(f"| One message, {name} | | {seconds:.2f} s | | {peak} MB |")
        cases = {
            "Claude Code, a request every 50 calls": (claude, 50, False),
            "Claude Code, only the first line a request": (claude, 10**9, False),
            "One JSON list": (openai, 50, True),
            "One JSON list of 5 MB messages with emoji": (emoji, 50, True),
        }
        for name, (turn, every, as_list) in cases.items():
            lines = make(Path("lines.jsonl"), turn, every)
            file = make(Path("list.json"), turn, every, True) if as_list else lines
            rounds = [
                (run(LOADS, lines), run(CONSULT, "consult", "--dry-run", "--transcript", file))
                for _ in range(ROUNDS)
            ]
            peer, ours = (statistics.median(one[side][0] for one in rounds) for side in (0, 1))
            peak = max(one[1][1] for one in rounds)
            print(f"| {name} | {peer:.2f} s | {ours:.2f} s | {ours / peer:.2f} | {peak} MB |")
        commits(Path(scratch))


if __name__ == "__main__":
    main()
