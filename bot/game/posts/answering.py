"""All that a post answers: a prompt, a vote, the move, a roll that is owed, or a turn."""

from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.posts import fight_turns, names, prompt_answers, rhythm, votes
from bot.game.posts.message import Post
from bot.game.waits import prose_answers
from db.journal import Entry


async def posted(table: Table, post: Post) -> None:
    """It was made in the caller's channel."""
    await prompt_answers.answer(table, post.user, post.number, post.at)
    await votes.cast_by(table, post)
    await rhythm.note_post(table, post)
    if post.has_prose and not (post.is_unfinished or post.by_gm):
        # An attack is answered before the next turn is taken, so one post does not do both.
        speakers = _spoken_for(table, post)
        owed_a_roll = await prose_answers.note(table, speakers, post.number, post.at)
        if not (post.has_acted or owed_a_roll):
            await fight_turns.take_with(table, post)


def _spoken_for(table: Table, post: Post) -> set[int]:
    """A post that does not say which of its author's characters it is about is about them all."""
    own = [each for each in table.all(Character) if each.owner == post.user]
    labelled = (names.labelled(label["name"], own) for label in names.LABEL.finditer(post.words))
    named = {each.id for each in labelled if each}
    if post.is_signed or (post.has_acted and not named):
        named |= {each.id for each in own if each.id == post.character}
    return named or {each.id for each in own}


async def withdrawn(table: Table, *gone: Entry) -> None:
    """These posts, as they were, have left the story. A turn that one took stays taken."""
    await prompt_answers.withdraw(table, *gone)
    for entry in gone:
        prose_answers.withdraw(table, entry.number)
        await rhythm.withdraw(table, entry)


def has_acted(table: Table) -> bool:
    """Whether the post's brackets have done more than roll what nobody asked for."""
    return any(e.kind != EntryKind.ROLL and not e.facts.get("chosen") for e in table.recorded)
