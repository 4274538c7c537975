"""A table with a row on each line: numbered, with chances, with bullets, or plain."""

import re
from dataclasses import replace

from bot.common.display import counted, listed
from bot.common.text import fold, quoted
from bot.rules.tables.reading import chances, signs
from bot.rules.tables.reading.drafts import AS_A_LIST, Draft, Entry
from bot.rules.tables.reading.headings import RESULT_WORD, NamedDie, die_in, less_its_die
from bot.rules.tables.reading.lines import MAX_HEADINGS, Line, as_meant, has_none
from bot.rules.tables.reading.list_layouts import (
    in_one_column,
    in_sixes,
    with_numbers_first,
    with_words_before_dropped,
)
from bot.rules.tables.reading.spans import next_after
from bot.rules.tables.table_dice import faces_of

_OTHERWISE = re.compile(r"(?:Otherwise|Else|Any other|Anything else)\b")


def tables_in(lines: list[Line]) -> list[list[Line]]:
    """The lines, cut above each title that begins another table."""
    is_numbered, has_rows = _is_numbered(lines), any(line.is_bullet for line in lines)
    tables: list[list[Line]] = [[]]
    first: Line | None = None
    between: list[Line] = []  # since the last row
    top = 0
    for line in lines:
        if not (line.spans if is_numbered else line.is_bullet if has_rows else not _is_title(line)):
            between.append(line)
            continue
        title = _title_among(between, line, first, top) if first and between else []
        tables[-1] += between[: len(between) - len(title)]
        tables += [title] if title else []
        tables[-1].append(line)
        first, between = line if title or not first else first, []
        top = line.spans[-1].high if line.spans else 0
    tables[-1] += between
    return tables


def _title_among(between: list[Line], row: Line, first: Line, top: int) -> list[Line]:
    """`first` is the first row of the table above, and `top` the highest roll of its last."""
    after_gap = next((at for at, line in enumerate(between) if not line.may_continue), None)
    title = between[-1 if after_gap is None else after_gap :]
    if row.spans and first.spans:
        starts_again = row.spans[0].low <= first.spans[0].low or _is_title(title[0])
        return title if starts_again and row.spans[0].low not in next_after(top) else []
    is_title = after_gap is not None or (row.is_bullet and _is_title(title[0]))
    return title if is_title and not title[0].indent else []


def _is_title(line: Line) -> bool:
    named = die_in(line.whole)
    has_die = named and named.is_firm and (named.is_alone or named.die[0] == "d")
    return line.is_bold or line.ends_with_a_colon or bool(has_die)


def draft_of(lines: list[Line], above: list[str]) -> Draft:
    """`above` are headings that were found already, the nearest first."""
    if not lines:
        return Draft([])
    early = [line.whole for line in lines[:MAX_HEADINGS] if not line.spans]
    named = _die_among([*reversed(early), *above])
    lines = as_meant(lines, faces_of(named.die)[-1] if named else None)
    if sixes := in_sixes(lines):
        draft = _headed(
            [line for line in lines if line.number < sixes[0].number and not line.spans], []
        )
        entries = [Entry(line.number, line.text, line.spans) for line in sixes]
        note = "It is read as d66: the first die picks a group, and the second a line in it."
        return replace(draft, entries=entries, headings=["d66"], notes=[*draft.notes, note])
    if weighted := _weighted(lines, above):
        return weighted
    is_list = _is_numbered(lines, above) or any(line.is_bullet for line in lines)
    turned = None if is_list else with_numbers_first(lines, MAX_HEADINGS)
    if not (turned or _is_numbered(lines, above) or any(line.spans for line in lines)):
        turned = with_words_before_dropped(lines, MAX_HEADINGS)
    is_numbered = _is_numbered(lines := turned or lines, above)
    titles, rows, joined = _arranged(lines, is_numbered)
    draft = _headed(titles, above)
    if joined:
        first = f"line {joined[0].number}, {quoted(joined[0].whole)}"
        draft.notes.append(
            f"{counted(len(joined), 'line')} joined to the row above, such as {first}."
        )
    if is_numbered:
        _add_numbered(draft, rows, bool(turned))
    else:
        signs.require_none(lines, rows)
        draft.question = signs.question_about(rows)
        all_ones = all(row.spans and row.is_marked for row in rows)  # Markdown numbers those itself
        texts = (row.text if all_ones or not row.spans else row.whole for row in rows)
        draft.entries += [Entry(row.number, text) for row, text in zip(rows, texts, strict=True)]
    return draft


def _die_among(headings: list[str]) -> NamedDie | None:
    return next((each for each in map(die_in, headings) if each and each.is_firm), None)


def _headed(titles: list[Line], above: list[str]) -> Draft:
    headings = [line.whole for line in reversed(titles)]
    names = [name for name in map(less_its_die, headings) if name]
    left_out = [quoted(each) for each in reversed(headings) if less_its_die(each)]
    notes = [f"Taken for a heading, and left out: {listed(left_out)}."] if left_out else []
    return Draft([], [*headings, *above], path=tuple(names[-1:]), notes=notes)


def _add_numbered(draft: Draft, rows: list[Line], is_turned: bool) -> None:
    named = _die_among(draft.headings)
    count, rows = len(rows), in_one_column(rows, faces_of(named.die)[-1] if named else None)
    draft.entries += [Entry(row.number, row.text, row.spans) for row in rows]
    if len(rows) > count:
        draft.notes.append("Rows that stood side by side were put one under another.")
    if is_turned or not any(row.is_marked for row in rows):
        draft.doubt = AS_A_LIST
    if is_turned or (draft.doubt and not named and all(row.text[:1].islower() for row in rows)):
        first = f"{quoted(rows[0].whole)} is the result {quoted(rows[0].text)}"
        draft.notes.append(f"Its numbers were taken for rolls, so {first}. {AS_A_LIST}")


def _is_numbered(lines: list[Line], above: list[str] | None = None) -> bool:
    numbered = [line for line in lines if line.spans]
    headings = [*(above or ()), *(line.whole for line in lines[:MAX_HEADINGS] if not line.spans)]
    if not any(
        named and named.is_firm and faces_of(named.die)[0] < 1 for named in map(die_in, headings)
    ):
        numbered = [line for line in numbered if line.is_marked or line.whole[0] not in "+-−–"]
    ends = {end for line in numbered for span in line.spans for end in (span.low, span.high)}
    if (numbered[1:] and ends == {1}) or len(numbered) < sum(_is_outer_bullet(n) for n in lines):
        return False
    set_apart, lows = sum(line.is_marked for line in numbered), [n.spans[0].low for n in numbered]
    return 2 * len(numbered) >= len(lines) > 0 or set_apart > 1 or lows[:3] == [1, 2, 3]


def _is_outer_bullet(line: Line) -> bool:
    return line.is_bullet and not line.indent


def _arranged(lines: list[Line], numbered: bool) -> tuple[list[Line], list[Line], list[Line]]:
    """The headings, the rows, and the lines that were joined to the row above."""
    bullets = sum(line.is_bullet for line in lines)
    if not (numbered or (bullets and 2 * bullets >= len(lines) - MAX_HEADINGS > -4)):
        count = int(len(lines) > 1 and _begins_with_a_title(lines))
        return lines[:count], lines[count:], []
    headings: list[Line] = []
    rows: list[Line] = []
    joined = []
    for line in lines:
        if line.spans if numbered else line.is_bullet:
            rows.append(line)
        elif not rows and len(headings) < MAX_HEADINGS:
            headings.append(line)
        elif _OTHERWISE.match(line.whole) and line is lines[-1]:
            raise has_none(line.number, line.whole, "number" if numbered else "bullet")
        elif rows and (line.may_continue or line.indent > rows[-1].indent or not rows[-1].text):
            joined += [line] if rows[-1].text else []
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.whole}".strip())
        elif line.whole not in (heading.whole for heading in headings):  # again, on a new page
            raise has_none(line.number, line.whole, "number" if numbered else "bullet")
    return headings, rows, joined


def _begins_with_a_title(lines: list[Line]) -> bool:
    """Whether the first line of a plain list says what the list is."""
    first, *rest = lines
    if rest[1:] and not rest[0].may_continue and all(line.may_continue for line in rest[1:]):
        return True  # the only blank line is under it
    if RESULT_WORD.fullmatch(fold(first.whole)) or first.ends_with_a_colon:
        return True
    if first.is_bold and not any(line.is_bold for line in rest):
        return True
    named = die_in(first.whole)
    if not named or not named.is_firm:
        return False
    # "2d6 goblins" is a result, and so is any line among others that have dice like it.
    is_a_count = re.match(r"\d\S+ [a-z]", first.whole) or any(
        (other := die_in(line.whole)) and other.is_firm for line in rest
    )
    return named.is_alone or not is_a_count or (named.die[0] == "d" and _fits(named.die, rest))


def _fits(die: str, rows: list[Line]) -> bool:
    return len(rows) in (len(faces_of(die)), len(faces_of(f"1{die}")))


def _weighted(lines: list[Line], above: list[str]) -> Draft | None:
    has_title = len(lines) > 1 and _begins_with_a_title(lines)
    if not (entries := chances.entries_of(lines, _is_numbered(lines), has_title)):
        return None
    return replace(_headed(lines[: -len(entries)], above), entries=entries, doubt=AS_A_LIST)
