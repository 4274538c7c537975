"""A post by someone who owes a roll is their answer, and the bot rolls for it an hour later."""

from bot.common.durations import HOUR
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.waits import deadlines, stand_ins, waiting
from bot.game.waits.documents import ProseAnswer
from bot.game.waits.waiting import Wait

GRACE = HOUR  # in which a player who has posted can still press for themselves


async def note(table: Table, user: int, post: int, at: int) -> None:
    """This member has posted in the caller's channel."""
    for kind in (each for each in table.hooks[deadlines.WAIT_KINDS] if each.roll_for):
        for wait in await kind.waits(table):
            theirs = [c for c in wait.owing if c.owner == user and _is_to_roll(table, wait, c)]
            if theirs and wait.since <= at and await waiting.is_answered_here(table, wait.number):
                for each in theirs:
                    table.save_without_undo(
                        ProseAnswer(
                            wait=wait.number, character=each.id, post=post, roll_at=at + GRACE
                        )
                    )


def _is_to_roll(table: Table, wait: Wait, character: Character) -> bool:
    return _may_roll(table, wait, character) and not roll_time(table, wait, character)


def _may_roll(table: Table, wait: Wait, character: Character) -> bool:
    is_a_roll = not (wait.choices or wait.stalled)
    is_allowed = not stand_ins.refuses_rolls(table, character)
    return is_a_roll and is_allowed and stand_ins.can_roll(table, character)


def roll_time(table: Table, wait: Wait | int, character: Character) -> int | None:
    """When the bot will roll, if they have answered in prose."""
    number = wait if isinstance(wait, int) else wait.number
    answer = table.find(ProseAnswer, f"{number}.{character.id}")
    return answer.roll_at if answer else None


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
        for character in (each for each in wait.owing if each.id == answer.character):
            if kind.roll_for and _may_roll(table, wait, character):
                await kind.roll_for(table, wait, character, "Rolled for their post.")
    await deadlines.settle_waits(table)
