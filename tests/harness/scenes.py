"""A campaign of each game with everything open at once. Each secret holds the word "hush"."""

import discord

from bot.rules.registry import SHIPPED
from tests.harness import stored

CAMPAIGN = 1
VICTIM, GUARD, NOTE = 1, 2, 5  # ids, in the order in which they are handed out
SECRETS = ("hush", "difficulty 37", "formidable", "effort 8 is", "bo's life")

CREATE = {
    "bad-apple": "/character create name:{} skills:science 8",
    "adventurer": "/character create name:{} skills:Science-2 stats:777777",
    "bricks": "/minifig create name:{} type:wizard gear:beard, staff, cape",
}
CREATE |= {
    key: f"/character create name:{{}} kind:{next(iter(game.builder().kinds))} skills:{skills}"
    for key, game in SHIPPED.items()
    for skills in [game.builder().example]
}
OPENINGS = {
    "bad-apple": [
        ("bo", "/check science diff:20 effort:1"),
        ("bo", "/study skill:science insight:Coils"),
        ("bo", "/oppose skill:science effort:8 against:Guard"),
        ("gm", "/request science diff:37 hidden:true who:Victim, Guard"),
        ("gm", "/chapter bonus who:Victim points:9"),
        ("gm", "/chapter reopen who:Victim"),
        ("bo", "/character create name:Unfinished"),
    ],
    "adventurer": [
        ("gm", "/request science diff:formidable hidden:true who:Victim, Guard"),
        ("gm", "/chapter bonus who:Victim points:9"),
        ("gm", "/chapter reopen who:Victim"),
    ],
    "bricks": [("gm", "/minifig hit target:Victim"), ("gm", "/minifig hit target:Guard")],
}


async def set_scene(game, ruleset):
    """bo plays Victim; ana, a player, has Own; cy has no character; rival runs another game."""
    gm, bo, create = game.gm, game.bo, CREATE[ruleset].format
    game.rival = game.player("rival")
    manage = {game.rival.member: discord.PermissionOverwrite(manage_channels=True)}
    closed = {game.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    closed[gm.member] = discord.PermissionOverwrite(view_channel=True)
    game.rivals_channel = game.guild.create_text_channel("other", overwrites=manage)
    game.backstage = backstage = game.guild.create_text_channel("backstage", overwrites=closed)

    await gm(f"/campaign create name:Ours ruleset:{ruleset}")
    await game.rival.at(game.rivals_channel)("/campaign create name:Theirs")
    await gm("/campaign bind", channel=backstage)
    await bo(create("Victim"))
    await gm(create("Guard") + " npc:true")
    await game.player("bystander")(create("Dummy"))
    await game.ana(create("Own"))
    await gm("/note add title:Plot text:hush note gm_only:true")
    await gm("/character edit character:Guard backstory:hush backstory")
    await gm("/item add name:hush poison character:Guard")
    await gm.at(backstage)("/roll dice:1d6 reason:hush channel")
    await bo("/item add name:Rope")
    await bo("/macro save name:hush dice:2d6")
    for line in ("/scene text:A dock", "/epic start title:E", "/chapter start title:C"):
        await gm(line)
    await gm("/session start")
    await bo("/roll dice:2d6 secret:true reason:hush roll")
    await gm("/turn start who:Victim, Guard")
    for who, line in OPENINGS.get(ruleset, ()):
        await getattr(game, who)(line)
    if ruleset == "adventurer":
        await _begin_two_lives(game)
    if ruleset in SHIPPED:
        await _open_what_a_file_adds(game, SHIPPED[ruleset])
    await gm("/story follow")
    game.posts = [(await bo.post("I wait.")).result, *(await bo("/say text:And wait.")).messages]
    await gm("/prompt who:Victim")


async def _begin_two_lives(game):
    """bo gives up the first."""
    await game.bo("/sheet")
    for label in ("Manage character", "Roll a life", "Start again", "Give it up", "In a cloister"):
        await game.bo.press(label)
    await game.bo.press("Vagabond")


async def _open_what_a_file_adds(game, rules):
    """A hidden request, clocks, a field of an NPC's, and all that a roll can leave to bo."""
    gm, bo = game.gm, game.bo
    hidden = "diff:37 hidden:true" if rules.difficulties else ""
    await gm(f"/request skill:{rules.fixed_skills[0]} {hidden} who:Victim, Guard")
    await gm("/sheet character:Guard")
    form = await gm.press("Write")
    await gm.submit(form, **{next(iter(form.form)): "hush field"})
    await bo("/clock add name:Vow size:6 filled:3")
    again = rules.usual_move.roll.again
    for track in (name for each in again for name in each.cost or each.change if name != "Strain"):
        await gm(f"/adjust stat:{track} amount:8 character:Victim")
    for move in (each for each in rules.all_moves.values() if not each.is_for_the_down):
        skill = (move.skills or rules.fixed_skills)[0] if move.takes_skill else move.name
        if any(part.choose for part in (move.own, *move.outcomes.values(), *move.roll.results)):
            for _ in range(4):
                await bo(f"/check skill:{skill} move:{move.name} secret:true")
    for _ in range(4):
        await bo(f"/check skill:{rules.fixed_skills[-1]}")


def guarded(game):
    """What only a GM, or bo, may change: the documents now there, bar others' own, and the past."""
    open_to_others = ("bookkeeping", "place", "member", "seat", "character/3", "character/4")
    open_to_others += (f"poster/{game.ana.id}",)
    documents = stored.documents(game.file, CAMPAIGN) | stored.documents(game.file, 0)
    kept = {ref: body for ref, body in documents.items() if not ref.startswith(open_to_others)}
    past = (entry for entry in game.journal() if entry["actor"] != game.ana.id)
    entries = {
        entry["number"]: (entry["text"], entry["secret"], entry["undone_by"]) for entry in past
    }
    return kept | entries
