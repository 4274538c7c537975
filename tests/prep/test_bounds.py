"""An upload is bounded before it is parsed, and checking or rolling it does little work."""

import tomllib

import pytest
from pydantic import ValidationError

from bot.common.errors import Refusal
from bot.formats import toml_file
from bot.game.prep.pack_model import Pack
from bot.rules.dice.expression import Pool
from bot.rules.registry import game_from
from bot.rules.tables.reading.files import one_table
from db.guild_file import GuildFile
from tests.prep.samples import unpacked, upload

BOMBS = {
    "a." * 10_000 + "a = 1": "over 8 parts",
    '"a" . ' * 5000 + "a = 1": "over 8 parts",
    "[" + "a." * 10_000 + "a]": "over 8 parts",
    "x = { " + "a." * 10_000 + "a = 1 }": "over 8 parts",
    'x = """a""""\n' + "a." * 10_000 + "a = 1": "Line 2",
    "notes=[" + "1," * 30_000 + "]": "list of over 5,000",
    "purse = " + "9" * 50_000: "over 1,000 characters",
}


@pytest.mark.parametrize("read", [unpacked, game_from])
@pytest.mark.parametrize("text", BOMBS, ids=range(len(BOMBS)))
def test_what_the_parser_would_choke_on_never_reaches_it(read, text, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(Refusal, match=BOMBS[text]):
        read(text)


@pytest.mark.parametrize(
    ("line", "limit"), [("[t{}]\n", "tables and lists"), ("k{}=1\n", "200,000 keys")]
)
def test_so_many_keys_are_refused(line, limit):
    with pytest.raises(Refusal, match=limit):
        unpacked("".join(map(line.format, range(toml_file.MAX_KEYS + 1))))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_commas_in_text_and_comments_are_only_text(quote):
    words = "Wait" + "." * 20 + "," * 20
    pack = unpacked(f"# {'.' * 20}\n[[notes]]\ntitle = 'T'\ntext = {quote}{words}{quote}").pack
    assert pack.notes[0].text == words


def test_only_a_few_of_a_packs_mistakes_are_worked_out():
    ware = {f"key{n}": 1 for n in range(500)}
    places = [{"name": "P", "market": {f"Ware {n}": ware for n in range(20)}}] * 200
    with pytest.raises(ValidationError) as caught:
        Pack.model_validate({"notes": [1] * 500, "places": places, **ware})
    assert caught.value.error_count() < 600


def test_a_tables_dice_are_checked_without_rolling_them(monkeypatch):
    monkeypatch.delattr(Pool, "roll")
    assert len(one_table("1 [[200d6]]\n2 [[199d6 / 2]]").chart.rows) == 2
    with pytest.raises(Refusal, match="divides by zero"):
        one_table("1 [[1d6 / (2 - 2)]]\n2 Rain")


def test_too_many_different_rolls_are_refused():
    rows = "\n".join("".join(f"[[d6+{a * 50 + b}]]" for b in range(50)) for a in range(101))
    with pytest.raises(Refusal, match="5,000 different"):
        unpacked(f'[[tables]]\nname = "T"\nrows = """{rows}"""')


@pytest.mark.parametrize(
    ("text", "where"),
    [
        (
            '[[places]]\nname = "Quay"\nmarket = { Salt = 5 }',
            "line 3, [[places]] “Quay”, market.Salt",
        ),
        ('hold = ["Rope"]', "line 1, hold"),
        ('[[routes]]\nfrom = "A"\nto = "B"\nspends = 2', "line 4, [[routes]] number 1, spends"),
    ],
)
async def test_a_value_of_the_wrong_shape_is_named_by_its_line_and_key(party, text, where):
    assert where in await party.gm.refused("/campaign pack", file=upload(text))


async def test_a_roll_reads_only_the_tables_that_come_up(party, monkeypatch):
    rows = "\n".join(["1-50 Rain", *(f"{51 + n} [[table T{n}]]" for n in range(30))])
    pack = "".join(f'[[tables]]\nname = "T{n}"\nrows = """{rows}"""\n' for n in range(30))
    await party.gm("/campaign pack", file=upload(pack))
    read, between = [], GuildFile.documents_between
    monkeypatch.setattr(
        GuildFile, "documents_between", lambda *args: read.append(args[2]) or between(*args)
    )
    party.dice.load(58, 1)
    assert "Rain" in await party.gm("/table roll name:T0")
    assert {ref for ref in read if ref.startswith("table/")} == {"table/t0", "table/t7"}
