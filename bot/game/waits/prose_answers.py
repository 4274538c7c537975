"""A post by someone who owes a roll or a turn is their answer, which stands an hour later."""

from collections.abc import Container

from bot.common.durations import HOUR
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.waits import deadlines, stand_ins, waiting
from bot.game.waits.documents import ProseAnswer
from bot.game.waits.waiting import Wait, WaitKind

GRACE = HOUR  # in which a player who has posted can still press for themselves


async def note(table: Table, speakers: Container[int], post: int, at: int) -> bool:
    """These characters have a post in the caller's channel. Returns whether it is an answer."""
    answers = []
    for kind in (each for each in table.hooks[deadlines.WAIT_KINDS] if each.stand_in):
        for wait in await kind.waits(table):
            theirs = [c for c in wait.owing if c.id in speakers and not roll_time(table, wait, c)]
            if theirs and wait.since <= at and await waiting.is_answered_here(table, wait.number):
                answers += [
                    ProseAnswer(wait=wait.number, character=c.id, post=post, roll_at=at + GRACE)
                    for c in theirs
                    if _may_stand_in(table, wait, c)
                ]
    for answer in answers:
        table.save_without_undo(answer)
    return bool(answers)


def _may_stand_in(table: Table, wait: Wait, character: Character) -> bool:
    """Where anyone may roll, a post does not say that its author volunteers."""
    if wait.stalled or wait.is_optional:
        return False
    may_roll = not stand_ins.refuses_rolls(table, character) and stand_ins.can_roll(
        table, character
    )
    return may_roll or wait.is_a_turn or bool(wait.choices)  # those two take no roll


def roll_time(table: Table, wait: Wait | int, character: Character) -> int | None:
    """When the bot will roll, if they have answered in prose."""
    number = wait if isinstance(wait, int) else wait.number
    answer = table.find(ProseAnswer, f"{number}.{character.id}")
    return answer.roll_at if answer else None


def unanswered(table: Table, kind: WaitKind, wait: Wait) -> list[Character]:
    """Those who are waited for, less any whose post is their answer."""
    return [each for each in kind.awaited(table, wait) if not roll_time(table, wait, each)]


def withdraw(table: Table, post: int) -> None:
    """That post has left the story."""
    for answer in table.all(ProseAnswer):
        if answer.post == post:
            table.delete_without_undo(answer)


def drop_those_due(table: Table) -> list[ProseAnswer]:
    due = [each for each in table.all(ProseAnswer) if each.due <= table.now]
    for answer in due:
        table.delete_without_undo(answer)
    return due


async def roll_those_due(table: Table) -> None:
    for answer in drop_those_due(table):
        if table.campaign.archived or not (found := await deadlines.find_wait(table, answer.wait)):
            continue
        kind, wait = found
        if await waiting.is_paused(table, answer.wait):
            continue
        for character in (each for each in wait.owing if each.id == answer.character):
            if kind.stand_in and _may_stand_in(table, wait, character):
                await kind.stand_in(table, wait, character, "Rolled for their post.")
    await deadlines.settle_waits(table)
