"""Times whole commands, from a cold process, beside DuckDB on the same generated file."""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from decimal import Decimal
from pathlib import Path

QUESTIONS = {
    "total revenue in the North": "select sum(revenue) from t where region = 'North'",
    "how many customers": "select count(distinct customer) from t",
    "how many orders in March 2024": (
        "select count(*) from t where date between '2024-03-01' and '2024-03-31'"
    ),
}
DUCKDB = """
import sys, duckdb
t = duckdb.read_csv(sys.argv[1], dtype={"revenue": "decimal(18, 2)"})
print(duckdb.sql(sys.argv[2]).fetchone()[0])
"""


def write_orders(path: Path, rows: int) -> None:
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write("order_id,date,region,customer,revenue\n")
        for row in range(rows):
            date = f"{rng.randint(2023, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            region = rng.choice(["North", "South", "East", "West"])
            revenue = rng.randint(100, 500_000) / 100
            file.write(f"SO-{row},{date},{region},Customer {rng.randrange(5000)},{revenue:.2f}\n")


def timed(command: list[str], repeats: int) -> tuple[float, str]:
    """The median of the wall times, and the output."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        times.append(time.perf_counter() - start)
    return statistics.median(times), output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "orders.csv")
        write_orders(path, options.rows)
        print(f"{options.rows:,} rows\n{'question':32} {'Adduce':>8} {'DuckDB':>8}")
        for question, sql in QUESTIONS.items():
            ask = [os.environ["ADDUCE"], "ask", str(path), question, "--json", "--no-store"]
            ours, reply = timed(ask, options.repeats)
            theirs, expected = timed(
                [sys.executable, "-c", DUCKDB, str(path), sql], options.repeats
            )
            if Decimal(json.loads(reply)["answer"]) != Decimal(expected):
                sys.exit(f"the answers to “{question}” differ")
            print(f"{question:32} {ours:7.2f}s {theirs:7.2f}s")


if __name__ == "__main__":
    main()
