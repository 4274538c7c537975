import pytest

from bot.common.text import fold
from tests.harness import stored

# A name, and another way to type it.
NAMES = [
    ("Søren", "soren"),
    ("Łucja Weiß", "lucja weiss"),
    ("Işık", "isik"),
    ("Артём", "артем"),
    ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
    ("山田太郎", "太郎"),
    ("ガイア", "ｶﾞｲｱ"),
    ("김민수", "민수"),
    ("น้ำฝน", "น้ำฝน"),
    ("सीता", "सीता"),
    ("أَحْمَد", "احمد"),
    ("דָּוִד", "דוד"),
]
each_name = pytest.mark.parametrize(("name", "typed"), NAMES, ids=[typed for _, typed in NAMES])


def items(game, holder):
    return stored.documents(game.file).get(f"inventory/{holder}", {}).get("items", {})


@each_name
async def test_a_character(followed, name, typed):
    await followed.bo(f"/character create name:{name} skills:science 5")
    assert name in await followed.gm(f"/sheet character:{typed}")
    assert name in " ".join(await followed.gm.suggestions(f"/sheet character:{typed}"))
    held = followed.sheet(name)["credits"]
    await followed.gm.post(f"So. [[give {typed} Rope]] [[{typed} -3 credits]]")
    assert items(followed, 3) == {"Rope": 1}
    assert followed.sheet(name)["credits"] == held - 3
    assert name in await followed.gm.post(f"So. [[request {typed} science vs 15]]")


@each_name
async def test_an_item_a_note_and_a_place(followed, name, typed):
    await followed.gm.post(f"So. [[give Mara {name}]]")
    assert items(followed, 1) == {name: 1}
    assert name in " ".join(await followed.ana.suggestions(f"/item remove name:{typed}"))
    seen = await followed.ana.post(f"So. [[give Jun {typed}]]")
    if "Did you mean" in seen:  # only a part of its name
        await followed.ana.press(name)
    assert items(followed, 2) == {name: 1}
    await followed.gm(f"/note add title:{name} text:Beware")
    assert "Beware" in await followed.ana(f"/note show title:{typed}")
    assert name in " ".join(await followed.ana.suggestions(f"/note show title:{typed}"))
    pack = f'name = "Map"\n[[places]]\nname = "{name}"\n'
    await followed.gm("/campaign pack", file=("map.toml", pack.encode()))
    assert name in " ".join(await followed.gm.suggestions(f"/travel to:{typed}"))
    assert name in (await followed.gm(f"/travel to:{typed}")).public


@each_name
async def test_a_skill(game, name, typed):
    await game.gm("/campaign create name:Stars ruleset:adventurer")
    await game.ana(f"/character create name:Mara stats:777777 skills:{name} 2、Pilot 1")
    await game.follow()
    assert game.sheet("Mara")["skills"] == {name: 2, "Pilot": 1}
    assert name in " ".join(await game.ana.suggestions(f"/task skill:{typed}"))
    assert name in (await game.ana(f"/roll dice:2d6+{typed}")).public
    assert name in (await game.ana.post(f"So. [[{typed}]]")).public
    assert name in await game.ana(f"/task skill:{typed}")


@pytest.mark.parametrize(
    "pair", [("Søren", "Soren"), ("Лёня", "Леня"), ("राम", "रमा"), ("ガイ", "カイ")]
)
async def test_names_that_differ_only_in_their_marks_stay_apart(followed, pair):
    for name in pair:
        await followed.bo(f"/character create name:{name} skills:science 5")
    for holder, name in enumerate(pair, 3):
        held = followed.sheet(name)["credits"]
        await followed.gm.post(f"So. [[give {name} Rope]] [[{name} -3 credits]]")
        assert items(followed, holder) == {"Rope": 1}
        assert followed.sheet(name)["credits"] == held - 3
        await followed.bo.post(f"{name}：I wave.")
        assert followed.journal()[-1]["text"] == f"{name}: I wave."


async def test_a_spelling_that_fits_two_names_is_asked_about(followed):
    for name in ("Søren", "Sören"):
        await followed.bo(f"/character create name:{name} skills:science 5")
    assert "Søren or Sören" in await followed.gm.post("So. [[give soren Rope]]")
    assert not items(followed, 3) | items(followed, 4)


@pytest.mark.parametrize("comma", "、，،")
async def test_a_list_with_other_commas(followed, comma):
    asked = await followed.gm.post(f"So. [[request Mara{comma}Jun science vs 15]]")
    assert asked.pinged == {"ana", "bo"}
    assert "Mara, Jun" in await followed.gm.suggestions(f"/request who:Mara{comma}J")


async def test_a_name_is_suggested_without_its_article_or_half_typed(party):
    for name in ("السيف", "물약"):
        await party.ana(f"/item add name:{name}")
    for typed, name in (("سيف", "السيف"), ("무", "물약")):
        assert name in " ".join(await party.ana.suggestions(f"/item remove name:{typed}"))
    assert "السيف" in await party.ana("/item remove name:سيف")


async def test_a_recap_finds_where_a_name_is_called(followed):
    await followed.cy("/character create name:太郎 skills:science 5")
    await followed.ana.post("森を歩く。" * 100 + "私は太郎を呼ぶ。")
    assert "太郎を呼ぶ" in await followed.cy("/recap")


def test_the_form_that_keys_are_stored_in_keeps_its_letters():
    assert fold("Søren Ёж İ ｶﾞ أَ") == "søren ёж i̇ ガ أَ"
