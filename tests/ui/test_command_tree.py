from tests.harness import limits
from tools.command_reference import PAGE, reference


async def test_discord_would_accept_the_commands(game):
    commands = game.bot.command_payloads()
    assert 0 < len(commands) <= 100
    for command in commands:
        limits.check_command(command)
        assert command["contexts"] == ([0, 1] if command["name"] in ("play", "forget-me") else [0])


async def test_a_restart_does_not_sync_unchanged_commands(game):
    await game.restart()
    assert [request.method for request in game.env.http_requests].count("PUT") == 1


async def test_the_command_reference_is_current(game):
    written = PAGE.read_text(encoding="utf-8")
    assert written == reference(game.bot.command_payloads()), "run `make docs`"
