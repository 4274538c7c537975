"""Stores played games in today's format: `python -m tests.compatibility.record`.

It refuses to overwrite a folder. While a format is unreleased, delete its folder to record again.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.demo.simulation import controls_of
from db.migrate import MIGRATIONS
from tests.harness import stored
from tests.harness.game import Game
from tests.harness.scenes import CREATE, set_scene
from tests.prep.samples import picture, upload

PLAY_ON = [
    ("gm", "/session end"),
    ("gm", "/session start"),
    ("gm", "/story summary text:All is quiet."),
    ("gm", "/macro save name:luck dice:2d6 shared:True"),
    ("gm", "/story card"),
    ("bo", "/recap"),
    ("bo", "/orders effort:3"),
    ("bo", "/say text:Who goes there? [[2d6+1]]"),
    ("ana", "/item add name:Lamp"),
    ("ana", "/undo"),
    ("gm", "/table add name:Weather rows:Rain; [[1d4]] crows shared:True"),
    ("gm", "/clock add name:Alarm size:4 days:2"),
    ("gm", "/market sell item:Tea character:party"),
    *[("gm", "/travel to:Pass")] * 2,
    ("gm", "/clock tick name:Fodder amount:4"),
    ("gm", "/market haggle character:Guard skill:science"),
    ("bo", "/travel to:Quay"),
    ("gm", "/item add name:Club damage:1d4 text:Knotted character:Guard"),
    ("ana", "/item add name:Axe damage:2d6"),
    ("gm", "/condition add who:Victim name:Dazed modifier:-1 lasts:3 rounds"),
    ("gm", "/fight start foes:Guard x1 who:Dummy"),
    ("gm", "/fight end"),
    ("gm", "/fight start foes:Guard x2 who:Own first:foes{board}"),
    ("gm", "/fight attack target:Own character:Guard 1"),
    ("gm", "/condition add who:Own name:Held lasts:Guard 2's next turn"),
    ("gm", "/condition add who:Guard 2 name:Ill each:-1d4 health lasts:1d4 days"),
    ("gm", "/character retire character:Dummy fate:dead"),
]
# A line that is no command is a post, or the label of a button if it is in brackets.
WAIT_ON = [
    ("gm", "/prompt who:Victim, Own choices:Tollgate; The Drift"),
    ("ana", "[Tollgate]"),
    ("bo", "[The Drift]"),
    ("gm", "/prompt text:Who goes first? who:Victim, Own choices:Up; Down"),
    ("ana", "[Up]"),
    ("gm", "/prompt text:The tide turns. who:Victim, Own need:most"),
    ("gm", "/request {skill} who:anyone"),
    ("ana", "/orders effort:0"),
    ("gm", "Who has come to see you go, @bo?"),
    ("bo", "I haul on the rope."),
    ("gm", "/campaign settings absent:{absent} rhythm:{rhythm}"),
    ("ana", "/item add name:Chalk"),
]
GAMES = ("bad-apple", "adventurer", "bricks", "d20", "oaths")


async def play_out_of_sight(game):
    """Secret gains, in a thread that is then deleted."""
    thread = await game.thread("Aside", private=True)
    await game.bot.http.add_user_to_thread(thread.id, game.gm.id)
    for line in (
        "/item add name:Locket character:Victim",
        "/condition add who:Victim name:Marked modifier:-1",
        "/say text:A whisper. voice:A stranger",
    ):
        await game.gm.at(thread)(line)
    await game.bot.http.delete_channel(thread.id)
    await game.env.settle()


async def summon_a_creature(game):
    gm = game.gm.at(await game.thread("Crypt"))
    await gm("/minifig monster name:Grub blocks:9 look:slime")
    await gm("/minifig create name:Hag type:wizard gear:beard skills:Summoner npc:True")
    await gm("/fight start foes:Grub who:Hag board:32x32")
    await gm("/minifig cast spell:Summon wolf character:Hag")
    await gm("/minifig points amount:2 who:Hag")
    await gm("/minifig cast spell:Swarm character:Hag")


async def miss_a_deadline(game):
    await game.gm("/prompt who:Dummy deadline:10 minutes")
    await game.pass_time(11 * 60)


async def take_a_turn_by_post(game):
    """In a fight of its own, since the other waits for a defence."""
    thread = await game.thread("Quayside")
    await game.gm.at(thread)("/fight start foes:Guard x1 who:Victim")
    await game.bo.at(thread).post("I kick the brazier over.")


async def leave_a_reminder_beside_the_story(game):
    await game.gm("/story follow", bookkeeping=game.guild.create_text_channel("books"))
    await game.gm("/request lore who:Own deadline:8 minutes")
    await game.pass_time(7 * 60)


async def come_and_go(game, ruleset):
    """An application, a removal, a whisper and a scene with a cast."""
    gm, (dee, eve, flo) = game.gm, map(game.player, ("dee", "eve", "flo"))
    board = game.guild.create_text_channel("board")
    await gm("/campaign founders", role=game.managers)
    await gm.at(board)("/campaign recruit pitch:Tea must cross the mountains. seats:9")
    await gm.at(board)("/campaign recruit pitch:Two posts a week.")
    await eve.at(board).press("Apply")
    await eve.at(board).submit(await eve.at(board).press("Ask for a seat"), text="I have a mule.")
    await game.ana("/story agreement line:Spiders veil:Torture")
    for player in (dee, flo):
        await gm("/campaign seat", player=player.member)
        await player(CREATE[ruleset].format(f"{player.member.name.title()}s own"))
    await dee.use_control("whisper:1", text="I know a short cut.")
    await gm("/campaign remove", player=flo.member)
    await gm("/scene text:A goat track. who:Dees own thread:public")


async def bring_tables_and_prices(gm):
    await gm("/table add name:Sea", rows="4dF; -4 to 0: Low; 1+: [[table Weather x2 different]]")
    await gm("/table add", file=("fen.md", b"License: CC0\n# Birds\n- a\n- b\n# Fish\n- c\n- d"))
    await gm.press("Add all")
    await gm("/market load", file=("prices.md", b"# Lights\nTorch 0.05\nLamp 5"))


async def play_lines(game, ruleset, lines):
    words = {
        "board": " board:8x8" * (ruleset == "bricks"),
        "skill": "lore" if ruleset == "d20" else "science",
        "absent": "3" if ruleset == "bad-apple" else "ask",
        "rhythm": "off" if ruleset == "adventurer" else "on",
    }
    for who, template in lines:
        player, line = getattr(game, who), template.format(**words)
        if line.startswith("["):
            await player.press(line.strip("[]"))
        else:
            await (player(line) if line.startswith("/") else player.post(line))


async def play(game, ruleset):
    await set_scene(game, ruleset)
    await game.gm("/campaign pack npcs:false", file=upload())
    await game.gm("/note add title:Chart who:Victim", image=picture())
    await play_out_of_sight(game)
    await bring_tables_and_prices(game.gm)
    await game.gm.at(await game.thread("Below decks"))("/story pause")  # which forgives misses
    await miss_a_deadline(game)
    await play_lines(game, ruleset, PLAY_ON)
    if ruleset == "bricks":
        await summon_a_creature(game)
    game.date_messages()
    await take_a_turn_by_post(game)
    await come_and_go(game, ruleset)
    await play_lines(game, ruleset, WAIT_ON)
    if ruleset == "d20":
        await leave_a_reminder_beside_the_story(game)
    else:
        await game.gm("/story break until:10 days")


async def play_without_fights(game, ruleset):
    """The scene has its open choices, second chances and a player's clock already."""
    await set_scene(game, ruleset)
    await game.bo("/say text:Who goes there?")
    await game.bo("/adjust stat:Supplies amount:-1")
    await game.bo("/party")
    form = await game.bo.press("Write")
    await game.bo.submit(form, **{next(iter(form.form)): "Coldwater"})
    await game.gm("/request skill:Risk it how:helped who:Own")
    await game.ana("/item add name:Chalk")


async def record(folder, ruleset):
    with tempfile.TemporaryDirectory() as scratch:
        async with Game(Path(scratch)) as game:
            await (play_without_fights if ruleset == "oaths" else play)(game, ruleset)
            exports = {
                "campaign": await game.gm("/campaign export format:json"),
                "character": await game.bo("/character export"),
            }
            for kind, seen in exports.items():
                (content,) = (await seen.files()).values()
                (folder / f"{ruleset}.{kind}.json").write_bytes(content)
            posted = [each for card in game.channel.history() for _, each, _ in controls_of(card)]
            buttons = json.dumps(list(dict.fromkeys(posted)), indent=1)
            (folder / f"{ruleset}.buttons.json").write_text(f"{buttons}\n")
            stored.rows(game.file, "VACUUM INTO ?", str(folder / f"{ruleset}.db"))


if __name__ == "__main__":
    version = Path(__file__).with_name(f"v{len(MIGRATIONS)}")
    version.mkdir()
    for key in GAMES:
        asyncio.run(record(version, key))
