"""`arbiter demo` as a process."""

import os
import subprocess
import sys

from tests.demo.test_web import MAIN


def played(tmp_path, script):
    return subprocess.run(
        [sys.executable, "-c", MAIN, "demo"],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"TMPDIR": str(tmp_path), "PYTHONUTF8": "1"},
        timeout=120,
        check=True,
    ).stdout


def test_a_fights_card_is_shown_without_its_markup(tmp_path):
    script = (
        "gm: /character create name:Raider skills:fighting 5 npc:True\n"
        "gm: /fight start foes:Raider\n"
    )
    shown = played(tmp_path, script)
    assert "│ Health 20/20 · Effort 50/50" in shown.partition("Round 1")[2]
    assert "-#" not in shown


def test_my_games_can_be_tried_in_direct_messages(tmp_path):
    shown = played(tmp_path, "dm /play\npress Set quiet hours\n10pm to 7am\n\nOslo\n")
    assert "Waiting for you" in shown.partition("In ana's direct messages")[2]
    assert "Quiet from 22:00 to 07:00, Oslo time" in shown


def test_bookkeeping_is_shown_and_answered_in_its_thread(tmp_path):
    script = (
        "/check science\n/character trait skill:medicine name:medic bonus:2\ngm: press Approve\n"
    )
    in_thread = played(tmp_path, script).partition("bookkeeping”:")[2]
    assert "Approved by gm" in in_thread


def test_a_private_scene_is_played_in_its_thread_and_shown_to_nobody_else(tmp_path):
    script = (
        "gm: /scene text:The hold who:Mara thread:private\nbo: /go whisper\n"
        "ana: /go whisper\nI sneak. [[1d6 hush]]\n/go\nbo: /log\n"
    )
    _, _, as_bo, _, sneaking, _, log = played(tmp_path, script).split("ana> ")[:7]
    assert "Name one thread" in as_bo
    assert "Mara" not in as_bo
    assert "In the thread “Whisper: Mara”" in sneaking
    assert "Journal" in log
    assert "hush" not in log
