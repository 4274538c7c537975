"""The rules of a rolled life, against the tables' own chances."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from bot.common.errors import Refusal
from bot.rules.adventurer.careers import choices, living, outcome
from bot.rules.adventurer.careers.life import Life, Service, Stage
from bot.rules.adventurer.ruleset import Adventurer
from bot.rules.adventurer.stats import STATS, Characteristic
from bot.rules.registry import game_from
from bot.rules.ruleset import Maker
from tests.game_files.examples import DOCS, TRADERS, edited
from tests.harness.dice import LoadedDice

GAME = Adventurer()
RULES = GAME.life_rules()
SPACERS = game_from((DOCS / "examples" / "spacers.toml").read_text("utf-8"))
PASS, FAIL, EVENT = (5, 5), (1, 2), (1,)


def aged_18(upp="777777", **fields):
    values = (int(digit, 16) for digit in upp)
    stats = {n: Characteristic(current=v, full=v) for n, v in zip(STATS, values, strict=True)}
    return Life(stats=stats, **fields)


def serving(career, terms=1, rank=0, upp="777777", **fields):
    """At the end of a term, and free to stay."""
    service = Service(career=career, terms=terms, years=4 * terms, rank=rank)
    usual = {"stage": Stage.STAYING, "terms": terms, "age": 18 + 4 * terms, "services": [service]}
    return aged_18(upp, **usual | fields)


def offered(life, rules=RULES):
    return {each.label: each for each in choices.open_now(life, rules)}


def after(life, label, *faces, rules=RULES):
    """The choice must take just these dice."""
    dice = LoadedDice(*faces)
    life = choices.made(life, offered(life, rules)[label], rules, dice)
    assert dice.rolled == len(faces)
    return life


def upp(life):
    return "".join(f"{life.stats[name].full:X}" for name in STATS)


def by_brute_force(life, throw, modifier=0, two_fails=False):
    stat, needs = throw.removesuffix("+").split()
    added = life.stats[stat].full // 3 - 2 + modifier
    rolls = (a + b for a, b in product(range(1, 7), repeat=2))
    return Fraction(sum(n + added >= int(needs) and (n > 2 or not two_fails) for n in rolls), 36)


class Tally:
    """What happened at each kind of throw, beside what its chances would have."""

    def __init__(self):
        self.rows = defaultdict(lambda: [0, 0, 0.0, 0.0])

    def add(self, kind, chance, happened):
        row = self.rows[kind]
        row[:] = row[0] + 1, row[1] + happened, row[2] + chance, row[3] + chance * (1 - chance)

    def note(self, before, choice, now, rules):
        """Of a choice that began a term, or tried to."""
        shown, is_new = dict(choice.chances), now.terms > before.terms and choice.career
        if tried := choice.career:
            got_in = is_new and now.services[-1].career == tried.name
            earlier = -2 * len({each.career for each in before.services})
            exact = by_brute_force(before, tried.qualify, earlier) if tried.qualify else 1
            assert shown["get in"] == exact
            self.add(("get in", tried.name), float(exact), got_in)
            if not got_in:
                return
        elif choice.label != "Another term":
            return
        service, career = now.services[-1], rules.career_of(now.services[-1])
        assert shown["survive"] == by_brute_force(before, career.survive, two_fails=True)
        self.add(("survive", career.name), float(shown["survive"]), now.stage is Stage.TRAINING)
        rank = 0 if is_new else before.services[-1].rank
        if now.stage is Stage.TRAINING and career.commission and rank < 6:
            kind = "promotion" if rank else "commission"
            assert shown[kind] == by_brute_force(before, getattr(career, kind))
            self.add((kind, career.name), float(shown[kind]), service.rank > rank)
            if not rank and service.rank:
                exact = by_brute_force(before, career.promotion)
                self.add(("promotion", career.name), float(exact), service.rank == 2)


def live(rules, dice, tally):
    life, presses = living.born(rules, dice), 0
    while options := choices.open_now(life, rules):
        staying = options[0].label == "Another term" and dice.random() < 0.8
        choice = options[0] if staying else dice.choice(options)
        now = choices.made(life, choice, rules, dice)
        tally.note(life, choice, now, rules)
        begins = choice.label == "Another term" or (
            choice.career and life.stage is not Stage.TURNED_AWAY
        )
        presses = 1 if begins else presses + (life.stage in (Stage.TURNED_AWAY, Stage.TRAINING))
        assert presses <= 3
        life = now
    return life


def require_legal(game, life):
    """It can be stored, and a player could bring it in from a file with no GM's approval."""
    assert life.stage is Stage.OVER
    assert Life.model_validate_json(life.model_dump_json()) == life
    sheet = game.from_life(life).sheet
    assert all(1 <= each.current == each.full <= 15 for each in sheet.stats.values())
    assert game.from_file(sheet.to_file(), Maker.PLAYER).sheet == sheet.replace(lived=False)
    assert life.age >= 34 or not any(each.aged for each in sheet.stats.values())


def test_ten_thousand_lives_are_legal_and_agree_with_the_exact_chances():
    dice, tally = random.Random(31), Tally()
    for _ in range(10_000):
        require_legal(GAME, live(RULES, dice, tally))
    assert len(tally.rows) == 8 + 8 + 6 + 6
    for kind, (count, happened, expected, variance) in tally.rows.items():
        assert count > 400, kind
        assert abs(happened - expected) <= 3.5 * sqrt(variance), kind


@pytest.mark.parametrize(
    "game",
    [
        SPACERS,
        GAME.under({"most terms": 10, "highest skill": 2, "most levels": 9}),
        GAME.under({"most terms": 1}),
    ],
)
def test_other_careers_and_house_rules_give_legal_lives_and_npcs(game):
    dice, rules = random.Random(7), game.life_rules()
    for _ in range(300):
        require_legal(game, live(rules, dice, Tally()))
    for career in [*rules.careers.by_name.values()] * 10:
        life = outcome.of_an_npc(career, rules, dice)
        require_legal(game, life)
        assert [each.career for each in life.services] == [career.name]


@pytest.mark.parametrize(("edu", "count"), [("2", 1), ("7", 3), ("C", 5)])
def test_a_background_teaches_three_skills_and_the_edu_modifier(edu, count):
    life = after(aged_18(f"7777{edu}7", stage=Stage.BACKGROUND), "In a cloister")
    assert list(life.skills.values()) == [0] * count


def test_a_first_term_with_a_commission_and_a_promotion():
    life = after(aged_18(), "Soldier", *PASS, *PASS, *EVENT, *PASS, *PASS)
    assert life.skills == {"Spear": 1} | dict.fromkeys(
        ["Sword", "Shield", "Bow", "Ride", "Survival"], 0
    )
    assert list(offered(life)) == ["Personal", "Service", "Specialist"]
    assert offered(life)["Specialist"].odds.startswith(
        "Sword 33% · Spear, Shield, Notice or Leadership 17% each"
    )
    life = after(life, "Specialist", 1, 2, 5, *PASS)
    assert (life.skills["Sword"], life.skills["Notice"]) == (2, 1)
    assert outcome.title_of(life, RULES) == "Ensign, age 22"


def test_a_later_career_is_harder_to_enter_and_teaches_one_skill():
    life = serving("Soldier", skills={"Stealth": 0})
    assert "Soldier" not in offered(life)
    assert offered(life)["Thief"].odds.startswith("get in 58%")
    life = after(life, "Thief", *PASS, *PASS, *EVENT, *FAIL)
    assert life.skills == {"Stealth": 0, "Locks": 0, "Streetwise": 1}


def test_the_draft_takes_once_and_gives_no_commission_in_its_first_term():
    life = after(aged_18(), "Courtier", *FAIL)
    assert list(offered(life)) == ["The draft", "Vagabond"]
    life = after(after(life, "The draft", 2, *PASS, *EVENT), "Service", 1, *PASS)
    assert (life.services[-1].career, life.services[-1].rank) == ("Sailor", 0)
    assert "commission" in offered(life)["Another term"].odds
    life = after(life, "Courtier", *FAIL, *PASS, *EVENT)
    assert (life.services[-1].career, life.training_rolls) == ("Vagabond", 2)


@pytest.mark.parametrize(
    ("faces", "stats", "age", "debt", "benefits"),
    [
        ((1, 4), "8B7777", 24, 0, 1),
        ((2,), "8F7777", 24, 0, 1),
        ((3,), "8F7777", 24, 10, 1),
        ((4,), "8F7777", 24, 0, 0),
        ((5,), "8F7777", 28, 0, 0),
        ((6, 1, 3), "6C5777", 24, 0, 1),
        ((6, 3), "8D7777", 24, 0, 1),
        ((6, 5), "8E7777", 24, 0, 1),
        ((6, 6), "8F7777", 24, 0, 1),
    ],
)
def test_a_natural_2_is_a_mishap_however_good_the_stat(faces, stats, age, debt, benefits):
    life = after(serving("Thief", upp="8F7777"), "Another term", 1, 1, *faces)
    assert (upp(life), life.age, life.debt, len(RULES.benefits(life, 0))) == (
        stats,
        age,
        debt,
        benefits,
    )
    assert "Another term" not in offered(life)


def test_a_stat_at_0_comes_back_for_a_price_and_closes_the_other_careers():
    life = after(serving("Thief", upp="333777"), "Another term", *FAIL, 1, 6, 4)
    assert (upp(life), life.debt) == ("133777", 40)
    assert list(offered(life)) == ["Muster out", "Vagabond"]


@pytest.mark.parametrize(
    ("terms", "faces", "stats"),
    [
        (3, (), "987777"),
        (4, (2, 3), "987777"),
        (4, (2, 2), "887777"),
        (5, (1, 1), "776777"),
        (8, (1, 1), "765677"),
    ],
)
def test_ageing_begins_at_34_and_what_it_lowers_cannot_be_raised(terms, faces, stats):
    life = serving("Ranger", terms - 1, upp="987777", stage=Stage.TRAINING).replace(terms=terms)
    life = after(life, "Service", *faces, *PASS)
    assert upp(life) == stats
    barred = {
        each.name for each in GAME.from_life(life).sheet.prospects() if "ageing" in each.barred
    }
    assert barred == {n for n, a, b in zip(STATS[:3], stats, "987", strict=False) if a != b}


def test_training_cannot_raise_an_aged_stat_either():
    life = serving("Ranger", stage=Stage.TRAINING, training_rolls=1)
    life = life.replace(stats=life.stats | {"Str": Characteristic(current=6, full=6, aged=True)})
    assert offered(life)["Personal"].odds.startswith("nothing, +1 Dex")
    assert upp(after(life, "Personal", 1, *PASS)) == "677777"


def test_a_natural_12_keeps_them_even_past_seven_terms():
    life = serving("Ranger", 6, stage=Stage.TRAINING).replace(terms=7)
    assert after(life, "Service", *PASS, *PASS).stage is Stage.BENEFITS
    assert list(offered(after(life, "Service", *PASS, 6, 6))) == ["Another term"]


def test_benefits_grow_with_rank_and_a_long_career():
    life = after(serving("Soldier", 5, rank=5, debt=30), "Muster out")
    assert list(offered(life)) == ["No cash", "1 in cash", "2 in cash", "3 in cash"]
    assert offered(life)["1 in cash"].note == "5 to 100 Credits, and 34 on average"
    life = after(life, "1 in cash", 6, 2, 2, 6, 1, 3, 3)
    assert (life.credits, life.debt, life.skills, upp(life)) == (70, 0, {"Sword": 1}, "777877")
    assert life.items == {
        "Spear": 1,
        "Leather jack": 1,
        "Sword": 1,
        "Deed to a ruined keep": 1,
        "Mail shirt": 2,
        "Pension of 10 Credits a year": 1,
    }
    assert "Has a pension of 10 Credits a year." in outcome.story_of(life)[-1]


def test_the_file_that_a_gm_downloads_has_the_same_careers():
    downloaded = game_from(GAME.file_to_edit())
    assert (downloaded.life_rules(), downloaded.ready_made) == (RULES, GAME.ready_made)
    assert downloaded.changes_from(GAME) == []


def test_the_forecast_of_cash_keeps_to_the_limit():
    rules = SPACERS.life_rules()
    life = serving("Trader", 5, stage=Stage.BENEFITS)
    assert offered(life, rules)["3 in cash"].note.startswith("15,000 to 100,000 Credits")


def test_a_variant_that_lists_its_skills_has_only_its_own_careers():
    assert not TRADERS.has_careers
    assert "Roll a life" not in TRADERS.topics["start"]
    assert list(SPACERS.life_rules().careers.by_name) == ["Marine", "Trader", "Surveyor", "Drifter"]


def test_throws_and_rises_are_read_as_people_type_them():
    loose = edited(SPACERS, '"Int 6+"', '"intelligence 6"', '"+1 Str"', '"STR+1"')
    assert game_from(loose).life_rules().careers == SPACERS.life_rules().careers


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"Int 6+"', '"Luck 6+"', "qualify” has “Luck”, which is none of"),
        ('"End 6+"', '"6+"', "needs a stat and a number"),
        ('promotion = "Soc 7+"', "", "both “commission” and “promotion”"),
        ('"+1 Str", "+1 Dex"', '"+1 Str"', "has 5 results, and needs 6"),
        ("cash = [1000, ", 'cash = ["1d6", ', "cash (entry 1)” needs to be a whole number"),
        ('"+1 Soc"', '"+2 Soc"', "only rises by 1"),
        ('"+1 Str"', '"Str"', 'write "+1 Str"'),
        ('"Gunnery"', '"Gunnery-1"', "with no level"),
        ('name = "Drifter"', 'name = "Drifter"\nqualify = "End 3+"', "one with no “qualify”"),
        ('name = "Drifter"', 'name = "marine"', "twice"),
        ('"Flak vest" =', '"Flak jacket" =', "in no career's kit or benefits"),
        ("[life]", '[skills]\nnames = ["Pilot"]\n[life]', "use Admin, Athletics,"),
        ("survive = ", "survival = ", "Did you mean “survive”"),
    ],
)
def test_a_mistake_in_the_careers_is_named(old, new, why):
    with pytest.raises(Refusal) as refused:
        game_from(edited(SPACERS, old, new))
    assert why in str(refused.value)


def test_a_vagabond_who_is_turned_away_goes_on_as_before():
    life = serving("Vagabond", 2)
    life = life.replace(
        services=[Service(career="Soldier", years=2, drafted=True), *life.services], terms=3
    )
    life = after(life, "Sailor", *FAIL, *PASS, *EVENT)
    assert outcome.record_of(life) == "Soldier for 2 years and Vagabond for 8 years"


def test_the_kit_does_not_turn_a_first_weapon_into_a_level():
    life = after(after(serving("Sailor", 2, debt=9), "Muster out"), "No cash", 3, 5)
    assert (life.items, life.skills) == ({"Cutlass": 1, "Debt of 9 Credits": 1}, {"Sword": 1})
