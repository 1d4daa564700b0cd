"""Random goals and their SQL twins must agree. ADDUCE_SEED picks other cases."""

import csv
import datetime
import os
import random
from decimal import Decimal

import duckdb
import pytest

SEED = int(os.environ.get("ADDUCE_SEED", "1"))
COLUMNS = {
    "item": "VARCHAR",
    "colour": "VARCHAR",
    "units": "INTEGER",
    "price": "DECIMAL(12, 2)",
    "sold": "DATE",
}
COLOURS = ["red", "blue", "dark green", 'pale, "washed" yellow']

# Each is a goal's words and SQL's for the same thing.
NUMBERS = [
    ("[units]", "units"),
    ("[price]", "price"),
    ("([units] * [price])", "(units * price)"),
    ("([price] - [units])", "(price - units)"),
    ("abs([units])", "abs(units)"),
    ("round([price], 1)", "round(price, 1)"),
    ("floor([price])", "floor(price)"),
    ("coalesce([units], 0)", "coalesce(units, 0)"),
    ("greatest([units], [price])", "greatest(units, price)"),
]
AGGREGATES = [
    *((name, name) for name in ("count", "sum", "mean", "min", "max", "median", "variance")),
    ("stdev", "stddev_samp"),
    ("population_stdev", "stddev_pop"),
]
KEYS = [
    ("[colour]", "colour"),
    ("year([sold])", "year(sold)"),
    ("year_month([sold])", "strftime(sold, '%Y-%m')"),
    ("weekday([sold])", "dayname(sold)"),
]


def random_day(rng):
    return datetime.date(2023, 1, 1) + datetime.timedelta(rng.randrange(730))


def random_rows(rng):
    for i in range(rng.randint(15, 60)):
        price = Decimal(rng.randrange(5000)) / 100
        cells = [rng.choice(COLOURS), rng.randint(-3, 12), price, random_day(rng)]
        yield [f"item {i}", *("" if rng.random() < 0.1 else cell for cell in cells)]


def condition(rng, depth=2):
    if depth and rng.random() < 0.4:
        (a, sql_a), (b, sql_b) = condition(rng, depth - 1), condition(rng, depth - 1)
        word = rng.choice(["and", "or", "or not", "and not"])
        # A missing cell meets no comparison, where in SQL it makes a null.
        return f"({a} {word} {b})", f"({sql_a} {word} coalesce({sql_b}, false))"
    number, sql = rng.choice(NUMBERS)
    sign, n, day = rng.choice(["<", "<=", "!=", ">=", ">"]), rng.randint(0, 12), random_day(rng)
    return rng.choice(
        [
            (f"{number} {sign} {n}", f"{sql} {sign} {n}"),
            (f"{number} between {n} and {n + 20}", f"{sql} between {n} and {n + 20}"),
            (f"[sold] {sign} {day}", f"sold {sign} date '{day}'"),
            (f"quarter([sold]) {sign} 2", f"quarter(sold) {sign} 2"),
            ('[colour] in ("Red", "blue")', "colour in ('red', 'blue')"),
            ('[colour] contains "e"', "contains(colour, 'e')"),
            (f"{number} is not missing", f"{sql} is not null"),
            (
                f"{number} {sign} (rows | median [units])",
                f"{sql} {sign} (select median(units) from t)",
            ),
        ]
    )


def twins(rng):
    """A goal, and a query whose rows are the answer's, in any order."""
    (test, sql_test), (key, sql_key) = condition(rng), rng.choice(KEYS)
    (number, sql), (name, sql_name) = rng.choice(NUMBERS), rng.choice(AGGREGATES)
    rows, source, n = f"rows | where {test}", f"from t where {sql_test}", rng.randint(1, 5)
    # DuckDB would cut a median of decimals down to their scale.
    summary = f"{sql_name}({sql}::double)"
    return rng.choice(
        [
            (f"{rows} | count", f"select count(*) {source}"),
            (f"{rows} | {name} {number}", f"select {summary} {source}"),
            (f"{rows} | distinct {key} | count", f"select count(distinct {sql_key}) {source}"),
            (
                f"{rows} | group key: {key} {{ value: {name} {number} }}",
                f"select {sql_key}, {summary} {source} and {sql_key} is not null group by 1",
            ),
            (
                f"{rows} | argmax {number} | get [item]",
                f"select item {source} and {sql} = (select max({sql}) {source})",
            ),
            (
                f"{rows} | bottom {n} {number} | sum {number}",
                f"select sum(x) from (select {sql} x {source} order by x nulls last limit {n})",
            ),
            (
                f"{rows} | select [item], step: change({number})",
                f"select item, {sql} - lag({sql}) over (order by rowid) {source}",
            ),
            (
                f"{rows} | correlation [units], [price]",
                f"select nullif(corr(units, price), 'nan'::double) {source}",
            ),
        ]
    )


def rows_of(reply):
    if reply["verdict"] != "answered":
        assert reply["cause"] == "no_rows", reply
        return []
    if reply["type"] == "table":
        return reply["answer"]["rows"]
    return [[item] for item in (reply["answer"] if reply["type"] == "list" else [reply["answer"]])]


def cells(rows):
    """In one list, with numbers as floats."""

    def comparable(cell):
        try:
            return float(cell)
        except (TypeError, ValueError):
            return cell

    return [comparable(cell) for row in sorted(rows, key=lambda row: str(row[0])) for cell in row]


@pytest.mark.parametrize("seed", range(SEED * 100, SEED * 100 + 8))
def test_answers_agree(adduce, seed):
    rng = random.Random(seed)
    path = adduce.folder / "table.csv"
    rows = list(random_rows(rng))
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])
    # By chance a row may be the sum of those above it, which Adduce would doubt.
    options = ["--no-store", *(f"--keep-line={i + 2}" for i in range(len(rows)))]
    database = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    database.execute(
        f"create table t as from read_csv(?, header = true, columns = {COLUMNS})", [str(path)]
    )

    answered = 0
    for _ in range(50):
        goal, query = twins(rng)
        expected = [row for row in database.execute(query).fetchall() if row != (None,)]
        found = rows_of(adduce.ask(path, goal, *options))
        assert cells(found) == pytest.approx(cells(expected), rel=1e-9, abs=1e-9), (goal, query)
        answered += bool(found)
    assert answered >= 40
