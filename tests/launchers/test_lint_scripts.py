"""The layer check, and the cache in front of clang-tidy."""

import json
import subprocess
import sys

import pytest


def write(machine, name, text):
    file = machine.project / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def run_script(machine, name, *arguments):
    command = [sys.executable, f"scripts/{name}", *arguments]
    return subprocess.run(
        command, cwd=machine.project, env=machine.env, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("module", "included", "complaint"),
    [
        ("lang", "base/text.hpp", None),
        ("lang", "lang/value.hpp", None),
        ("lang", "fmt/format.h", None),
        ("lang", "kernel/grade.hpp", "a.cpp:1: lang may not include from kernel"),
        ("rulebook", "table/cell.hpp", "a.cpp:1: rulebook may not include from table"),
        ("lang", "../kernel/grade.hpp", "a.cpp:1: write the path"),
        ("misc", "base/text.hpp", "src/misc has no layer"),
    ],
)
def test_includes_point_down_the_layers(machine, module, included, complaint):
    write(machine, f"src/{module}/a.cpp", f'#include "{included}"\n')
    result = run_script(machine, "layers.py", f"src/{module}/a.cpp")
    assert result.returncode == (1 if complaint else 0)
    assert (complaint or "") in result.stdout


def set_flags(machine, flags):
    entry = {"file": str(machine.project / "src/main.cpp"), "command": f"c++ {flags}"}
    write(machine, "build/compile_commands.json", json.dumps([entry]))


@pytest.fixture
def tidy(machine):
    """Runs tidy.py over a stand-in clang-tidy, which objects to the word `mistake`."""
    stand_in = machine.bin / "clang-tidy"
    stand_in.write_text('#!/bin/sh\necho "tidy $*" >>"$CALL_LOG"\n! grep -r mistake src\n')
    stand_in.chmod(0o755)
    write(machine, "src/main.cpp", '#include "base/outer.hpp"\n')
    write(machine, "src/base/outer.hpp", '#include "base/inner.hpp"\n')
    write(machine, "src/base/inner.hpp", "")
    set_flags(machine, "-O2")
    options = ["--build", "build", "--compiler-prefix", machine.toolchain]
    return lambda file="src/main.cpp": run_script(machine, "tidy.py", *options, file)


@pytest.mark.parametrize(
    ("changed", "runs"),
    [
        ("src/main.cpp", 2),
        ("src/base/inner.hpp", 2),
        (".clang-tidy", 2),
        ("environments/dev.txt", 2),
        ("src/base/unrelated.hpp", 1),
    ],
)
def test_a_pass_stands_until_an_input_changes(machine, tidy, changed, runs):
    tidy()
    write(machine, changed, "// changed\n")
    assert tidy().returncode == 0
    assert len(machine.calls("tidy")) == runs


def test_new_flags_are_checked_again(machine, tidy):
    tidy()
    set_flags(machine, "-O2 -DOTHER")
    tidy()
    assert len(machine.calls("tidy")) == 2


def test_a_failure_is_never_cached(machine, tidy):
    write(machine, "src/base/inner.hpp", "mistake\n")
    assert [tidy().returncode, tidy().returncode] == [1, 1]


def test_a_header_is_checked_through_a_source_that_includes_it(machine, tidy):
    tidy("src/base/inner.hpp")
    assert len(machine.calls("src/main.cpp")) == 1


def test_a_source_outside_every_target_fails(machine, tidy):
    write(machine, "src/stray.cpp", "")
    result = tidy("src/stray.cpp")
    assert result.returncode == 1
    assert result.stdout == "src/stray.cpp: no CMake target compiles this file\n"
