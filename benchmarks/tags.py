"""The time to take the tag out of a long reply, for each shape of Markdown, whole and streamed.

The time must be linear: a reply ten times as long should take about ten times as long.
"""

import random
import sys
import time
from collections.abc import Callable

from selfperception.avatar.reply_filter.filter import IntentFilter, filter_reply
from selfperception.avatar.reply_filter.near_misses import collect_emotions

SIZE = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
CHUNK = 4  # Characters, about a model's token.
pick = random.Random(0)

# Each gives the reply's next piece, from that piece's number.
SHAPES = {
    "plain text": lambda n: f"Sentence {n} says a little about the ship.\n",
    "list": lambda n: "- a\n",
    "numbered list": lambda n: f"{n}. a\n",
    "nested lists": lambda n: "  " * (n % 9) + f"- {n}\n",
    "list markers": lambda n: "- " * 9 + f"{n}\n",
    "nested quotes": lambda n: ">" * (n % 19 + 1) + f" {n}\n",
    "lazy quotes": lambda n: f"{n}\n" if n else ">" * 19 + " a\n",
    "fences": lambda n: "```\n",
    "indented code": lambda n: "\ta\n\n",
    "link references": lambda n: f"[{n}]: /a\n",
    "open link title": lambda n: "a\n" if n else "[a]: /a '\n",
    "headings": lambda n: f"# {n}\n",
    "blank lines": lambda n: "\n",
    "unclosed spans": lambda n: "`" * (n % 40 + 1) + "a",
    "closed spans": lambda n: "`a` ",
    "tags": lambda n: "a <intent emotion=warm>",
    "brackets": lambda n: f"See [{n}] and [sad] in <b>bold</b>. ",
    "keyed lines": lambda n: f"body: {n}\n",
    "random markers": lambda n: pick.choice(["- ", "> ", "1. ", "* ", "  ", "a\n", "\n"]),
}


def write_reply(next_piece: Callable[[int], str], size: int) -> str:
    pieces = ["    Code, so that every shape is read as Markdown.\n\n"]
    length = 0
    while length < size:
        pieces.append(next_piece(len(pieces) - 1))
        length += len(pieces[-1])
    return "".join(pieces) + "\n\nDone. <intent emotion=warm>"


def time_whole(reply: str) -> float:
    start = time.process_time()
    filter_reply(reply, collect_emotions())
    return time.process_time() - start


def time_streamed(reply: str) -> float:
    stream = IntentFilter()
    start = time.process_time()
    for at in range(0, len(reply), CHUNK):
        stream.feed(reply[at : at + CHUNK])
    return time.process_time() - start


def main() -> None:
    print(f"| {SIZE:,} characters of | Whole | Times a tenth's | Streamed | Times a tenth's |")
    for name, next_piece in SHAPES.items():
        long_reply = write_reply(next_piece, SIZE)
        short_reply = write_reply(next_piece, SIZE // 10)
        cells = [name]
        for measure in (time_whole, time_streamed):
            seconds = measure(long_reply)
            cells += [f"{seconds * 1000:.0f} ms", f"{seconds / measure(short_reply):.1f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
