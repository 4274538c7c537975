import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.rules.arms import read_damage
from bot.rules.dice.letters import DIE_LETTERS
from bot.rules.dice.notation import parse

SKILLS = {"Stealth": 2, "तलवारबाज़ी": 3, "剣術": 1, "Скрытность": 4}
FORMS = [
    *("d20", "2d6+1d6", "2d6 +1d6", "1d20 + 2d4", "2d6+d6", "2d+3", "2d", "4dF", "d%", "d66"),
    *("4d6kh3", "6x4d6", "6 4d6", "3xd66", "2d6; 1d6", "2d6;d8", "(Stealth+1)d6"),
    *("Attack: 2d6", "(Attack) 2d6", "adv 1d20", "best 2 of 3d6", "2d6+1 vs 8", "[[2d6]]"),
    *("1d6[fire]+2d4[ice]", "[[1d6[fire]]]", "/r 2d6", "2d6+1 # climb", "2d6!+1", "2d6>=8"),
]


def read(text):
    return [str(each) for each in parse(text, SKILLS)]


def respelt(form, letter):
    return "adv".join(part.replace("d", letter) for part in form.split("adv"))


@pytest.mark.parametrize("letter", [*DIE_LETTERS, *DIE_LETTERS.upper()])
def test_every_letter_for_d_reads_as_d_does(letter):
    assert [read(respelt(form, letter)) for form in FORMS] == [read(form) for form in FORMS]


@pytest.mark.parametrize(
    "form", [form for form in FORMS if not {*form} & {*"Ac"} and "fire" not in form]
)
def test_wide_marks_read_as_narrow_ones_do(form):
    wide = "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in form)
    assert read(wide) == read(form)


@given(
    st.sampled_from(FORMS),
    st.integers(0, 20),
    st.sampled_from("\u200f\u200e\u202b\u2067\u061c\u200b\u200d\u00ad\ufeff\u2060"),
)
def test_an_invisible_mark_changes_nothing(form, place, mark):
    assert read(form[:place] + mark + form[place:]) == read(form)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("٢d٦+٣", "2d6+3"),
        ("२d६", "2d6"),
        ("d๖๖", "d66"),
        ("d٪", "d%"),
        ("1к20+3 к атаке", "1d20+3 # к атаке"),
        ("1d20+3 w ciemności", "1d20+3 # w ciemności"),
        ("1W20+2 Wahrnehmung", "1d20+2 # Wahrnehmung"),
        ("1d20 w/ advantage", "1d20 adv"),
        ("2к6+скрыт", "2d6+Скрытность"),
        ("2d6+तलवार", "2d6+तलवारबाज़ी"),
        ("２ｄ６＋剣術", "2d6+剣術"),
    ],
)
def test_other_digits_names_and_labels(typed, meant):
    assert read(typed) == read(meant)


@pytest.mark.parametrize("label", ["می\u200cروم", "👩\u200d🚀", "⚔️", "же 2к6"])
def test_a_label_keeps_the_marks_that_shape_it(label):
    assert parse(f"2d6 # {label}", {})[0].label == label


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6 и 1к6", "“1к6” looks like dice"),
        ("2d6 und W6", "“W6” looks like dice"),
        ("2d6 攻撃1d6", "“1d6” looks like dice"),
        ("2d6 と２ｄ６", "“2d6” looks like dice"),
        ("2d6 fire d%", "“d%” looks like dice"),
        ("4d6 к3", "“к3” looks like dice"),
        ("4d6к3", "4d6 can be followed by"),
        ("8d6+1k6", "write 1d6"),
        ("2d6+1T6", "write 1d6"),
        ("2d6 ー1", "could not read"),
        ("[[ [[1d4]]d6 ]]", "one roll inside another"),
    ],
)
def test_dice_that_would_not_be_rolled_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize("typed", ["2к6+1", "2W+1", "２ｄ６＋１", "\u200f٢д٦+١"])
def test_damage(typed):
    assert read_damage(typed) == "2d6+1"


@pytest.mark.parametrize(
    "roll",
    [
        *(
            "[[2к6+3]]",
            "［［2d6+3］］",
            "［［２Ｗ６＋３］］",
            "[[\u200f2d6+3]]",
            "[\u200f[2d6+3]\u200f]",
        ),
        *("[[2d6[fire]+3]]", "[[3+2d6[fire]]]", "［［3+2d6［火］］］"),
    ],
)
async def test_a_post_and_a_say_roll_it(followed, roll):
    followed.dice.load(4, 6, 5, 6)
    assert "13" in (await followed.ana.post(f"I strike. {roll} Ha.")).public
    assert "14" in (await followed.ana("/say", text=f"I strike. {roll} Ha.")).public
    assert followed.dice.rolled == 4


@pytest.mark.parametrize(
    "roll", ["[[ [[1d4]]d6 ]]", "[[[[1d4]]d6]]", "[[2d6+[[1d4]]]]", "［［［［1d4］］d6］］"]
)
async def test_a_roll_inside_another_is_refused(followed, roll):
    assert "one roll inside another" in await followed.ana.post(f"I strike. {roll}")
    assert "one roll inside another" in await followed.ana.refused("/say", text=roll)
    assert followed.dice.rolled == 0


async def test_a_missing_bracket_is_pointed_out(followed):
    for typed in ("[[2к6]", "［［２ｄ６］"):
        assert "bracket missing" in await followed.ana.post(f"I strike. {typed}")
    asked = await followed.ana("/say", text="I strike. ［［２ｄ６］")
    assert "2d6" in (await followed.ana.press("Roll it", asked)).public


async def test_macros_mentions_and_directions(followed):
    await followed.ana("/macro save name:удар dice:2к6")
    followed.dice.load(4, 6, 3, 2, 5, 6)
    assert "Rolled 12" in await followed.ana.post("Бью. [[удар+2]]")
    assert "Rolled 5" in await followed.ana.post(f"Бью. <@{followed.bot.user.id}> 2к6")
    held = followed.sheet("Mara")["credits"]
    await followed.gm.post("Вор! [[Mara -1к6 credits]] [[Mara －１ｄ６ credits]]")
    assert followed.sheet("Mara")["credits"] == held - 11


@pytest.mark.parametrize(
    ("typed", "plain"), [("２ｄ６ー１", "2d6-1"), ("2d6≧8", "2d6>=8"), ("2к6х10", "2d6x10")]
)
def test_another_keyboards_signs(typed, plain):
    assert parse(typed, {}) == parse(plain, {})
