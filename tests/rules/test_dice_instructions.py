"""Instructions to dice, names in a roll, and what is left to be a label."""

import random
from contextlib import suppress

import pytest

from bot.common.errors import Ambiguous, Refusal
from bot.rules.dice import free
from bot.rules.dice.notation import parse
from tests.harness.dice import LoadedDice

VALUES = {
    "Str": 1,
    "Strength": 1,
    "Dex": -1,
    "Dexterity": -1,
    "Soc": 0,
    "Streetwise": 3,
    "Social Sciences": 3,
    "Humanities": 3,
    "Leadership": 3,
    "Advocate": 3,
    "Athletics": 4,
    "Stealth": 2,
    "Vacc Suit": 1,
    "Zero-G": 1,
    "C4 Handling": 2,
    "Gun Combat (Slug)": 2,
    "Pilot (Small Craft)": 2,
}


def rolled(text, *faces, values=VALUES):
    dice = LoadedDice(*faces or (3, 4, 1, 6, 2))
    return "; ".join(map(str, free.roll(text, values, dice)))


def reading(text):
    return "; ".join(map(str, parse(text, VALUES)))


@pytest.mark.parametrize(
    ("typed", "faces", "card"),
    [
        ("2d6+1 boon", (3, 4, 1), "3d6kh2 (3, 4; dropped 1) + 1 = 8"),
        ("2d6+1 bane", (3, 4, 1), "3d6kl2 (3, 1; dropped 4) + 1 = 5"),
        ("1d20+5 adv stealth", (3, 14), "stealth: 2d20kh1 (14; dropped 3) + 5 = 19"),
        ("1d20+5 with advantage", (3, 14), "2d20kh1 (14; dropped 3) + 5 = 19"),
        ("1d20 dis", (3, 14), "2d20kl1 (3; dropped 14) = 3"),
        ("3d6 drop lowest", (3, 4, 1), "3d6dl1 (3, 4; dropped 1) = 7"),
        ("3d6 keep highest 2", (3, 4, 1), "3d6kh2 (3, 4; dropped 1) = 7"),
        ("4d6 reroll ones", (1, 1, 2, 3, 4, 5), "4d6r1 (2, 3, 4, 5; rerolled 1, 1) = 14"),
        ("3d10t7", (7, 6, 10), "3d10t7 (7, 6, 10; counting dice at ≥7) = 2"),
        ("3d10 t7", (7, 6, 10), "3d10t7 (7, 6, 10; counting dice at ≥7) = 2"),
        ("5d6cs>=5", (5, 4, 6, 1, 5), "5d6t5 (5, 4, 6, 1, 5; counting dice at ≥5) = 3"),
        (
            "4d10 t7 f1",
            (7, 1, 9, 2),
            "4d10t7f1 (7, 1, 9, 2; counting dice at ≥7, less those at 1) = 1",
        ),
        ("4d6 k3", (3, 4, 1, 6), "4d6kh3 (3, 4, 6; dropped 1) = 13"),
        ("4d6d1", (3, 4, 1, 6), "4d6dl1 (3, 4, 6; dropped 1) = 13"),
        ("2d6e6", (6, 2, 6, 1), "2d6! (6, 2, 6, 1) = 15"),
        ("2d6 ie6", (6, 2, 6, 1), "2d6! (6, 2, 6, 1) = 15"),
        ("2d6e5", (6, 5, 5, 1), "2d6e5 (6, 5, 5, 1) = 17"),
        ("2d6xo", (6, 2, 6), "2d6eo6 (6, 2, 6) = 14"),
        ("2d6r1", (1, 1, 2, 3), "2d6r1 (2, 3; rerolled 1, 1) = 5"),
        ("2d6ro1", (1, 1, 2), "2d6ro1 (1, 2; rerolled 1) = 3"),
        ("2d6mi2", (1, 5), "2d6mi2 (2, 5; raised 1 to 2) = 7"),
        ("2d6ma5", (6, 2), "2d6ma5 (5, 2; lowered 6 to 5) = 7"),
        ("2d20-H", (3, 14), "2d20dh1 (3; dropped 14) = 3"),
        ("4d6-L", (3, 4, 1, 6), "4d6dl1 (3, 4, 6; dropped 1) = 13"),
        ("(Attack) 2d6+1", (3, 4), "Attack: 2d6 (3, 4) + 1 = 8"),
        ("(Stealth+1)d6", (3, 4, 1), "(Stealth 2 + 1)d6 (3, 4, 1) = 8"),
        ("2d6+Str", (3, 4), "2d6 (3, 4) + Str 1 = 8"),
        ("2d6+Soc", (3, 4), "2d6 (3, 4) + Soc 0 = 7"),
        ("2d6+dex", (3, 4), "2d6 (3, 4) + Dex −1 = 6"),
        ("2d6+ath", (3, 4), "2d6 (3, 4) + Athletics 4 = 11"),
        ("2d6+Gun Combat (Slug)+1", (3, 4), "2d6 (3, 4) + Gun Combat (Slug) 2 + 1 = 10"),
    ],
)
def test_the_card_shows_what_was_obeyed(typed, faces, card):
    assert rolled(typed, *faces) == card
    assert rolled(typed.upper(), *faces).lower() == card.lower()


@pytest.mark.parametrize(
    ("read", "spellings"),
    {
        "3d6kh2 + 1": "2d6 boon+1|2D+1 Boon|2d6+1 (boon)|2d6+1, with a boon|boon 2d6+1|Boon: 2d6+1",
        "3d6kl2 + 1 ≥ 8": "2d6+1 bane vs 8|2d6+1 vs 8 bane|2d6+1 bane 8+",
        "2d20kh1 + 1d4": "1d20+1d4 adv|d20adv+d4|adv d20+d4|(advantage) 1d20+1d4",
        "2d20kl1 + 5 # hide": "d20+5 hide dis|d20+5 disadv hide|d20+5 hide at disadvantage",
        "4d6kh3": "4d6 keep 3|4d6 best three|4d6 keep the 3 highest|best 3 of 4d6|4d6 top 3 of 4",
        "4d6dl1": "4d6d|4d6 d1|4d6pl1|4d6-l|4d6, drop the lowest die|4d6 drop 1|4d6 drop low",
        "3d6dl1": "3d6 droplowest|3d6 drop-lowest|3d6 without the lowest",
        "2d20kh1": "2d20 take the higher|2d20 keep best|2d20kh",
        "4d6kh3 + 2": "4d6+2 k3|4d6+2 keep highest 3|4d6 keep highest 3+2",
        "4d6r≤2dl1": "4d6r1r2d1|4d6rr<3dl|4d6 ir2 d1|4d6 drop lowest, reroll 1s and 2s",
        "4d6r1kh3 + 2": "4d6+2 r1k3|4d6+2 r<2kh3",
        "2d6ro≤2": "2d6ro<3|2d6 ro <= 2|2d6 reroll 2 or less once|2d6 re-roll once below 3",
        "2d6!": "2d6x|2d6 e|2d6!!|2d6 exploding|2d6 explode on sixes|2d6x=6",
        "2d6e≥5": "2d6e>4|2d6x>=5|2d6ie5|2d6 explode on 5+|2d6!5!6",
        "5d6t5": "5d6cs>4|5d6 T 5|5d6 count 5+|5d6 count 5s and 6s|5d6 successes on 5 or more",
        "6d10!t8f1 # stab": "6d10 e10 t8 f1 ! stab|6d10xcs>=8df=1 stab|6d10 t8 f1 ie10 stab",
        "(1d100) ≥ 8": "(d%) 8+",
        "2d6mi2": "2d6min2|2d6 min 2|2d6 minimum of 2",
        "2d6 [fire] + 1d4 [cold]": "2d6[fire]+1d4[cold]",
        "(Stealth + 1)d6kh1": "(ste+1)d6k1|( stealth + 1 ) D6 keep highest",
        "2d6; 1d4 # Hurt; 1d8; 1d8": "2d6; (Hurt) d4; 2 1d8",
        "2d6 + Vacc Suit": "2d6+VaccSuit|2d6+vacc s|2d6+suit",
        "2d6 + Gun Combat (Slug)": "2d6+gun combat(slug)|2d6+gun (sl)|2d6+gun combat|2d6+slug",
        "2d6 + Zero-G − C4 Handling": "2d6+zero-g-c4 handling",
        "2d6 + Dexterity": "2d6+de",
        "2d6 + Athletics # (the wall)": "2d6+Athletics (the wall)|2d6+ath (the wall)",
    }.items(),
)
def test_spellings_of_one_roll(read, spellings):
    assert {typed: reading(typed) for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), read
    )


def test_a_number_and_a_space_make_several_rolls():
    assert reading("6 4d6") == "; ".join(["4d6"] * 6)
    assert reading("6 d6") == "6d6"


@pytest.mark.parametrize(
    ("dice", "label"),
    [
        *(("2d6", label) for label in ("keep watch", "drop the rope", "keep low profile")),
        *(("2d6", label) for label in ("take advantage of the dark", "take the lower path")),
        *(("2d6", label) for label in ("disarm", "e-mail", "explosion", "count the guards")),
        ("1d6", "min"),
        ("(flux)", "weather"),
        ("3d6kh2 + 1", "boon"),
        ("2d20kh1", "with advantage"),
        ("4d6kh3", "drop lowest"),
        ("2d6!", "exploding"),
        ("1d20 − 1d4", "bane"),
    ],
)
def test_words_that_ask_for_nothing_are_a_label(dice, label):
    assert reading(f"{dice} {label}") == f"{dice} # {label}"


def test_anything_after_a_hash_is_a_label():
    assert reading("2d6 # boon, drop lowest t7") == "2d6 # boon, drop lowest t7"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2d6k1!", "2d6!kh1"),
        ("4d6k3r1", "4d6r1kh3"),
        ("2d6+3!", "2d6! explodes"),
        ("2d6!p", "2d6! explodes"),
        ("3d6!!k2", "3d6!kh2"),
        ("2d20 adv", "2d20kh1"),
        ("3d6 boon", "4d6kh3"),
        ("2d6 boon bane", "contradicts"),
        ("2d6+2d6 boon", "dice that it is for"),
        ("1d4-1 min 1", "1d4mi1"),
        ("2d6 best two of three", "3d6kh2"),
        ("2d6+boon", "2d6 boon"),
        ("2d6 ask a boon", "after a #"),
        ("2d6 ask a boon vs 8", "after a #"),
        ("2d6 exploding barrel", "after a #"),
        ("3d10 stealth t7", "after a #"),
        ("2d6 reroll", "4d6r1"),
        ("4d6 keep middle", "4d6kh3"),
        ("2d6 x Str", "2d6\\*2"),
        ("2d6 ! +1", "2d6! explodes"),
        ("4d6 less the lowest", "4d6dl1"),
        ("3d6 kh2xStr>3", "could not read"),
        ("2d6 twice", "6 4d6"),
        ("3d6>3f1", "4d10 t7 f1"),
        ("4d10 f1", "4d10 t7 f1"),
        ("4d10 t3 f5", "both"),
        ("1d20cs>19", "not marked"),
        ("flux boon", "rolled plain"),
        ("4dF t1", "rolled plain"),
        ("2d6t8", "faces are 1 to 6"),
        ("2d6mi7", "1 to 6"),
        ("2d6r<7", "2d6ro"),
        ("2d6e>1", "2d6eo≥2"),
        ("1d2!r1", "half"),
        ("(Dex+1)d6", "comes to 0 dice"),
        ("(Stealth*101)d6", "comes to 202 dice"),
        ("(Stealth*100)d6+d6", "the limit is 200"),
        ("20x5d6+1; 1d6", "1 to 20 rolls"),
        ("(1d4)d6", "Roll 1d4 first"),
        ("2d6+Pilot (Spacecraft)", "no skill called “Pilot \\(Spacecraft\\)”"),
    ],
)
def test_a_refusal_shows_the_nearest_form_or_the_limit(typed, advice):
    with pytest.raises(Refusal, match=advice):
        rolled(typed)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("2d6+st", {"2d6 + Strength", "2d6 + Streetwise", "2d6 + Stealth"}),
        ("d6+Stre;  d4", {"1d6 + Strength; 1d4", "1d6 + Streetwise; 1d4"}),
        ("4d6 - L", {"4d6dl1", "4d6 − Leadership"}),
        ("1d20+adv", {"2d20kh1", "1d20 + Advocate"}),
        ("2d6+d", {"2d6 + 1d6", "2d6 + Dexterity"}),
        ("(Stealth) d6", {"1d6 # Stealth", "(Stealth)d6"}),
    ],
)
def test_each_answer_to_a_question_is_a_roll(typed, readings):
    with pytest.raises(Ambiguous) as asked:
        rolled(typed)
    answers = [typed.replace(asked.value.typed, each) for each in asked.value.meanings.values()]
    assert set(map(reading, answers)) == readings


def test_an_exact_name_wins_over_notation():
    assert rolled("2d6-L", values={"L": 2}) == "2d6 (3, 4) − L 2 = 5"


def test_only_plain_2d6_counts_for_luck():
    def pairs(text):
        return free.roll(text, VALUES, LoadedDice(3, 4, 2))[0].pairs

    assert pairs("2d6+Str") == pairs("(Stealth)d6") == ((3, 4),)
    for typed in ("2d6 boon", "1d6 adv", "2d6r1", "2d6mi2", "2d6t5", "2d6e5", "2d6k2"):
        assert pairs(typed) == ()


def test_dice_that_never_stop_are_stopped():
    dice = LoadedDice(*[1] * 500)
    free.roll("2d6r1", {}, dice)
    assert dice.rolled == 102
    assert "stopped at 50 extra dice" in rolled("1d6e1", *[1] * 500)


def test_a_target_that_could_be_a_count_says_that_it_is_not():
    hints = [free.roll(text, {}, LoadedDice())[0].hint for text in ("5d10>=7", "2d6>=5", "3d6>9")]
    assert hints == ["That judged the total. Type 5d10cs≥7 to count dice.", "", ""]


POOLS = ["2d6", "d20", "4d10", "3D", "(Stealth+1)d6", "4dF", "d66", "flux"]
INSTRUCTIONS = [
    *("", "", "", "!", "e5", "xo", "r1", "ro<3", "r2r4", "mi2", "ma5", "k2", "-L", " dh1", "t5"),
    *(" t6 f1", "cs<3", "cs=3df>4", " boon", " adv", " reroll 1s and 3s", " drop lowest"),
]
TERMS = ["", "", "+1", "*2", "-Dex", "+gun (slug)", " / (1+ath)", "+5 effort+2 luck", "+-d4"]
ENDINGS = ["", "", " vs 8", "<-2", " 8+ climb", " keep watch", " # boon", " bane", " hide adv"]


def test_a_roll_printed_and_read_again_is_the_same_roll():
    chance, formulas = random.Random(13), []
    for _ in range(1500):
        parts = (
            ["", "", "(Attack) ", "2*", "Hit: "],
            POOLS,
            INSTRUCTIONS,
            INSTRUCTIONS,
            TERMS,
            ENDINGS,
        )
        with suppress(Refusal):
            formulas += parse("".join(map(chance.choice, parts)), VALUES)
    assert len(formulas) > 300
    for formula in formulas:
        assert parse(str(formula), VALUES) == [formula]


@pytest.mark.parametrize(
    "text",
    [
        *("2d6 and add 3", "2d6 DM 2", "2d6 with a bonus of 2", "2d6 target 8", "d100 under 45"),
        *("1d20+5 vs AC 15", "4d6 drop lowset", "1d20 advantge", "2d6 explodng"),
    ],
)
def test_a_modifier_in_words_or_a_misspelt_instruction_is_never_a_label(text):
    with pytest.raises(Refusal, match="as an instruction"):
        parse(text, {})


@pytest.mark.parametrize("label", ["exploring the vantage", "drop loot", "climb over the wall"])
def test_words_that_only_resemble_an_instruction_are_a_label(label):
    assert parse(f"2d6 {label}", {})[0].label == label
