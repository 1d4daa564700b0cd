"""Measures --lean. ADDUCE names the program, and ADDUCE_LEAN Lean's `lean`.

lean.py speed           the CPU time of `verify --lean` on generated tables, beside Lean's start-up
lean.py questions DIR   the level that each answer reaches, for a folder with a questions.jsonl
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("ADDUCE", "build/release/adduce")
LEAN = os.environ.get("ADDUCE_LEAN", ".toolchain/lean/bin/lean")
FILTERED_SUM = 'rows | where [region] = "North" | sum [amount]'
CASES = [
    (30_000, FILTERED_SUM),
    (100_000, FILTERED_SUM),
    (100_000, "rows | group [region] { m: mean [amount] } | argmax [m] | get [region]"),
    (100_000, "rows | where year([day]) = 2021 | sum ([units] * [amount])"),
    (100_000, "{ middle: rows | median [amount], spread: rows | stdev [amount] }"),
    (100_000, "rows | top 5 [amount] | get [day]"),
    (1_000_000, FILTERED_SUM),
    (2_000, "rows | sort [amount] | last | get [amount]"),
    (20_000, "rows | argmax [amount] | get [name]"),
]


def timed(command: list[str]) -> tuple[float, str]:
    """The CPU time of the command and all that it starts, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def adduce(*arguments: str) -> tuple[float, Any]:
    seconds, output = timed([PROGRAM, *arguments, "--json"])
    return seconds, json.loads(output)


def table_of(rows: int) -> str:
    pick = random.Random(1)
    return "name,region,day,units,amount\n" + "".join(
        f"item {row},{pick.choice(['North', 'South', 'East', 'West'])},"
        f"{date(2020, 1, 1) + timedelta(pick.randrange(1500))},{pick.randrange(1, 50)},"
        f"{pick.randrange(100, 999_999) / 100:.2f}\n"
        for row in range(rows)
    )


def speed(scratch: Path) -> int:
    table, certificate, empty = (str(scratch / name) for name in ("t.csv", "c.json", "Empty.lean"))
    Path(empty).touch()
    Path(table).write_text(table_of(10))
    adduce("ask", table, "--goal", FILTERED_SUM, "--lean", "--no-store")  # Builds the library.
    start = min(timed([LEAN, empty])[0] for _ in range(5))
    print(f"Lean starts in {start:.2f} s")
    for rows, goal in CASES:
        Path(table).write_text(table_of(rows))
        adduce("ask", table, "--goal", goal, "--cert", certificate)
        seconds, reply = adduce("verify", certificate, "--source", table, "--lean")
        level = reply.get("level") or reply["cause"]
        print(
            f"{rows:9,} {seconds:6.1f} s {seconds / start:5.0f} starts {level} {goal}", flush=True
        )
    return 0


def questions(folder: Path) -> int:
    levels: Counter[str] = Counter()
    for line in (folder / "questions.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        verb, text = ("check", case["claim"]) if "claim" in case else ("ask", case["question"])
        _, reply = adduce(verb, str(folder / case["table"]), text, "--lean", "--no-store")
        level = "abstained" if reply["verdict"] == "abstained" else reply.get("level", "error")
        levels[level] += 1
        if level not in ("lean", "abstained"):
            print(case["id"], level, reply.get("message", ""), flush=True)
    print(", ".join(f"{count} {level}" for level, count in levels.most_common()))
    return 0 if set(levels) <= {"lean", "abstained"} else 1


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("speed")
    commands.add_parser("questions").add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "questions":
        return questions(arguments.folder)
    with tempfile.TemporaryDirectory() as scratch:
        return speed(Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
