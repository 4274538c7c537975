"""What the Makefile installs, seen through a stand-in for pip."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("settings", "installed"),
    [
        ("DISCORD_TOKEN=abc", ["."]),
        ("DISCORD_TOKEN=", [".", "simcord"]),
        ("not a setting", ["."]),
    ],
)
def test_make_run_installs_once_and_only_what_it_needs(home, settings, installed):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, home)
    (home / ".env").write_text(settings)
    programs = {
        "pip": 'for last; do :; done; echo "$last" >> installed',
        "python": f'PYTHONPATH="{ROOT}" exec "{sys.executable}" "$@"',
        "arbiter": 'echo "arbiter $*"',
    }
    (folder := home / ".venv" / "bin").mkdir(parents=True)
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o700)

    first, second = (subprocess.check_output(["make", "run"], text=True) for _ in range(2))
    assert (home / "installed").read_text().split() == installed
    assert first.count("Installing") == len(installed)
    assert "Installing" not in second
    assert "arbiter run --or-demo" in second
