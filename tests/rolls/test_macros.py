"""Checks that are made again: the Again button, saved checks, and macros that a GM shares."""

import json

from tests.harness import stored
from tests.harness.panel import Thumb

SCAN = "/macro save name:scan dice:check science effort 3 vs 15"


async def test_again_repeats_every_choice_once(party):
    await party.ana("/character trait skill:science name:chemist bonus:4")
    party.dice.load(3, 4, 3, 4)
    first = await party.ana(
        "/check eng or_skill:sci effort:2 diff:17 trait:chem modifier:-1 reason:The coil"
    )
    ana = Thumb(party.ana)
    await ana.play()
    (pressed,) = (each for label, each in party.ever_shown if label.startswith("Again"))
    again = await ana.press("Again")
    (working,) = (line for line in first.public.splitlines() if "2d6" in line)
    assert "chemist" in working
    assert working.replace("48/50", "46/50") in again.public
    assert "The coil" not in again.public
    assert "has rolled since" in await party.ana.refused(party.ana.use_control(pressed))


async def test_again_passes_over_secret_and_requested_rolls(party):
    await party.ana("/check science effort:1 diff:10")
    await party.ana("/check athletics effort:2 diff:15 secret:True")
    await party.gm("/request skill:engineering diff:23 hidden:True")
    await party.ana.press("3")
    assert "[Again: Science, effort 1, Easy (10)]" in await party.ana("/play")
    assert "Again" not in await party.bo("/play")


async def test_again_is_not_offered_without_the_effort(party):
    await party.ana("/check science effort:5 diff:10")
    await party.ana("/adjust stat:effort amount:-41")
    assert "Again" not in await party.ana("/play")


async def test_a_saved_check_rolls_from_the_panel_a_command_and_a_post(followed):
    ana = Thumb(followed.ana)
    await followed.ana("/check science effort:3 diff:15")
    await ana.play()
    await ana.press("Roll")
    assert not (await ana.fill("Save my last check", name="scan")).public
    await followed.restart()
    await ana.play()
    rolls = [
        await ana.press("Roll", "scan"),
        await followed.ana("/roll dice:scan"),
        await followed.ana.post("I look. [[scan]]"),
        await followed.ana("/say text:I look. [[scan]]"),
    ]
    assert all("Science 8 + effort 3 + 2d6" in each.public for each in rolls)
    assert followed.sheet("Mara")["effort"] == 50 - 5 * 3
    assert "nothing can be added" in await followed.ana.refused("/roll dice:scan+1")
    assert "scan" not in await followed.bo("/macro list")


async def test_a_shared_macro_uses_each_players_own_sheet(party):
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Prep", "Macros")
    shared = await gm.fill("New macro", name="scan", dice="check science effort 3 vs 15")
    assert "shared with the table" in shared.public
    assert "Science 8 + effort 3" in (await party.ana("/roll dice:scan")).public
    assert "Science 3 + effort 3" in (await party.bo("/roll dice:scan")).public
    await party.bo("/macro save name:Scan dice:1d20")
    assert "1d20" in (await party.bo("/roll dice:scan")).public


async def test_only_a_gm_shares_and_undo_takes_it_back(party):
    assert "Only a GM" in await party.ana.refused(f"{SCAN} shared:True")
    await party.gm(SCAN)
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Prep", "Macros", "scan")
    assert "scan" in await party.ana("/macro list")
    assert "Only a GM" in await party.ana.refused("/macro delete name:scan")
    await party.gm("/undo")
    assert "scan" not in await party.ana("/macro list")


async def test_macros_and_the_last_check_come_through_an_export(party):
    await party.gm(f"{SCAN} shared:True")
    await party.ana("/check athletics or_skill:science effort:2 diff:10")
    ((name, file),) = (await (await party.gm("/campaign export format:json")).files()).items()
    assert json.loads(file)["documents"]["macro"][0]["shared"]
    await party.gm("/campaign import", file=(name, file))
    assert "Again: Athletics or Science, effort 2, Easy (10)" in await party.ana("/play")
    assert "Science 3 + effort 3" in (await party.bo("/roll dice:scan")).public


async def test_forget_me_takes_a_gms_shared_macros(party):
    await party.gm("/macro save name:omen dice:1d6 # hush shared:True")
    assert "omen" in await party.ana("/macro list")
    await party.gm("/forget-me")
    await party.gm.press("Erase it all")
    assert "omen" not in await party.ana("/macro list")
    assert b"hush" not in stored.raw_bytes(party.file)


async def test_again_keeps_a_skill_that_begins_like_another(game):
    await game.gm("/campaign create name:Vale ruleset:adventurer")
    await game.ana("/character create name:Bran skills:Gun Combat-3")
    await game.ana('/task skill:"Gun"')
    ana = Thumb(game.ana)
    await ana.play()
    assert "Gun Combat" not in (await ana.press("Again")).public
    await game.ana("/task skill:dex")
    await ana.play()
    assert "Dex" in (await ana.press("Again: Dex")).public


async def test_a_shared_macro_may_name_a_skill_and_stays_shared_when_changed(party):
    await party.gm("/macro save name:stab dice:2d6+Fighting shared:True")
    await party.gm("/macro save name:stab dice:3d6+Fighting")
    rolled = (await party.bo("/roll dice:stab")).public
    assert "3d6" in rolled
    assert "Fighting 7" in rolled
    assert "Leave character out" in await party.gm.refused(
        "/macro save name:x", dice="check science character:Mara"
    )


async def test_an_old_form_does_not_save_a_newer_check(party):
    await party.ana("/check science effort:3")
    ana = Thumb(party.ana)
    await ana.play()
    form = await ana.press("Roll", "Save my last check")
    await party.ana("/check athletics effort:9")
    assert "has rolled since" in await party.ana.refused(party.ana.submit(form, name="scan"))


async def test_an_import_checks_a_requests_second_skill(party):
    await party.gm("/request skill:science or_skill:engineering")
    ((name, file),) = (await (await party.gm("/campaign export format:json")).files()).items()
    damaged = file.replace(b'"or_skill":"Engineering"', b'"or_skill":"Basketry"')
    assert "Basketry" in await party.gm.refused("/campaign import", file=(name, damaged))
