"""A phone sends a pasted command whole, inside its first option."""

SUM = "Science 8 + effort 7 + 2d6 (3, 4) − difficulty 20 = +2"


async def test_pasted_options_work_as_separate_ones(party):
    for pasted in (
        "science effort:7 diff:20",
        "/check skill:science effort:7 diff:20",
        "Science (8) Effort: 7 Diff: Challenging (20)",
        "diff:DC 20 skill:sci effort:7 · 83% to succeed (30/36) secret:no",
        "science, effort:7, difficulty:20",
    ):
        party.dice.load(3, 4)
        assert SUM in (await party.ana("/check", skill=pasted)).public, pasted


async def test_pasted_options_join_those_given_apart(party):
    party.dice.load(3, 4)
    check = await party.ana("/check", skill="science effort:7 reason:Note: the ore", diff="20")
    assert SUM in check
    assert "“Note: the ore”" in check


async def test_a_pasted_secret_stays_secret(party):
    check = await party.ana("/check", skill="science diff:20 secret:True")
    assert "difficulty 20" in check.private
    assert "2d6" not in check.public


async def test_a_whole_character_can_be_pasted(game):
    await game.ana("/character create", name="Mara skills:Science: 8; Crafts=2 stats:health 25")
    sheet = game.sheet("Mara")
    assert (sheet["skills"], sheet["health"]) == ({"Science": 8, "Crafts": 2}, 25)


async def test_pasted_options_are_held_to_the_same_limits(party):
    for pasted, reason in {
        "science effort:12": "from 1 to 9, not 12",
        "science effort:lots": "a whole number",
        "science effort:3 effort:4": "twice",
        "science secret:maybe": "True or False",
        "science modifier:−11": "from -10 to 10",
        "effort:3": "Name the skill",
    }.items():
        assert reason in await party.ana.refused("/check", skill=pasted)
    assert "twice" in await party.ana.refused("/check", skill="science effort:3", effort=4)
