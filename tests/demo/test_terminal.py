"""`arbiter demo` as a process."""

import os
import subprocess
import sys

from tests.demo.test_web import MAIN


def test_a_fights_card_is_shown_without_its_markup(tmp_path):
    script = (
        "gm: /character create name:Raider skills:fighting 5 npc:True\n"
        "gm: /fight start foes:Raider\n"
    )
    shown = subprocess.run(
        [sys.executable, "-c", MAIN, "demo"],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"TMPDIR": str(tmp_path), "PYTHONUTF8": "1"},
        timeout=120,
        check=True,
    ).stdout
    assert "│ Health 20/20 · Effort 50/50" in shown.partition("Round 1")[2]
    assert "-#" not in shown
