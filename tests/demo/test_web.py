"""`arbiter demo --web` as a process, read as its page reads it."""

import asyncio
import os
import re
import signal
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from bot import cli
from bot.demo.page import MENDS

MAIN = "import sys, bot.cli; sys.exit(bot.cli.main())"


@asynccontextmanager
async def demo(folder, *flags):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", MAIN, "demo", "--web", *flags),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"TMPDIR": str(folder)},
        # As a shell does for a job in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        async with asyncio.timeout(120):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def prompted(process):
    return (await process.stdout.readuntil(b"\nana> ")).decode()


async def open_page(greeting):
    origin, key = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", greeting).groups()
    headers = {"X-Simcord-Capability": key}
    async with aiohttp.request("POST", f"{origin}/api/pages", json={}, headers=headers) as response:
        return await response.json()


async def test_the_page_shows_the_table_and_what_the_prompt_does(tmp_path):
    async with demo(tmp_path) as process:
        greeting = await prompted(process)
        for line in (b"gm: /request science deadline:36h\n", b"wait 2 days\n"):
            process.stdin.write(line)
            await prompted(process)
        page = await open_page(greeting)
        assert [viewer["name"] for viewer in page["viewers"]] == ["ana", "bo", "cy", "gm"]
        assert "The mission from Brelon II" in str(page["messages"])
        assert "'label': '#game'" in str(page["messages"])
        assert "The Science rolls are in" in str(page["messages"])
        shown = datetime.fromisoformat(page["profile"]["presentationTime"])
        assert round((shown - datetime.now(UTC)) / timedelta(days=1)) == 2
        process.stdin.write(b"quit\n")
        assert await process.wait() == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_it_outlives_its_input_and_a_signal_ends_it_cleanly(tmp_path, number):
    async with demo(tmp_path) as process:
        process.stdin.close()
        greeting = await prompted(process)
        await process.stdout.readline()
        assert (await open_page(greeting))["messages"]
        assert list(tmp_path.iterdir())
        process.send_signal(number)
        assert (await process.wait(), await process.stderr.read()) == (0, b"")
        assert not list(tmp_path.iterdir())


async def test_every_mend_reaches_the_page(tmp_path):
    async with demo(tmp_path) as process:
        origin = re.search(r"http://127\.0\.0\.1:\d+", await prompted(process))[0]
        for path, mends in MENDS.items():
            async with aiohttp.request("GET", origin + path) as response:
                text = await response.text()
            assert [text.count(new) for new in mends.values()] == [1] * len(mends), path


async def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        async with demo(tmp_path, "--port", port) as process:
            out, err = await process.communicate()
    assert (process.returncode, out, err.count(b"\n")) == (1, b"", 1)
    assert port in err.decode()


@pytest.mark.parametrize(
    ("line", "missing", "extra"),
    [("demo", "simcord", "demo"), ("demo --web", "simcord", "web"), ("demo --web", "regex", "web")],
)
def test_a_missing_extra_is_named(capsys, monkeypatch, line, missing, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    assert cli.main(line.split()) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.endswith(f"pip install '.[{extra}]'")
