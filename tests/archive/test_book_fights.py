"""A fight in the book: a few words for each round, and its sums in a note."""

import json
import re
from pathlib import Path

import pytest

from tests.harness import fights
from tests.harness.books import Page, book, both_readings, exported, in_order, write_post

HIT, MISS, FLOOR = (3, 3, 5, 5), (1, 1, 6, 6), (6, 6, 1, 1)  # at effort 5, Fighting 7 against 3
SAVED = Path(__file__).parents[1] / "compatibility"


async def account(player):
    """The story without its notes."""
    html = (await book(player)).html.partition("<main>")[2]
    return Page(re.sub("<aside.*?</aside>|<h2>The dice.*", "", html, flags=re.DOTALL)).text


async def attack(player, target, *faces, options="effort:5"):
    player.game.dice.load(*faces)
    return await player(f"/fight attack target:{target} {options}")


async def in_format(game, number):
    """The GM, where the journal has only the facts that this format had."""
    if number > 2:
        return game.gm
    saved, gm = json.loads(await exported(game.gm, "json")), game.other_server("gm")
    for entry in saved["journal"]:
        for fact in ("brief", "answers", "arms"):
            entry.get("facts", {}).pop(fact, None)
    await gm("/campaign import", file=("old.json", json.dumps(saved).encode()))
    return gm


@pytest.fixture
async def armed(game):
    return await fights.arm(game, "bad-apple")


@pytest.mark.parametrize("stored_as", [2, 3])
async def test_a_fight_is_told_by_rounds_around_its_posts(armed, stored_as):
    gm, ana, bo = armed.gm, armed.ana, armed.bo
    await gm("/character edit character:Raider name:Dr. Vex")
    await gm("/fight start foes:Dr. Vex x2 who:Mara, Jun")
    await attack(ana, "Dr. Vex 1", *HIT)
    await attack(bo, "Dr. Vex 1", *HIT)
    await write_post(gm, "The lamp goes out")
    await gm("/condition add who:Dr. Vex 2 name:Dazed modifier:-1")
    await gm.press("Skip", on=await gm.press("GM's screen"))
    await attack(ana, "Dr. Vex 2", *MISS, options="effort:1")
    await attack(bo, "Dr. Vex 1", *FLOOR)
    await gm("/fight end")
    gm = await in_format(armed, stored_as)
    told = [line for line in (await account(gm)).split("\n") if line]
    assert told[-6:] == [
        "A fight begins: Mara and Jun against Dr. Vex 1 and Dr. Vex 2.",
        "Round 1 Mara and Jun hit Dr. Vex 1, who is badly hurt.",
        "The lamp goes out",
        "Dr. Vex 2 is now Dazed.",
        "Round 2 Jun drops Dr. Vex 1.",
        "The fight is over after 2 rounds. Dr. Vex 1 is down.",
    ]
    for text in await both_readings(gm, "secrets:false"):
        assert in_order(
            text, "Round 2", "Mara misses Dr. Vex 2", "effort 1 + 2d6 (1, 1)", "is over"
        )
        assert not re.search("Fighting 3|Vest|Health 12", text.partition("A fight begins")[2])
    assert "Vest" in (await book(gm, "secrets:true")).story.partition("A fight begins")[2]


@pytest.mark.parametrize("by_command", [True, False])
async def test_a_post_comes_before_the_blow_that_it_strikes(armed, by_command):
    await armed.follow()
    await armed.gm.post("A door slams")
    await armed.gm("/fight start foes:Raider who:Mara, Jun")
    await attack(armed.bo, "Raider", *FLOOR)
    armed.dice.load(*FLOOR)
    words = "I lunge [[attack Raider effort:9]]"
    await (armed.ana("/say", text=words) if by_command else armed.ana.post(words))
    for text in await both_readings(armed.ana):
        assert in_order(text, "Jun hits", "I lunge", "Mara drops Raider", "The party wins")
        assert text.partition("The dice")[0].count("effort 9") == 1
        assert "Fighting/" not in text


async def test_an_undone_blow_is_not_told_and_other_rolls_stay_as_covered_as_they_were(armed):
    await armed.gm("/fight start foes:Raider who:Mara, Jun")
    await attack(armed.ana, "Raider", *FLOOR)
    await fights.undo_result(armed, "Mara hits")
    await armed.bo("/check science effort:2 secret:true")
    await armed.cy("/say text:I peek ||[[check science effort:3]]||")
    await attack(armed.ana, "Raider", *MISS)
    await write_post(armed.gm, "Boots on the stair")
    await armed.gm("/fight add foes:Raider x1")
    await armed.gm("/fight end")
    await attack(armed.bo, "Raider", *FLOOR)
    page = await book(armed.gm)
    assert in_order(page.story, "I peek", "Round 1 Mara misses.", "Raider 1 joins", "is over")
    assert not re.search("Mara hits|effort 2", page.story)
    assert re.search('"spoiler"[^/]*</b>[^<]*effort 3', page.html)
    assert re.search('"lone">[^/]*Jun hits Raider', page.html)


@pytest.mark.parametrize(
    ("ruleset", "miss", "hit"), [("adventurer", (1, 1), (4, 4, 1, 1)), ("bricks", (1, 4), (6, 1))]
)
async def test_other_games_fights_are_told_without_numbers(game, ruleset, miss, hit):
    await fights.arm(game, ruleset)
    first, second, _ = fights.PARTY[ruleset]
    await game.gm(f"/fight start foes:Raider who:{first}, {second}")
    await attack(game.ana, "Raider", *miss, options="")
    await write_post(game.gm, "Dust flies")
    await attack(game.bo, "Raider", *hit, options="")
    told = await account(game.ana)
    assert in_order(told, f"Round 1 {first} misses.", "Dust flies", f"{second} hits Raider")
    assert "d6" not in told.partition("A fight begins")[2]


async def test_a_fight_in_a_game_from_a_file(game):
    await game.gm("/campaign create name:Ours ruleset:d20")
    await game.ana("/character create name:Mara skills:combat 3")
    await game.gm("/character create name:Wolf skills:combat 1 npc:true")
    await game.gm("/fight start foes:Wolf")
    await attack(game.ana, "Wolf", 19, 2, options="")
    assert "Round 1 Mara hits Wolf." in await account(game.ana)


@pytest.mark.parametrize("stored_as", [2, 3])
async def test_damage_that_a_player_places_is_told_when_it_fells_them(game, stored_as):
    await fights.arm(game, "adventurer")
    await game.gm("/fight start foes:Raider who:Mara, Jun first:foes")
    await attack(game.gm, "Mara", 6, 6, 6, 6, options="character:Raider")
    await game.ana.press("Dex")
    assert "Round 1 Raider hits Mara. Mara is down." in await account(
        await in_format(game, stored_as)
    )


async def test_a_minifig_that_is_knocked_out_is_told_so(game):
    await fights.arm(game, "bricks")
    await game.player("di")("/minifig create name:Tam type:townie")
    await game.gm("/fight start foes:Raider who:Tam, Bron first:foes")
    await attack(game.gm, "Tam", 6, 1, options="character:Raider")
    assert "Round 1 Raider hits Tam, who is knocked out." in await account(game.ana)


@pytest.mark.parametrize("ruleset", ["bad-apple", "adventurer", "bricks", "d20"])
async def test_a_journal_of_format_2_has_its_journey_and_its_fights(game, ruleset):
    file = SAVED / "v2" / f"{ruleset}.campaign.json"
    await game.gm("/campaign import", file=(file.name, file.read_bytes()))
    told = await account(game.gm)
    assert "The party reaches Pass\n5 days from Quay · day 6\nThin air and one inn.\n" in told
    assert in_order(told, "Dummy against Guard 1.", "is over after 1 round.", "Own against Guard 1")
    assert ("Round 1 Guard 1 misses." in told) == (ruleset in ("adventurer", "d20"))
    assert not re.search("▰|Fodder|turn", told.partition("The party reaches")[2])
