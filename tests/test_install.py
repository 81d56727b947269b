"""`pip install .` gives a command that works outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def files_in(package):
    return {file.relative_to(package) for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc"}


def test_the_installed_package_is_complete_and_its_command_works(tmp_path):
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", site, ROOT], check=True)
    assert files_in(site / "testar_rl") == files_in(ROOT / "testar_rl")

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        command = [site / "bin/testar-rl", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True).stdout

    run("init", "http://localhost:8000/")
    with (tmp_path / "protocol.py").open("a") as protocol:
        protocol.write("\nimport testar_rl\nprint(testar_rl.__file__)\n")
    output = run("check", "--settings", "test.settings")
    assert str(site / "testar_rl") in output and "The settings are valid." in output


@pytest.mark.parametrize(("user", "prefix"), [(0, "apt-get"), (1000, "sudo")])
def test_only_missing_system_packages_are_installed_and_they_are_named(tmp_path, user, prefix):
    stand_ins = {
        "id": f"echo {user}",
        "dpkg-query": 'case "$*" in *present) echo installed;; *) exit 1;; esac',
        "apt-get": f'echo apt-get "$@" >> {tmp_path}/calls',
        "sudo": f'echo sudo "$@" >> {tmp_path}/calls',
    }
    for name, body in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def install(*packages):
        command = ["sh", ROOT / "scripts/install-missing.sh", *packages]
        return subprocess.check_output(command, env={"PATH": f"{tmp_path}:{os.defpath}"}, text=True)

    assert install("present") == "" and not (tmp_path / "calls").exists()
    assert install("present", "absent").endswith(": absent\n")
    last_call = (tmp_path / "calls").read_text().splitlines()[-1]
    assert last_call.startswith(prefix) and last_call.endswith("--no-install-recommends absent")
