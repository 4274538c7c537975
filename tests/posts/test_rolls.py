"""Rolls in ordinary messages, and that each post makes them once."""

import re

import pytest
from simcord.backend import serializers

from tests.harness import stored
from tests.harness.posts import all_stored, rolls, story

CHECK = "[[check science effort:7 diff:20]]"


def redeliver(game, posted):
    backend = game.env.backend
    message = backend.messages[game.channel.id][posted.result.id]
    backend.emit("MESSAGE_CREATE", serializers.message_payload(backend, message))
    return game.overhear(game.env.settle())


@pytest.mark.parametrize(
    "text",
    [
        f"I kneel. {CHECK}",
        "/check science effort:7 diff:20",
        "/check skill:science effort:7 diff:20 secret:False character:Mara",
        "I kneel.\n/check science effort:7 diff:20",
        "@Arbiter check science effort:7 diff:20",
        "I kneel. @Arbiter check science effort:7 diff:20",
    ],
)
async def test_a_check_in_a_post_is_answered_as_a_reply(followed, text):
    effort = followed.sheet("Mara")["effort"]
    seen = await followed.ana.post(text)
    (reply,) = seen.messages
    assert reply.reference.message_id == seen.result.id
    assert "Success" in seen or "Failure" in seen
    assert followed.sheet("Mara")["effort"] == effort - 7
    assert story(followed)[0].startswith("Mara: I kneel." if "kneel" in text else "Mara posted.")


async def test_several_rolls_share_one_reply(followed):
    seen = await followed.ana.post(f"{CHECK} and then [[2d6+3]]")
    assert len(seen.messages) == 1
    assert "2 rolls" in seen
    assert len(rolls(followed)) == 2


@pytest.mark.parametrize("message_content", [True, False])
async def test_a_mention_rolls_where_nothing_is_followed_and_keeps_no_words(party, message_content):
    party.message_content = message_content
    await party.restart()
    seen = await party.ana.post("Up the ladder. @Arbiter 2d6+3")
    assert "Rolled" in seen
    await party.ana.edit(seen, "Up the ladder. @Arbiter 2d6+30")
    await party.restart()
    await redeliver(party, seen)
    assert len(rolls(party)) == 1
    assert "ladder" not in all_stored(party)


async def test_a_post_rolls_once_whatever_happens_to_it(followed):
    posted = await followed.ana.post(f"I kneel. {CHECK}")
    assert not (await redeliver(followed, posted)).messages
    assert not (await followed.ana.edit(posted, f"I crouch. {CHECK}")).messages
    assert "rolled already: #4" in await followed.ana.edit(posted, "I crouch. [[9d6]]")
    await followed.restart()
    await redeliver(followed, posted)
    await followed.ana.edit(posted, "((never mind))")
    assert story(followed) == []
    await followed.ana.edit(posted, f"I rise. {CHECK}")
    assert story(followed) == [f"Mara: I rise. {CHECK}"]
    await followed.ana.delete(posted)
    assert (story(followed), len(rolls(followed))) == ([], 1)


async def test_an_aside_that_rolled_does_not_roll_again_as_a_post(followed):
    posted = await followed.ana.post("ooc: [[2d6]]")
    await followed.ana.edit(posted, "I leap. [[2d6]]")
    assert (story(followed), len(rolls(followed))) == (["Mara: I leap. [[2d6]]"], 1)


async def test_old_words_leave_the_rows_at_once_and_the_file_within_an_hour(followed):
    edited = await followed.ana.post("Xylophone [[2d6]]")
    deleted = await followed.ana.post("Quagmire")
    await followed.ana.edit(edited, "Trumpet [[2d6]]")
    await followed.ana.delete(deleted)
    assert "Trumpet" in await followed.bo("/log search:trumpet")
    for word in ("Xylophone", "Quagmire"):
        assert word not in all_stored(followed)
        assert "Nothing here" in await followed.gm(f"/log search:{word}")
    await followed.pass_time(3600)
    for word in (b"ylophon", b"uagmir"):
        assert word not in stored.raw_bytes(followed.file)


@pytest.mark.parametrize("ask", ["I kneel. [[{}]]", "@Arbiter {}"])
async def test_a_refused_roll_says_why_and_rolls_once_it_is_mended(followed, ask):
    rolled = followed.dice.rolled
    refused = await followed.ana.post(ask.format("check sceince effort:7 diff:20"))
    assert "Science" in refused
    assert refused.pinged == {"ana"}
    assert (followed.dice.rolled, len(story(followed))) == (rolled, 1)
    assert not (await redeliver(followed, refused)).messages

    mended = await followed.ana.edit(refused, ask.format("check science effort:7 diff:20"))
    assert "Rolled from an edited post" in mended
    assert refused.messages[0].id not in [message.id for message in followed.channel.history()]
    await followed.ana.edit(refused, ask.format("check science effort:9 diff:20"))
    assert len(rolls(followed)) == 1


async def test_a_refused_roll_is_not_made_by_a_restart(followed):
    await followed.gm("/adjust stat:effort amount:-999 character:Mara")
    await followed.ana.post(f"I kneel. {CHECK}")
    await followed.gm("/adjust stat:effort amount:50 character:Mara")
    async with followed.down():
        pass
    assert (rolls(followed), followed.on_return.messages) == ([], [])


async def test_one_refused_roll_stops_all_of_a_posts(followed):
    seen = await followed.ana.post(f"{CHECK} [[check nonsense]]")
    assert "Nothing was spent" in seen
    assert rolls(followed) == []


@pytest.mark.parametrize(
    "text",
    ["[[check science secret:True]]", "/roll dice:2d6 secret:True", "@Arbiter 2d6 secret"],
)
async def test_a_secret_roll_in_a_post_is_refused(followed, text):
    assert "A roll in a post is public" in await followed.ana.post(text)
    assert rolls(followed) == []


async def test_a_refusal_gives_away_no_npc_and_no_sealed_effort(followed):
    await followed.gm("/character create name:Guardian npc:True skills:fighting 9")
    seen = await followed.gm.post("[[check fighting character:Guard]]")
    assert "your own characters" in seen
    assert "Guardian" not in seen
    assert "your own characters" in await followed.bo.post("[[check science character:Mara]]")

    await followed.ana("/oppose skill:science effort:8 against:Jun")
    await followed.gm(
        f"/adjust stat:effort amount:{10 - followed.sheet('Mara')['effort']} character:Mara"
    )
    seen = await followed.ana.post(CHECK)
    assert "sealed" in seen
    assert not {"8", "2"} & set(seen.messages[0].embeds[0].description)


async def test_a_newcomers_check_offers_a_character(followed):
    posted = await followed.cy.post(CHECK)
    assert "You need a character first" in posted
    await followed.cy.press(posted.messages[0].components[0].children[1].label)
    await followed.cy.edit(posted, f"I kneel. {CHECK}")
    assert len(rolls(followed)) == len(story(followed)) == 1


async def test_no_bots_message_rolls(followed):
    robot = followed.guild.add_member(followed.env.create_user("Avrae", bot=True))
    await followed.overhear(followed.post(robot, "@Arbiter 2d6 [[2d6]]"))
    webhook = followed.guild.create_webhook(followed.channel)
    await webhook.send("[[2d6]]", username="Mara")
    await followed.ana("/say text:Type \\[[3d6] like so")
    assert rolls(followed) == []


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("@Arbiter", "mention me and then the dice"),
        ("@Arbiter help", "/help"),
        ("/sheet", "sent as chat"),
    ],
)
async def test_what_was_meant_for_the_bot_gets_a_hint_and_is_no_post(followed, text, hint):
    assert hint in await followed.ana.post(text)
    assert story(followed) == []


async def test_talk_about_the_bot_gets_no_answer(party):
    assert not (await party.ana.post("Thanks @Arbiter, that was close")).messages


async def test_a_reply_that_discord_drops_is_sent_later(followed):
    followed.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not (await followed.ana.post("[[2d6]]")).messages
    assert "Rolled" in await followed.pass_time(120)
    assert len(rolls(followed)) == 1


async def test_a_late_copy_of_a_message_does_not_bring_old_words_back(followed):
    backend = followed.env.backend
    posted = await followed.ana.post("Xylophone.")
    first = serializers.message_payload(
        backend, backend.messages[followed.channel.id][posted.result.id]
    )
    await followed.ana.edit(posted, "Trumpet.")
    await followed.pass_time(120)
    backend.emit("MESSAGE_CREATE", first)
    await followed.env.settle()
    assert story(followed) == ["Mara: Trumpet."]


async def test_a_subreddit_is_no_roll(followed):
    assert not (await followed.ana.post("ooc: got the map from\n/r/battlemaps")).messages


async def test_a_roll_by_mention_is_not_made_again_after_a_move_to_another_host(party):
    posted = await party.ana.post("@Arbiter 2d6")
    files = await (await party.gm("/campaign export")).files()
    file = next(pair for pair in files.items() if not pair[0].endswith((".md", ".html")))
    await party.store.delete(party.guild.id)
    await party.gm("/campaign import", file=file)
    await party.ana.edit(posted, "@Arbiter 2d6 ")
    await party.ana.edit(posted, "@Arbiter 2d6 # again")
    assert len(rolls(party)) == 1


async def test_a_thread_that_was_left_out_rolls_nothing(followed):
    thread = await followed.thread("Talk")
    posted = await followed.ana.at(thread).post("Hello.")
    await followed.gm.at(thread)("/story follow on:False")
    await followed.ana.edit(posted, "Hello. [[2d6]]")
    assert rolls(followed) == []


async def test_a_roll_that_is_no_post_does_not_roll_again_after_an_erasure(followed):
    posted = await followed.ana.post("// [[1d20]]")
    await followed.ana("/forget-me")
    await followed.ana.press("Erase it all")
    assert not (await followed.ana.edit(posted, "// [[1d20]] again")).messages


async def test_a_check_that_a_gm_asked_for_answers_the_request(followed):
    await followed.gm("/request skill:science diff:20")
    other = await followed.ana.post("[[check science effort:1 diff:10]]")
    assert "Request #4 still waits" in other
    assert "Science 8 + effort 3" in await followed.ana.post("I look. [[check sci effort:3]]")
    last = await followed.bo.post("[[check science effort:2 diff:20]] [[d6]]")
    assert last.pinged == {"gm"}
    waiting = await followed.gm("/waiting")
    assert "The GM's move" in waiting
    assert "Roll Science" not in waiting


async def test_a_post_cannot_guess_a_hidden_difficulty(followed):
    await followed.gm("/request skill:science diff:37 hidden:True")
    assert "still waits" in await followed.ana.post("[[check science diff:37]]")
    answered = await followed.ana.post("[[check science]]")
    (card,) = answered.messages
    assert "Science 8 + effort 5" in card.embeds[0].description
    assert "37" not in re.sub(r"<t:\d+:.>", "", card.embeds[0].description)


async def test_a_bare_skill_rolls_and_a_refusal_goes_with_its_post(followed):
    assert "Science 8 + effort 5 + 2d6" in await followed.ana.post("[[science]]")
    refused = await followed.ana.post("[[2x]]")
    assert "Not rolled" in refused
    await followed.ana.delete(refused)
    assert refused.messages[0].id not in [message.id for message in followed.channel.history()]


async def test_the_story_marks_only_the_rolls_that_were_made(followed):
    await followed.gm("/prompt text:It lasts [[1d4]] days.")
    await followed.bo.post("The sign reads [[REDACTED]].")
    await followed.ana.edit(await followed.ana.post("I leap [[1d20]]"), "I leap [[1d100]]")
    (story_file,) = (await (await followed.gm("/campaign export format:markdown")).files()).values()
    text = " ".join(story_file.decode().replace("\\", "").split())
    assert all(
        part in text for part in ("[[1d4]]", "[[REDACTED]]", "I leap [[1d100]] > Mara: 1d20")
    )
