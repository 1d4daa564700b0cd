"""With no package manager installed, the launchers fetch micromamba and check it."""

import re
import shutil

import pytest
from sandbox import PACKAGE_MANAGER


@pytest.fixture(params=["curl", "wget"])
def machine(request, bare_machine):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    bare_machine.install_system_tool(request.param)
    bare_machine.pin_micromamba(PACKAGE_MANAGER)
    return bare_machine


def assert_refused(machine, message):
    result = machine.run("adduce")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert machine.calls("create") == []
    assert [file.name for file in machine.toolchain.iterdir()] == ["set-up.lock"]


def test_a_download_with_the_pinned_checksum_is_used(machine, release_server):
    result = machine.run("adduce", "hello")
    assert (result.returncode, result.stdout) == (0, "hello\n")
    [path] = release_server.requests
    assert re.fullmatch(r"/[\d.]+-\d+/micromamba-linux-64", path)


def test_it_is_fetched_only_once(machine, release_server):
    machine.run("adduce")
    (machine.project / "environments/build.txt").write_text("fmt==1.0\n")
    machine.run("adduce")
    assert len(machine.calls("micromamba create")) == 2
    assert len(release_server.requests) == 1


def test_a_download_with_another_checksum_is_never_run(machine, release_server):
    release_server.body += b"\n"
    assert_refused(machine, "its SHA-256 is")


def test_a_server_error_is_reported(machine, release_server):
    release_server.status = 500
    assert_refused(machine, "could not download http://127.0.0.1")


def test_a_download_that_breaks_off_is_discarded(machine, release_server):
    release_server.missing_bytes = 100
    assert_refused(machine, "could not download")


def test_a_machine_that_cannot_download_is_told_so(bare_machine):
    assert_refused(bare_machine, "neither curl nor wget is installed")
