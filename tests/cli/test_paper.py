"""The six worked questions of the EG-VAR paper, on TableBench tables that are not ours to ship."""

import pytest
from program import SHARED

TABLES = SHARED / "data/tables/tablebench/tables"

EXECUTIONS = "sum ([Executions in persona] + [Executions in effigie])"


@pytest.mark.skipif(
    not TABLES.is_dir(), reason="no TableBench tables in ../shared or ADDUCE_SHARED"
)
@pytest.mark.parametrize(
    ("answer", "table", "goal"),
    [
        ("19", "ecb94e7856f1", 'rows | where [Month] contains "September" | count'),
        (
            "276.06",
            "33e5c5b389b6",
            'rows | where [industry] = "oil and gas" | top 5 [market value (billion )]'
            " | mean [market value (billion )]",
        ),
        (
            "7",
            "6a8195a5a4be",
            '(rows | where [position] = "fw" | max [total goals])'
            ' - (rows | where [position] = "mf" | max [total goals])',
        ),
        (
            "2606.25",
            "54445e3e8040",
            'rows | where [country] contains "Democratic Republic of the Congo"'
            " and [elevation (m)] >= 3000 | mean [prominence (m)]",
        ),
        (
            "475",
            "8eb96ce7dcaf",
            'rows | where [Month] in ("May 1944", "June 1944", "July 1944", "August 1944")'
            " | sum ([M36] + [M36B1] + [M36B2])",
        ),
        (
            "34",
            "25e6238ad1db",
            f'(rows | where [Tribunal] = "Córdoba" | {EXECUTIONS})'
            f' - (rows | where [Tribunal] = "Valencia" | {EXECUTIONS})',
        ),
    ],
    ids=["hurricanes", "companies", "goals", "peaks", "medals", "tribunals"],
)
def test_a_worked_question(adduce, answer, table, goal):
    source = TABLES / f"{table}.csv"
    reply = adduce.ask(source, goal, "--cert", "cert.json")
    assert (reply.get("grade"), reply.get("answer")) == ("verified", answer), reply
    assert adduce.reply("verify", "cert.json", "--source", source)["verdict"] == "valid"
