"""The benchmark's walk says that it tries everything."""

from benchmarks.walk import steps
from tools.command_reference import leaves, unconnected_bot


async def test_the_benchmark_walks_every_command():
    commands = leaves((await unconnected_bot()).command_payloads())
    texts = [step.text for game in steps.games() for step in steps.steps_of(game)[1]]
    assert {steps.command_in(text, commands) for text in texts if text[0] == "/"} == set(commands)
