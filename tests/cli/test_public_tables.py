"""Natural questions on FiveThirtyEight's tables, against DuckDB. Needs ../shared.

An abstention passes. A wrong answer does not, and nor does answering fewer than we do today.
"""

from decimal import Decimal

import duckdb
import pytest
from program import SHARED

TABLES = SHARED / "data/tables/fivethirtyeight"
pytestmark = pytest.mark.skipif(not TABLES.is_dir(), reason="needs ../shared")

QUESTIONS = {
    "movies.csv": {
        "How many movies were released in 2010?": "select count(*) from t where year = '2010'",
        "Which movie had the highest budget?": "select arg_max(title, budget::hugeint) from t",
        "What is the average budget of movies that pass?": (
            "select avg(budget::hugeint) from t where \"binary\" = 'PASS'"
        ),
        "What was the total domgross in 2012?": (
            "select sum(try_cast(domgross as hugeint)) from t where year = '2012'"
        ),
        "Which year had the most movies?": "select mode(year) from t",
        "What is the budget of Avatar?": "select budget from t where title = 'Avatar'",
        "How many films had a budget over 200 million?": (
            "select count(*) from t where budget::hugeint > 200000000"
        ),
        "top 3 movies by intgross": (
            "select title from t order by try_cast(intgross as hugeint) desc limit 3"
        ),
        "What is the median budget of movies from the 1990s?": (
            "select median(budget::bigint) from t where year like '199%'"
        ),
        "What percentage of movies failed the Bechdel test?": (
            "select 100 * avg((\"binary\" = 'FAIL')::int) from t"
        ),
    },
    "daily_show_guests.csv": {
        "How many guests were there in 2005?": (
            "select count(distinct Raw_Guest_List) from t where YEAR = '2005'"
        ),
        "Which guest appeared most often?": "select mode(Raw_Guest_List) from t",
        "What is the most common occupation?": (
            "select mode(lower(GoogleKnowlege_Occupation)) from t"
        ),
        "How many times did Will Ferrell appear?": (
            "select count(*) from t where Raw_Guest_List = 'Will Ferrell'"
        ),
        "Which group had the most appearances in 2008?": (
            "select mode(\"Group\") from t where YEAR = '2008'"
        ),
        "In which year did Barack Obama first appear?": (
            "select min(YEAR) from t where Raw_Guest_List like '%Barack Obama%'"
        ),
        "How many distinct groups are there?": (
            'select count(distinct lower("Group")) from t where "Group" != \'NA\''
        ),
        "What is Tom Hanks's occupation?": (
            "select distinct lower(GoogleKnowlege_Occupation) from t"
            " where Raw_Guest_List = 'Tom Hanks'"
        ),
        "How many rows are in the Politician group?": (
            "select count(*) from t where \"Group\" = 'Politician'"
        ),
        "Which year had the most musicians?": (
            "select mode(YEAR) from t where \"Group\" = 'Musician'"
        ),
    },
    "dc-wikia-data.csv": {
        "Which character has the most appearances?": (
            "select arg_max(name, APPEARANCES::int) from t"
        ),
        "How many female characters are there?": (
            "select count(*) from t where SEX = 'Female Characters'"
        ),
        "How many characters have blue eyes and black hair?": (
            "select count(*) from t where EYE = 'Blue Eyes' and HAIR = 'Black Hair'"
        ),
        "What is the average number of appearances of good characters?": (
            "select avg(APPEARANCES::int) from t where ALIGN = 'Good Characters'"
        ),
        "What is the most common hair color?": "select mode(HAIR) from t",
        "How many characters were introduced after 2000?": (
            "select count(*) from t where YEAR::int > 2000"
        ),
        "Which female character has the second most appearances?": (
            "select name from t where SEX = 'Female Characters'"
            " order by APPEARANCES::int desc limit 1 offset 1"
        ),
        "How many characters have more than 1000 appearances?": (
            "select count(*) from t where APPEARANCES::int > 1000"
        ),
        "What percentage of characters are deceased?": (
            "select 100 * avg((ALIVE is not distinct from 'Deceased Characters')::int) from t"
        ),
        "How many bad characters have a secret identity?": (
            "select count(*) from t where ALIGN = 'Bad Characters' and ID = 'Secret Identity'"
        ),
    },
    "StarWars.csv": {
        "How many respondents are there?": "select count(*) from t",
        "How many respondents are female?": "select count(*) from t where Gender = 'Female'",
        "What is the most common education?": "select mode(Education) from t",
        "How many male respondents are from the Pacific?": (
            "select count(*) from t where Gender = 'Male' and location = 'Pacific'"
        ),
        "Which location has the most respondents?": "select mode(location) from t",
        "How many respondents have a graduate degree?": (
            "select count(*) from t where Education = 'Graduate degree'"
        ),
        "What percentage of respondents are male?": (
            "select 100 * avg((Gender is not distinct from 'Male')::int) from t"
        ),
        "How many respondents are aged 18-29?": "select count(*) from t where Age = '18-29'",
        "How many people think Han shot first?": "select count(*) from t where shot = 'Han'",
        "How many respondents have a missing household income?": (
            'select count(*) from t where "Household Income" is null'
        ),
    },
}
ANSWERED = {"movies.csv": 9, "daily_show_guests.csv": 6, "dc-wikia-data.csv": 10, "StarWars.csv": 9}


def load(name, folder):
    """Every cell as text, so that DuckDB's own guesses at types play no part."""
    is_survey = name == "StarWars.csv"
    lines = (TABLES / name).read_text("cp1252" if is_survey else "utf-8").splitlines()
    if is_survey:
        del lines[1]  # The second row of its header.
        lines[0] = lines[0].replace("Location (Census Region)", "location")
        lines[0] = lines[0].replace("Which character shot first?", "shot")
    (folder / name).write_text("\n".join(lines), "utf-8")
    database = duckdb.connect()
    database.read_csv(folder / name, all_varchar=True, header=True).create("t")
    return database


def comparable(value):
    try:
        return round(Decimal(str(value)), 4)
    except ArithmeticError:
        return str(value).casefold()


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_answer_is_wrong(adduce, name):
    database = load(name, adduce.folder)
    answered = 0
    for question, sql in QUESTIONS[name].items():
        reply = adduce.reply("ask", TABLES / name, question)
        assert reply["verdict"] in ("answered", "abstained"), reply
        if reply["verdict"] == "answered":
            given = reply["answer"] if isinstance(reply["answer"], list) else [reply["answer"]]
            expected = [comparable(row[0]) for row in database.sql(sql).fetchall()]
            assert [comparable(item) for item in given] == expected, (question, reply["goal"])
            answered += 1
    assert answered >= ANSWERED[name]
