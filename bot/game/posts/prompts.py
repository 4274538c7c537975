"""A GM asks "What do you do?", and each player owes a post until they make one or pass.

A post answers outside the journal, so that it never stands in the way of an undo.
"""

from collections.abc import Collection, Container, Sequence
from typing import Literal

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_prose, quoted
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.journalling import outlet_for, owners, queue_notice, record_and_report
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.posts import following, routes
from bot.game.posts.documents import MAX_ASKED, MAX_PROMPTS, OwedPost, Prompt
from bot.game.posts.words import NARRATOR, entry_text, posted_of
from bot.game.waits import waiting
from bot.game.waits.documents import Timer
from bot.game.waits.waiting import Aftermath, Wait, WaitKind
from db.journal import Entry, Query

QUESTION = "What do you do?"
MAX_TEXT = 1000
# How far to look when an answer is deleted.
_LATEST_PROMPTS, _LATEST_POSTS = 30, 100
_NOT_POSTS = tuple(kind for kind in EntryKind if kind not in POSTS)


def owing(table: Table, number: int) -> list[Character]:
    return [table.character(cue.character) for cue in table.all(OwedPost, f"{number}.")]


def excuse(table: Table, character: Character) -> Literal["cannot act", "away"] | None:
    """Why nobody waits for this character's post. Being out of Effort is no reason."""
    if character.retired or not character.sheet.can_speak:
        return "cannot act"
    return "away" if roster.is_away(table, character) else None


def _open_numbers(table: Table) -> list[int]:
    return sorted({cue.prompt for cue in table.all(OwedPost)})


async def ask(
    table: Table, text: str | None = None, who: str | None = None, deadline: str | None = None
) -> Report:
    table.require_gm("prompt the players")
    question = clean_prose(text or "", "prompt", MAX_TEXT) or QUESTION
    if not roster.party(table):
        raise Refusal(
            f"No player has a character yet. They begin with {table.ruleset.commands['create']}."
        )
    asked = waiting.named_or_present(table, who)
    awaited = [character for character in asked if not excuse(table, character)]
    _require_askable(table, asked, awaited)
    table.require_posting()
    span = waiting.span_for(table, deadline)
    # One post would answer both, so the new prompt takes the place of an earlier one.
    earlier = await _owed_here(table, {character.id for character in asked})
    prompt = Prompt(
        number=table.next_number,
        text=question,
        asked_by=table.caller.user,
        since=table.now,
        deadline=waiting.set_timer(table, Prompt, span),
    )
    table.save(*(cue.replace(outcome="not waited for") for cue in earlier))
    table.save(prompt, *(OwedPost(prompt=prompt.number, character=c.id) for c in asked))
    posted = Posted(speaker=NARRATOR, narrated=True, by_gm=True)
    table.record(EntryKind.PROMPT, entry_text(NARRATOR, question), about=asked, posted=posted)
    unheard = (
        "I do not follow posts here, so only /say and the card's buttons answer this."
        " /story follow lets an ordinary post answer it."
    )
    warnings = ["" if following.here(table) else unheard, waiting.may_miss_the_call(table, awaited)]
    return Report(
        title=QUESTION,
        number=prompt.number,
        pings=owners(*awaited),
        call=waiting.call_to(awaited, QUESTION.lower()),
        opens_live_card=True,
        warning="\n".join(filter(None, warnings)),
    )


def _require_askable(
    table: Table, asked: Sequence[Character], awaited: Sequence[Character]
) -> None:
    if any(character.npc for character in asked):
        raise Refusal("A prompt asks players for a post. Leave the NPCs out.")
    if len(asked) > MAX_ASKED:
        raise Refusal(f"One prompt can ask {MAX_ASKED} characters. Name some in the who option.")
    if len(_open_numbers(table)) >= MAX_PROMPTS:
        raise Refusal(
            f"{MAX_PROMPTS} prompts are open, the limit. Close some from /waiting.", Remedy.WAITING
        )
    if not awaited:
        raise Refusal("Everyone named is away or cannot act. /party shows why.", Remedy.PARTY)


async def _owed_here(table: Table, characters: Collection[int]) -> list[OwedPost]:
    """What these characters owe in the caller's channel."""
    cues = [cue for cue in table.all(OwedPost) if cue.character in characters]
    return [cue for cue in cues if await _is_answered_here(table, cue.prompt)]


async def _is_answered_here(table: Table, number: int) -> bool:
    opening = await table.opening(number)
    if opening is None:
        return False
    # A thread that was started from the prompt's card has that card's id.
    return table.caller.channel in (outlet_for(table, opening.channel), opening.message)


async def answer(table: Table, user: int, entry: int, at: int) -> None:
    """This member has posted in the caller's channel."""
    if not table.all(OwedPost):
        return
    theirs = {character.id for character in table.all(Character) if character.owner == user}
    for cue in await _owed_here(table, theirs):
        prompt = await table.fetch(Prompt, cue.prompt)
        if prompt and prompt.since <= at:
            table.save_without_undo(cue.replace(outcome="posted", post=entry, reopened=False))
            # A proxy bot may delete a post before it reposts it, and the GM has been told once.
            if not (cue.reopened and cue.post == entry):
                await _close_if_done(table, prompt, by_a_post=True)


async def withdraw_answer(table: Table, *gone: Entry) -> None:
    """These posts have left the story, so their authors owe again, unless play has moved on."""
    numbers = {entry.number for entry in gone}
    query = Query(limit=_LATEST_PROMPTS, kind=EntryKind.PROMPT, standing=True)
    asked = [entry for entry in await table.journal.find(query) if "posted" in entry.facts]
    latest = {entry.channel: entry.number for entry in reversed(asked)}
    for number in {*_open_numbers(table), *latest.values()}:
        cues, is_open = await table.fetch_all(OwedPost, f"{number}."), bool(owing(table, number))
        for cue in (each for each in cues if each.outcome == "posted" and each.post in numbers):
            post_entry = next(entry for entry in gone if entry.number == cue.post)
            if other := await _later_answer(table, post_entry, numbers):
                table.save_without_undo(cue.replace(post=other.number))
            elif table.find(Character, cue.character) and (
                is_open or not await _has_moved_on(table, cues, post_entry)
            ):
                table.save_without_undo(cue.replace(outcome=None, reopened=not is_open))
                await _run_clock_again(table, number)


async def _posts_after(table: Table, number: int, channel: int) -> list[Entry]:
    query = Query(limit=_LATEST_POSTS, after=number, except_kinds=_NOT_POSTS, oldest_first=True)
    return [
        each for each in await table.journal.find(query) if each.channel == channel and each.text
    ]


async def _later_answer(table: Table, answer: Entry, gone: Container[int]) -> Entry | None:
    """Another post by the same member that answers the prompt just as well."""
    later = await _posts_after(table, answer.number, answer.channel)
    return next((e for e in later if e.actor == answer.actor and e.number not in gone), None)


async def _has_moved_on(table: Table, cues: Sequence[OwedPost], answer: Entry) -> bool:
    """Whether a GM has closed the prompt, or has posted since its last answer."""
    if any(cue.outcome == "not waited for" for cue in cues):
        return True
    later = await _posts_after(table, max(cue.post or 0 for cue in cues), answer.channel)
    return len(later) == _LATEST_POSTS or any(posted_of(each).by_gm for each in later)


async def _run_clock_again(table: Table, number: int) -> None:
    """A deadline that passed while the prompt was complete is given afresh."""
    prompt = await table.fetch(Prompt, number)
    if prompt and prompt.deadline and not table.find(Timer, number):
        home = await waiting.home_of(table, number)
        waiting.set_timer(table, Prompt, prompt.deadline - prompt.since, home, number)


async def _open_prompt(table: Table, number: int) -> Prompt:
    prompt = await table.fetch(Prompt, number)
    if prompt is None or not owing(table, number):
        raise TooLate(f"Prompt #{number} is {'over' if prompt else 'undone'}. You can still post.")
    return prompt


async def _owed_by_caller(table: Table, number: int) -> tuple[Prompt, list[Character]]:
    prompt = await _open_prompt(table, number)
    if mine := [character for character in owing(table, number) if roster.owns(table, character)]:
        return prompt, mine
    advice = " A GM can press Move on." if table.is_gm else ""
    raise Refusal(f"Prompt #{number} is not waiting for any character of yours.{advice}")


async def answerer(table: Table, number: int) -> Character:
    """Whom the caller would post as, to answer this prompt."""
    _, mine = await _owed_by_caller(table, number)
    table.require_unarchived()
    table.require_voice()
    if not await _is_answered_here(table, number):
        raise Refusal(
            f"Post where #{number} was asked. Its number in /waiting is a link to it.",
            Remedy.WAITING,
        )
    return min(mine, key=lambda character: character != roster.active(table))


@button("prompt-pass")
async def let_pass(table: Table, number: int) -> Report:
    prompt, mine = await _owed_by_caller(table, number)
    table.save(*(OwedPost(prompt=number, character=c.id, outcome="passed") for c in mine))
    report = record_and_report(
        table,
        EntryKind.PROMPT,
        f"Passed on #{number}" if len(mine) == 1 else f"{roster.names(mine)} passed on #{number}",
        about=mine,
        notes=["Nobody waits for you there now. /undo takes that back."],
        channel=await waiting.home_of(table, number),
    )
    await _close_if_done(table, prompt)
    return report.replace(private=True)  # the prompt's card shows it


@button("prompt-close")
async def move_on(table: Table, number: int) -> Report:
    table.require_gm("stop waiting for other people's posts")
    await _open_prompt(table, number)
    left = owing(table, number)
    table.save(*(OwedPost(prompt=number, character=c.id, outcome="not waited for") for c in left))
    home = await waiting.closed_home_of(table, number)
    line = f"Not waiting for {roster.names(left)}"
    title = f"Prompt #{number} is closed"
    report = record_and_report(
        table, EntryKind.PROMPT, title, line, about=left, named=False, channel=home
    )
    return waiting.sent_to(table, home, report)


async def _close_if_done(table: Table, prompt: Prompt, *, by_a_post: bool = False) -> None:
    """Tell the GM, if all who have yet to answer are away or cannot act."""
    left, home = owing(table, prompt.number), await waiting.home_of(table, prompt.number)
    if not all(excuse(table, character) for character in left):
        return
    for character in left:
        excused = OwedPost(
            prompt=prompt.number, character=character.id, outcome=excuse(table, character)
        )
        (table.save_without_undo if by_a_post else table.save)(excused)
    if left and not by_a_post:
        text = f"Prompt #{prompt.number} does not wait for {roster.names(left)}."
        table.record(EntryKind.PROMPT, text, about=left, automatic=True, channel=home)
    report = Report(
        title=f"Prompt #{prompt.number} is complete" if left else "Everyone has answered",
        lines=[
            f"Not waiting for {roster.names(left)}." if left else quoted(prompt.text),
        ],
        tone=Tone.GOOD,
        number=prompt.number,
        pings=waiting.pings_for(table, prompt.asked_by),
        call="The posts are in",
        settles=prompt.number,
    )
    queue_notice(table, home, report)


def owed_by(table: Table, characters: Collection[int]) -> set[int]:
    return {cue.prompt for cue in table.all(OwedPost) if cue.character in characters}


async def close_finished(table: Table) -> None:
    """Close the prompts whose last unanswered character has just left, or can no longer act."""
    for number in _open_numbers(table):
        await _close_if_done(table, await _open_prompt(table, number))


def offers(number: int, suffix: str = "") -> list[Button]:
    return [
        routes.prompt_post.to(number).button(f"Post{suffix}", "main", wait=number),
        let_pass.to(number).button(f"Pass{suffix}", wait=number),
    ]


def gm_offers(number: int, suffix: str = "") -> list[Button]:
    return [move_on.to(number).button(f"Move on{suffix}", wait=number)]


async def wait_for(table: Table, number: int) -> Wait | None:
    prompt, left = await table.fetch(Prompt, number), owing(table, number)
    if prompt is None or not left:
        return None
    opening = await table.opening(number)
    is_seen = prompt.text and opening and table.reader.reading(opening)
    return Wait(
        number=number,
        what=f"Post: {quoted(prompt.text)}" if is_seen else "Post",
        owing=left,
        able=[c for c in left if excuse(table, c) != "cannot act"],
        since=prompt.since,
        deadline=waiting.deadline_of(table, number, prompt.deadline),
        call="post or pass",
        asked_by=prompt.asked_by,
        offers=offers(number, f" (#{number})"),
        gm_offers=gm_offers(number, f" (#{number})"),
    )


async def waits(table: Table) -> list[Wait]:
    return [wait for n in _open_numbers(table) if (wait := await wait_for(table, n))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    """Nobody's post is written for them, so it is the GM's to decide."""
    missing = [c for c in wait.owing if not excuse(table, c)]
    table.live_cards.add(wait.number)
    if not missing:
        await _close_if_done(table, await _open_prompt(table, wait.number))
        return
    report = Report(
        title=f"Time is up for prompt #{wait.number}",
        lines=[f"Still to post: {roster.names(missing)}."],
        tone=Tone.MIXED,
        number=wait.number,
        offers=gm_offers(wait.number),
        pings=waiting.pings_for(table, wait.asked_by),
        call=f"Time is up, and {waiting.few_names(missing)} did not post",
    )
    queue_notice(table, channel, report)


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    if aftermath.changed:
        table.live_cards.update(owed_by(table, aftermath.changed))
        if not aftermath.is_undo:
            await close_finished(table)


WAIT_KIND = WaitKind(Prompt, wait_for, waits, expire, set_by_gm=True, excuse=excuse)
