import discord
import pytest

from tests.harness import stored


def webhook_posts(game):
    executed = (r for r in game.env.http_requests if r.method == "POST" and "/webhooks/" in r.path)
    return [request for request in executed if "username" in request.json]


async def test_a_post_has_the_characters_name_and_portrait_and_pings_nobody(party):
    await party.ana("/character edit portrait:https://example.com/mara.png")
    said = await party.ana("/say text:*Careful*, @bo and @everyone. effort:7")
    (message,) = said.messages
    assert message.author.name == "Mara"
    assert message.content == f"*Careful*, <@{party.bo.id}> and @everyone. effort:7"
    assert not said.pinged
    assert webhook_posts(party)[0].json["avatar_url"] == "https://example.com/mara.png"
    entry = party.journal()[-1]
    assert (entry["kind"], entry["actor"], entry["message"]) == ("say", party.ana.id, message.id)


async def test_rolls_are_made_journalled_and_shown_in_place(party):
    party.dice.load(3, 4, 6, 1)
    text = "I look [[check science effort:7 diff:20]] and jump [[2d6+3]]."
    said = await party.ana("/say", text=text)
    check = "Ordinary Success. Science 8 + effort 7 + 2d6 (3, 4) − difficulty 20 = +2"
    assert f"I look 🎲 [{check}] and jump 🎲 [2d6 (6, 1) + 3 = 10]." in said.public
    assert "Effort 43/50" in said.public
    assert [entry["kind"] for entry in party.journal()[2:]] == ["check", "roll", "say"]
    assert "Only a GM" in await party.ana.refused("/undo")


@pytest.mark.parametrize(
    "bad",
    ["check sceince", "2d6+", "check science effort:lots", "check science secret:true", "check"],
)
async def test_one_bad_roll_stops_them_all_and_hands_the_text_back(party, bad):
    before = stored.everything(party.file)
    text = f"First [[check science effort:9]], then [[{bad}]]"
    said = await party.ana("/say", text=text)
    assert text in said.private
    assert not said.public
    assert stored.everything(party.file) == before


async def test_a_long_post_from_the_form_is_split_and_survives_a_restart(party):
    form = await party.ana("/say")
    await party.restart()
    words = [f"word{number}" for number in range(480)]
    said = await party.ana.submit(form, text=" ".join(words))
    assert len(said.messages) == 2
    assert " ".join(message.content for message in said.messages).split() == words


async def test_a_long_post_that_is_refused_comes_back_as_a_file(party):
    text = "A line.\n" * 300 + "[[1d0]]"
    said = await party.ana.submit(await party.ana("/say"), text=text)
    assert await said.files() == {"what-you-wrote.txt": text.encode()}


async def test_threads_and_forum_posts_use_their_parents_webhook(party):
    forum = party.guild.create_forum_channel("scenes")
    threads = [await party.thread("Aside"), await party.thread("The dock", forum)]
    for thread in threads:
        await party.ana.at(thread)("/say text:Here")
    assert [int(r.params["thread_id"]) for r in webhook_posts(party)] == [t.id for t in threads]
    homes = {webhook.channel_id for webhook in party.env.backend.webhooks.values()}
    assert homes == {party.channel.id, forum.id}


async def test_one_webhook_serves_a_channel_and_a_deleted_one_is_replaced(party):
    await party.ana("/say text:One")
    await party.restart()
    await party.bo("/say text:Two")
    (webhook,) = await party.bot.get_channel(party.channel.id).webhooks()
    await webhook.delete()
    (message,) = (await party.ana("/say text:Three")).messages
    assert (message.author.name, message.content) == ("Mara", "Three")


@pytest.mark.parametrize("name", ["Clyde", "Discordia"])
async def test_a_name_that_discord_bans_gets_an_ordinary_message(game, name):
    await game.ana(f"/character create name:{name} skills:science 1")
    assert f"{name}\nHello there" in (await game.ana("/say text:Hello there")).public
    assert not webhook_posts(game)


async def test_with_no_webhook_permission_it_is_an_ordinary_message(party):
    denied = {party.guild.me: discord.PermissionOverwrite(manage_webhooks=False)}
    plain = party.guild.create_text_channel("plain", overwrites=denied)
    assert "Mara\nHello" in (await party.ana.at(plain)("/say text:Hello")).public
    assert not webhook_posts(party)


async def test_a_webhook_that_fails_loses_no_text(party):
    party.env.inject_error("POST", "/channels/*/webhooks", status=400, code=30007)
    assert "Mara\nStill here" in (await party.ana("/say text:Still here")).public


@pytest.mark.parametrize("name", ["Bennings", "Clyde"])
async def test_an_npcs_roll_shows_no_skill_or_effort(party, name):
    await party.gm(f"/character create name:{name} skills:operations 11 npc:true")
    party.dice.load(2, 2)
    said = await party.gm("/say", text="[[check operations effort:6]]", character=name)
    assert "2d6 (2, 2), total 21" in said.public
    assert "effort" not in said.public.lower()
    assert said.result.response is None
    assert "Only a GM" in await party.ana.refused(f"/say text:Hi character:{name}")


async def test_a_gm_awards_xp_for_a_characters_post(party):
    (post,) = (await party.ana("/say text:The coil is hollow")).messages
    form = await party.gm.use_menu("Award XP", post)
    await party.gm.submit(form, skill="science", xp="2")
    assert party.sheet("Mara")["xp"]["Science"] == 2


async def test_a_webhook_that_was_moved_does_not_take_the_post_with_it(party):
    elsewhere = party.guild.create_text_channel("elsewhere")
    await party.ana("/say text:First")
    (webhook,) = party.env.backend.webhooks.values()
    webhook.channel_id = elsewhere.id
    await party.ana("/say text:Second")
    assert (party.channel.history()[-1].content, elsewhere.history()) == ("Second", [])


@pytest.mark.parametrize("may_embed", [True, False])
async def test_links_unfurl_only_for_an_author_who_may_embed_them(party, may_embed):
    overwrites = {party.ana.member: discord.PermissionOverwrite(embed_links=may_embed)}
    ana = party.ana.at(party.guild.create_text_channel("scene", overwrites=overwrites))
    said = await ana("/say", text="See https://example.com/map [[2d6]]")
    (post,) = (request.json for request in webhook_posts(party))
    suppressed = bool(post.get("flags", 0) & discord.MessageFlags.suppress_embeds.flag)
    assert suppressed != may_embed
    assert bool(post.get("embeds")) == may_embed  # a suppressed message would hide the receipt
    assert "rolled by Arbiter" in said.public


@pytest.mark.parametrize("webhooks", [True, False])
async def test_a_check_in_a_post_has_its_meaning_warnings_and_trial_button(party, webhooks):
    overwrites = {party.guild.me: discord.PermissionOverwrite(manage_webhooks=webhooks)}
    ana = party.ana.at(party.guild.create_text_channel("scene", overwrites=overwrites))
    party.dice.load(3, 4)
    said = await ana("/say", text="I look. [[check science effort:7 diff:20 reason:the coil]]")
    assert (said.messages[0].author.name == "Mara") == webhooks
    for shown in ("It works, just as planned.", "lose track of your surroundings", "Effort 43/50"):
        assert shown in said.public
    assert said.public.count("difficulty 20") == said.public.count("the coil") == 1
    await party.restart()
    assert "Asks for Science XP" in (await ana.press("Claim as a trial")).public


async def test_the_most_checks_that_a_post_holds_each_have_their_button(party):
    said = await party.ana("/say", text="[[check science effort:5 diff:20]] " * 10)
    assert said.public.count("[Claim as a trial (#") == 10


async def test_a_post_that_would_run_out_of_effort_offers_no_rest_for_it(party):
    await party.ana("/adjust stat:effort amount:-45")
    said = await party.ana("/say", text="[[check science]] [[check science]]")
    assert "zoned out" in said.private
    assert "Recreation" not in said
    assert "button" not in said
    assert party.sheet("Mara")["effort"] == 5


async def test_a_gm_awards_xp_for_a_post_made_without_a_webhook(party):
    denied = {party.guild.me: discord.PermissionOverwrite(manage_webhooks=False)}
    plain = party.guild.create_text_channel("plain", overwrites=denied)
    (post,) = (await party.ana.at(plain)("/say text:The coil is hollow")).messages
    form = await party.gm.at(plain).use_menu("Award XP", post)
    await party.gm.submit(form, skill="science", xp="2")
    assert party.sheet("Mara")["xp"]["Science"] == 2
