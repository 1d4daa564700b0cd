"""Runs the questions in cases/. A case is a table, a blank line, and lines of these forms:

QUESTION => ANSWER        a list is joined by "; ", and the cells of a row by ", "
QUESTION => ? TEXT        an abstention, whose message or candidates hold TEXT
check STATEMENT => true
"""

import json
import os
import subprocess
from pathlib import Path

import pytest


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        table, _, lines = path.read_text(encoding="utf-8").partition("\n\n")
        for line in lines.splitlines():
            if line and not line.startswith("#"):
                question, expected = line.split(" => ")
                yield pytest.param(path.stem, table, question, expected, id=question)


def written(answer):
    match answer:
        case {"rows": rows}:
            return "; ".join(", ".join(map(written, row)) for row in rows)
        case dict():
            return ", ".join(map(written, answer.values()))
        case list():
            return "; ".join(map(written, answer))
        case str():
            return answer
    return json.dumps(answer)


@pytest.mark.parametrize(("name", "table", "question", "expected"), list(cases()))
def test_question(tmp_path, name, table, question, expected):
    source = tmp_path / f"{name}.csv"
    source.write_text(table + "\n", encoding="utf-8")
    verb = "check" if question.startswith("check ") else "ask"
    command = [verb, source, question.removeprefix("check "), "--json", "--no-store"]
    reply = json.loads(subprocess.run([os.environ["ADDUCE"], *command], capture_output=True).stdout)
    if expected.startswith("?"):
        assert reply["verdict"] == "abstained", reply
        candidates = [written(candidate["answer"]) for candidate in reply["candidates"]]
        assert expected[2:] in f"{reply['message']} {' | '.join(candidates)}"
    else:
        assert written(reply.get("answer")) == expected, reply
