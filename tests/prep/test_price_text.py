"""Reading price lists of each kind."""

import csv
import io
import random
from fractions import Fraction

import pytest

from bot.common.errors import Refusal
from bot.common.steps import finished
from bot.rules.prep import coins, price_list
from bot.rules.prep.costs import read_cost

RATES = {"gp": 1, "sp": Fraction(1, 10), "cp": Fraction(1, 100)}
RATES |= dict.fromkeys(["", "cr", "$", "£", "€", "po", "coin", "mark", "зм"], 1)


def read(text):
    return finished(price_list.read(text))


def prices(text):
    return {good.name: coins.worth(good.buy, RATES, []) for good in read(text).goods}


def table(*rows):
    head, *rest = (f"| {row} |" for row in rows)
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *rest, ""])


@pytest.mark.parametrize(
    ("cell", "price"),
    {
        "Cr1,500": 1500,
        "Cr. 20": 20,
        "2 KCr": 2000,
        "MCr1.25": 1_250_000,
        "5k": 5000,
        "15 GP": 15,
        "1 gp 5 sp": "1.5",
        "1gp, 2sp and 5cp": "1.25",
        "3 silver pieces": "0.3",
        "$4.50": "4.5",
        "£12": 12,
        "2,50 €": "2.5",
        "1 500 €": 1500,
        "1.234,50 €": "1234.5",
        "1½ gp": "1.5",
        "½ gp": "0.5",
        "10²": 10,
        "7 gp*": 7,
        "Free": 0,
        "2 gp each": 2,
        "1 gp per 20": "0.05",
        "1 gp/20": "0.05",
        "2 gp/day": 2,
        "1.000.000": 10**6,
    }.items(),
)
def test_a_price_in_a_cell(cell, price):
    assert coins.worth(read_cost(cell), RATES, []) == Fraction(price)


@pytest.mark.parametrize(
    "cell",
    [
        *("—", "varies", "5-10 gp", "5–10 gp", "Cr10 to Cr90", "Cr5+", "+50 gp", "2d6 gp", "×4"),
        *("5/10", "5 gp/10 gp", "5 gp (8 gp)", "10 gp minimum", "-5", "1,50,0", "20%", "5 10"),
    ],
)
def test_what_is_not_one_price_is_left_out_by_name(cell):
    reading = read(table("Item | Cost", "Rope | 1 gp", f"Mule | {cell}"))
    assert [good.name for good in reading.goods] == ["Rope"]
    assert "Mule" in str(reading.left_out)


@pytest.mark.parametrize(
    "text",
    [
        "Rope (50 ft) 1 gp\nLamp, brass 12 gp",
        "Rope (50 ft) ..... 1 gp\nLamp, brass…12gp",
        "- **Rope (50 ft)**: 1 gp (10 lb.)\n- Lamp, brass — 12 gp, burns oil",
        "1. Rope (50 ft) - 1\n2. Lamp, brass - 12",
        "Rope (50 ft) (1 gp)\nLamp, brass (12 gp)",
        "1 gp Rope (50 ft)\n12 gp - Lamp, brass",
        "Rope (50 ft) 1 gp 10 lb. Lamp, brass 12 gp 2 lb.",
        "Rope (50 ft) 1 gp; Lamp, brass 12 gp",
        "Rope (50 ft)\t1 gp\nLamp, brass\t\t12 gp",
        "Rope (50 ft)\t1\tLamp, brass\t12",
        'Rope (50 ft),1\n"Lamp, brass",12',
        'Stall,,\n,,\nWeight,Item,Price\n10,Rope (50 ft),1.00\n2,"Lamp, brass",12.00\n,Total,13',
        'Item,Cost,Notes\nRope (50 ft),1,"a\tb"\n"Lamp, brass",12,"c\nd"',
        "Welcome, prices are fixed.\nRope (50 ft) 1 gp\nLamp, brass 12 gp",
        "sep=;\r\nName;TL;Cost\r\nRope (50 ft);3;1,00\r\nLamp, brass;4;12,00\r\n",
        "Gear\n\nItem\tTL\tCost\nRope (50 ft)\t3\t1\n\nLights\nLamp, brass\t4\t12",
        "Item          TL   Cost\nRope (50 ft)  3    1\nLamp, brass   4    12",
        table("Cost | Goods", "1 gp | Rope (50 ft)", "12 gp | Lamp, brass"),
        table(
            "Item | Cost | Wt | | Item | Cost | Wt", "Rope (50 ft) | 1 | 9 | | Lamp, brass | 12 | 2"
        ),
        table("Item | Cost (g.p./s.p.)", "Rope (50 ft) | 10 s.p.", "Lamp, brass | 12 g.p."),
        table(" | ", "Rope (50 ft) | 1", "Lamp, brass | 12"),
        table("Rope (50 ft) | 1 gp", "Lamp, brass | 12 gp"),
        table("Item | gp", "[[Gear\\|Rope (50 ft)]] | 1<sup>2</sup>", "Lamp, brass | 12"),
        table("Vara | Vikt | Belopp", "Rope (50 ft) | 5 | 1 gp", "Lamp, brass | 2 | 12 gp"),
        table("Objet | Poids | Prix", "Rope (50 ft) | 5 | 1 po", "Lamp, brass | 2 | 12 po"),
        table(
            "d6 | Item | Base Price | Purchase DMs",
            "1 | Rope (50 ft) | 1 | Ag 2",
            "2 | Lamp, brass | 12 | In 1",
        ),
    ],
)
def test_each_layout_gives_the_same_goods(text):
    assert prices(text) == {"Rope (50 ft)": 1, "Lamp, brass": 12}


def test_a_chapter_has_its_tables_read_and_its_prose_passed_over():
    reading = read(
        "# Chapter 4\nA good mule costs 30 gp.\nPrices are in silver pieces.\n\n## Gear\n"
        + table("Item | Cost", "**Lights** | ", "Taper | 2", "**Tools** | ", "Saw | 1 gp")
        + "\n## Carts\n"
        + table("Cart | Cost (gp) | Armor | Speed", "Dray | 40 | 2 | 3")
        + "\n## Weather\n"
        + table("d6 | Sky", "1 | Rain", "2 | Sun")
        + "\nSee page 12\n"
    )
    found = [(g.name, g.group, coins.worth(g.buy, RATES, []), g.armour) for g in reading.goods]
    assert found == [
        ("Taper", "Lights", Fraction(1, 5), 0),
        ("Saw", "Tools", 1, 0),
        ("Dray", "Carts", 40, 0),
    ]
    assert all(words in str(reading.left_out) for words in ("good mule", "d6, Sky", "page 12"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("Vara | Vikt | Belopp", "Rep | 5 | 1"), "no column is headed Cost"),
        ("Item,Weight\nRope,10\nLamp,2", "no column is headed Cost"),
        (table("Item | Cost (new) | Cost (used)", "Rope | 5 | 3"), "several columns"),
        (table("Item | Cost (x100)", "Rope | 5"), "could not read the unit"),
        ("Item,Cost\nBarge,1,500", "more cells"),
        ("Item,Cost,Weight\nBarge,1,500,", "more cells"),
        ("Mule varies Lamp 5 sp", "could not tell"),
        ("Elixir (900g)", "could not read the price"),
        ("Arrows 20 100 gp", "could not tell"),
        ("Rope 5 10\nLamp 2 1", "could not tell"),
        ("Sword 10 gp, sells for 5 gp", "could not tell"),
        ("Mule 20-30 gp\nOx 10 gp to 15 gp\nCat 2d6 gp\nHen 1 sp+\nDog varies", "varies"),
    ],
)
def test_what_cannot_be_told_is_left_out_with_the_cause(text, cause):
    reading = read(text)
    assert not reading.goods
    assert cause in str(reading.left_out)


@pytest.mark.parametrize(
    ("text", "damage", "armour", "words"),
    [
        (table("Item | Cost | Damage", "Axe | 5 | 1d8 slashing"), "1d8", 0, "slashing"),
        (table("Weapon | Dmg | Cost", "Axe | 2D6 | 5"), "2d6", 0, ""),
        (table("Item | Cost | Damage", "Bomb | 5 | 2D6 x 20"), "", 0, "2D6 x 20"),
        (table("Item | Cost | Damage", "Axe | 5 | d6+STR"), "", 0, "d6+STR"),
        (table("Armor | AR | Cost", "Jack | 3 | 5"), "", 3, ""),
        (table("Item | Cost | Notes", "Jack | 5 | AR 3, hot"), "", 3, "hot"),
        (table("Armor | Cost | Armor Class (AC)", "Jack | 5 | 12"), "", 0, "12"),
        (table("Item | Cost | Armour", "Jack | 5 | 11 + Dex"), "", 0, "11 + Dex"),
        (table("Item | Cost | Armour", "Jack | 5 | 14"), "", 0, "14"),
        ("Jack (2 Armour, bulky) 5 gp", "", 2, "bulky"),
        ("Axe 5 gp 1d8 slashing 4 lb. Heavy", "1d8", 0, "Heavy"),
        ("Weapons\nAxe (d8) 5 gp", "1d8", 0, ""),
        ("Salve (2d4) 5 gp", "", 0, ""),
    ],
)
def test_damage_and_armour_are_taken_only_where_they_are_arbiters(text, damage, armour, words):
    (good,) = read(text).goods
    assert (good.damage, good.armour) == (damage, armour)
    assert words in good.text


def test_a_headings_coin_holds_only_under_it():
    text = "Prices are in gp.\n# Food (sp)\nPie: 3\n## Drink\nAle: 2\n# Arms\n.45 pistol: 30\n"
    assert prices(text) == {"Pie": Fraction(3, 10), "Ale": Fraction(1, 5), ".45 pistol": 30}


def test_a_bonus_is_not_a_prices_thousands():
    assert prices("Sword +1 500 gp") == {"Sword +1": 500}


def test_namesakes_are_named_apart_and_a_repeated_row_is_one():
    text = "# Kit\n" + table(
        "Item | TL | Cost", "Radio | 5 | 90", " | 9 | 40", "Bow | 1 | 6", "Bow | 1 | 6"
    )
    text += "# Ammunition\n" + table("Item | Cost", "bow | 1", "Dart | 2", "Dart | 3")
    assert prices(text) == {
        "Radio (TL 5)": 90,
        "Radio (TL 9)": 40,
        "Bow": 6,
        "bow (Ammunition)": 1,
        "Dart": 2,
        "Dart no. 2": 3,
    }


@pytest.mark.parametrize(
    ("cells", "doubted"),
    [
        (["1,500", "20"], {}),
        (["1.500", "20"], {".": "1.500"}),
        (["1.500", "2,50"], {}),
        (["1,500", "2,50"], {",": "1,500"}),
        (["1.500", "1,500"], {".": "1.500"}),
        (["0.250", "2.5"], {}),
    ],
)
def test_a_number_is_in_doubt_unless_the_list_explains_it(cells, doubted):
    assert coins.numbers_in_doubt(map(read_cost, cells)) == doubted


@pytest.mark.parametrize(
    ("text", "limit"),
    [("\n" * 10_001, "10,000 lines"), ("Pin 1 gp\n" * 1001, "500 prices"), ("a\t" * 99, "60 col")],
    ids=["lines", "prices", "columns"],
)
def test_a_list_past_a_limit_is_refused(text, limit):
    with pytest.raises(Refusal, match=limit):
        read(text)


def _saved(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def _layouts(draw, goods):
    order = draw.sample(range(4), 4)
    rows = [("Item", "Cost", "Weight", "TL")]
    rows += [
        (name, cost, str(draw.randint(1, 99)), str(draw.randint(0, 15))) for name, cost in goods
    ]
    rows = [[row[column] for column in order] for row in rows]
    pairs = [" | ".join(a + b) for a, b in zip(rows[1::2], rows[2::2], strict=True)]
    yield from (_saved(rows, separator) for separator in ",;\t")
    yield "# Stall\n\nAll sales are final.\n\n" + table(*map(" | ".join, rows))
    yield table(" | ".join(rows[0] * 2), *pairs)
    yield "\n".join("".join(cell.ljust(32) for cell in row) for row in rows)
    for gap in (" ", " ..... ", ": ", " - ", "\t", ", "):
        yield "\n".join(name + gap + cost for name, cost in goods)


def _any_price(draw):
    gold, silver = draw.randint(1, draw.choice([9, 900, 90_000])), draw.randint(1, 9)
    return draw.choice(
        [
            (f"{gold:,} gp", gold),
            (f"{gold}gp", gold),
            (f"Cr{gold:,}", gold),
            (f"{silver}.5 KCr", silver * 1000 + 500),
            (f"${gold:,}.{silver}0", gold + Fraction(silver, 10)),
            (f"{silver} cp", Fraction(silver, 100)),
            (f"{gold} gp {silver} sp", gold + Fraction(silver, 10)),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_random_list_is_read_back_from_every_layout(seed):
    draw = random.Random(seed)
    things = [
        "Rope",
        "Gold ring",
        "Épée",
        "Pike",
        "Map case",
        "Miner's lamp",
        "Silver bell",
        "Фляга",
    ]
    names = [
        t + draw.choice(["", " (50 ft)", ", fine", " (10)", " Mk2"]) for t in draw.sample(things, 6)
    ]
    listed = {name: _any_price(draw) for name in names}
    for text in _layouts(draw, [(name, cost) for name, (cost, _) in listed.items()]):
        assert prices(text) == {name: price for name, (_, price) in listed.items()}, text


@pytest.mark.parametrize(
    "line",
    [
        "Pike, 30 coins, 2 weight",
        "**Pike** reach, +1 damage, 30 coins, 2 weight",
        "Pike 30 marks 2 slots",
        "Pike 30 marks 2,5 kg",
        "Pike, 30 marks, clumsy, 3 uses",
        "Pike 30 зм 4 фнт.",
        "- Pike — Damage 1d10 Piercing; Weight: 9 lb.; Cost: 30 GP",
    ],
)
def test_a_lines_price_is_its_figure_in_money(line):
    assert prices(line) == {"Pike": 30}


def test_a_measure_may_come_before_the_price():
    assert prices("Pike 2 slots 30 marks\nStick, ash: free") == {
        "Pike 2 slots": 30,
        "Stick, ash": 0,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Pike, 2 weight",
        "Pike, 30 marks, 2 heft",
        "Pike, 30 marks, 2",
        "Pike 30, 2 slots",
        "Pike 30 marks, or more",
        "Pike, 3 120 gp",
        "Pike, 3 120",
        table("Item | Cost", "Pike | 2 slots"),
        "Item,Weight,Cost,Range\nPike,30,2\nBow,1,,9",
        table("Item | Weight | Cost | Range", "Pike | 30 | 2", "Bow | 1 | | 9"),
    ],
)
def test_a_figure_that_may_not_be_the_price_is_left_out_by_name(text):
    reading = read(text)
    assert not reading.goods
    assert "Pike" in str(reading.left_out)


def test_a_row_may_leave_off_its_last_words():
    assert prices("Item,Weight,Cost,Notes\nPike,9,30\nBow,1,5,Yew") == {"Pike": 30, "Bow": 5}


@pytest.mark.parametrize(
    "text",
    [
        "Item,Cost,Unit\nPeg,5,cp\nSaw,3,gp",
        "Peg,5,cp\nSaw,3,gp",
        "Item,Cost,Unit\nPeg,5 cp,each\nSaw,3 gp,each",
        table("Item | Currency | Price", "Peg | copper | 5", "Saw | gold | 3"),
        table("Item | Cost (gp)", "Peg | 1 (for 20)", "Saw | 3"),
        table("Item | Cost per 10", "Peg | 5 sp", "Saw | 30 gp"),
        table("Item | Cost", "Peg | 6 sp a dozen", "Saw | 3 gp per 2 days"),
        "Peg 6 sp per dozen\nSaw 3 gp (2 lb.)",
        "Peg 1 gp (box of 20)\nSaw 3 gp",
        table("名前 | 価格", "Peg | 5 cp", "Saw | 3 gp"),
    ],
)
def test_the_coin_and_the_lot_are_read_wherever_they_stand(text):
    assert prices(text) == {"Peg": Fraction(1, 20), "Saw": 3}


@pytest.mark.parametrize("cell", ["1к6 колющий", "1W6", "1д6"])
def test_damage_in_another_languages_letters(cell):
    assert read(table("Item | Cost | Damage", f"Pike | 5 | {cell}")).goods[0].damage == "1d6"


def test_pence_are_told_from_dice_by_the_shillings_beside_them():
    assert len(read("Hat 2s 4d\nPie 3d").goods) == 2
    assert not read("Pike 3d\nAxe 2d").goods


def test_a_group_of_indented_rows_ends_with_them():
    text = table("Item | Cost", "*Shot* | ", "&emsp;Pellet | 1", "Saw | 3")
    assert [good.group for good in read(text).goods] == ["Shot", ""]
