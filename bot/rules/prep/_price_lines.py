"""The goods in lines that have no columns, such as "Rope (50 ft) ..... 1 gp"."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from bot.common.text import fold, quoted
from bot.rules.prep import coins
from bot.rules.prep._price_rows import UNREAD, VARIES, Gathered, Good
from bot.rules.prep.costs import IN_A_LINE, NUMBER, Cost, read_cost, with_plain_digits
from bot.rules.prep.measures import MEASURE, count_in

_LONGEST = 600  # characters. More is prose
_LONGEST_ITEM = 60  # characters of a line that may be an item, though no price was found in it
_MOST_WORDS = 9  # in a name
_MOST_FACTS = 8  # after a price
_BULLET = re.compile(r"^(?:[-*+•·] |\d{1,3}[.)] )")
_EDGES = " .…:;,=–—-_·|@"
_LEADER = re.compile(rf"^[{re.escape(_EDGES)}]*[ ,;]")
_SENTENCE = re.compile(
    r"(?i)\b(?:costs?|is|are|was|pays?|for|worth|of|at|with|to|about|and|or|than|has|have|gets?)$"
    r"|\b(?:you|they|can|must|will|is|are|costs?) \w|\bvaries\b|[.!?] [A-Z]\w* \w+ \w|="
)
_WEIGHT = r"(?:[\d/.,]+ ?(?:lbs?|kg)\b\.?)"
_GOES_ON = re.compile(
    r"(?i)\+(?! ?\w)|\s*(?:-|–|to|or) ?\D{0,3}\d+(?![\dd])|\s*(?:or more|and up|min)"
)
_RANGE_BEFORE = re.compile(
    r"(?i)(?:\d[-–/]|(?<![\w+])\d+ (?:[-–]|to|or)|\d ?[x×*]|[+~<>]|\bfrom|\bup to) ?$"
)
_PER = re.compile(r"(?i) ?(?:/ ?|per |for )\d+(?=$|[,;.] )| each\b")
# What follows one price of several in a line, and is not the next one's name.
_ITS_OWN = re.compile(
    rf"(?i)(?:{_PER.pattern[4:]}| ?(?:per |/)\w+| a dozen)?\s*(?:{_WEIGHT}|\([^()]*\))?"
)
_NEXT_NAME = re.compile(r"(?i)\W*(?!sell|buy|or\b)[^\W\d]")
_MEASURED = rf"\+?\d[\d/.,]* ?(?:{MEASURE}|k?m\b)\.?"
_AT_THE_END = re.compile(
    rf"(?i)(?P<name>.*?[^\s.])(?P<gap> ?(?:\.[. ]+|…+|[:;=,|]| [-–—]) ?| )"
    rf"(?!{_MEASURED})(?P<cost>{NUMBER}(?: ?[^\W\d_]{{1,12}}(?: \d+ ?[^\W\d_]{{1,12}})*)?|free)"
)
_LAST_FACT = re.compile(rf"(?i)(?:[,;]? (?:{_MEASURED}|\({_MEASURED}\))|[,;] [^\d,;.]+)$")
# A figure with a word of its own, which may be the money: not "bag of 20 nails", or "10 ft".
_FIGURE = re.compile(rf"(?i)(?<= )(?<! of )(?!{_MEASURED})\d[\d.,]* ?[^\W\d]+(?!\w)")
_AFTER_A_PRICE = re.compile(r"(?i) ?(\([^()]*\)|(?:/ ?|per |for |an? |[x×])[^,;()]*)")
_LABELLED = re.compile(r"(?i)(.+?)(?: [-–—]|:) (.+)[,;] (?:cost|price):? ?")
_TAGGED = re.compile(rf"(?i)(.+?) — ((?:{_MEASURED}|\D)++)(?<=, )")
_UNSURE = "I could not tell the name from the price"


@dataclass
class Lines:
    into: Gathered
    # Lines that end in a number with no well-known coin. In prose, those are not prices.
    _bare: list[tuple[Good, str]] = field(default_factory=list)
    _count: int = 0

    def read(self, number: int, line: str) -> None:
        self._count += 1
        text = _BULLET.sub("", with_plain_digits(line).strip())
        self.into.note_money(text)
        if len(text) > _LONGEST or _states_a_rate(text):
            self.into.pass_over(text)
        elif prices := list(IN_A_LINE.finditer(text)):
            self._read_priced(number, text, prices)
        elif found := _price_before_facts(text):
            self._read_bare(number, text, found)
        elif re.search(r"(?i)\w\W+(?:varies|variable|negotiable|\d+ ?[-–] ?\d+|\d+\+)\)?$", text):
            self.into.left_out[VARIES].append(quoted(text))
        elif re.search(r"\d", text) and len(text) <= _LONGEST_ITEM and not _SENTENCE.search(text):
            self.into.left_out[UNREAD].append(quoted(text))
        elif re.search(r"\w", text):
            self.into.pass_over(text)
            if text == line and len(text) <= 30 and not re.search(r"[\d.]|\W{2}$", text):
                self.into.begin_group(text)

    def finish(self) -> None:
        """Bare numbers are prices only in a list that is mostly made of them."""
        is_a_list = 2 * len(self._bare) >= max(self._count, 2 * len(self.into.goods))
        goods = [*self.into.goods, *(good for good, _ in self._bare)]
        used = {coin for good in goods for cost in good.costs for coin in cost.coins}
        for good, text in self._bare:
            may_be_dice = good.costs[0].coins == {"d"} and not used & {"s", "£"}
            if is_a_list and not may_be_dice:
                self.into.goods.append(good)
            else:
                self.into.left_out["a number with no coin that I know"].append(quoted(text))

    def _read_bare(self, number: int, text: str, found: re.Match[str]) -> None:
        name, facts = _name_and_facts(found["name"] + found["gap"])
        cost, is_close = read_cost(found["cost"]), found["gap"].strip() in ("", ",", ";")
        is_run_on = is_close and (name[-1:].isdigit() or " " in found["cost"][:4])
        has_a_rival = is_close and _FIGURE.search(re.sub(r"\([^()]*\)", "", found["name"]))
        if not _is_a_name(name):
            self.into.pass_over(text)
        elif cost is None or has_a_rival or (is_run_on and re.search(r"\d[ ,]\d", found[0])):
            self.into.left_out[_UNSURE].append(quoted(text))
        elif _RANGE_BEFORE.search(text[: found.start("cost")]) or _is_open_after(
            text[found.end() :]
        ):
            self.into.left_out[VARIES].append(quoted(text))
        elif not cost.is_money:
            self.into.left_out[UNREAD].append(quoted(text))
        else:
            cost, after = _with_its_lot(found["cost"], text[found.end() :])
            good = Good(number, name, cost and cost.counted_in(self.into.unit))
            good.group = self.into.group
            good.text = "; ".join(filter(None, [facts, after.strip(_EDGES)]))
            if fold(found["cost"]) == "free":
                self.into.goods.append(good)
            else:
                self._bare.append((good, text))

    def _read_priced(self, number: int, text: str, prices: list[re.Match[str]]) -> None:
        outside = [
            p for p in prices if text.count("(", 0, p.start()) <= text.count(")", 0, p.start())
        ]
        if len(prices) == 1 and not outside:  # as in "Rope (1 gp)"
            text = re.sub(rf"\(({re.escape(prices[0][0])})\)", r" \1 ", text, count=1)
            outside = list(IN_A_LINE.finditer(text))
        if any(_is_open(text, price) for price in outside):
            self.into.left_out[VARIES].append(quoted(text))
        elif goods := self._goods_in(number, text, outside):
            self.into.goods += goods
        else:
            self.into.left_out[_UNSURE].append(f"line {number} {quoted(text)}")

    def _goods_in(self, number: int, text: str, prices: list[re.Match[str]]) -> list[Good]:
        """None at all, unless each price has its own name."""
        edges = [0, *(edge for price in prices for edge in price.span()), len(text)]
        before, *gaps = [text[start:end] for start, end in list(pairwise(edges))[::2]]
        if len(prices) == 1 and not before.strip(_EDGES) and not text.endswith("."):
            before, gaps = f"{gaps[0]}:", [""]
        goods = []
        for price, gap in zip(prices, gaps, strict=True):
            own = _ITS_OWN.match(gap)
            cut = own.end() if own and price is not prices[-1] else len(gap)
            if (good := self._good(number, before, price[0], gap[:cut])) is None:
                return []
            goods.append(good)
            before = gap[cut:]
            if before and not _NEXT_NAME.match(before):
                return []
        return goods

    def _good(self, number: int, before: str, price: str, after: str) -> Good | None:
        cost, after = _with_its_lot(price, after)
        name, facts = _name_and_facts(_LEADER.sub("", before))
        notes = [facts, re.sub(r"^/ ?", "per ", after.strip(_EDGES))]
        if weight := re.search(rf"(?i) {_WEIGHT}$", name):
            name = name[: weight.start()].strip(_EDGES)
            notes.append(weight[0].strip())
        # "Arrows 20 100 gp" may be twenty of them.
        is_run_on = re.match(r"\d+ \d{3}", price) and re.search(r"\w,? $", before)
        if cost is None or is_run_on or not _is_a_name(name):
            return None
        return Good(number, name, cost, group=self.into.group, text="; ".join(filter(None, notes)))


def _states_a_rate(text: str) -> bool:
    """Whether it can only be that. "10 torches = 1 gp" is a price."""
    return any(len(r) > 2 or all(map(coins.is_known, r)) for r in coins.stated_in(text))


def _price_before_facts(text: str) -> re.Match[str] | None:
    """The last figure that is no measure. With facts after it, only a coin shows it to be money."""
    end = len(text)
    for _ in range(_MOST_FACTS):
        fact = _LAST_FACT.search(text, 0, end)
        if not fact or fold(fact[0]).endswith(" free"):
            break
        end = fact.start()
    found = _AT_THE_END.fullmatch(text, 0, end)
    return found if found and (end == len(text) or found["cost"][-1].isalpha()) else None


def _name_and_facts(before: str) -> tuple[str, str]:
    """From "Club — Weight: 2 lb.; Cost:" or "Mail — 2 armour, worn,"."""
    found = _LABELLED.fullmatch(before) or _TAGGED.fullmatch(before)
    name, facts = found.groups() if found else (before, "")
    return name.rstrip(_EDGES), facts.strip(_EDGES)


def _with_its_lot(price: str, after: str) -> tuple[Cost | None, str]:
    """The price with any number of things that follows it, and the rest of the line."""
    if per := _PER.match(after):
        return read_cost(price + per[0]), after[per.end() :]
    if (more := _AFTER_A_PRICE.match(after)) and count_in(words := more[1].strip("(). ")):
        return read_cost(f"{price} ({words})"), after[more.end() :]
    return read_cost(price), after


def _is_open(text: str, price: re.Match[str]) -> bool:
    """Whether it is one end of a range, or a roll."""
    return _is_open_after(text[price.end() :]) or bool(_RANGE_BEFORE.search(text[: price.start()]))


def _is_open_after(after: str) -> bool:
    is_a_dash_and_a_fact = re.match(rf"(?i) [-–] (?:{_WEIGHT}|\d+ [^\W\d]{{3}})", after)
    return bool(_GOES_ON.match(after.lstrip(",")) and not is_a_dash_and_a_fact)


def _is_a_name(words: str) -> bool:
    bare = re.sub(r"\([^()]*\)", "", words)
    is_short = len(bare.split()) <= _MOST_WORDS and not set("()") & set(bare)
    return is_short and bool(re.search(r"[^\W\d]", bare)) and not _SENTENCE.search(bare)
