"""Following a channel, and taking in its earlier posts."""

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.game.campaigns import side_channel
from bot.game.campaigns.side_channel import Picked
from bot.game.posts import following, past, routes
from bot.game.posts.documents import PastAuthor
from bot.game.posts.past import MAX_MESSAGES, Choices
from bot.game.posts.words import NARRATOR
from bot.ui import markdown as md
from bot.ui.card import Card, Menu, Option
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply
from cogs.posts.listening.channels import missing_history
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.past_posts import PastPosts

_PAST = PastPosts()


@control(routes.follow, spends="button")
async def follow_pressed(reply: Reply, whole_channel: int = 0) -> None:
    await follow_here(reply, bool(whole_channel))


async def follow_here(
    reply: Reply, whole_channel: bool = False, warn: bool = True, picked: Picked | None = None
) -> None:
    listener = listener_of(reply.interaction)
    listener.expect(reply.interaction.guild_id or 0)
    reads_words = listener.interpreter.reads_words
    if picked:
        await reply.play_on_server(side_channel.follow_with, picked, reads_words)
    else:
        await reply.play(following.follow, reads_words, whole_channel)
    await reply.warn_if_outside_thread("hear its posts")
    if warn and (warning := missing_history(reply.interaction)):
        await reply.send(Card(body=warning, tone=Tone.MIXED, private=True))


@control(routes.past_survey)
async def survey(reply: Reply) -> None:
    reply.private, interpreter = True, listener_of(reply.interaction).interpreter
    await reply.run(past.require_allowed)
    if not interpreter.reads_words:
        raise Refusal(
            "I cannot read earlier posts while Message Content is off. Ask whoever hosts me to"
            " switch it on, or keep single posts with Apps → Add to story."
        )
    if warning := missing_history(reply.interaction):
        await reply.send(Card(body=warning, tone=Tone.MIXED, private=True))
        return
    doing = "Reading who has posted here"
    message = await reply.send(progress_card(doing, 0))

    async def progress(read: int) -> None:
        await reply.rewrite(message, progress_card(doing, read))

    survey = await _PAST.survey(reply, interpreter, progress)
    card = list_card(await reply.run(past.choices, survey), 0)
    if not (message and await reply.rewrite(message, card)):
        choose = past_list.to(survey, 0).button("Choose whose to keep", "main")
        await reply.post(Card(body="I have read the earlier posts.", rows=[[choose]]))


@control("past-list")
async def past_list(reply: Reply, survey: int, page: int) -> None:
    await reply.update(list_card(await reply.run(past.choices, survey), page))


@control("past-pick")
async def past_pick(reply: Reply, survey: int, page: int) -> None:
    choices = await reply.run(past.choices, survey)
    await reply.update(author_card(choices, page, int(reply.choice)))


@control("past-choose")
async def past_choose(reply: Reply, survey: int, page: int, author: int, menu: int) -> None:
    await reply.update(list_card(await reply.run(past.choose, survey, author, reply.choice), page))


@control("past-take")
async def past_take(reply: Reply, survey: int) -> None:
    choices = await reply.run(past.choices, survey)
    doing, total = "Taking in the earlier posts", choices.survey.messages
    await reply.update(progress_card(doing, 0, total))

    async def progress(read: int) -> None:
        await reply.rewrite(None, progress_card(doing, min(read, total), total))

    interpreter = listener_of(reply.interaction).interpreter
    changed = await _PAST.take(reply, interpreter, choices, progress)
    await reply.run(past.finish, changed)
    body = (
        f"{counted(changed, 'post')} taken in, changed or left out."
        if changed
        else "Nothing was new."
    )
    await reply.rewrite(None, Card(title="Earlier posts", body=body, tone=Tone.GOOD))
    await reply.finish(None)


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
    turns = [("◀ Previous page", page - 1), ("Next page ▶", page + 1)]
    buttons = [
        past_take.to(survey.id).button("Take them in", "main"),
        *(
            past_list.to(survey.id, to).button(label)
            for label, to in turns
            if 0 <= to * _PAGE < len(authors)
        ),
    ]
    options = [Option(_label(author), author.id, fates[author.id]) for author in shown]
    return Card(
        title="Whose earlier posts shall I keep?",
        body="\n".join(lines),
        footer="Nothing is kept until you press. Earlier posts roll nothing and earn nothing.",
        rows=[Menu("Change someone", past_pick.to(survey.id, page), options), buttons],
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
        Menu("Keep them as…", past_choose.to(survey, page, author.id, place), group)
        for place, group in enumerate(groups)
    ]
    return Card(
        title=md.esc(_label(author)),
        body=f"Whose are these {counted(author.posts, 'post')} in the story?",
        rows=[*menus, [past_list.to(survey, page).button("◀ Back")]],
        private=True,
    )
