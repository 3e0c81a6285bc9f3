"""`Workspace.recall` beside plain FTS5: how much of LoCoMo's evidence it finds, and its speed and memory.

python benchmarks/recall.py FOLDER, where each JSON file in FOLDER is a conversation of LoCoMo:
{"days": [{"date", "turns": [{"id", "speaker", "text"}]}], "questions": [{"question", "evidence": [id]}]}
"""

from __future__ import annotations

import json
import os
import re
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from timing import race

from selfperception import Workspace

HITS, SHARE, ENTRIES, ENTRIES_A_NOTE = 20, 0.82, 100_000, 100


def entry_of(turn: dict[str, str]) -> str:
    return " ".join(f"{turn['speaker']}: {turn['text']}".split())


def write_note(root: Path, day: object, entries: Iterable[str]) -> None:
    (root / "memory").mkdir(parents=True, exist_ok=True)
    with (root / f"memory/{day}.md").open("a", encoding="utf-8") as note:
        note.writelines(f"- {entry}\n" for entry in entries)


def plain_fts5(root: Path) -> Callable[[str], list[tuple[str, int]]]:
    """A row for each entry, Porter stems, any of the query's words, and BM25. Its connection stays open."""
    db = sqlite3.connect(root / "plain.db")
    db.execute("CREATE VIRTUAL TABLE t USING fts5(text, path UNINDEXED, line UNINDEXED, tokenize = porter)")
    with db:
        for note in sorted(root.glob("memory/*.md")):
            lines = enumerate(note.read_text(encoding="utf-8").splitlines(), 1)
            db.executemany(
                "INSERT INTO t VALUES (?, ?, ?)", ((text, f"memory/{note.name}", n) for n, text in lines)
            )

    def search(query: str) -> list[tuple[str, int]]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
        return db.execute(
            "SELECT path, line FROM t WHERE t MATCH ? ORDER BY rank LIMIT ?", (words, HITS)
        ).fetchall()

    return search


def shares(root: Path, conversation: dict[str, Any]) -> list[tuple[float, float]]:
    """For each question, the share of its evidence that plain FTS5 finds, and that recall finds."""
    places: dict[str, tuple[str, int]] = {}
    for day in conversation["days"]:
        path = f"memory/{day['date']}.md"
        first = 1 + sum(one[0] == path for one in places.values())
        places |= {turn["id"]: (path, line) for line, turn in enumerate(day["turns"], first)}
        write_note(root, day["date"], map(entry_of, day["turns"]))
    plain, workspace, found = plain_fts5(root), Workspace(root), []
    for one in conversation["questions"]:
        if wanted := {places[turn] for turn in one["evidence"] if turn in places}:
            ours = {(hit.path, hit.line) for hit in workspace.recall(one["question"], HITS)}
            found.append(
                (len(wanted & set(plain(one["question"]))) / len(wanted), len(wanted & ours) / len(wanted))
            )
    return found


def speed(root: Path, conversations: list[dict[str, Any]]) -> None:
    turns = cycle(entry_of(turn) for one in conversations for day in one["days"] for turn in day["turns"])
    for back in range(ENTRIES // ENTRIES_A_NOTE):
        write_note(root, date(2026, 3, 14) - timedelta(back), islice(turns, ENTRIES_A_NOTE))
    plain, workspace = plain_fts5(root), Workspace(root)
    time.sleep(2)  # A file that has only just changed is read again.
    questions = [one["question"] for conversation in conversations for one in conversation["questions"]]
    start = time.perf_counter()
    command = [sys.executable, "-m", "selfperception", "stack", "recall", str(root), questions[0]]
    subprocess.run(command, check=True, capture_output=True)
    cold = time.perf_counter() - start
    subprocess.run([*command[:-1], " ".join(questions[:40]), "--limit=1000"], check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(
        f"\n{ENTRIES:,} entries: the first `stack recall` takes {cold:.1f} s; peak {peak:.0f} MB (target 150)"
    )

    def listing(_: object) -> object:
        return [[one.stat() for one in os.scandir(folder)] for folder in (root, root / "memory")]

    print("\n| Queries | Plain FTS5 | Listing the folders | recall | Of 3 times FTS5 plus the listing |")
    for name, queries in (("LoCoMo's questions", questions[::7]), ("One rare word", ["violin", "Sweden"])):
        works: dict[str, Callable[[Any], object]] = {
            "plain": plain,
            "list": listing,
            "ours": workspace.recall,
        }
        times = race({key: (cycle(queries).__next__, work) for key, work in works.items()}, 7, 15)
        ratio = times["ours"] / (3 * times["plain"] + times["list"])
        cells = " | ".join(f"{seconds * 1000:.1f} ms" for seconds in times.values())
        print(f"| {name} | {cells} | {ratio:.2f}: {'met' if ratio <= 1 else 'MISSED'} |")


def main() -> None:
    files = sorted(Path(sys.argv[1]).glob("*.json"))
    conversations = [json.loads(file.read_text(encoding="utf-8")) for file in files]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_DATA_HOME"] = scratch
        found = {
            file.stem: shares(Path(scratch, file.stem), one)
            for file, one in zip(files, conversations, strict=True)
        }
        found["All"] = [pair for pairs in found.values() for pair in pairs]
        print(f"| Conversation | Questions | Plain FTS5 | recall (target {SHARE}) |")
        for name, pairs in found.items():
            plain, ours = map(statistics.mean, zip(*pairs, strict=True))
            print(f"| {name} | {len(pairs)} | {plain:.3f} | {ours:.3f} |")
        speed(Path(scratch, "large"), conversations)


if __name__ == "__main__":
    main()
