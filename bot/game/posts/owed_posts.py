"""The posts or votes that a prompt is owed, and closing it once it has enough of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from bot.common.display import Tone, listed
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, queue_notice, sentences
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.posts import rhythm, routes
from bot.game.posts.documents import Outcome, OwedPost, Prompt
from bot.game.waits import reminding, waiting


def owing(table: Table, number: int) -> list[Character]:
    return [table.character(cue.character) for cue in table.all(OwedPost, f"{number}.")]


def excuse(table: Table, character: Character) -> Literal["cannot act", "away"] | None:
    """Why nobody waits for this character's post. Being out of Effort is no reason."""
    if character.retired or not character.sheet.can_speak:
        return "cannot act"
    return "away" if roster.is_away(table, character) else None


def open_numbers(table: Table) -> list[int]:
    return sorted({cue.prompt for cue in table.all(OwedPost)})


async def owed_here(table: Table, characters: Collection[int]) -> list[tuple[Prompt, OwedPost]]:
    """The posts that these characters owe in the caller's channel. A vote is owed no post."""
    found = []
    for cue in (each for each in table.all(OwedPost) if each.character in characters):
        prompt = await table.fetch(Prompt, cue.prompt)
        if prompt and not prompt.choices and await waiting.is_answered_here(table, cue.prompt):
            found.append((prompt, cue))
    return found


def _by_player(table: Table, cues: Sequence[OwedPost]) -> dict[int | None, OwedPost]:
    """A player counts once, however many characters they have."""
    characters = ((table.find(Character, cue.character), cue) for cue in cues)
    return {character.owner: cue for character, cue in characters if character}


def tally(table: Table, cues: Sequence[OwedPost]) -> Counter[int]:
    return Counter(cue.vote for cue in _by_player(table, cues).values() if cue.vote is not None)


async def _has_enough(table: Table, prompt: Prompt, awaited: Sequence[Character]) -> bool:
    if prompt.need == "all" and not prompt.choices:
        return False
    cues, to_come = (
        await table.fetch_all(OwedPost, f"{prompt.number}."),
        len(owners(*awaited).users),
    )
    if prompt.choices:
        votes = tally(table, cues)
        return 2 * max(votes.values(), default=0) > votes.total() + to_come
    posted = len(_by_player(table, [cue for cue in cues if cue.outcome == "posted"]))
    return posted > (to_come if prompt.need == "most" else 0)


async def close_if_done(
    table: Table, prompt: Prompt, *, by_a_post: bool = False, quietly: bool = False
) -> None:
    """Close it if it has what it needs, or if all who are left are away or cannot act."""
    awaited = [each for each in owing(table, prompt.number) if not excuse(table, each)]
    if not awaited or await _has_enough(table, prompt, awaited):
        report = await close(table, prompt, "not needed", by_a_post=by_a_post)
        if not quietly:
            await announce(table, prompt, report)


async def announce(table: Table, prompt: Prompt, report: Report) -> None:
    """A vote's result is news for everyone. Any other prompt's card says all that there is."""
    if prompt.choices:
        queue_notice(table, await waiting.home_of(table, prompt.number), report)
    else:
        await reminding.tell_asker(table, prompt.number, report.pings, report.call)


async def close(table: Table, prompt: Prompt, why: Outcome, *, by_a_post: bool = False) -> Report:
    """Stop waiting for those who are left. The report is for the GM who asked."""
    left, home = owing(table, prompt.number), await waiting.home_of(table, prompt.number)
    missing = [c for c in left if why != "not needed" or excuse(table, c)]
    for character in left:
        outcome = excuse(table, character) or why
        excused = OwedPost(prompt=prompt.number, character=character.id, outcome=outcome)
        (table.save_without_undo if by_a_post else table.save)(excused)
    without = f"Not waiting for {roster.names(missing)}." if missing else ""
    report = Report(
        title="",  # a vote's count gives it one
        lines=[without],
        tone=Tone.GOOD,
        number=prompt.number,
        pings=waiting.pings_for(table, prompt.asked_by),
        call="The posts are in",
        settles=prompt.number,
    )
    if by_a_post:
        rhythm.note_answered(table, home, owners(*left).users)
    elif prompt.choices:
        report = await _count_votes(table, prompt, report)
        table.record(EntryKind.PROMPT, sentences(report.title), automatic=True, channel=home)
    elif left:
        text = f"Prompt #{prompt.number} does not wait for {roster.names(left)}."
        table.record(EntryKind.PROMPT, text, about=left, automatic=True, channel=home)
    return report


async def _count_votes(table: Table, prompt: Prompt, report: Report) -> Report:
    cues = await table.fetch_all(OwedPost, f"{prompt.number}.")
    for cue in cues:  # so that no vote or pass is undone without the count
        table.touch(cue.ref)
    votes = tally(table, cues)
    most = max(votes.values(), default=0)
    leaders = [place for place in range(len(prompt.options)) if votes[place] == most]
    if len(leaders) == 1:
        table.save(prompt.replace(chosen=leaders[0]))
        title = f"The vote goes to {prompt.options[leaders[0]]}"
        return report.replace(title=title, call="The votes are in")
    table.save(prompt := prompt.replace(tied=leaders))
    names = listed([prompt.options[place] for place in leaders])
    return report.replace(
        title=f"The vote is tied between {names}"[:250] if most else "Nobody voted",
        lines=[*report.lines, "GM, it is yours to decide."],
        tone=Tone.MIXED,
        call="The vote is yours to decide",
        offers=tie_breakers(prompt),
        settles=None,
    )


def tie_breakers(prompt: Prompt) -> list[Button]:
    number, options = prompt.number, dict(enumerate(prompt.options))
    return [
        routes.break_tie.to(number, place).button(f"Choose {options[place]}", wait=number)
        for place in prompt.tied
        if place in options
    ]
