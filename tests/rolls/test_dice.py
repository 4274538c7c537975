async def test_a_check_shows_the_result_first_and_is_coloured_by_it(party):
    party.dice.load(3, 4, 1, 1)
    success = await party.ana("/check science diff:15 reason:the ore")
    assert success.public.splitlines() == [
        "Mara",
        "Notable Success",
        "“the ore”",
        "It works, and you gain something extra.",
        "-# Science 8 + effort 5 + 2d6 (3, 4) − difficulty 15 = +5 · Effort 45/50",
        "#3",
    ]
    failure = await party.ana("/check crafts or_skill:athletics modifier:-2 diff:epic")
    assert "Athletics 4 + effort 5 + 2d6 (1, 1) − modifier 2 − difficulty 40 = −31" in failure
    assert success.messages[0].embeds[0].colour != failure.messages[0].embeds[0].colour


async def test_a_slip_costs_nothing(party):
    for options, reason in {
        "sceince": "Did you mean Science?",
        "science diff:hard": "Use a number from 0 to 99",
        "science trait:chemist": "/character trait",
        "science or_skill:magic": "no skill called “magic”",
        f"science reason:{'x' * 501}": "limit is 500",
    }.items():
        assert reason in await party.ana.refused(f"/check {options}")


async def test_a_gm_with_no_character_is_told_to_name_one(party):
    assert "character option" in await party.gm.refused("/check science")


async def test_the_channel_picks_the_character_and_the_game(party):
    elsewhere = party.guild.create_text_channel("elsewhere")
    await party.gm.at(elsewhere)("/campaign create name:Far Trader ruleset:adventurer")
    ana = party.ana.at(elsewhere)
    await ana("/character create name:Kell skills:Sword-2")
    assert "Use /task here" in await ana.refused("/check science")
    assert (await ana("/roll 2d6+sword")).public.startswith("Kell")
    assert (await party.ana("/check science")).public.startswith("Mara")


async def test_a_roll_stands_when_its_reply_fails(party):
    party.env.inject_error("POST", "/interactions/*/callback", status=403, code=50001)
    await party.type(party.ana.member, "/check science reason:unanswered")
    assert party.sheet("Mara")["effort"] == 45
    assert "unanswered" in await party.ana("/log")


async def test_odds_are_exact_free_and_shareable(party):
    await party.ana("/character trait skill:science name:hasty bonus:-1")
    await party.ana("/character trait skill:science name:chemist bonus:4")
    assert "`7` 🟩🟩🟩🟩🟦🟦🟦🟧🟧 83%" in await party.ana.refused("/odds science diff:20")
    await party.ana("/odds science diff:challenging trait:chemist")
    shared = (await party.ana.press("Share")).public
    assert "Science against Challenging (20)\nScience 8 + chemist 4 + effort + 2d6" in shared
    assert "`3` 🟩🟩🟩🟩🟦🟦🟦🟧🟧 83%" in shared
    assert "🟧 Partial Failure\n`15 10 6  3  1  0  0  0  0`" in shared


async def test_free_dice_need_no_character(game):
    game.dice.load(3, 4, 5, 6, 1)
    assert "Success (+1)" in (await game.cy("/roll 2d6+2 vs 8")).public
    assert "Rolled 11, 1" in await game.cy("/roll 2d6; 1d6")
    assert "1 to 200 dice" in await game.cy.refused("/roll 9999999d999999999")
    assert "your character's sheet" in await game.cy.refused("/roll 2d6+Athletics")


async def test_a_free_roll_reads_the_sheet_and_spends_nothing(party):
    party.dice.load(3, 4)
    assert "2d6 (3, 4) + Athletics 4 = 11" in await party.ana("/roll 2d6+athletics")
    assert party.sheet("Mara")["effort"] == 50


async def test_the_largest_roll_fits_discord_whole(game):
    game.dice.load(*[9999] * 200)
    roll = await game.cy(f"/roll 20x10d10000 # {'*' * 280}")
    assert roll.text.count("= 99990") == 20


async def test_macros_are_each_players_own(party):
    await party.ana("/macro save name:Attack dice:(2d6+1)*2")
    await party.ana("/macro save name:attack dice:(2d6)+Athletics")
    await party.restart()
    assert "1 macro" in await party.ana("/macro list")
    for typed in ("ATTACK", *await party.ana.suggestions("/roll dice:")):
        assert "+ Athletics 4 =" in (await party.ana("/roll", dice=typed)).public
    assert "Did you mean attack?" in await party.ana.refused("/roll atack")
    assert "could not read “attack” as dice" in await party.bo.refused("/roll attack")

    await party.ana("/macro delete name:att")
    assert "None yet" in await party.ana("/macro list")


async def test_a_macro_takes_a_modifier_unless_it_would_be_lost(party):
    await party.ana("/macro save name:off-hand dice:2d6+1")
    party.dice.load(3, 4)
    assert "+ 1 − 2 = 6, needing ≥ 8" in await party.ana("/roll off-hand-2 vs 8")
    await party.ana("/macro save name:climb dice:2d6 # rope")
    assert "nothing can be added" in await party.ana.refused("/roll climb+2")


async def test_a_macro_that_could_not_be_rolled_is_not_saved(party):
    assert "sides" in await party.ana.refused("/macro save name:bad dice:1d0")
    assert "as dice" in await party.ana.refused("/macro save name:d6 dice:2d6")
