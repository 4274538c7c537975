"""Cards that read the journal."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

from bot.common.display import counted, listed, signed
from bot.formats.markdown_marks import spoilers_in
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.journal import history
from bot.game.journal.brackets import words_and_dice
from bot.game.journal.history import Ledger, LogPage, Reading
from bot.game.posts.words import entry_text, posted_of, words_of
from bot.rules import chapters
from bot.rules.dice import ways_to_roll
from bot.ui import markdown as md
from bot.ui import pages
from bot.ui.card import Card
from bot.ui.excerpts import as_written, excerpt
from cogs.characters.cards import section
from db.journal import LAST_NUMBER, Entry

MEAN, DEVIATION = 7, (35 / 6) ** 0.5  # of one 2d6
# Five columns fit a phone however many rolls there are.
LUCK_BANDS = {"2-4": (2, 3, 4), "5-6": (5, 6), "7": (7,), "8-9": (8, 9), "10-12": (10, 11, 12)}
# What a line of /xp says already in its figures.
_REPEATED = re.compile(r"^\+\d+ \w+ XP | Paid \d+ \w+ XP.*")
_EXCERPT = 240
_LAST_STOP = re.compile(r"(?<!\.)\.$")  # it would look odd before the " · " between notes


def entry_line(reading: Reading, search: str = "", name_of: Callable[[int], str] = str) -> str:
    entry, post = reading.entry, Facts.of(reading.entry).post
    text = " ".join(reading.text.split())
    if entry.kind == EntryKind.POST and words_of(entry):
        words = words_and_dice(entry)
        shown = excerpt(words, _EXCERPT, name_of, as_written(search.partition(" ")[0], words))
        text = entry_text(posted_of(entry).speaker, shown)
    text = _escaped(_LAST_STOP.sub("", text), entry)
    notes = [
        md.esc(reading.actor) if entry.actor else "",
        md.when(entry.at),
        md.link("the post", post) if post else "",
        f"undone by #{entry.undone_by}" if entry.undone_by else "",
        "🔒" if reading.text == entry.secret else "",
    ]
    label = md.link(f"#{entry.number}", reading.post)
    shown = f"~~{text}~~" if entry.undone_by else text
    return f"**{label}** {shown} · {' · '.join(filter(None, notes))}"


def _escaped(text: str, entry: Entry) -> str:
    """What was written under a spoiler stays under one."""
    if entry.facts.get("spoiler"):
        return md.spoiler(md.esc(text))
    parts, start = [], 0
    for span in spoilers_in(text) if "posted" in entry.facts else ():
        inside = text[span.start + 2 : span.stop - 2]
        parts += [md.esc(text[start : span.start]), md.spoiler(md.esc(inside))]
        start = span.stop
    return "".join([*parts, md.esc(text[start:])])


def _hidden_channels_note(table: Table) -> str:
    """Tells a GM of the channels whose entries they are not shown, and what to grant."""
    channels = [f"<#{channel}>" for channel in history.hidden_channels(table)[:10]]
    if not channels:
        return ""
    return (
        f"⚠️ I may not view {listed(channels)}, so only those who have played there can read what"
        " happened there. Give me View Channel there to mend that."
    )


def with_hidden_channels(card: Card, table: Table) -> Card:
    note = _hidden_channels_note(table)
    return replace(card, body=f"{note}\n\n{card.body}") if note else card


def log_key(wanted: history.Filter, before: int = LAST_NUMBER) -> str:
    cursor = "" if before == LAST_NUMBER else before
    return f"{cursor}:{wanted.character}:{wanted.kind}:{wanted.search}"


def log_card(page: LogPage, wanted: history.Filter, name_of: Callable[[int], str] = str) -> Card:
    filters = [
        page.character.name if page.character else "",
        wanted.kind,
        wanted.search and f"“{wanted.search}”",
    ]
    turns = []
    if page.newer is not None:
        turns.append(pages.turn_to("log", "◀ Newer", log_key(wanted, page.newer)))
    if page.older is not None:
        turns.append(pages.turn_to("log", "Older ▶", log_key(wanted, page.older)))
    return Card(
        title=md.esc(" · ".join(filter(None, ["Journal", *filters]))),
        body="\n".join(entry_line(each, wanted.search, name_of) for each in page.readings)
        or "Nothing here that you can see.",
        rows=[turns],
    )


def recap_card(
    readings: list[Reading], after: int, clipped: bool, name_of: Callable[[int], str] = str
) -> Card:
    """Every entry of a stretch, for those who want more than the recap's one screen."""
    head = [f"*These are the latest {history.MAX_RECAP}; `/log` has the rest.*"] if clipped else []
    return Card(
        title=f"Since #{after}" if after else "The story so far",
        body="\n".join([*head, *(entry_line(each, name_of=name_of) for each in readings)])
        or "Nothing has happened since.",
        footer=counted(len(readings), "entry", "entries"),
    )


def ledger_card(ledger: Ledger) -> Card:
    def moves(changes: dict[str, int]) -> str:
        return ", ".join(f"{signed(change)} {name}" for name, change in changes.items())

    sheet, name = ledger.character.sheet, ledger.character.name
    blocks = [section(part) for part in sheet.experience()]
    if sheet.skill_points or not blocks:
        points = f"**Skill points:** {sheet.skill_points}"
        beside_xp = md.esc(chapters.points_would_buy(sheet)) if blocks else ""
        blocks.append(f"{points}\n{beside_xp}".strip())
    lines = [
        f"{md.link(f'#{r.entry.number}', r.post)} {md.bold(moves(changes))} · {_cause(r, name)}"
        for r, changes in ledger.moves
    ]
    if ledger.unseen:
        lines.append(f"{md.bold(moves(ledger.unseen))} · from entries not shown here")
    blocks.append("**Where it came from and went**\n" + ("\n".join(lines) or "Nothing yet."))
    return Card(author=name, title="Experience", body="\n\n".join(blocks))


def _cause(reading: Reading, name: str) -> str:
    text, post = " ".join(reading.text.split()), Facts.of(reading.entry).post
    cause = _REPEATED.sub("", text.removeprefix(f"{name}: "))
    if reading.entry.kind == EntryKind.CHARACTER:
        cause = cause.partition(". ")[0]
    return md.esc(md.clip(cause, 160)) + (f" · {md.link('the post', post)}" if post else "")


def luck_card(totals: dict[int | None, Counter[int]], name_of: Callable[[int], str] = str) -> Card:
    blocks = [_luck(name_of(user) if user else "NPCs", rolls) for user, rolls in totals.items()]
    return Card(
        title="Luck",
        body="\n\n".join(blocks) or "Nobody has rolled 2d6 yet.",
        footer=f"2d6 against fair dice, over the latest {history.MAX_LUCK} checks and rolls.",
    )


def _luck(who: str, rolls: Counter[int]) -> str:
    count = rolls.total()
    mean = sum(total * times for total, times in rolls.items()) / count
    better_than = NormalDist(MEAN, DEVIATION / count**0.5).cdf(mean)
    verdict = "too few to judge" if count < 10 else f"luckier than {better_than:.0%} of fair runs"
    fair = [count * sum(map(ways_to_roll, band)) / 36 for band in LUCK_BANDS.values()]
    rows = {
        "roll": list(LUCK_BANDS),
        "seen": [str(sum(rolls[total] for total in band)) for band in LUCK_BANDS.values()],
        "fair": [f"{each:.1f}" if count < 100 else f"{each:.0f}" for each in fair],
    }
    widths = [max(map(len, column)) for column in zip(*rows.values(), strict=True)]
    grid = [" ".join([name, *map(str.rjust, cells, widths)]) for name, cells in rows.items()]
    return (
        f"{md.bold(who)} · **{verdict}**\n"
        f"{counted(count, 'roll')} · average {mean:.2f}, expected 7.00\n"
        + "\n".join(f"`{row}`" for row in grid)
    )
