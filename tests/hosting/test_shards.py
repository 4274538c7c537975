import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from bot.config import StartupError
from bot.hosting import shards
from bot.hosting.shards import Shard, claiming, door_shut, running_shards

HOLDER = """
import pathlib, sys
from bot.hosting.shards import Shard, claiming
with claiming(pathlib.Path(sys.argv[1]), [Shard(0, 2)]):
    print("held", flush=True)
    input()
"""


def claim(folder, *wanted):
    with claiming(folder, list(wanted)):
        return running_shards(folder)


def test_a_process_holds_its_shard_until_it_dies(home):
    command, root = [sys.executable, "-c", HOLDER, home], Path(__file__).parents[2]
    with Popen(command, cwd=root, stdin=PIPE, stdout=PIPE, text=True) as holder:
        assert holder.stdout.readline() == "held\n"
        assert claim(home, Shard(1, 2)) == [Shard(0, 2), Shard(1, 2)]
        with pytest.raises(StartupError, match="already running shard 0 of 2"):
            claim(home, Shard(1, 2), Shard(0, 2))
        for other_count in (Shard(2, 3), Shard(0, 1)):
            with pytest.raises(StartupError, match="before you change ARBITER_SHARD_COUNT"):
                claim(home, other_count)
        holder.kill()
    assert claim(home, Shard(0, 1)) == [Shard(0, 1)]


def test_no_bot_starts_during_a_restore(home, monkeypatch):
    monkeypatch.setattr(shards, "DOOR_SECONDS", 0)
    with door_shut(home), pytest.raises(StartupError, match="restore is at work"):
        claim(home, Shard(0, 1))
