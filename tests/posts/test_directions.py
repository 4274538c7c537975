"""Directions in a post's double brackets."""

import pytest

from tests.harness import fights, stored
from tests.harness.posts import ProxyBot, markdown_story, rolls


def deeds(game):
    return [entry["text"] for entry in game.journal() if entry["kind"] != "post"]


def new_cards(seen):
    return [message for message in seen.messages if message.id in seen.posted]


@pytest.fixture
async def table(followed):
    await followed.gm("/clock add name:Alarm size:6")
    await followed.gm("/character create name:Raider skills:fighting 3 stats:health 30 npc:True")
    await followed.cy("/character create name:Kit Voss skills:science 2")
    return followed


SAME_AS_A_COMMAND = {
    "/request skill:science diff:20": [
        *("request science vs 20", "request vs 20 science", "science request 20"),
        *("Request skill:science diff:20", "/request diff:20 sci", "request science, DC 20"),
    ],
    "/request skill:engineering diff:challenging who:Mara": [
        *("request Mara engineering vs challenging", "request challenging eng from Mara"),
        *("request @ana engineering challenging", "request engineering who:Mara diff:challenging"),
    ],
    "/request skill:science or_skill:engineering who:Mara, Kit Voss reason:The coil": [
        "request Mara and Kit science or engineering # The coil",
    ],
    "/request skill:science who:anyone": ["request anyone science"],
    "/award who:Mara skill:science xp:3 kind:trial": [
        *("award Mara 3 science trial", "award 3 XP trial science to Mara"),
        *("award who:Mara skill:science xp:3 kind:trial", "Mara award sci +3 trial"),
    ],
    "/adjust character:Jun stat:health amount:-4": [
        *(
            "Jun -4 health",
            "−4 Health Jun",
            "Jun health -4",
            "Jun - 4 hp",
            "Jun takes 4 damage",
            "Jun loses 4 health",
            "adjust Jun stat:health amount:-4",
        ),
    ],
    "/adjust character:party stat:credits amount:5": ["party +5 credits", "give party 5 Credits"],
    "/item add name:Rope character:Mara": ["give Mara Rope", "give a Rope to Mara"],
    "/item add name:Jun's letter to Kit character:Mara": ["give Mara Jun's letter to Kit"],
    "/item add name:Rope quantity:3 character:Kit Voss": [
        "give Kit Rope x3",
        "give 3x Rope to Kit",
    ],
    "/item add name:Knife damage:6 character:Mara": ["give Mara Knife damage:6"],
    "/condition add who:Mara name:Dazed modifier:-2 lasts:3 rounds": [
        *("condition Mara Dazed -2 3 rounds", "condition Dazed for 3 rounds -2 on Mara"),
        "condition add who:Mara name:Dazed modifier:-2 lasts:3 rounds",
    ],
    "/clock tick name:Alarm": ["tick Alarm", "alarm ticks", "clock tick ala"],
    "/clock tick name:Alarm amount:2": ["tick Alarm 2", "tick +2 Alarm", "Alarm +2"],
    "/request skill:science who:Jun, Kit Voss deadline:24h": [
        "request everyone but Mara science in 24h"
    ],
    "/request skill:science who:Jun": [
        *("request everyone but Mara and Kit science", "request science, all except Kit, Mar"),
    ],
    "/item add name:Jun's letter character:Mara": ["give Mara “Jun’s letter”"],
    "/time advance days:2": [
        "2 days pass",
        "Two days pass.",
        "time advance days:2",
        "2 days later",
    ],
    "/time advance days:7": ["a week passes"],
    "/fight start foes:Raider x3": [
        "fight Raider x3",
        "fight 3 Raiders",
        "fight start foes:Raider x3",
    ],
    "/fight start foes:Raider first:foes": ["fight Raider, foes first"],
    "/chapter start title:The End": [
        "chapter starts: The End",
        "new chapter The End",
        "chapter 1 starts: The End",
    ],
}


@pytest.mark.parametrize("command", SAME_AS_A_COMMAND)
async def test_a_direction_does_what_its_command_does_and_can_be_undone(table, command):
    count = len(table.journal())
    await table.gm(command)
    expected = [entry["text"] for entry in table.journal()[count:]]
    assert expected
    for direction in SAME_AS_A_COMMAND[command]:
        if "Remove the character?" in await table.gm("/undo"):
            await table.gm.press("Undo it")
        assert table.journal()[-1]["kind"] == "undo"
        count = len(table.journal())
        answer = await table.gm.post(f"So it goes. [[{direction}]]")
        made = [e["text"] for e in table.journal()[count:] if e["kind"] != "post"]
        assert made == expected, (direction, answer.text)
        assert len(new_cards(answer)) == 1


async def test_several_share_one_card_and_a_request_keeps_its_own(table):
    seen = await table.gm.post(
        "It bursts. [[Jun -4 health]] [[tick Alarm]] Quick! [[request science vs 20]]"
    )
    together, request = new_cards(seen)
    assert "Health −4" in together.embeds[0].description
    assert "Alarm 1/6" in together.embeds[0].description
    assert request.embeds[0].title.startswith("Roll Science")
    await table.ana.press("5")
    assert "Mara" in rolls(table)[0]
    assert "It bursts. Quick!" in await markdown_story(table)


async def test_all_or_none_and_an_edit_mends_it_once(table):
    before = deeds(table)
    refused = await table.gm.post("[[Jun -4 health]] [[tick Nothing]] Ow.")
    assert "no clock called" in refused
    assert deeds(table) == before
    await table.gm.edit(refused, "[[Jun -4 health]] [[tick Alarm]] Ow.")
    await table.gm.edit(refused, "[[Jun -5 health]] [[tick Alarm]] Ow!")
    assert table.sheet("Jun")["health"] == 16
    assert len(deeds(table)) == len(before) + 2


@pytest.mark.parametrize(
    ("direction", "presses", "result"),
    [
        ("award Mara 3 science", ["Trial"], "+3 Science XP for a trial"),
        ("award science", ["Party", "2", "Study"], "+2 Science XP for study"),
        ("award Marra 3 sciense study", ["Mara", "Science"], "+3 Science XP"),
        ("reqest science vs 20", ["Request"], "to roll Science"),
        ("science vs 20", ["Ask for that roll"], "to roll Science"),
        ("request engeneering vs 20", ["Engineering"], "to roll Engineering"),
        ("Jun -4", ["Health"], "Health −4"),
        ("give Mara 3 Torch", ["3 × Torch"], "Torch × 3"),
        ("give Rope", ["Jun"], "Jun gains Rope"),
        ("tick Alram", ["Alarm"], "Alarm +1"),
        ("request science vs 20 quickly", ["Ignore"], "to roll Science"),
        ("request science vs hard", ["Challenging"], "Challenging"),
        ("request science and engineering", ["Engineering"], "to roll Engineering"),
        ("Jun 2 health", ["−2"], "Health −2"),
        ("give Medical Kit", ["Mara"], "Mara gains Medical Kit"),
        ("give Mara salt and pepper", ["One thing"], "gains salt and pepper"),
        ("condition Mara Dazed 2", ["2 rounds"], "2 rounds"),
    ],
)
async def test_an_unclear_one_is_asked_about_with_buttons(table, direction, presses, result):
    before = deeds(table)
    asked = await table.gm.post(f"Well. [[give Kit Lamp]] [[{direction}]]")
    await table.restart()
    assert "Only whoever wrote" in await table.ana.refused(table.ana.press(presses[0]))
    for label in presses:
        assert deeds(table) == before
        await table.gm.press(label)
    assert result in deeds(table)[-1]
    assert len(deeds(table)) == len(before) + 2
    assert asked.messages[0].id not in [message.id for message in table.channel.history()]
    assert (await markdown_story(table)).count("[") == 0


async def test_what_takes_away_is_never_read_as_adding(table):
    await table.gm.post("[[tick Alarm 5]] [[give Mara Torch]] [[condition Mara Dazed -2]]")
    assert "Alarm 2/6" in await table.gm.post("[[tick Alarm down 2]] [[untick Alarm]]")
    assert "Torch × 3" in await table.gm.post("[[give Mara 2 torches]]")
    assert "Torch × 2" in await table.gm.post("[[take a torch from Mara]]")
    await table.gm.post("[[give Mara Torch -1]]")
    assert "Torch × 1" in await table.gm.press("Take it away")
    assert "no longer Dazed" in await table.gm.post("[[condition Mara Dazed cured]]")
    await table.gm.post("[[condition Jun Sick]]")
    assert "no longer Sick" in await table.gm.post("[[Jun is no longer Sick]]")
    assert "in failure" in await table.gm.post("[[chapter starts A]] So. [[chapter ends badly]]")
    for several in ("give Mara Key; tick Alarm", "give Mara Map, Jun Compass"):
        assert "its own brackets" in await table.gm.post(f"[[{several}]]")


async def test_in_a_fight_a_foes_name_means_its_copies(table):
    await table.gm.post("[[fight Raider x3, foes go first]]")
    await table.gm.post("[[Raider -30 health]]")
    assert "Raider 2 is down" in await table.gm.press("Raider 2")
    await table.gm.post("[[raiders -1 health]]")
    health = [table.sheet(f"Raider{n}")["health"] for n in ("", " 1", " 2", " 3")]
    assert health == [30, 29, 0, 29]
    assert "Raider 3 attacks Mara" in await table.gm.post("[[the raiders attack Mara]]")
    assert "Raider 1 leaves the fight" in await table.gm.post("[[Raider 1 flees]]")
    assert "Raider 1 has left the fight" in await table.gm.post("[[Raider 1 -1 health]]")


async def test_an_irregular_plural_names_the_copies_too(table):
    await table.gm("/character create name:Wolf skills:fighting 3 npc:True")
    await table.gm.post("[[fight 2 wolves]]")
    assert "Wolf 2 is hurt" in await table.gm.post("[[wolves take 1d4 damage]]")
    asked = await table.ana.post("[[attack wolves]]")
    assert asked.buttons_now(table) == ["Wolf 1", "Wolf 2"]
    assert "Wolf 1 and Wolf 2 leave" in await table.gm.post("[[the wolves flee]]")


async def test_a_prompt_leaves_out_all_who_are_named(table):
    assert (await table.gm.post("Well? [[prompt all but Mara and Kit Voss]]")).pinged == {"bo"}


async def test_a_number_that_is_not_the_next_is_pointed_out(table):
    assert "this is 1, not 7" in await table.gm.post("[[chapter 7 starts The Vault]]")


async def test_a_defence_that_fells_its_roller_stands(table):
    await table.gm.post("[[Mara -19 health]] [[fight Raider, foes first]]")
    await table.gm.post("[[foes attack Mara]]")
    table.dice.load(6, 6, 1, 1)
    assert "comes to nothing" in await table.ana.post("I duck [[defend 1]] and hit [[attack]]")
    assert table.sheet("Mara")["health"] == 0


async def test_the_post_that_ends_a_chapter_is_part_of_it(table):
    await table.gm.post("[[chapter starts One]] It begins.")
    await table.gm.post("The last word. [[chapter ends]]")
    story = await markdown_story(table)
    assert story.index("It begins") < story.index("The last word") < story.index("chapter ends in")
    assert story.count("The last word") == 1


async def test_a_player_has_only_their_own_rights(table):
    before = deeds(table)
    for direction in ("award Mara 3 science trial", "Jun -4 health", "Mara +9 credits"):
        assert "GM" in await table.ana.post(f"[[{direction}]]")
    assert deeds(table) == before
    await table.ana("/item add name:Rope")
    assert "gives Rope to Jun" in await table.ana.post("Catch. [[give Jun Rope]]")
    assert "Health −2" in await table.ana.post("Ow. [[-2 health]]")


async def test_nothing_secret_is_done_or_shown(table):
    await table.gm("/clock add name:Doom size:4 gm_only:True")
    before = stored.documents(table.file)["clock/doom"], deeds(table)
    assert "public" in await table.gm.post("[[request science vs 20 hidden:True]]")
    assert "spoiler" in await table.gm.post("||[[Jun -4 health]]||")
    assert "Doom" not in await table.gm.post("[[tick Doo]]")
    assert "Raider" not in await table.gm.post("[[fight Raidr]]")
    assert (stored.documents(table.file)["clock/doom"], deeds(table)) == before
    hurt = await table.gm.post("[[Raider -4 health]]")
    assert table.sheet("Raider")["health"] == 26
    assert "26" not in hurt.text.replace(str(hurt.number), "")


async def test_a_name_on_a_repost_is_not_enough_for_a_gms_rights(table):
    proxy = ProxyBot(table)
    await proxy.relay(table.gm, "n: Hello.", ("The Voice", "Hello."))
    async with table.down(600):
        await proxy.webhook.send("A gift. [[Mara +500 credits]]", username="The Voice")
    before = table.sheet("Mara")["credits"]
    await table.ana.refused(table.ana.press("Carry them out"))
    await table.gm.press("Carry them out")
    assert table.sheet("Mara")["credits"] == before + 500


async def test_ending_with_a_warning_is_a_question(table):
    await table.gm.post("[[chapter starts One]] [[fight Raider]]")
    assert "A fight is still on" in await table.gm.post("[[give Mara Rope]] [[chapter ends]]")
    assert "Chapter 1: One ends in success" in await table.gm.press("End it anyway")


@pytest.mark.parametrize(
    ("written", "spent"),
    [("science", "effort 5"), ("science 7", "effort 7"), ("3 sci", "effort 3")],
)
async def test_a_bare_skill_answers_a_request_that_fits(table, written, spent):
    await table.gm.post("[[request Mara science vs 20]]")
    answer = await table.ana.post(f"I look. [[{written}]]")
    assert f"Science 8 + {spent}" in answer
    assert "roll is in" in answer


async def test_a_bare_skill_with_no_request_is_a_check(table):
    assert "difficulty 15" in await table.ana.post("[[engineering 2 vs 15]]")
    assert "Fighting 7 + effort 4" in await table.bo.post("[[fight effort 4 vs 10]]")
    await table.ana.post("[[science 20]]")
    assert "difficulty 20" in await table.ana.press("Against 20")


async def test_a_macro_keeps_its_name(table):
    await table.ana("/macro save name:attack dice:1d20")
    for written in ("attack", "attack+2", "attack adv", "1d20+5 attack", "Attack: 2d6"):
        assert "Rolled" in await table.ana.post(f"[[{written}]]")


async def test_say_takes_directions_and_answers_requests(table):
    await table.gm("/say text:It hums. [[request Mara science vs 20]] [[tick Alarm]]")
    answer = await table.ana("/say text:I listen. [[science 2]]")
    assert answer.pinged == {"gm"}
    assert "Alarm 1/6" in await table.ana("/clock list")
    assert "It hums. " in await markdown_story(table)


async def test_a_mention_carries_one_without_message_content(party):
    await party.follow(message_content=False)
    assert "Roll Science" in await party.gm.post("It hums. @Arbiter [[request science vs 20]]")


async def test_adventurer_reads_stats_and_asks_before_it_invents_a_skill(game):
    await fights.arm(game, "adventurer")
    await game.follow()
    assert "Roll Blade with Dex, Difficult" in await game.gm.post(
        "[[request Mara blade dex difficult]]"
    )
    assert "roll is in" in await game.ana.post("[[blade]]")
    assert "Roll Animal Handling" in await game.gm.post("[[request Jun animal handling]]")
    assert "roll is in" in await game.bo.post("[[animal]]")
    assert "Nobody is called Zed" in await game.gm.post("[[request Zed blade]]")
    assert "a roll or a change" in await game.ana.post("[[dex -2]]")


async def test_a_minifig_answers_a_job_by_its_name(game):
    await fights.arm(game, "bricks")
    await game.follow()
    assert "Disarm the trap" in await game.gm.post("[[request Bron disarm the trap vs 4]]")
    assert "roll is in" in await game.ana.post("Gently. [[disarm]]")
