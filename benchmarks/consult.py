"""Reading a 200 MB transcript, beside `json.loads` over its lines."""

import json
import os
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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["KF_RULE_CACHE_DIR"] = f"{scratch}/rules"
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


if __name__ == "__main__":
    main()
