import discord
import pytest

from bot.common.durations import HOUR
from tests.harness import stored
from tests.harness.panel import Thumb
from tests.harness.threads import made_threads, members_of, newest_thread
from tests.prep.samples import upload

KIT = "/character create name:Kit skills:science 8"


@pytest.fixture
async def three(followed):
    await followed.cy(KIT)
    await followed.gm("/character create name:Rat skills:fighting 2 npc:true")
    return followed


async def split(game, who="Mara, Kit", thread="public", gm=None):
    await (gm or game.gm)(f"/scene text:The cellar. It drips. who:{who} thread:{thread}")
    return newest_thread(game)


@pytest.mark.parametrize("thread", ["public", "private"])
@pytest.mark.parametrize(
    "line",
    ["/request science", "/request science who:party", "/prompt", "/fight start foes:Rat x1"],
)
async def test_what_is_asked_in_a_scene_goes_to_those_who_are_there(three, thread, line):
    cellar = await split(three, thread=thread)
    assert (await three.gm.at(cellar)(line)).pinged == {"ana", "cy"}
    assert (await three.gm(line)).pinged == {"bo"}


async def test_the_move_follows_the_cast(three):
    await three.gm.post("The inn is loud.")
    await three.bo.post("I drink.")
    cellar = await split(three)
    waiting = (await three.gm("/waiting")).text
    assert "The GM's move\n" in waiting
    assert "The players' move in #Mara and Kit: The cellar\nMara (ana), Kit (cy)" in waiting
    await three.gm.post("Last orders.")
    assert (await three.pass_time(37 * HOUR)).pinged == {"ana", "bo", "cy"}
    await three.gm.at(cellar)("/scene close:True")
    assert "cellar" not in await three.gm("/waiting")
    await three.gm.post("Morning.")
    assert "Mara (ana), Jun (bo), Kit (cy)" in await three.gm("/waiting")


async def test_panels_the_table_card_and_the_waits_say_where_everyone_is(three):
    card = await three.gm("/story card")
    cellar = await split(three)
    await three.gm.at(cellar)("/request science")
    await three.pass_time(120)
    there = f"Mara and Kit: <#{cellar.id}>"
    for text in (card.now(three), await three.bo("/play"), await three.gm("/waiting")):
        assert "Here: Jun" in text
        assert there in text
    assert f"Science · in <#{cellar.id}>" in await three.gm("/play")
    inside = await three.ana.at(cellar)("/play")
    assert "It drips" in inside
    assert f"Jun: <#{three.channel.id}>" in inside


async def test_a_private_scene_is_only_elsewhere_to_the_others(three):
    cellar = await split(three, thread="private")
    assert members_of(three, cellar) == {"gm", "ana", "cy"}
    await three.ana.at(cellar).post("I find a hush key.")
    views = [await three.bo(line) for line in ("/play", "/waiting", "/log", "/recap", "/scene")]
    assert "Elsewhere: Mara and Kit" in views[0]
    for seen in views:
        assert not any(word in seen for word in ("cellar", "hush", str(cellar.id)))
    await three.gm("/play")
    back = await three.gm.submit(await three.gm.press("Bring back"), text="They smell of wine.")
    assert "Mara and Kit are back\nThey smell of wine." in back.public
    assert "What happened" not in back


async def test_a_character_is_in_one_scene_at_a_time(three):
    cellar, roof = await split(three), await split(three, "Kit, Jun")
    assert (await three.gm.at(cellar)("/prompt")).pinged == {"ana"}
    assert "Everyone is in another scene" in await three.gm.refused("/prompt")
    assert "Which scene?" in await three.gm.refused("/scene close:True")
    await three.gm.at(roof)("/scene who:party")
    assert (await three.gm.at(roof)("/request science")).pinged == {"ana", "bo", "cy"}
    assert sum(ref.startswith("cast/") for ref in stored.documents(three.file)) == 1


async def test_everyone_means_those_here_and_party_means_all(three):
    cellar = await split(three)
    assert "Jun" not in await three.gm.at(cellar).post("[[damage everyone 2]]")
    assert "Jun" in await three.gm.at(cellar).post("[[award party 2 science study]]")


async def test_undo_brings_them_back_and_sends_them_off_again(three):
    cellar = await split(three)
    await three.gm("/undo")
    assert "Here:" not in await three.bo("/play")
    await three.gm("/undo", entry=len(three.journal()))
    await three.gm.at(cellar)("/scene close:True")
    await three.gm("/undo")
    assert (await three.gm("/prompt")).pinged == {"bo"}


async def test_a_refusal_makes_no_thread(three):
    await three.gm("/fight start foes:Rat who:Mara")
    for who, line, reason in (
        (three.ana, "/scene text:A who:Mara thread:private", "Only a GM"),
        (three.gm, "/scene text:A thread:public", "in the who option"),
        (three.gm, "/scene who:Kit thread:public", "is empty"),
        (three.gm, "/scene text:A who:Rat thread:public", "leave out Rat"),
        (three.gm, "/scene text:A who:Mara thread:public", "leave the fight"),
        (three.gm, "/scene close:True", "not split"),
    ):
        assert reason in await who.refused(line), line
    assert "inside the text" in await three.gm.refused("/scene", text="A who:Kit thread:private")
    assert made_threads(three) == []


async def test_a_scene_with_a_fight_cannot_be_closed(three):
    cellar = await split(three)
    await three.gm.at(cellar)("/fight start foes:Rat")
    assert "leave the fight" in await three.gm.at(cellar).refused("/scene close:True")


async def test_deleting_its_thread_brings_the_cast_back(three):
    cellar = await split(three)
    await three.bot.http.delete_channel(cellar.id)
    await three.env.settle()
    assert (await three.gm("/prompt")).pinged == {"ana", "bo", "cy"}


async def test_a_game_in_one_forum_post_gets_another_post(game):
    forum = game.guild.create_forum_channel("games")
    post = await game.thread("Dolphin", parent=forum)
    gm = game.gm.at(post)
    await gm("/campaign create name:Dolphin")
    await game.cy.at(post)(KIT)
    game.date_messages()
    await gm("/story follow")
    assert "no private threads" in await gm.refused("/scene text:A who:Kit thread:private")
    await gm("/scene text:The cellar who:Kit thread:public")
    cellar = newest_thread(game, forum)
    assert "Kit" in await game.cy.at(cellar).post("I look. [[check science effort:1]]")


async def test_each_part_of_the_party_travels_by_itself(three):
    await three.gm("/campaign pack", file=upload())
    cellar = await split(three)
    await three.ana.at(cellar)("/travel to:Pass")
    assert "another scene" in await three.ana.refused("/travel to:Pass")
    await three.gm("/play")
    await three.gm.press("Mara's journey")
    assert "Mara and Kit set out for Pass" in await three.gm.press("Approve")
    await three.gm.at(cellar)("/travel to:Pass")
    assert "Market at Pass" in await three.ana.at(cellar)("/market show")
    assert "Market at Quay" in await three.bo("/market show")
    assert f"Mara and Kit: <#{cellar.id}> · Pass" in await three.bo("/play")
    await three.gm("/scene close:True")
    assert "📍 Quay" in await three.ana("/play")
    assert "Thin air" in await three.ana.use_control("prep-pick:1:place:0", "Pass")


async def test_a_cast_stays_where_it_is_when_the_others_travel(three):
    await three.gm("/campaign pack", file=upload())
    cellar = await split(three)
    assert "Jun sets out" in await three.gm("/travel to:Pass")
    await three.gm.press("Arrive")
    assert "📍 Quay · The cellar" in await three.ana.at(cellar)("/play")


async def test_it_is_done_from_the_gms_screen(three):
    gm = Thumb(three.gm)
    await gm.play()
    opened = await gm.fill("Split the party", who="Jun", text="The roof.")
    assert opened.pinged == {"bo"}
    assert newest_thread(three).name == "Jun: The roof"


async def test_it_says_which_permission_is_missing(three):
    denied = discord.PermissionOverwrite(create_private_threads=False)
    channel = three.bot.get_channel(three.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=denied)
    await three.env.settle()
    line = "/scene text:A who:Kit thread:private"
    assert "Create Private Threads" in await three.gm.refused(line)


async def test_a_player_acts_as_whichever_of_their_characters_is_there(three):
    await three.cy("/character create name:Pip skills:science 1")
    cellar = await split(three, who="Kit")
    assert "Kit (cy)" in await three.gm("/waiting")
    await three.gm.at(cellar)("/request science")
    await three.cy.at(cellar).post("I look. [[science 2]]")
    assert "Science" not in await three.gm("/waiting")
    assert "Kit" in await three.cy.at(cellar)("/check science effort:1")
    assert "Pip" in await three.cy("/check science effort:1")


async def test_nobody_is_cast_out_of_a_fight(three):
    gm = three.gm.at(await split(three))
    await gm("/fight start foes:Rat x1")
    assert "Mara must first leave the fight" in await gm.refused("/scene who:Kit")


async def test_closing_a_scene_calls_off_what_it_waited_for(three):
    gm = three.gm.at(await split(three))
    await gm("/request science")
    await gm("/prompt")
    await gm("/prompt choices:Left; Right")
    await gm("/turn start")
    await gm("/oppose skill:fighting against:Mara character:Rat effort:1")
    await three.gm("/request fighting")
    await three.gm("/scene close:True")
    waiting = await three.gm("/waiting")
    assert "Fighting" in waiting
    assert "Mara (ana)\n" not in waiting
    assert not any(word in waiting.text.lower() for word in ("vote", "turn", "oppos"))
    assert (await three.pass_time(37 * HOUR)).pinged == {"bo"}


async def test_those_who_set_out_together_arrive_together(three):
    await three.gm("/campaign pack", file=upload())
    await three.gm("/travel to:Pass")
    cellar = await split(three, who="Mara")
    assert "The party reaches Pass" in await three.gm("/travel to:Pass")
    assert "📍 Pass" in await three.ana.at(cellar)("/play")


async def test_nobody_trades_where_they_are_not(three):
    await three.gm("/campaign pack", file=upload())
    await three.gm("/pay to:Mara amount:50 character:party")
    gm = three.gm.at(await split(three))
    await gm("/travel to:Pass")
    await gm("/travel to:Pass")
    for whose in ("Mara", "party"):
        refusal = await three.ana.refused(f"/market buy item:Rope character:{whose}")
        assert "Mara is in another scene" in refusal


async def test_a_private_scenes_journey_and_fight_stay_private(three):
    await three.gm("/campaign pack", file=upload())
    gm = three.gm.at(await split(three, thread="private"))
    await gm("/travel to:Pass")
    await gm("/travel to:Pass")
    book = await (await gm("/campaign export format:markdown")).files()
    assert b"Thin air" not in b"".join(book.values())
    assert "Thin air" not in await three.bo.use_control("prep-pick:1:place:0", "Pass")
    await gm("/fight start foes:Rat x1")
    assert "Mara" not in (await three.gm("/travel to:Pass")).public


async def test_a_scene_in_a_thread_of_the_gms_own_is_followed(party):
    inn, cellar = await party.thread("inn"), await party.thread("cellar")
    await party.follow()
    await party.gm("/story follow on:False")
    await party.gm.at(inn)("/story follow")
    await party.gm.at(cellar)("/scene text:It drips. who:Mara")
    assert "Total" in await party.ana.at(cellar).post("I look. [[science 2]]")
