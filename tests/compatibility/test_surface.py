from tools.command_reference import leaves
from tools.surface import offered, promised


async def test_nothing_that_was_offered_has_gone(game):
    assert promised() - offered(game.bot) == set()


async def test_no_command_has_gained_a_required_option(game):
    known = {line.partition(":")[0] for line in promised()}
    gained = [
        (name, option["name"])
        for name, command in leaves(game.bot.command_payloads()).items()
        for option in command.get("options", ())
        if f"/{name}" in known and option["required"] and f"/{name} {option['name']}" not in known
    ]
    assert gained == []


async def test_the_snapshot_holds_all_that_is_offered(game):
    assert offered(game.bot) - promised() == set(), "run `make docs`"
