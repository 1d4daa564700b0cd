"""Reads the #include lines of C++ files. Paths are relative to the project's root."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

INCLUDE_LINE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


class Include(NamedTuple):
    line: int
    name: str


@cache
def includes_of(file: Path) -> list[Include]:
    lines = file.read_text(encoding="utf-8", errors="replace").split("\n")
    return [
        Include(number, match[1])
        for number, line in enumerate(lines, start=1)
        if (match := INCLUDE_LINE.match(line))
    ]


def files_reached(start: Path, include_roots: Sequence[Path]) -> set[Path]:
    """`start` and every file of the project that it includes, directly or not."""
    reached = {start}
    pending = [start]
    while pending:
        file = pending.pop()
        for include in includes_of(file):
            for folder in (file.parent, *include_roots):
                header = (folder / include.name).resolve().relative_to(Path.cwd(), walk_up=True)
                if header not in reached and header.is_file():
                    reached.add(header)
                    pending.append(header)
    return reached
