"""What an import checks of the prompts."""

from bot.game.core.document_checks import Checks, Problems, Surroundings, blank_names
from bot.game.core.entry_kinds import EntryKind
from bot.game.posts.documents import MAX_CHOICES, OwedPost, Prompt


def _prompt(prompt: Prompt, around: Surroundings) -> Problems:
    yield from around.entry(prompt.number, EntryKind.PROMPT)
    if len(prompt.options) > MAX_CHOICES:
        yield f"has more than {MAX_CHOICES} “choices”"
    yield from blank_names(prompt.options)


def _owed_post(cue: OwedPost, around: Surroundings) -> Problems:
    if not around.staging.holds(Prompt.ref_for(cue.prompt)):
        yield f"needs prompt {cue.prompt}, which is missing"
    if cue.post is not None:
        yield from around.entry(cue.post)


CHECKS: Checks = {Prompt: _prompt, OwedPost: _owed_post}
