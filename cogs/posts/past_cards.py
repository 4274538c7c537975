"""The private cards on which a GM chooses whose earlier posts to keep, and as whom."""

from bot.game.posts import controls
from bot.game.posts.documents import PastAuthor
from bot.game.posts.past import MAX_MESSAGES, Choices
from bot.game.posts.words import NARRATOR
from bot.rules.display import counted
from bot.rules.errors import Refusal
from bot.ui import markdown as md
from bot.ui.card import Card, Menu, Option

_PAGE = 20
_MAX_OPTIONS = 25


def progress_card(doing: str, read: int, of: int | None = None) -> Card:
    far = (
        f"{md.bar(read, of)} {read:,} of {of:,} messages read"
        if of
        else f"{read:,} messages so far"
    )
    return Card(
        title=doing,
        body=f"{far}. Play can go on meanwhile.",
        footer="If this stops, use /story follow history:True again. Nothing is kept twice.",
        private=True,
    )


def _kept_as(author: PastAuthor, choices: Choices) -> str:
    """Empty for one who is left out."""
    names = {"narrator": NARRATOR, "themselves": author.name}
    named = (each.name for each in choices.characters if each.id == author.character)
    return names.get(author.keep_as) or next(named, "")


def _label(author: PastAuthor) -> str:
    return author.name if author.user else f"{author.name} (proxy)"


def list_card(choices: Choices, page: int) -> Card:
    survey, authors = choices.survey, choices.authors
    if not authors:
        body = f"I read {counted(survey.messages, 'message')}, and found no posts to take in."
        return Card(title="Earlier posts", body=body, private=True)
    shown = authors[page * _PAGE :][:_PAGE] or authors[:_PAGE]
    fates = {a.id: f"as {name}" if (name := _kept_as(a, choices)) else "left out" for a in authors}
    lines = [
        f"{'✅' if _kept_as(a, choices) else '▫️'} {md.bold(md.clip(_label(a), 50))}"
        f" · {counted(a.posts, 'post')} · {md.esc(md.clip(fates[a.id], 50))}"
        for a in shown
    ]
    if survey.messages >= MAX_MESSAGES:
        lines.append(f"\n⚠️ I stopped at the limit of {MAX_MESSAGES:,} messages.")
    kept = sum(author.posts for author in authors if _kept_as(author, choices))
    lines.append(f"\nThat makes {counted(kept, 'post')}, with any that the story has already.")
    turns = [("◀ Back", page - 1), ("More ▶", page + 1)]
    buttons = [
        controls.past_take(survey.id).button("Take them in", "main"),
        *(
            controls.past_list(survey.id, to).button(label)
            for label, to in turns
            if 0 <= to * _PAGE < len(authors)
        ),
    ]
    options = [Option(_label(author), author.id, fates[author.id]) for author in shown]
    return Card(
        title="Whose earlier posts shall I keep?",
        body="\n".join(lines),
        footer="Nothing is kept until you press. Earlier posts roll nothing and earn nothing.",
        rows=[Menu("Change someone", *controls.past_pick(survey.id, page), options), buttons],
        private=True,
    )


def author_card(choices: Choices, page: int, author_id: int) -> Card:
    author = next((each for each in choices.authors if each.id == author_id), None)
    if author is None:
        raise Refusal("That author is no longer on the list.")
    options = [
        Option("Leave out", "nobody"),
        Option(NARRATOR, "narrator", "As narration, with no speaker"),
        Option("Their own name", "themselves", f"As {author.name}, with no sheet"),
        *(Option(c.name, c.handle, "NPC" if c.npc else "") for c in choices.characters),
    ]
    # Discord allows five rows, and one is for the way back.
    groups = [options[at : at + _MAX_OPTIONS] for at in range(0, len(options), _MAX_OPTIONS)][:4]
    survey = choices.survey.id
    menus = [
        Menu("Keep them as…", *controls.past_choose(survey, page, author.id, place), group)
        for place, group in enumerate(groups)
    ]
    return Card(
        title=md.esc(_label(author)),
        body=f"Whose are these {counted(author.posts, 'post')} in the story?",
        rows=[*menus, [controls.past_list(survey, page).button("◀ Back")]],
        private=True,
    )
