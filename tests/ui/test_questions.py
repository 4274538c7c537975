"""An unclear name is a private question, and a press carries on with the command."""

import pytest

from tests.harness import stored


def items(game, holder):
    return stored.documents(game.file).get(f"inventory/{holder}", {}).get("items", {})


@pytest.fixture
async def crew(party):
    """Mara, Jun, and cy's Marat."""
    await party.cy("/character create name:Marat skills:science 1")
    return party


async def test_a_press_carries_on_even_after_a_restart(crew):
    asked = await crew.gm.refused("/award who:mar skill:science xp:3 kind:study reason:mar `x`")
    assert "could be Mara or Marat" in asked
    await crew.restart()
    awarded = (await crew.gm.press("Marat")).public
    assert "mar `x`" in awarded.replace("\\", "")
    assert crew.sheet("Marat")["xp"]["Science"] == 3


async def test_a_double_tap_runs_the_command_once(crew):
    await crew.bo("/pay to:mar amount:5")
    *_, card = crew.channel.history(viewer=crew.bo.member)
    as_it_was = crew.env.backend.messages[crew.channel.id][card.id]
    buttons, embeds = as_it_was.components, as_it_was.embeds
    await crew.bo.press("Marat")
    assert as_it_was.components == []
    as_it_was.components, as_it_was.embeds = buttons, embeds
    assert "answered that question already" in await crew.bo.refused(crew.bo.press("Mara"))
    assert crew.sheet("Jun")["credits"] == 95


async def test_two_unclear_names_are_asked_about_in_turn(crew):
    await crew.gm("/award who:Jun, mar skill:sceince xp:2 kind:study")
    assert "Did you mean Science?" in await crew.gm.refused(crew.gm.press("Marat"))
    assert (await crew.gm.press("Science")).public
    assert [crew.sheet(name)["xp"].get("Science") for name in ("Mara", "Jun", "Marat")] == [
        None,
        2,
        2,
    ]


async def test_a_command_that_names_a_member_carries_on(crew):
    await crew.gm("/character transfer character:mar", player=crew.bo.member)
    assert "Marat" in (await crew.gm.press("Marat")).public
    assert "Marat" in (await crew.bo("/sheet character:Marat")).private
    assert stored.documents(crew.file)["character/3"]["owner"] == crew.bo.id


async def test_a_question_about_a_note_can_go_on_to_its_form(party):
    for title in ("The coil", "The crew"):
        await party.ana(f"/note add title:{title} text:About it")
    await party.ana("/note edit title:the c")
    assert (await party.ana.press("The crew")).result.modal


async def test_a_roll_in_a_post_is_asked_about_before_anything_is_posted(party):
    await party.ana.refused("/say text:Sceince! [[check sceince effort:1 diff:5]]")
    posted = (await party.ana.press("Science")).public
    assert "Sceince!" in posted
    assert "Science 8" in posted


async def test_a_typo_in_dice_is_mended_in_its_place(party):
    await party.ana.refused("/roll dice:1d6; 2d6+sceince+1 # sceince")
    party.dice.load(1, 2, 3)
    assert "2d6 (2, 3) + Science 8 + 1 = 14" in (await party.ana.press("Science")).public


async def test_a_secret_roll_stays_secret_after_a_question(party):
    await party.ana("/check sceince diff:20 secret:true")
    seen = await party.ana.press("Science")
    assert "Science 8" in seen.private
    assert "Science" not in seen.public


async def test_a_name_with_brackets_is_not_another_characters(party):
    assert "no character called" in await party.gm.refused("/sheet character:Mara (2)")


@pytest.mark.parametrize(
    ("added", "held"),
    [
        (["Room key (101)", "Room key (102)"], {"Room key (101)": 1, "Room key (102)": 1}),
        (["Room key", "Room key (102)"], {"Room key": 1, "Room key (102)": 1}),
        (["Arrows (20)"], {"Arrows (20)": 1}),
        (["4 x 4 truck", "plank 2 x 4"], {"4 x 4 truck": 1, "plank 2 x 4": 1}),
        (["2 x 10 foot pole", "3x rope", "Rope (3)"], {"10 foot pole": 2, "rope": 4}),
        (["2x 4 x 4 truck"], {"4 x 4 truck": 2}),
    ],
)
async def test_an_items_name_is_kept_whole(party, added, held):
    for name in added:
        await party.ana("/item add", name=name)
    assert items(party, 1) == held


@pytest.mark.parametrize(
    ("held", "typed"),
    [
        ("Key (red)", "Key (blue)"),
        ("Key (red)", "Key"),
        ("Rope ladder", "Rope"),
        ("Rope ladder", "ladder"),
        ("Lampshade", "Lamp"),
    ],
)
async def test_another_item_is_never_given_in_silence(party, held, typed):
    await party.bo("/item add name:Lamp")
    await party.ana("/item add", name=held)
    assert f"Did you mean {held}?" in await party.ana.refused("/item give to:Jun", name=typed)
    assert f"gives {held} to Jun" in (await party.ana.press(held)).public


@pytest.mark.parametrize(
    "line",
    [
        "/item give name:Room key (102) to:Jun",
        "/check skill:science +2",
        "/check skill:science 7 vs 20",
        "/roll dice:shot+1",
        "/roll dice:3x shoot",
    ],
)
async def test_no_button_would_drop_part_of_what_was_typed(party, line):
    await party.ana("/item add name:Room key")
    await party.ana("/macro save name:shoot dice:2d6+2")
    shown = len(party.ever_shown)
    assert "Did you mean" in await party.ana.refused(line)
    assert party.ever_shown[shown:] == []


async def test_a_tasks_options_are_read_or_refused_and_never_taken_for_its_skill(game):
    await game.gm("/campaign create name:Stars ruleset:adventurer")
    block = "7A7777 Army Major Medic-1 - Recon-2, Middle Passage-2"
    await game.ana("/character create name:Mara", skills=block)
    assert game.sheet("Mara")["skills"] == {"Medic": 1, "Recon": 2}
    for skill in ("medic dex difficult", "stealth +2", "medic -2", "stealth edu boon"):
        assert "other options" in await game.ana.refused("/task", skill=skill)
    rolled = (await game.ana("/task", skill="medic stat dex diff difficult")).public
    assert "Medic 1 + Dex 1 − Difficult 2" in rolled


async def test_a_column_that_says_npc_keeps_that_row_secret(game):
    await game.gm("/campaign create name:Stars ruleset:adventurer")
    cast = b"Name,UPP,Type,Credits,Skills\nVillain,777777,NPC,Cr900,Pilot 4\n"
    assert not (await game.gm("/character import", file=("cast.csv", cast))).public
    assert game.sheet("Villain")["credits"] == 900


async def test_the_start_of_a_word_still_stands_for_the_one_item(party):
    await party.ana("/item add name:3x Rope ladder")
    assert "gives Rope ladder × 2" in (await party.ana("/item give name:2x rop to:Jun")).public


async def test_what_an_npc_holds_does_not_change_what_a_player_is_asked(party):
    await party.gm("/character create name:Guard skills:fighting 1 npc:true")
    await party.gm("/item add name:Lamp character:Guard")
    await party.ana("/item add name:Lampshade")
    assert "parts with Lampshade" in (await party.ana("/item remove name:Lamp")).public


@pytest.mark.parametrize("zone", ["EST", "UTC+2", "gmt -5:30", "IST", "CAT", "WEST"])
async def test_a_time_zone_is_not_guessed_from_an_abbreviation(party, zone):
    reason = await party.gm.refused("/campaign settings", timezone=zone)
    assert "type a city" in reason
    assert "Did you mean" not in reason


async def test_search_and_rules_take_the_words_that_people_use(party):
    await party.ana("/check science diff:20 reason:The coil")
    assert "The coil" in await party.bo("/log search:sci coi")
    assert "Bad Apple: recovery" in await party.bo("/rules topic:rest")


async def test_a_minifigs_numbers_and_gear_are_not_guessed(game):
    await game.gm("/campaign create name:Bricks ruleset:bricks")
    await game.ana("/minifig create name:Hob type:fighter gear:printed armour, bowler hat")
    assert "CR cannot be adjusted" in await game.ana.refused("/adjust stat:CR amount:-1")
    await game.ana("/minifig equip add:+1 sword, axe +2")
    gear = {piece["name"]: piece["kind"] for piece in game.sheet("Hob")["gear"]}
    assert (gear["+1 sword"], gear["axe +2"]) == ("sword", "axe")
    assert "Did you mean bowler hat?" in await game.ana.refused("/minifig equip remove:bow")


CHECKS = [
    "check science effort 7 diff 20",
    "check science, effort:7, difficulty:20",
    "science effort=7 vs 20",
    "Science effort 7, DC20",
    "/check skill:science effort: 7 diff: DC 20",
    "science vs. 20 effort:7 reason:with effort 2 vs 3 goblins",
]


@pytest.mark.parametrize("line", CHECKS)
async def test_a_check_in_one_line_is_read_as_people_write_it(party, line):
    for seen in (
        await party.ana("/check", skill=line),
        await party.ana("/say", text=f"[[{line}]]"),
    ):
        assert "Science 8 + effort 7 + 2d6" in seen.public
        assert "difficulty 20" in seen.public


@pytest.mark.parametrize("roll", ["[[check science effort:7]", "[check science effort:7]]"])
async def test_a_roll_with_a_bracket_missing_is_a_question(party, roll):
    assert "bracket missing" in await party.ana.refused("/say", text=f"I try. {roll} Well?")
    assert "effort 7" in (await party.ana.press("Roll it")).public
    asked = await party.ana("/say")
    await party.ana.submit(asked, text=f"I try. {roll} Well?")
    assert f"{roll} Well?" in (await party.ana.press("Post it as text")).public
    assert party.sheet("Mara")["effort"] == 43


@pytest.mark.parametrize("text", ["/say text:Hello: you", "/say character:Mara text:Hello: you"])
async def test_a_pasted_say_is_posted_without_the_command(party, text):
    await party.ana("/say", text=text)
    assert party.journal()[-1]["text"] == "Mara: Hello: you"
