"""Finding the tables in what was pasted, or saved as text, Markdown or CSV."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby, islice

from bot.common.errors import Refusal
from bot.common.text import tidy
from bot.formats import spreadsheets
from bot.formats.markdown_file import Block, Note, cells_of
from bot.formats.markdown_text import plain
from bot.formats.spreadsheets import Row
from bot.rules.tables.charts import MAX_ROWS
from bot.rules.tables.reading import grids, lists
from bot.rules.tables.reading.drafts import Draft
from bot.rules.tables.reading.grid import Grid, is_a_date
from bot.rules.tables.reading.headings import WEIGHT_WORD, heads_rolls, less_its_die
from bot.rules.tables.reading.lines import MAX_HEADINGS, Line, is_blank, line_of, unflattened
from bot.rules.tables.reading.spans import next_after, roll_in, weight_in
from bot.rules.tables.table_dice import faces_of

MAX_TEXT = 100_000  # characters, in one table

_NO_ROW = re.compile(r"(?im)\Asep=.(?=[\r\n])|^```\w*(?=\r?$)")  # Excel's, or a code block's
_AS_WE_WRITE_IT = re.compile(r"-?\d+(?:(?:-| to )-?\d+)?: ")
_LONGEST_CAPTION = 80  # characters
_LIKE_A_NAME = re.compile(r"(?=.*\w)[^\s\[]+(?: [^\s\[]+){0,5}(?<!\.)")
_MOST_NEARBY = 20  # lines of prose that may name a table's die


@dataclass(frozen=True)
class Piece:
    """Some of the text, which holds one table or several that share their rows."""

    drafts: Callable[[], list[Draft]]
    path: tuple[str, ...] = ()
    last_line: int = 0
    mentions: list[str] = field(default_factory=list)


@dataclass
class Finder:
    by_column: bool = False
    prose: list[str] = field(default_factory=list)  # what stands between the tables
    _nearby: list[str] = field(default_factory=list)  # the part of it that is in this section

    def in_a_spreadsheet(self, text: str) -> Iterator[Piece]:
        require_short(text := _NO_ROW.sub("", text))
        grids_by_mark = {mark: _cells(text, mark, is_strict=False) for mark in "\t;|,"}
        mark = max("\t;|,", key=lambda each: _score(grids_by_mark[each], each == ","))
        yield Piece(partial(self._from_grid, _cells(text, mark, is_strict=True), []))

    def as_we_write_it(self, text: str) -> Iterator[Piece]:
        """Nothing in its rows is taken for a note's marks, or for columns."""
        rows = [Row(number, [line]) for number, line in enumerate(text.split("\n"), 1)]
        return self._in_lines(rows, (), [], may_have_columns=False)

    def in_a_note(self, note: Note) -> Iterator[Piece]:
        filled = [line for line in note.lines if line.strip()]
        if len(filled) == 1:
            require_short(filled[0])
            note = Note.of("\n".join(unflattened(tidy(filled[0]))))
        sections = (list(each) for _, each in groupby(note.blocks(), lambda block: block.section))
        first = list(islice(sections, 2))
        has_prose = len(first) > 1 or any(
            block.is_table or (block.headings and _has_rows(block)) for block in chain(*first)
        )
        for section in chain(first, sections):
            if has_prose:
                yield from self._among_prose(section)
            else:
                yield from self._in_lines(_rows_of(section), section[0].headings, [])

    def _among_prose(self, section: list[Block]) -> Iterator[Piece]:
        path, captions = section[0].headings, list[str]()
        is_plain = not any(block.is_table or _has_rows(block) for block in section)
        marked = _with_rows_paragraphs([(_kind_of(block, is_plain), block) for block in section])
        texts = (plain(r.cells[0]) for kind, block in marked if kind == "prose" for r in block.rows)
        self._nearby = list(texts)[:_MOST_NEARBY]
        for kind, pairs in groupby(marked, lambda pair: pair[0]):
            blocks = [block for _, block in pairs]
            if kind == "prose" or (kind == "list" and len(_rows_of(blocks)) < 2):
                captions = [plain(row.cells[0]) for row in _rows_of(blocks) if row.cells[0]]
                self.prose += captions
                continue
            if kind == "list":
                yield from self._in_lines(_rows_of(blocks), path, captions)
            for block in blocks if kind == "table" else ():
                drafts = partial(self._from_grid, block.rows, _above(path, captions), has_head=True)
                yield self._piece(drafts, path, captions, block.rows)
                captions = []
            captions = []

    def _in_lines(
        self,
        rows: list[Row],
        path: tuple[str, ...],
        captions: list[str],
        may_have_columns: bool = True,
    ) -> Iterator[Piece]:
        above = _above(path, captions)
        text = "\n".join(row.cells[0] for row in rows)
        require_short(text)
        if mark := _mark_between_columns(text) if may_have_columns else "":
            cells = [Row(r.number + rows[0].number - 1, r.cells) for r in _cells(text, mark)]
            drafts = partial(self._from_grid, cells, above, may_wrap=mark == "\t")
            yield self._piece(drafts, path, captions, rows)
            return
        for lines in lists.tables_in(_lines_of(rows)):
            last = [Row(lines[-1].number if lines else 0, [])]
            yield self._piece(partial(_from_lines, lines, above), path, captions, last)
            captions, above = [], _above(path, [])

    def _piece(
        self,
        drafts: Callable[[], list[Draft]],
        path: tuple[str, ...],
        captions: list[str],
        rows: list[Row],
    ) -> Piece:
        """A short line above it names it, unless that is a sentence."""
        named = [each for each in _caption(captions) if _LIKE_A_NAME.fullmatch(less_its_die(each))]
        names = tuple(filter(None, map(less_its_die, (*path, *named))))
        mentions = [*reversed(captions), *self._nearby, *reversed(path)]
        return Piece(drafts, names, rows[-1].number, mentions)

    def _from_grid(
        self, rows: list[Row], above: list[str], *, has_head: bool = False, may_wrap: bool = False
    ) -> list[Draft]:
        _require_few(len(rows))
        cells = [Row(row.number, [plain(cell) for cell in row.cells]) for row in rows]
        grid = Grid.of(cells, has_head=has_head, may_wrap=may_wrap)
        return grids.drafts_of(grid, above, self.by_column) if grid.rows else [Draft([])]


def is_as_we_write_it(text: str) -> bool:
    die, *rows = text.strip().split("\n")
    return bool(faces_of(die) and rows) and all(map(_AS_WE_WRITE_IT.match, rows))


def require_short(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That table has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    _require_few(text.count("\n"))


def _require_few(lines: int) -> None:
    if lines > 5 * MAX_ROWS:
        raise Refusal(f"That table has far too many rows; the limit is {MAX_ROWS:,}.")


def _from_lines(lines: list[Line], above: list[str]) -> list[Draft]:
    return [lists.draft_of(lines, above)]


def _caption(captions: list[str]) -> list[str]:
    return [each for each in captions[-1:] if len(each) <= _LONGEST_CAPTION]


def _above(path: tuple[str, ...], captions: list[str]) -> list[str]:
    return [*_caption(captions), *path[-1:]]


def _with_rows_paragraphs(marked: list[tuple[str, Block]]) -> list[tuple[str, Block]]:
    """Paragraphs between row 1 and row 2 belong to row 1, and then the last row has one too."""
    done: list[tuple[str, Block]] = []
    last, is_so_far, between = None, False, list[Block]()
    for kind, block in [*marked, ("end", marked[-1][1])]:
        if kind == "prose" and last:
            between.append(block)
            continue
        rolls = (
            [line.spans for line in _lines_of(block.rows) if line.spans] if kind == "list" else []
        )
        goes_on = bool(last and rolls and rolls[0][0].low in next_after(last[-1].high))
        own = between if goes_on else between[:is_so_far]
        for each in own:
            rows = [Row(row.number, [f"    {row.cells[0]}"]) for row in each.rows]
            done.append(("list", replace(each, rows=rows)))
        done += [*(("prose", each) for each in between[len(own) :]), (kind, block)]
        last, is_so_far, between = rolls[-1] if rolls else None, goes_on and bool(between), []
    return done[:-1]


def _rows_of(blocks: list[Block]) -> list[Row]:
    """With an empty row for each line between them."""
    rows = {row.number: row for block in blocks for row in block.rows}
    return [rows.get(number) or Row(number, [""]) for number in range(min(rows), max(rows) + 1)]


def _lines_of(rows: list[Row]) -> list[Line]:
    lines, after_gap = [], False
    for row in rows:
        line = None if is_blank(row.cells[0]) else line_of(row.number, row.cells[0])
        if line and line.text + line.whole and (line.text or line.spans):
            lines.append(replace(line, may_continue=not after_gap))
        after_gap = line is None
    return lines


def _has_rows(block: Block) -> bool:
    texts = [row.cells[0] for row in block.rows[: 4 * MAX_HEADINGS]]
    lines = [line_of(0, text) for text in texts]
    count = sum(line.is_bullet or bool(line.spans) for line in lines)
    is_listed = count > 1 or lines[0].is_bullet or lines[0].is_marked
    return is_listed or (len(texts) > 1 and bool(_mark_between_columns("\n".join(texts))))


def _kind_of(block: Block, may_be_plain: bool) -> str:
    if block.is_table:
        return "table"
    texts = [row.cells[0].strip() for row in block.rows]
    if _has_rows(block) or block.rows[0].cells[0].startswith(("  ", "\t")):
        return "list"
    ends_a_sentence = texts[-1].rstrip("*_)").endswith((".", ":", "!", "?", "。"))
    is_wrapped = texts[0][0].isupper() and any(text[0].islower() for text in texts[1:])
    is_prose = ends_a_sentence and (is_wrapped or not texts[1:])
    return "list" if may_be_plain and not is_prose else "prose"


def _cells(text: str, mark: str, *, is_strict: bool = False) -> list[Row]:
    lines = list(enumerate(text.split("\n"), 1))
    if mark == "|":
        return [Row(number, cells_of(line)) for number, line in lines if not is_blank(line)]
    if is_strict:
        return list(spreadsheets.rows_in(text, mark))
    with suppress(Refusal):  # then the quotation marks are the text's own
        return list(spreadsheets.rows_in(text, mark))
    return [Row(number, [cell.strip() for cell in line.split(mark)]) for number, line in lines]


def _is_a_key(cell: str) -> bool:
    return bool(roll_in(plain(cell)) or weight_in(cell)) or is_a_date(cell)


def _score(rows: list[Row], is_usual: bool) -> tuple[int, bool, bool]:
    """How well a spreadsheet's rows fall into columns."""
    rows = [row for row in rows if row.width][:50]
    wide = [row for row in rows if len(row.cells) > 1]
    keyed = sum(row.width > 1 and any(map(_is_a_key, row.cells)) for row in wide)
    is_mostly_wide = 2 * len(wide) > len(rows)
    return (
        keyed if 2 * keyed >= len(rows) - MAX_HEADINGS else 0,
        is_mostly_wide,
        is_usual != is_mostly_wide,
    )


def _mark_between_columns(text: str) -> str:
    """In what was pasted. Commas and semicolons are mostly a sentence's own."""
    lines = [line for line in text.split("\n") if not is_blank(line)][:50]
    if sum(line.lstrip().startswith("|") for line in lines) > 1:
        return "|"
    for mark in (each for each in "\t|;," if each in text):
        rows = [row for row in _cells("\n".join(lines), mark) if row.width > 1]
        if mark == ",":  # as in "1,2 Clear"
            rows = [row for row in rows if not re.match(r"(?:\d+,)+\d+[ :]", ",".join(row.cells))]
        cells = [[*filter(None, row.cells)] for row in rows]
        keyed = sum(any(map(_is_a_key, each if mark in "\t|" else each[:1])) for each in cells)
        is_headed = any(
            heads_rolls(cell) or WEIGHT_WORD.fullmatch(cell.casefold())
            for each in cells[:1]
            for cell in each
        )
        count = len(rows) if is_headed else keyed
        others = MAX_HEADINGS if mark in "\t|" else 0 if is_headed else 1
        if 2 * count >= len(lines) - others and count > (len(lines) > 2):
            return mark
    return ""
