"""A game from a file, played through its commands."""

import json

import pytest

from bot.rules.registry import SHIPPED
from tests.game_files.examples import FERRY, FURROW, TRADERS, as_file, edited, found, scoring
from tests.harness.books import book
from tests.harness.panel import Thumb


async def advancing(game, who="Wren", points=9):
    await game.gm(f"/chapter bonus who:{who} points:{points}")
    await game.gm(f"/chapter reopen who:{who}")


async def test_a_campaign_starts_from_a_file_and_hands_it_back_to_anyone(game):
    assert "A game of Night Ferry" in (await found(game, FERRY)).public
    assert await (await game.cy("/campaign rules")).files() == {
        "night-ferry.toml": FERRY.source.encode()
    }


async def test_a_bad_file_or_a_second_game_starts_nothing(game):
    await game.ana("/roll dice:1d6")
    create, broken = "/campaign create name:X", as_file(edited(FERRY, "2d8", "2q8"))
    assert "“check.score”" in await game.gm.refused(create, rules=broken)
    assert "64 KB" in await game.gm.refused(create, rules=("big.toml", b"#" * 70_000))
    both = await game.gm.refused(f"{create} ruleset:d20", rules=as_file(FERRY.source))
    assert "Leave ruleset out" in both
    assert "Manage Channels" in await game.ana.refused(create, rules=as_file(FERRY.source))


async def test_the_builder_keeps_to_the_points(game):
    await found(game, FERRY)
    assert "4 points left" in await game.ana("/character create name:Wren")
    for label in ("Sneak 0", "Level 4", "Row 0"):
        await game.ana.press(label)
    assert "1 point over" in await game.ana.press("Level 1")
    assert "add up to 5" in await game.ana.refused(game.ana.press("Save"))
    await game.ana.press("Haggle 0")
    await game.ana.press("Level −1")
    assert "4 of 4 points spent" in (await game.ana.press("Save")).public
    assert game.sheet("Wren")["skills"] == {"Sneak": 4, "Row": 1, "Haggle": -1}


async def test_only_a_gm_goes_beyond_a_new_characters_limits(game):
    await found(game, SHIPPED["d20"])
    make = "/character create name:Ogre skills:"
    assert "between −2 and 5" in await game.ana.refused(f"{make}combat 6")
    assert "Only a GM" in await game.ana.refused(f"{make}combat 1 stats:health 40")
    assert "between −2 and 10" in await game.gm.refused(f"{make}combat 11 npc:true")
    assert "Health 40/40" in await game.gm(f"{make}combat 10, lore 9 stats:health 40 npc:true")


async def test_a_check_shows_its_sum_and_its_result(ferry):
    ferry.dice.load(4, 5)
    seen = await ferry.ana("/check sne diff:flood modifier:1")
    assert "Messy\nIt works, but you leave a trace." in seen.public
    assert "2d8 (4, 5) + Sneak 3 + modifier 1 − Flood 3 = 10" in seen.public
    ferry.dice.load(8, 1)
    assert "Scrap 4 = 13\n-# Scrap counts here" in await ferry.bo("/check row or_skill:scrap")
    assert "has no effort" in await ferry.ana.refused("/check sneak effort:3")
    assert "Calm, Choppy, Flood or a number" in await ferry.ana.refused("/check sneak diff:wet")


@pytest.mark.parametrize("typed", ["vs flood", "diff:3", "difficulty Flood (3)", "dc 3"])
async def test_a_roll_in_a_post_reads_the_files_difficulties(ferry, typed):
    ferry.dice.load(1, 1)
    assert "Sneak 3 − Flood 3 = 2" in await ferry.ana(f"/say text:Go [[check sneak {typed}]]")


async def test_odds_with_no_difficulty_show_each_one(ferry):
    seen = await ferry.ana("/odds sneak")
    assert "Clean · 28/64 · 44%" in seen
    assert "91% Calm (−1)\n84% Choppy (0)\n56% Flood (3)" in seen
    assert "56% Flood (3)" in (await ferry.ana.press("Share")).public
    assert "by difficulty" not in await ferry.ana("/odds sneak diff:flood")


async def test_bad_apples_odds_need_no_difficulty(party):
    assert "`  8%  58%  97%` Challenging (20)" in await party.ana("/odds science")


async def test_a_hidden_difficulty_and_an_npcs_sheet_stay_secret(ferry):
    await ferry.gm("/request sneak diff:flood hidden:true who:Wren")
    ferry.dice.load(4, 5)
    seen = await ferry.ana.press("Roll")
    assert "2d8 (4, 5) + Sneak 3 = 12" in seen.public
    assert "Flood" not in seen
    assert "Flood" not in await ferry.ana("/log")
    assert "Haggle 4" not in (await ferry.gm("/check haggle character:Eel")).public


async def test_a_difficulty_that_counts_dice_is_not_written_out_while_hidden(game):
    await found(game, scoring("(skill - difficulty)d6t5", "difficulties = { Grim = 2, Ok = 0 }"))
    await game.ana("/character create name:Wren skills:Aim 4")
    assert "from 0 to 2" in await game.ana.refused("/check aim diff:-9")
    assert "(Aim 4 − Grim 2)d6t5" in await game.ana("/check aim diff:grim")
    await game.gm("/request aim diff:grim hidden:true")
    assert "Grim" not in await game.ana.press("Roll")


@pytest.mark.parametrize(("theirs", "result"), [(1, "Success"), (2, "A tie"), (3, "Failure")])
async def test_the_higher_score_wins_an_opposed_check(ferry, theirs, result):
    thumb = Thumb(ferry.ana)
    await thumb.play()
    await thumb.press("Roll")
    await thumb.fill("Against someone", against="Jun", skill="Row 1")
    ferry.dice.load(5, 2, 5, theirs)
    assert f"{result} for Wren" in (await ferry.bo.press("Roll")).private


async def test_pools_are_spent_run_out_and_come_back(ferry):
    await ferry.ana("/adjust stat:nerve amount:-3")
    assert "Only a GM" in await ferry.ana.refused("/adjust stat:nerve amount:1")
    assert "Nerve 0 → 2" in await ferry.gm("/time advance days:2")
    await ferry.gm("/adjust stat:health amount:-9 character:Wren")
    assert "At 0 Health" in await ferry.ana.refused("/check sneak")


async def test_an_advance_stays_within_the_highest_level(ferry):
    await advancing(ferry, "Jun")
    assert "4 is the highest level" in await ferry.bo.refused("/chapter roll scrap")
    assert "Learns Sneak 1" in await ferry.bo("/chapter learn sneak")


async def test_a_percentile_skill_grows_by_its_own_roll(game):
    await found(game, SHIPPED["percentile"])
    await game.ana("/character create name:Wren skills:Aim 70%, Hide 40")
    await advancing(game)
    assert "Aim 70 → 75 · 2 points · 30%" in await game.ana("/chapter status")
    assert "no boosts" in await game.ana.refused("/chapter roll aim boost:1")
    game.dice.load(70, 41)
    assert "Failure: Aim stays at 70" in await game.ana("/chapter roll aim")
    await game.ana("/chapter status")
    assert "Roll 1d100 − Hide 40, for more than 0" in await game.ana.press("Hide 40 → 45")
    assert "Success: Hide 40 → 45" in await game.ana.press("Roll")
    assert game.sheet("Wren")["skill_points"] == 6
    assert "Only a GM" in await game.ana.refused("/undo")


async def test_an_advance_can_need_no_roll(game):
    await found(game, FERRY.source + '[advance]\ncost = "2 * skill"\nroll = "none"\nstep = 2')
    await game.ana("/character create name:Wren skills:sneak 3")
    await advancing(game)
    assert "Sneak 3 → 4" in await game.ana("/chapter roll sneak")
    assert (game.sheet("Wren")["skill_points"], game.dice.rolled) == (3, 0)


async def test_with_no_list_any_name_is_a_skill_and_a_slip_is_a_question(game):
    await found(game, scoring("d6 + skill", more="[skills]\nuntrained = -2\npoints = 3"))
    form = await game.ana.press("Type skills", on=await game.ana("/character create name:Wren"))
    await game.ana.submit(form, skills="juggling-2, Knife throwing 1")
    await game.ana.press("Save")
    assert "Juggling 2" in await game.ana("/check jug")
    assert "Did you mean Juggling?" in await game.ana.refused("/check jugling")
    assert "Jugling −2" in await game.ana.press("Jugling (another skill)")
    assert "Swimming −2" in await game.ana("/check swimming")
    assert "no difficulty" in await game.ana.refused("/check swimming diff:2")
    assert "d6 + Juggling 2" in await game.ana("/odds juggling")


async def test_a_character_file_has_skills_and_each_pool(ferry):
    keys = {"name": "Kit", "skills": {"sneak": 3}, "Health": 5}
    await ferry.cy("/character import", file=("kit.json", json.dumps(keys).encode()))
    (content,) = (await (await ferry.cy("/character export")).files()).values()
    wanted = {"skills": {"sneak": 3}, "health": 5, "max_health": 8, "nerve": 3, "pennies": 0}
    assert json.loads(content).items() >= wanted.items()
    for wrong, cause in (({"Health": 9}, "Only a GM"), ({"nerve": "x"}, "“nerve”")):
        file = "a.json", json.dumps(keys | {"name": "Odo"} | wrong).encode()
        assert cause in await ferry.cy.refused("/character import", file=file)


async def test_a_spreadsheet_brings_in_a_cast(ferry):
    await ferry.gm("/character import", file=("a.csv", b"Name,Scrap,Health,NPC\nRat,2,3,yes\n"))
    assert ferry.sheet("Rat")["skills"] == {"Scrap": 2}
    assert ferry.sheet("Rat")["pools"]["Health"] == {"value": 3, "full": 3}


async def test_the_rules_pages_come_from_the_file_and_its_words_stay_text(game):
    tides = '[help]\nTides = "**Twice** a day, <@1> [x](https://example.org)"'
    await found(game, FERRY.source + tides)
    assert "Messy (9 to 12): It works" in await game.ana("/rules topic:checks")
    seen = await game.ana.press("Night Ferry: tides")
    assert r"\*\*Twice\*\* a day, \<@1\> \[x\]" in seen.markdown
    assert "a day" in (await game.ana.press("Share")).public
    assert "A 20 always works" in await game.ana("/rules topic:d20")


async def test_a_game_at_every_limit_fits_discord(game):
    def words(count, stem):
        return [f"{stem}{a}{b}".ljust(40, "x") for a in "abcdefgh" for b in "abcdefgh"][:count]

    def table(names, value):
        return "\n".join(f"{name} = {value(place)}" for place, name in enumerate(names))

    skills = words(50, "S")
    parts = [
        f"[skills]\nnames = {json.dumps(skills)}\nhighest = 999\npoints = 99999",
        "[skills.notes]\n" + table(skills, lambda _: f'"{"n" * 100}"'),
        "[pools]\n" + table(words(8, "P"), lambda _: 9999),
        "[help]\n" + table(words(8, "H"), lambda _: f'"{"*" * 1500}"'),
    ]
    results = [
        f'{{ name = "{w}", from = {n}, means = "{"m" * 300}" }}'
        for n, w in enumerate(words(9, "R"))
    ]
    named = "[check.difficulties]\n" + table(words(12, "D"), lambda place: place - 99)
    rest = ", ".join([*results, '{ name = "Low" }'])
    await found(game, scoring("d20 + skill - difficulty", named, "\n".join(parts), rest))
    await game.ana("/character create name:Wren")
    await game.ana.press(f"{skills[-1]} 0")
    await game.ana.press("Level 999")
    assert "Joins the story" in await game.ana.press("Save")
    for topic in ("skills", "checks", words(8, "H")[-1]):
        await game.ana("/rules")
        assert "T: " in await game.ana.press(f"T: {topic.lower()}")
    thumb = Thumb(game.ana)
    await thumb.play()
    await thumb.press("Roll", f"{skills[-1]} 999", f"{words(1, 'D')[0]} (−99)")
    assert "999" in (await thumb.press("Roll · 100%")).public
    assert "Share" in await game.ana(f"/odds {skills[-1]}")
    await advancing(game)
    assert "Learn a new skill" in await game.ana("/chapter status")


async def test_the_book_tells_of_the_game(game):
    await found(game, SHIPPED["d20"])
    await game.ana("/character create name:Wren skills:stealth 3")
    game.dice.load(20)
    await game.ana("/say text:I creep past. [[check stealth vs hard]]")
    page = await book(game.ana)
    assert "D20" in page.text
    assert page.text.count("Critical success") >= 2  # in the story, and among the best rolls


async def test_a_variant_of_bad_apple_keeps_its_ways_under_new_names(game):
    assert "starter" not in await found(game, FURROW)
    make = "/character create name:Wren skills:"
    assert "budget is 240" in await game.ana.refused(f"{make}lore 11")
    assert "no skill called “science”" in await game.ana.refused(f"{make}science 1")
    await game.ana(f"{make}lore 8, spear 2 stats:furs 120")
    game.dice.load(3, 4)
    assert "Enough for Toil (18)" in await game.ana("/check lore")
    assert "difficulty 26" in await game.ana("/check lore effort:9 diff:ordeal")
    assert "Asks for Lore XP" in await game.ana("/trial")
    await game.ana("/practice skill:hunting hours:1")
    assert "Hunting 0 → 1" in await game.ana("/advance hunting")
    await game.ana("/orders routine:farming 2h")
    assert "+2 Farming XP" in await game.gm("/time advance days:1")
    assert "Standing 10 → 11" in await game.gm("/reward who:Wren kind:deed")
    assert "Furs −20 (120 → 100)" in await game.ana("/adjust stat:furs amount:-20")
    assert "Furs 100\nStanding 11" in await game.ana("/sheet")
    thumb = Thumb(game.ana)
    await thumb.play()
    await thumb.press("Items")
    assert "how much Standing" in await thumb.fill("Call in a favour", text="A sledge")
    assert "Standing 11 → 9" in await game.gm.press("Costs 2")
    pages = "\n".join(FURROW.topics.values())
    assert [word for word in ("Brelon", "350", "Credits", "Reputation") if word in pages] == []


async def test_a_variant_of_adventurer_keeps_to_its_list(game):
    await found(game, TRADERS)
    make = "/character create name:Wren stats:777777 skills:"
    assert "no skill called “Sword”" in await game.ana.refused(f"{make}Sword-2")
    await game.ana(f"{make}pilot (starship)-2, VaccSuit-1")
    assert game.sheet("Wren")["skills"] == {"Pilot (Starship)": 2, "Vacc Suit": 1}
    assert "counts as 0, from Pilot (Starship)" in await game.ana("/task pilot (small craft)")
    assert "no skill called" in await game.ana.refused("/task juggling")
    assert "Broker" in await game.ana.suggestions("/task skill:")
    assert "Marks 0" in await game.ana("/sheet")
    await advancing(game)
    assert "Learns Melee (Blade) 1" in await game.ana("/chapter learn melee (blade)")


async def test_a_skill_goes_from_untrained_straight_to_the_lowest_level(game):
    await found(game, edited(FERRY, "untrained = 0", "untrained = -4"))
    await game.ana("/character create name:Wren skills:row 0")
    assert "Sneak −4" in await game.ana("/check sneak")
    assert "Sneak +3 (−4 → −1)" in await game.gm("/adjust stat:sneak amount:1 character:Wren")
    await advancing(game)
    assert "Learns Scrap −1" in await game.ana("/chapter learn scrap")
