"""Colour, and text from a source that must not act on a terminal or in a browser."""

import os
import pty
import re
from html.parser import HTMLParser

import pytest

COUNT = ("ask", "fares.csv", "--goal", "rows | count")


def on_a_terminal(adduce, *arguments, **variables):
    reader, writer = pty.openpty()
    try:
        assert adduce.run(*arguments, stdout=writer, **variables).returncode == 0
        os.write(writer, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(reader, 4096)
    finally:
        os.close(reader)
        os.close(writer)
    return shown[:-1].decode().replace("\r\n", "\n")


@pytest.mark.parametrize("variables", [{}, {"NO_COLOR": ""}])
def test_a_terminal_gets_the_same_text_in_colour(adduce, variables):
    shown = on_a_terminal(adduce, *COUNT, **variables)
    assert shown.startswith("\x1b[1;32mverified\x1b[0m")
    assert re.sub(r"\x1b\[[0-9;]*m", "", shown) == adduce.run(*COUNT).stdout


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_declined(adduce, variables):
    assert on_a_terminal(adduce, *COUNT, **variables) == adduce.run(*COUNT).stdout


@pytest.mark.parametrize("form", [["--json"], ["--format", "csv"], ["--format", "markdown"]])
def test_output_for_programs_has_no_colour(adduce, form):
    assert on_a_terminal(adduce, *COUNT, *form) == adduce.run(*COUNT, *form).stdout


@pytest.mark.parametrize("goal", ["rows", "rows | first | get [note]", "rows | sum [note]"])
def test_control_characters_in_cells_are_spelt_out(adduce, goal):
    adduce.write("notes.csv", "note,n\n\x1b[31mred \u202egnp.exe,1\n" + "a plain note,2\n" * 9)
    run = adduce.run("ask", "notes.csv", "--goal", goal)
    assert "note" in run.stdout + run.stderr
    assert not {"\x1b", "\u202e"} & set(run.stdout + run.stderr)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data)


def test_html_shows_markup_in_a_source_as_text(adduce):
    header, cell = "<img src=x>", "</td><script>alert('x')</script>"
    adduce.write("notes.csv", f"n,{header}\n1,{cell}\n2,plain\n")
    adduce.ask("notes.csv", f'rows | where [{header}] = "{cell}"', "--cert", "cert.json")
    page = Page(adduce.run("show", "cert.json", "--html").stdout)
    assert {header, cell, "unchecked"} <= set(page.texts)
    assert not {"img", "script", "link", "a"} & page.tags
    assert page.attributes <= {"class", "lang", "charset", "name", "content", "http-equiv"}
