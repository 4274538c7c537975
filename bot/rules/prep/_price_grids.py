"""The goods in rows of cells, whether from Markdown, a spreadsheet or a page."""

import re
from collections.abc import Iterator, Sequence

from bot.common.text import fold, quoted
from bot.formats.spreadsheets import Row
from bot.rules.prep import _price_columns as columns
from bot.rules.prep._price_columns import Column, Role, Unclear
from bot.rules.prep._price_rows import Gathered, Good, armour_in, damage_in, with_plain_dice
from bot.rules.prep.costs import IN_A_LINE, Cost, Unit, read_cost, read_unit
from bot.rules.prep.measures import count_in, lot_in

INDENT = "- "  # begins a name that is one kind of what a row above it names
_AS_TEXT = "Damage or armour that Arbiter cannot use, kept as text"


def read_grid(rows: Sequence[Row], into: Gathered, *, is_headed: bool = False) -> Iterator[None]:
    """It may hold several tables, each under its own headings."""
    head: Row | None = None
    body: list[Row] = []
    for row in (each for each in rows if each.width):
        yield
        is_first = head is None and all(each.width == 1 for each in body)
        if columns.names_a_price(row) or (is_first and _is_a_head(row, is_headed)):
            yield from _read_table(head, body, into, is_last=False)
            head, body = row, []
        else:
            body.append(row)
    yield from _read_table(head, body, into, is_last=True)


def _is_a_head(row: Row, is_headed: bool) -> bool:
    if row.width < 2 or any(map(read_cost, row.cells)):
        return False
    return is_headed or not any(re.search(r"(?i)\d|^(?:\W+|varies)$", c) for c in row.cells[1:])


def _read_table(head: Row | None, body: list[Row], into: Gathered, is_last: bool) -> Iterator[None]:
    """Its last row, if that is only a title, is the next table's."""
    title = body.pop() if body and body[-1].width == 1 and not is_last else None
    if any(row.width > 1 for row in body) or (head and body):
        try:
            parts = columns.parts_of(head, body)
        except Unclear as reason:
            top = head or body[0]
            cells = quoted(", ".join(filter(None, top.cells)))
            into.left_out[str(reason)].append(f"the table at line {top.number} {cells}")
        else:
            rows = [row for row in body if _fits(row, head, parts[0], into)]
            for part in parts:
                yield from _Part(part, into).read(rows)
    else:
        for row in body:
            into.pass_over("".join(row.cells))
    if title:
        into.pass_over("".join(title.cells))
        if _is_a_title("".join(title.cells)):
            into.begin_group("".join(title.cells))


def _is_a_title(words: str) -> bool:
    return len(words) <= 50 and words[0].isalnum() and not words.endswith(".")


def _fits(row: Row, head: Row | None, part: list[Column], into: Gathered) -> bool:
    """A stray separator, as in an unquoted 1,500, moves the cells after it."""
    if len(row.cells) < (len(head.cells) if head else len(part)) and _may_have_slipped(row, part):
        name = quoted(next(filter(None, row.cells)))
        into.left_out["a cell is missing, so I cannot tell the price"].append(name)
        return False
    if head is None or len(row.cells) <= len(head.cells):
        return True
    after_price = next(each.index for each in part if each.role is Role.BUY) + 1
    if any(row.cells[len(head.cells) :]) or re.match(r"\d{3}\b", row.cells[after_price]):
        name = quoted(next(filter(None, row.cells)))
        into.left_out["more cells than there are headings"].append(f"line {row.number} {name}")
        return False
    return True


def _may_have_slipped(row: Row, part: list[Column]) -> bool:
    """Whether a short row's price could be an earlier cell, with a later number in its place."""
    name, price = (next(c.index for c in part if c.role is role) for role in (Role.NAME, Role.BUY))
    cost = read_cost("".join(row.cells[price : price + 1]))
    if cost is None or any(cost.coins):
        return False
    earlier = row.cells[name + 1 if name < price else 0 : price]
    later = [each for each in part if each.index > price]
    return any(map(read_cost, earlier)) and any(each.mostly(read_cost) for each in later)


class _Part:
    """One list's columns, read from the top down."""

    def __init__(self, part: list[Column], into: Gathered) -> None:
        self._columns, self._into = part, into
        self._by_role = {column.role: column for column in reversed(part)}
        self._group, self._above, self._last_name = into.group, "", ""
        self._was_indented = False
        self._has_groups: bool | None = None  # it has, if its very first row heads one

    def read(self, rows: Sequence[Row]) -> Iterator[None]:
        for row in rows:
            yield
            cells = {c.index: "".join(row.cells[c.index : c.index + 1]) for c in self._columns}
            filled = [cell for cell in cells.values() if cell]
            if len(filled) == 1 and not read_cost(filled[0]):
                self._read_title(filled[0])
            elif any(re.search(r"\w", cell) for cell in filled):
                self._has_groups = bool(self._has_groups)
                self._read_row(row.number, cells)

    def _read_title(self, words: str) -> None:
        if IN_A_LINE.search(words):
            self._into.left_out["its price is not in the column"].append(quoted(words))
            return
        self._into.pass_over(words)
        self._above, self._last_name, self._was_indented = words, "", False
        if self._has_groups is not False and _is_a_title(words):
            self._has_groups, self._group = True, words

    def _cell(self, cells: dict[int, str], role: Role) -> str:
        return cells[self._by_role[role].index] if role in self._by_role else ""

    def _cost(self, cells: dict[int, str], role: Role) -> Cost | None:
        if (cost := read_cost(self._cell(cells, role))) is None:
            return None
        own, buys = self._by_role[role].unit, self._by_role[Role.BUY].unit
        unit = next((u for u in (own, buys) if u and u != Unit()), self._into.unit)
        if coin := self._coin(cells, self._by_role[role]):
            if (named := read_unit(coin)) is None:
                return None
            unit = Unit(named.coin, named.scale if named.scale > 1 else unit.scale)
        cost = cost.counted_in(unit).for_a_lot_of(lot_in(self._by_role[role].note) or 1)
        return cost if cost.is_money else None

    def _coin(self, cells: dict[int, str], price: Column) -> str:
        """From the first column of coins after the price, or else the last before it."""
        places = [each.index for each in self._columns if each.role is Role.COIN]
        after = [place for place in places if place > price.index]
        return cells[(after or places[::-1])[0]].strip("-–— ") if places else ""

    def _name(self, cells: dict[int, str]) -> str:
        name = self._cell(cells, Role.NAME)
        if name.startswith(INDENT):
            name, self._was_indented = name.removeprefix(INDENT), True
            return f"{self._above}: {name}" if self._above and not self._has_groups else name
        if self._above and self._was_indented:  # the group was only the indented rows
            self._group = self._into.group
        has_levels = Role.LEVEL in self._by_role and self._cell(cells, Role.LEVEL)
        self._last_name = name or (self._last_name if has_levels else "")
        self._above = ""
        return self._last_name

    def _read_row(self, line: int, cells: dict[int, str]) -> None:
        into, name = self._into, self._name(cells)
        buy, sell = self._cost(cells, Role.BUY), self._cost(cells, Role.SELL)
        if not re.search(r"\w", name):
            into.left_out["no name"].append(f"line {line}")
        elif re.fullmatch(r"(?:grand |sub-? ?)?totals?:?", fold(name)):
            into.left_out["a total, and no item"].append(f"line {line}")
        elif buy is None and (sell is None or re.search(r"\w", self._cell(cells, Role.BUY))):
            into.leave_out_for_price(name, self._cell(cells, Role.BUY))
        else:
            good = Good(line, name, buy, sell, group=self._cell(cells, Role.GROUP) or self._group)
            self._describe(good, cells)
            into.goods.append(good)

    def _describe(self, good: Good, cells: dict[int, str]) -> None:
        """What Arbiter has no rule for goes in its text."""
        notes, facts = [self._by_role[Role.BUY].note], []
        good.is_plain = not any(each.is_of_arms for each in self._columns)
        for column in self._columns:
            cell, role = cells[column.index], column.role
            if not re.search(r"\w", cell) or fold(cell) == "none" or self._uses(good, role, cell):
                continue
            if role is Role.TEXT:
                notes.append(cell)
                continue
            is_labelled = fold(cell).split()[0] in fold(column.title).split()
            facts.append(fact := cell if is_labelled else f"{column.title} {cell}".strip())
            if role is Role.LEVEL:
                good.kinds = {"level": fact} | good.kinds
            elif role in (Role.OTHER, Role.COUNT):
                good.kinds[column.title] = fact
        good.text = "; ".join(filter(None, [*notes, *facts]))

    def _uses(self, good: Good, role: Role, cell: str) -> bool:
        """Whether all that the cell says is kept in some other way than as text."""
        if role is Role.STOCK and re.fullmatch(r"[0-9]{1,9}", cell):
            good.stock = int(cell)
            return True
        if role is Role.COUNT and (count := count_in(cell)):
            good.count = count
            return True
        if role is Role.DAMAGE and (damage := damage_in(cell)):
            good.damage = damage
            return not re.search(r"[^\dd+ -]", with_plain_dice(cell))
        if role is Role.ARMOUR and (armour := armour_in(cell)) is not None:
            good.armour = armour
            return True
        if role in (Role.DAMAGE, Role.ARMOUR):
            self._into.remarks[_AS_TEXT].append(f"{good.name} {quoted(cell)}")
        if role is Role.SELL and good.sell is None:
            self._into.remarks["Not bought back, since I could not read for what"].append(good.name)
        return role in (Role.NAME, Role.BUY, Role.SELL, Role.COIN, Role.GROUP, Role.INDEX)
