"""Figures beside a price that are not money: what a thing weighs or does, and how many it is."""

import re

from bot.common.text import fold

MEASURE = (
    r"(?:weights?|wt|lbs?|kgs?|kilos?|grams?|oz|ounces?|tons?|stones?|load|bulk|enc|encumbrance"
    r"|slots?|uses?|charges?|doses?|ammo|shots?|hands?|armou?r|ac|ar|hp|damage|dmg|piercing"
    r"|ft|feet|foot|yards?|met(?:er|re)s?|miles?|pints?|gallons?|lit(?:er|re)s?"
    r"|minutes?|rounds?|turns?|hours?|days?|nights?|weeks?|months?|years?"
    r"|gewicht|pfund|rüstung|schaden|poids|кг|фнт|фунт\w{0,2}|фут\w{0,2}|вес|слот\w{0,2})(?!\w)"
)
_COUNTS = {"dozen": 12, "doz": 12, "score": 20, "ten": 10, "hundred": 100, "gross": 144}
_COUNT = rf"(?P<count>[1-9]\d{{0,3}}|(?:{'|'.join(_COUNTS)})\b)"
PACK = r"(?:bag|box|bundle|case|pack|quiver|set|stack)"
_FOR = r"(?:/ ?|(?:per|for|an?|the) )"
_LOT = re.compile(rf"{_FOR}+(?:{PACK} of )?{_COUNT}\.?|{PACK} of (?P<packed>[1-9]\d{{0,3}})")
_SOME = re.compile(rf"{_FOR}*[x×]? ?{_COUNT}(?:[x×]| (?!{MEASURE})[^\W\d]{{3,}}\.?)?")


def is_a_measure(word: str) -> bool:
    return bool(re.fullmatch(MEASURE, word))


def lot_in(words: str) -> int | None:
    """How many a price is for, where the words say so: per dozen, for 6, box of 12."""
    found = _LOT.fullmatch(fold(words))
    return _number(found["count"] or found["packed"]) if found else None


def count_in(words: str) -> int | None:
    """A number of things that may be a bundle or the stock: 20, x20, 20 arrows."""
    found = _SOME.fullmatch(fold(words))
    return _number(found["count"]) if found else lot_in(words)


def _number(count: str) -> int:
    return _COUNTS.get(count) or int(count)
