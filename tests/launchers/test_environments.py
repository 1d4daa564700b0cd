"""Which package manager makes an environment, and when."""

import pytest


@pytest.mark.parametrize(
    ("installed", "chosen"),
    [("conda mamba micromamba", "micromamba"), ("conda mamba", "mamba"), ("conda", "conda")],
)
def test_the_quickest_installed_manager_is_chosen(bare_machine, release_server, installed, chosen):
    for name in installed.split():
        bare_machine.install_package_manager(name)
    assert bare_machine.run("adduce").returncode == 0
    [call] = bare_machine.calls(" create ")
    assert call.startswith(f"{chosen} create")
    assert "--override-channels --channel conda-forge gxx_linux-64==" in call
    assert release_server.requests == []


def test_a_changed_pin_makes_a_new_environment_and_configures_again(machine):
    machine.run("adduce")
    (machine.project / "environments/build.txt").write_text("# A comment.\n\nfmt==1.0\n")
    assert machine.run("adduce").returncode == 0
    assert machine.calls(" create ")[1].endswith("conda-forge fmt==1.0")
    assert len(machine.calls("--preset")) == 2


def test_a_failed_set_up_is_reported_and_the_next_run_recovers(machine):
    failed = machine.run("adduce", SET_UP_FAILS="1")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "could not set up the build environment" in failed.stderr
    assert machine.run("adduce", "hello").stdout == "hello\n"


def test_concurrent_first_runs_share_one_set_up(machine):
    runs = [machine.start("adduce", "hello", SET_UP_SECONDS="0.3") for _ in range(3)]
    assert [run.communicate("", timeout=60)[0] for run in runs] == ["hello\n"] * 3
    assert len(machine.calls(" create ")) == 1


def test_the_toolchain_can_live_elsewhere(machine):
    assert machine.run("adduce", ADDUCE_TOOLCHAIN="shared tools").returncode == 0
    assert (machine.folder / "shared tools/build/bin/cmake").exists()
    assert not machine.toolchain.exists()


def test_an_unusable_toolchain_folder_is_named(machine):
    machine.toolchain.write_text("a file in the way")
    result = machine.run("adduce")
    assert result.returncode == 2
    assert f"cannot write to {machine.toolchain}" in result.stderr


def test_a_moved_project_is_set_up_again(machine):
    machine.run("adduce")
    machine.project = machine.project.rename(machine.folder / "moved")
    assert machine.run("adduce").returncode == 0
    assert len(machine.calls(" create ")) == 2
