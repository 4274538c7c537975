"""Conditions that change a number, last a rolled time, or end with a turn."""

import json

import pytest

from bot.common.durations import DAY
from tests.harness import fights


def health(game, name="Mara"):
    return game.sheet(name)["health"]


def conditions_of(game, name):
    return [each["name"] for each in game.sheet(name).get("conditions", [])]


async def end_the_round(game):
    """Of a fight between Mara and Jun, and the Raiders."""
    await game.ana("/turn next")
    await game.bo("/turn next")
    await game.gm.press("End turn")
    return await game.gm.press("All 2")


async def test_a_change_is_made_once_for_each_round_that_it_lasts(fight):
    whole = health(fight)
    given = await fight.gm("/condition add who:Mara name:Poisoned each:-1d4 health lasts:2 rounds")
    assert "Mara is now Poisoned (−1d4 Health each round, 2 rounds)" in given.public
    fight.dice.load(3, 2)
    assert "Mara: Health −3 from Poisoned, 1d4 (3)" in (await end_the_round(fight)).public
    assert "Mara is no longer Poisoned" in (await end_the_round(fight)).public
    await end_the_round(fight)
    assert health(fight) == whole - 5


async def test_an_order_of_turns_makes_the_change_too(party):
    await party.gm("/turn start order:any")
    await party.gm("/condition add who:Mara name:Bleeding each:2 damage")
    await party.ana("/turn next")
    assert "Mara: 2 damage from Bleeding" in (await party.bo("/turn next")).public


@pytest.mark.parametrize("ruleset", ["bad-apple", "adventurer", "bricks"])
async def test_a_change_can_win_the_fight_in_one_message(game, ruleset):
    await fights.arm(game, ruleset)
    await game.gm(f"/fight start foes:Raider who:{fights.PARTY[ruleset][0]}")
    await game.gm("/condition add who:Raider name:Burning each:-19 health")
    await game.ana("/turn next")
    seen = await game.gm("/turn next")
    last = [each for each in seen.messages if each.id in seen.posted and not each.flags.ephemeral]
    assert len(last) == 1
    assert "The party wins" in seen.public
    assert "from Burning" in seen.public
    assert "After 1 round" in seen.public


async def test_players_learn_of_damage_to_a_foe_but_of_no_other_number(fight):
    await fight.gm("/condition add who:Raider 1 name:Bleeding each:-2 health")
    given = await fight.gm("/condition add who:Raider 2 name:Hexed each:-3 effort")
    assert "Effort" not in given.public.partition("The party")[0]
    seen = await end_the_round(fight)
    assert "Raider 1 (hurt): Health −2 from Bleeding" in seen.public
    assert "from Hexed" not in seen.public + (await fight.ana("/log")).text


async def test_a_secret_condition_is_not_named_when_it_bites(party):
    cellar = await party.thread("cellar", private=True)
    for player in (party.gm, party.ana):
        await party.bot.http.add_user_to_thread(cellar.id, player.id)
    await party.gm.at(cellar)("/condition add who:Mara name:Cursed each:-2 health each day")
    await party.gm.at(cellar)("/condition add who:Mara name:Robbed each:-7 credits each day")
    seen = (await party.gm("/time advance rested:False")).public
    assert "Health −2" in seen
    assert not any(word in seen for word in ("Cursed", "Robbed", "Credits"))


async def test_several_days_at_once_come_to_the_same_as_one_by_one(party):
    await party.gm("/condition add who:party name:Fever each:-4 health lasts:3 days")
    await party.gm("/time advance days:5")
    at_once = party.sheet("Mara")
    await party.gm("/undo")
    for _ in range(5):
        await party.gm("/time advance")
    assert party.sheet("Mara") == at_once
    assert not conditions_of(party, "Mara")


async def test_days_tell_the_total(party):
    await party.gm("/condition add who:Mara name:Fever each:-4 health lasts:3 days")
    seen = (await party.gm("/time advance days:5")).public
    assert f"Health −12 from Fever; with recovery, Health 20 → {health(party)}" in seen
    assert "no longer Fever" in seen


async def test_a_real_day_that_bites_is_told_and_rings_nobody(party):
    await party.gm("/campaign settings real_time:True")
    await party.gm("/condition add who:Mara name:Fever each:-4 health each day")
    await party.pass_time(DAY + 60)
    await party.bo("/sheet")
    seen = await party.pass_time(60)
    assert "Health −4 from Fever" in seen.public
    assert not seen.pinged


async def test_with_nothing_to_go_by_it_asks_whether_rounds_or_days_are_meant(party):
    asked = await party.gm("/condition add who:Mara name:Fever each:-1 health")
    assert not conditions_of(party, "Mara")
    assert "−1 Health each day" in (await party.gm.press("Each day", on=asked)).public


async def test_a_player_cannot_give_or_import_a_change_that_helps(party):
    line = "/condition add who:Mara name:Rich each:{}5 credits a day"
    assert "Only a GM" in await party.ana.refused(line.format("+"))
    assert "−5 Credits each day" in (await party.ana(line.format("-"))).public
    (data,) = (await (await party.ana("/character export")).files()).values()
    file = json.loads(data) | {"name": "Twin"}
    file["conditions"][0]["each"]["is_gain"] = True
    upload = ("twin.json", json.dumps(file).encode())
    assert "GM's to give" in await party.ana.refused("/character import", file=upload)


async def test_a_rolled_time_is_rolled_for_each_and_only_a_gm_takes_it_back(party):
    party.dice.load(3, 1)
    seen = (await party.gm("/condition add who:party name:Dazed lasts:1d4 rounds")).public
    assert "Mara is now Dazed (3 rounds)" in seen
    assert "Jun is now Dazed (1 round)" in seen
    assert "Jun: Lasts 1d4 (1)" in seen
    await party.ana("/condition add who:Mara name:Drunk lasts:1d6 days")
    assert "a roll of the dice" in await party.ana.refused("/undo")


async def test_it_ends_with_that_turn_though_the_side_has_more_to_take(fight):
    seen = await fight.gm("/condition add who:Raider 1 name:Dazed lasts:Mara's next turn")
    assert "Dazed (until the end of Mara's next turn)" in seen.public
    seen = await fight.ana("/turn next")
    assert "Raider 1 is no longer Dazed" in seen.public
    assert not any(each.id in seen.posted for each in seen.messages if not each.flags.ephemeral)
    await fight.ana("/undo")
    assert conditions_of(fight, "Raider 1") == ["Dazed"]


async def test_their_own_attack_is_still_made_under_it(fight):
    await fight.gm("/condition add who:Mara name:Dazed modifier:-2 lasts:their next turn")
    assert "Dazed 2" in await fight.ana("/fight attack target:Raider 1 effort:1")
    assert not conditions_of(fight, "Mara")


async def test_a_turn_that_is_under_way_is_not_the_next(fight):
    await fight.ana("/condition add who:Mara name:Reckless lasts:until the end of my next turn")
    await end_the_round(fight)
    await fight.bo("/turn next")
    assert conditions_of(fight, "Mara") == ["Reckless"]
    assert "no longer Reckless" in (await fight.ana("/turn next")).public


async def test_it_goes_with_the_round_if_that_turn_never_comes(fight):
    await fight.gm("/fight add foes:Raider x1")
    await fight.gm("/condition add who:Mara name:Held lasts:Raider 3's next turn")
    await fight.gm("/fight remove who:Raider 3")
    assert "Held (1 round)" in await fight.ana("/sheet")
    assert "no longer Held" in (await end_the_round(fight)).public


async def test_a_turn_in_an_order_of_turns_ends_it(party):
    line = "/condition add who:Jun name:Covered lasts:Mara's next turn"
    assert "no fight or order of turns" in await party.gm.refused(line)
    await party.gm("/turn start")
    await party.gm(line)
    assert "Jun is no longer Covered" in (await party.ana("/turn next")).public


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Mara Poisoned each:-1d4 health lasts:3 rounds", "(−1d4 Health each round, 3 rounds)"),
        ("Mara Poisoned -1d4 health for 3 rounds", "(−1d4 Health each round, 3 rounds)"),
        ("Mara Poisoned -2 takes 1 damage a round", "Poisoned −2 (1 damage each round)"),
        ("Mara Poisoned -1 effort each day 2 days", "(−1 Effort each day, 2 days)"),
        (
            "Mara Poisoned 1d6 acid damage each round for 2 rounds",
            "(1d6 damage each round, 2 rounds)",
        ),
        ("Mara Poisoned 1 hit each round", "Poisoned (1 damage each round)"),
        (
            "Mara Poisoned takes 2 damage at the start of each turn",
            "Poisoned (2 damage each round)",
        ),
        ("Mara Poisoned +2 hp/round 3 rounds", "(heals 2 each round, 3 rounds)"),
        (
            "Mara Poisoned ongoing 5 damage for the fight",
            "(5 damage each round, until the fight ends)",
        ),
        ("Mara Poisoned -2 fighting until end of round", "−2 to Fighting (1 round)"),
        ("Mara Poisoned heals 1 a day for a week", "(heals 1 each day, 7 days)"),
        ("Mara Poisoned regenerates 2 each round", "Poisoned (heals 2 each round)"),
        ("Mara Poisoned 1d4 healing daily until cured", "Poisoned (heals 1d4 each day)"),
        ("Mara Poisoned -1 a day", "Poisoned −1 (1 day)"),
        ("Mara Poisoned 1d4 rounds", "Poisoned (2 rounds)"),
        ("Mara Poisoned until the end of Raider 1's next turn", "end of Raider 1's next turn)"),
        ("Mara Poisoned -2 until Jun's next turn ends", "−2 (until the end of Jun's next turn)"),
    ],
)
async def test_a_post_can_give_them(fight, words, told):
    await fight.follow()
    fight.dice.load(2)
    seen = await fight.gm.post(f"The fangs sink in. [[condition {words}]]")
    assert "Mara is now Poisoned" in seen.public
    assert told in seen.public


@pytest.mark.parametrize(
    ("words", "answer", "told"),
    [
        ("condition Mara Blessed +1d4 for 3 rounds", "Keep it", "Blessed +1d4 (3 rounds)"),
        (
            "condition Mara Winded -2 effort 2 rounds",
            "-2 effort each round",
            "(−2 Effort each round, 2",
        ),
        (
            "condition Mara Enraged +2 damage for the fight",
            "Leave it out",
            "Enraged (until the fight",
        ),
        ("condition Mara Cut 2 damage for 3 rounds", "They take it", "(2 damage each round, 3"),
        ("Mara is on fire for 1d4 rounds", "Give that", "Mara is now On fire ("),
    ],
)
async def test_a_post_asks_where_a_number_might_do_nothing(fight, words, answer, told):
    await fight.follow()
    await fight.gm.post(f"[[{words}]]")
    assert not conditions_of(fight, "Mara")
    assert told in (await fight.gm.press(answer)).public


async def test_some_end_with_the_fight_or_the_turns(fight):
    await fight.gm("/condition add who:Mara name:Raging lasts:the fight")
    await fight.gm("/condition add who:Mara name:Cursed")
    await end_the_round(fight)
    assert conditions_of(fight, "Mara") == ["Raging", "Cursed"]
    await fight.gm("/fight end")
    await fight.gm("/turn start who:Mara, Jun")
    await fight.gm("/condition add who:Mara name:Exposed lasts:Jun's next turn")
    await fight.gm("/turn end")
    assert conditions_of(fight, "Mara") == ["Cursed"]


async def test_the_form_offers_them(fight):
    asked = await fight.gm.press("Add a condition", on=await fight.gm.press("GM's screen"))
    seen = await fight.gm.submit(
        asked, who="Mara", name="Burning", modifier="−1, 1d4 damage each round", lasts="2 rounds"
    )
    assert "Burning −1 (1d4 damage each round, 2 rounds)" in seen.public


async def test_repeated_damage_is_not_taken_for_a_single_blow(fight):
    await fight.follow()
    seen = await fight.gm.post("[[Mara takes 1 poison damage each day for 2 days]]")
    assert ("needs a condition with a name" in seen, health(fight)) == (True, 20)
