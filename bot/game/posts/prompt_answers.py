"""A post answers a prompt outside the journal, so that it never stands in the way of an undo."""

from collections.abc import Container, Sequence

from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.posts import owed_posts, pace
from bot.game.posts.documents import OwedPost, Prompt
from bot.game.posts.owed_posts import owing
from bot.game.posts.words import posted_of
from bot.game.waits import waiting
from bot.game.waits.documents import Timer
from db.journal import Entry, Query

_LATEST_PROMPTS = 30  # how far to look when an answer is deleted


async def answer(table: Table, user: int, entry: int, at: int) -> None:
    """This member has posted in the caller's channel."""
    if not table.all(OwedPost):
        return
    theirs = {character.id for character in table.all(Character) if character.owner == user}
    owed = [pair for pair in await owed_posts.owed_here(table, theirs) if pair[0].since <= at]
    for _, cue in owed:
        table.save_without_undo(cue.replace(outcome="posted", post=entry, reopened=False))
    for prompt, cue in dict(owed).items():
        # A proxy bot may delete a post before it reposts it, and the GM has been told once.
        is_repost = cue.reopened and cue.post == entry
        await owed_posts.close_if_done(table, prompt, by_a_post=True, quietly=is_repost)


async def withdraw(table: Table, *gone: Entry) -> None:
    """These posts have left the story, so their authors owe again, unless play has moved on."""
    numbers = {entry.number for entry in gone}
    query = Query(limit=_LATEST_PROMPTS, kind=EntryKind.PROMPT, standing=True)
    asked = [entry for entry in await table.journal.find(query) if "posted" in entry.facts]
    latest = {entry.channel: entry.number for entry in reversed(asked)}
    for number in {*owed_posts.open_numbers(table), *latest.values()}:
        cues, is_open = await table.fetch_all(OwedPost, f"{number}."), bool(owing(table, number))
        for cue in (each for each in cues if each.outcome == "posted" and each.post in numbers):
            post_entry = next(entry for entry in gone if entry.number == cue.post)
            if other := await _later_answer(table, post_entry, numbers):
                table.save_without_undo(cue.replace(post=other.number))
            elif table.find(Character, cue.character) and (
                is_open or not await _has_moved_on(table, cues, post_entry)
            ):
                table.save_without_undo(cue.replace(outcome=None, reopened=not is_open))
                for spared in (each for each in cues if each.outcome == "not needed"):
                    if table.find(Character, spared.character):
                        table.save_without_undo(spared.replace(outcome=None))
                await _run_clock_again(table, number)


async def _later_answer(table: Table, answer: Entry, gone: Container[int]) -> Entry | None:
    """Another post by the same member that answers the prompt just as well."""
    later = await pace.posts_after(table, answer.number, answer.channel)
    return next((e for e in later if e.actor == answer.actor and e.number not in gone), None)


async def _has_moved_on(table: Table, cues: Sequence[OwedPost], answer: Entry) -> bool:
    """Whether a GM has closed the prompt, or has posted since its last answer."""
    if any(cue.outcome == "not waited for" for cue in cues):
        return True
    later = await pace.posts_after(table, max(cue.post or 0 for cue in cues), answer.channel)
    return len(later) == pace.NEXT_POSTS or any(posted_of(each).by_gm for each in later)


async def _run_clock_again(table: Table, number: int) -> None:
    """A deadline that passed while the prompt was complete is given afresh."""
    prompt = await table.fetch(Prompt, number)
    if prompt and prompt.deadline and not table.find(Timer, number):
        home = await waiting.home_of(table, number)
        waiting.set_timer(table, Prompt, prompt.deadline - prompt.since, home, number)
