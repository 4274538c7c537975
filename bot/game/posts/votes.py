"""Voting on a prompt's choices, and a GM's word on a tie."""

import re

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_name, fold, once_each, tidy
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.posts import names, owed_posts, routes
from bot.game.posts.documents import MAX_CHOICES, OwedPost, Prompt
from bot.game.posts.message import Post
from bot.game.waits import waiting

MAX_CHOICE = 70  # characters, so that each fits on a button
_WHY = r"[ ,:;–—-]* (?:because|since|as)\b"
_VOTING = re.compile(
    r"\W*(?P<vote>(?:\w+ )?votes?:? (?:for )?)?(?:the )?(?P<choice>[^.!?]{1,80}?)[\"*_]*"
    rf"(?(vote)(?:[.!]|$|{_WHY})|[.!\"*_]*$)"  # "Right. Who has the map?" is no vote for Right
)


def read_choices(text: str) -> str:
    """Semicolons part them. Where there is none, bars do, or else commas and "or"."""
    separator = next((each for each in (r"[;\n]", r"\|") if re.search(each, text)), r",| or ")
    typed = filter(tidy, re.split(separator, text))
    choices = once_each((clean_name(each, "choice", MAX_CHOICE), None) for each in typed)
    if not 2 <= len(choices) <= MAX_CHOICES:
        raise Refusal(
            f"A vote has 2 to {MAX_CHOICES} choices, with semicolons between: Tollgate; The Drift"
        )
    return "\n".join(choices)


def offers(prompt: Prompt) -> list[Button]:
    return [
        routes.vote.to(prompt.number, place).button(option, "main", wait=prompt.number)
        for place, option in enumerate(prompt.options)
    ]


@button(routes.vote, private=True)
async def vote(table: Table, number: int, place: int) -> Report:
    """A vote can be changed until the count."""
    prompt = await table.fetch(Prompt, number)
    if not (prompt and owed_posts.owing(table, number) and 0 <= place < len(prompt.options)):
        raise TooLate(f"Vote #{number} is {'over' if prompt else 'undone'}.")
    cues = {cue.character: cue for cue in await table.fetch_all(OwedPost, f"{number}.")}
    mine = [c for c in table.all(Character) if c.id in cues and roster.owns(table, c)]
    if not mine:
        raise Refusal(f"Vote #{number} is not for any character of yours.")
    if all(cues[each.id].vote == place for each in mine):
        raise Refusal(f"You have voted for {prompt.options[place]} already.")
    table.save(*(cues[each.id].replace(outcome="voted", vote=place) for each in mine))
    report = record_and_report(
        table,
        EntryKind.PROMPT,
        f"Voted for {prompt.options[place]}",
        about=mine,
        channel=await waiting.home_of(table, number),
        acted=(mine[0].id,),
    )
    await owed_posts.close_if_done(table, prompt)
    return report.replace(private=True)  # the vote's card shows it


async def open_here(table: Table) -> list[Prompt]:
    found = [await table.fetch(Prompt, number) for number in owed_posts.open_numbers(table)]
    return [p for p in found if p and p.choices and await waiting.is_answered_here(table, p.number)]


async def cast_by(table: Table, post: Post) -> None:
    """A post votes only in so many words: with a choice alone, or "I vote for" and a choice."""
    if not (post.words and table.all(OwedPost)) or post.user != table.caller.user:
        return
    speaker = table.character(post.character).name if post.character else ""
    said = _VOTING.match(fold(names.without_label(post.words, speaker)))
    for prompt in await open_here(table):
        owes = any(each.owner == post.user for each in owed_posts.owing(table, prompt.number))
        choices = [fold(option).removeprefix("the ") for option in prompt.options]
        if owes and said and said["choice"] in choices and prompt.since <= post.at:
            await vote(table, prompt.number, choices.index(said["choice"]))


@button(routes.break_tie)
async def break_tie(table: Table, number: int, place: int) -> Report:
    table.require_gm("settle a tie")
    prompt = table.find(Prompt, number)
    if prompt is None or place not in prompt.tied or place >= len(prompt.options):
        raise TooLate(f"Vote #{number} is not tied now.")
    table.save(prompt.replace(tied=(), chosen=place))
    home, title = await waiting.closed_home_of(table, number), f"{prompt.options[place]} it is"
    report = record_and_report(table, EntryKind.PROMPT, title, tone=Tone.GOOD, channel=home)
    return waiting.sent_to(table, home, report)
