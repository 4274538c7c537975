import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.common.durations import DAY


async def test_zoning_out_and_recovering(party):
    await party.ana("/adjust stat:effort amount:-45")
    assert "[Recreation, " in (await party.ana("/check science")).public
    for line in ("/check science effort:1", "/practice skill:science hours:1"):
        assert "zoned out" in await party.ana.refused(line)
    assert "Effort 0 → 6" in await party.ana("/rest kind:recreation hours:3")
    assert "Effort 6 → 11" in await party.ana("/rest kind:entertainment")
    assert "12 hours left" in await party.ana.refused("/rest kind:recreation hours:13")


async def test_the_hospital(party):
    blow = await party.gm("/adjust stat:health amount:-30 character:Mara reason:explosion")
    assert "Health −20 (20 → 0)" in blow.public
    assert "/rest kind:treatment" in blow.public
    assert not blow.pinged
    for line in ("/check science", "/practice skill:science hours:1", "/rest kind:sleep"):
        assert "hospital" in await party.ana.refused(line)
    assert "Only a GM" in await party.ana.refused("/rest kind:treatment")
    assert "Health 0 → 5" in await party.gm("/rest kind:treatment character:Mara")
    assert "Health 5 → 7" in await party.ana("/rest kind:sleep")


async def test_a_player_may_only_worsen_their_own(party):
    await party.ana("/adjust stat:fatigue amount:2")
    await party.ana("/adjust stat:health amount:-2")
    for stat in ("health", "credits", "science", "general xp", "max effort", "skill points"):
        assert "Only a GM can raise" in await party.ana.refused(f"/adjust stat:{stat} amount:1")
    assert "Only a GM can lower" in await party.ana.refused("/adjust stat:fatigue amount:-1")
    assert "changes nothing" in await party.ana.refused("/adjust stat:health amount:0")


async def test_a_gm_corrects_any_number_within_its_bounds(party):
    await party.gm("/adjust stat:science amount:-9 character:Mara")
    await party.gm("/adjust stat:max effort amount:-10 character:Mara")
    sheet = party.sheet("Mara")
    assert (sheet["skills"]["Science"], sheet["effort"], sheet["max_effort"]) == (-1, 40, 40)
    assert "highest, 20" in await party.gm.refused("/adjust stat:health amount:1 character:Mara")
    await party.gm("/adjust stat:credits amount:1000000000 character:Mara")
    assert "cannot go above" in await party.gm.refused("/reward who:party kind:pay")


async def test_rewards(party):
    assert "Only a GM" in await party.ana.refused("/reward who:Mara kind:bonus")
    pay = await party.gm("/reward who:party kind:pay count:3")
    assert "Mara: Credits 100 → 106\nJun: Credits 100 → 106" in pay.public
    assert "no Fatigue to lose" in await party.gm("/reward who:Jun kind:victory")


async def test_the_gm_moves_the_days_on(party):
    await party.ana("/adjust stat:health amount:-10")
    await party.ana("/adjust stat:fatigue amount:5")
    await party.ana("/rest kind:sleep")
    await party.ana("/practice skill:science hours:2")
    assert "Mara 14 h left, 3 of them for practice · has slept" in await party.bo("/time show")
    assert "Only a GM" in await party.ana.refused("/time advance")

    days = (await party.gm("/time advance days:3")).public
    assert "Day 4" in days
    assert "Mara: Health 12 → 16, Effort 44 → 50, Fatigue 5 → 2" in days
    assert "Mara: Fatigue 2 → 1" in await party.gm("/time advance rested:false")
    await party.pass_time(3 * DAY)
    assert "Day 5" in await party.bo("/time show")


async def test_closed_downtime_stops_players_but_not_the_gm(party):
    await party.ana("/practice skill:science hours:1")
    assert "Only a GM" in await party.ana.refused("/time downtime open:false")
    await party.gm("/time downtime open:false")
    for line in ("/rest kind:sleep", "/practice skill:science hours:1", "/advance science"):
        assert "Downtime is closed" in await party.ana.refused(line)
    assert (await party.ana("/check science")).public
    assert (await party.gm("/rest kind:recreation character:Mara")).public
    await party.gm("/time downtime open:true")
    assert "Science 8 → 9" in await party.ana("/advance science")


async def go_real_time(party):
    """Switch on ten minutes before midnight in Tokyo, where no clocks change."""
    now = datetime.fromtimestamp(party.now(), ZoneInfo("Asia/Tokyo"))
    await party.pass_time(2 * DAY - (now.hour * 3600 + now.minute * 60 + now.second) - 600)
    await party.gm("/campaign settings real_time:true timezone:Tokyo")


async def test_real_days_pass_at_local_midnight_with_no_back_pay(party):
    await go_real_time(party)
    await party.pass_time(300)
    assert "Day 1" in await party.ana("/time show")
    await party.pass_time(600)
    assert "Day 2" in await party.ana("/time show")
    assert "Day 3" in await party.gm("/time advance")


async def test_real_days_are_their_own_entry_before_the_next_command(party):
    await go_real_time(party)
    await party.ana("/adjust stat:fatigue amount:5")
    await party.restart(downtime=2 * DAY + 3600)
    assert "− Fatigue 2" in await party.ana("/check science")
    days, check = party.journal()[-2:]
    assert (days["kind"], days["actor"], check["kind"]) == ("time", 0, "check")
    assert "3 days pass in real time" in days["text"]
    assert "cannot be undone" in await party.gm.refused(f"/undo entry:{days['number']}")
    assert "can never be undone" in await party.gm.refused(f"/undo entry:{days['number'] - 1}")


async def test_a_real_day_stands_even_when_the_command_is_refused(party):
    await go_real_time(party)
    await party.pass_time(3600)
    for _ in range(2):
        assert "Did you mean" in await party.ana("/check sceince")
    assert [entry["kind"] for entry in party.journal()].count("time") == 1


async def test_rest_that_would_restore_nothing_costs_nothing(party):
    for kind in ("sleep", "recreation", "entertainment"):
        assert "already full" in await party.ana.refused(f"/rest kind:{kind}")
    assert "already full" in await party.gm.refused("/rest kind:treatment character:Mara")


async def test_rest_stops_when_the_pool_is_full(party):
    await party.ana("/adjust stat:effort amount:-11")
    rested = await party.ana("/rest kind:recreation hours:16")
    assert "6 hours of recreation\nEffort 39 → 50" in rested
    assert "10 waking hours left" in rested


@pytest.mark.parametrize(
    "last_straw",
    [
        "/check science effort:3",
        "/practice skill:science hours:1",
        "/adjust stat:effort amount:-3",
        "/say text:[[check science effort:3]]",
    ],
)
async def test_the_card_that_empties_the_pool_has_a_button_that_refills_it(party, last_straw):
    await party.ana("/adjust stat:effort amount:-47")
    await party.ana(last_straw)
    assert "not your character" in await party.bo.refused(party.bo.press("Entertainment"))
    await party.restart()
    assert "Effort 0 → 50" in (await party.ana.press("Entertainment, 10 h: +50 Effort")).public


ZONED_OUT = ("/check science", "/practice skill:science hours:1", "/say text:[[check science]]")


async def test_refusals_and_the_sheet_offer_the_rest_that_the_day_has_room_for(party):
    await party.ana("/adjust stat:effort amount:-50")
    await party.ana("/adjust stat:hours used amount:13")
    for line in (*ZONED_OUT, "/sheet"):
        buttons = "[Recreation, 3 h: +6 Effort] [Entertainment, 3 h: +15 Effort]"
        assert buttons in await party.ana.refused(line)
    assert "[Recreation" not in await party.bo("/sheet character:Mara")
    await party.ana("/adjust stat:hours used amount:1")
    await party.ana.press("Recreation, 2 h")
    assert party.sheet("Mara")["effort"] == 4


@pytest.mark.parametrize(
    ("barring", "remedy"),
    [
        ("/time downtime open:false", "A GM can open it|until a GM opens downtime"),
        ("/adjust stat:hours used amount:16 character:Mara", "A GM starts the next day"),
    ],
)
async def test_where_rest_is_barred_the_line_says_what_a_gm_must_do(party, barring, remedy):
    await party.gm(barring)
    for line in ("/adjust stat:effort amount:-50", *ZONED_OUT, "/sheet"):
        card = await party.ana(line)
        assert re.search(remedy, card.text)
        assert "/rest" not in card
        assert "[Recreation" not in card


async def test_only_the_gm_sees_that_an_npc_has_run_out_of_effort(party):
    await party.gm("/character create name:Guard skills:fighting 6 stats:effort 5 npc:true")
    check = await party.gm("/check fighting character:Guard")
    assert "[Recreation" in check.private
    assert "Effort" not in check.public
