"""A GM asks "What do you do?", and each player owes a post or a vote until they give it or pass."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_prose, quoted
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.journalling import owners, record_and_report
from bot.game.core.report import Button, Pings, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.posts import following, owed_posts, pace, routes, votes
from bot.game.posts.documents import MAX_ASKED, MAX_PROMPTS, Need, OwedPost, Prompt
from bot.game.posts.owed_posts import excuse, open_numbers, owing
from bot.game.posts.words import NARRATOR, entry_text
from bot.game.waits import reminding, waiting
from bot.game.waits.waiting import Aftermath, Wait, WaitKind

QUESTION, VOTE = "What do you do?", "Which will it be?"
MAX_TEXT = 1000


@dataclass(frozen=True, kw_only=True)
class Prompting:
    text: str | None = None
    who: str | None = None
    deadline: str | None = None
    need: Need = "all"
    choices: str | None = None
    post: int = 0  # a message here that asks it, and so is not printed again


async def ask(table: Table, prompting: Prompting) -> Report:
    table.require_gm("prompt the players")
    if not roster.party(table):
        raise Refusal(
            f"No player has a character yet. They begin with {table.ruleset.commands['create']}."
        )
    who, anyone = waiting.without_anyone(table, prompting.who)
    asked = waiting.named_or_present(table, who)
    prompt = _new_prompt(table, prompting, "one" if anyone else prompting.need)
    answered = {} if prompt.choices else await _answers_to(table, prompting.post)
    awaited = [c for c in asked if not excuse(table, c) and c.owner not in answered]
    if answered and not awaited:
        raise Refusal("Everyone has answered that post already, so the move is yours.")
    _require_askable(table, asked, awaited)
    table.require_posting()
    # One post would answer both, so the new prompt takes the place of an earlier one.
    earlier = await owed_posts.owed_here(table, [] if prompt.choices else [c.id for c in asked])
    table.save(*(cue.replace(outcome="not waited for") for _, cue in earlier), prompt)
    for each in asked:
        cue, post = OwedPost(prompt=prompt.number, character=each.id), answered.get(each.owner)
        table.save(cue.replace(outcome="posted", post=post) if post else cue)
    _record(table, prompt, asked)
    unheard = (
        "I do not follow posts here, so only /say and the card's buttons answer this."
        " /story follow lets an ordinary post answer it."
    )
    is_heard = prompt.choices or following.here(table)
    warnings = ["" if is_heard else unheard, waiting.may_miss_the_call(table, awaited)]
    return Report(
        title=title_of(prompt),
        number=prompt.number,
        pings=owners(*awaited),
        call=waiting.call_to(awaited, title_of(prompt).lower()),
        opens_live_card=True,
        warning="\n".join(filter(None, warnings)),
    )


async def ask_by_post(table: Table, message: int, mentions: Collection[int]) -> Report:
    """It asks the players whom the post mentions, or else all who are here."""
    table.require_gm("prompt the players")
    for number in open_numbers(table):
        if (prompt := await table.fetch(Prompt, number)) and prompt.post.endswith(f"/{message}"):
            raise Refusal(f"That post is a prompt already: #{number}.", Remedy.WAITING)
    named = [each.handle for each in roster.party(table) if each.owner in mentions]
    return await ask(table, Prompting(who=", ".join(named) or None, post=message))


def title_of(prompt: Prompt) -> str:
    return VOTE if prompt.choices else QUESTION


def _new_prompt(table: Table, prompting: Prompting, need: Need) -> Prompt:
    choices = votes.read_choices(prompting.choices) if prompting.choices else ""
    if choices and need == "one":
        raise Refusal("A vote is settled by a majority, so it cannot need just one.")
    text, caller = clean_prose(prompting.text or "", "prompt", MAX_TEXT), table.caller
    return Prompt(
        number=table.next_number,
        text=text or ("" if choices or prompting.post else QUESTION),
        asked_by=caller.user,
        since=table.now,
        deadline=waiting.set_timer(table, Prompt, waiting.span_for(table, prompting.deadline)),
        need="all" if choices else need,
        choices=choices,
        post=f"{caller.guild}/{caller.channel}/{prompting.post}" if prompting.post else "",
    )


async def _answers_to(table: Table, message: int) -> dict[int | None, int]:
    """By member, a post that they have made since that one."""
    entry = await table.journal.shown_in(message) if message else None
    if entry is None or entry.kind not in POSTS:
        return {}
    later = await pace.posts_after(table, entry.number, entry.channel)
    return {each.actor: each.number for each in later}


def _record(table: Table, prompt: Prompt, asked: Sequence[Character]) -> None:
    """Its text is narration, and so a part of the story."""
    posted = Posted(speaker=NARRATOR if prompt.text else "", narrated=True, by_gm=True)
    bare = f"A vote: {'; '.join(prompt.options)}." if prompt.choices else "A post asks for answers."
    text = entry_text(NARRATOR, prompt.text) if prompt.text else bare
    table.record(EntryKind.PROMPT, text, about=asked, posted=posted)


def _require_askable(
    table: Table, asked: Sequence[Character], awaited: Sequence[Character]
) -> None:
    if any(character.npc for character in asked):
        raise Refusal("A prompt asks players for a post. Leave the NPCs out.")
    if len(asked) > MAX_ASKED:
        raise Refusal(f"One prompt can ask {MAX_ASKED} characters. Name some in the who option.")
    if len(open_numbers(table)) >= MAX_PROMPTS:
        raise Refusal(
            f"{MAX_PROMPTS} prompts are open, the limit. Close some from /waiting.", Remedy.WAITING
        )
    if not awaited:
        raise Refusal("Everyone named is away or cannot act. /party shows why.", Remedy.PARTY)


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
    if not await waiting.is_answered_here(table, number):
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
        notes=["Nobody waits for you there now."],
        channel=await waiting.home_of(table, number),
    )
    await owed_posts.close_if_done(table, prompt)
    return report.replace(private=True)  # the prompt's card shows it


@button("prompt-close")
async def move_on(table: Table, number: int) -> Report:
    table.require_gm("stop waiting for other people's posts")
    if (prompt := await _open_prompt(table, number)).choices:
        report = await owed_posts.close(table, prompt, "not waited for")
        await owed_posts.announce(table, prompt, report.replace(pings=Pings()))
        return Report(title="The votes are counted", private=True)
    home = await waiting.closed_home_of(table, number)
    return waiting.sent_to(table, home, await _stop(table, number))


async def _call_off(table: Table, number: int) -> None:
    """A vote is not counted. One that is tied already stays for the GM to decide."""
    if owing(table, number):
        await _stop(table, number)


async def _stop(table: Table, number: int) -> Report:
    left = owing(table, number)
    table.save(*(OwedPost(prompt=number, character=c.id, outcome="not waited for") for c in left))
    home = await waiting.closed_home_of(table, number)
    line = f"Not waiting for {roster.names(left)}"
    title = f"Prompt #{number} is closed"
    return record_and_report(
        table, EntryKind.PROMPT, title, line, about=left, named=False, channel=home
    )


def owed_by(table: Table, characters: Collection[int]) -> set[int]:
    return {cue.prompt for cue in table.all(OwedPost) if cue.character in characters}


async def close_finished(table: Table) -> None:
    """Close the prompts whose last unanswered character has just left, or can no longer act."""
    for number in open_numbers(table):
        await owed_posts.close_if_done(table, await _open_prompt(table, number))


def offers(prompt: Prompt, suffix: str = "") -> list[Button]:
    number = prompt.number
    post = routes.prompt_post.to(number).button(f"Post{suffix}", "main", wait=number)
    passing = let_pass.to(number).button(f"Pass{suffix}", wait=number)
    return [*(votes.offers(prompt) or [post]), passing]


def gm_offers(prompt: Prompt, suffix: str = "") -> list[Button]:
    label = "Count the votes" if prompt.choices else "Move on"
    return [move_on.to(prompt.number).button(f"{label}{suffix}", wait=prompt.number)]


async def wait_for(table: Table, number: int) -> Wait | None:
    prompt, left = await table.fetch(Prompt, number), owing(table, number)
    ties = owed_posts.tie_breakers(prompt) if prompt else []
    if prompt is None or not (left or ties):
        return None
    opening = await table.opening(number)
    is_seen = prompt.text and opening and table.reader.reading(opening)
    deed = "Settle a tied vote" if ties else "Vote" if prompt.choices else "Post"
    return Wait(
        number=number,
        what=f"{deed}: {quoted(prompt.text)}" if is_seen else deed,
        owing=left,
        able=[c for c in left if excuse(table, c) != "cannot act"],
        since=prompt.since,
        deadline=None if ties else waiting.deadline_of(table, number, prompt.deadline),
        call=f"{deed.lower()} or pass",
        asked_by=prompt.asked_by,
        offers=[] if ties else offers(prompt, f" (#{number})"),
        gm_offers=ties or gm_offers(prompt, f" (#{number})"),
        is_optional=prompt.need != "all",
    )


async def waits(table: Table) -> list[Wait]:
    numbers = [*open_numbers(table), *(tied.number for tied in table.all(Prompt))]
    return [wait for number in numbers if (wait := await wait_for(table, number))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    """Nobody's post is written for them. The story moves on, unless a GM would rather decide."""
    if not wait.owing:
        return
    prompt = await _open_prompt(table, wait.number)
    missing = [c for c in wait.owing if not excuse(table, c)]
    table.live_cards.add(wait.number)
    call = f"Time is up, and {waiting.few_names(missing)} did not post"
    if not missing or prompt.choices or not table.campaign.gm_decides:
        report = await owed_posts.close(table, prompt, "not waited for")
        is_short = missing and not prompt.choices
        await owed_posts.announce(table, prompt, report.replace(call=call) if is_short else report)
        return
    report = Report(
        title=f"Time is up for prompt #{wait.number}",
        lines=[f"Still to post: {roster.names(missing)}."],
        tone=Tone.MIXED,
        number=wait.number,
        offers=gm_offers(prompt),
        pings=waiting.pings_for(table, wait.asked_by),
        call=call,
    )
    await reminding.remind(table, channel, wait.number, report)


async def settle_waits(table: Table, aftermath: Aftermath) -> None:
    if aftermath.changed:
        table.live_cards.update(owed_by(table, aftermath.changed))
        if not aftermath.is_undo:
            await close_finished(table)


WAIT_KIND = WaitKind(
    Prompt, wait_for, waits, expire, set_by_gm=True, excuse=excuse, call_off=_call_off
)
