"""The form that changes a post's words."""

from functools import partial

from bot.common.display import Tone
from bot.game.posts import corrections
from bot.ui.card import Card
from bot.ui.controls import control
from bot.ui.form import LONGEST_FORM, Field, Form
from bot.ui.markdown import page_end
from bot.ui.outgoing import said_posts
from bot.ui.outgoing.reply import Reply

NOT_SHOWN = "The story has changed, but Discord did not let me change the message."


def post_fields(words: str) -> list[Field]:
    """A post can be longer than one field holds."""
    cut = page_end(words, 0, LONGEST_FORM) if len(words) > LONGEST_FORM else len(words)
    fields = [Field("text", "The post", LONGEST_FORM, words[:cut], required=True, lines=True)]
    if rest := words[cut:].strip():
        fields.append(
            Field("rest", "The rest of it", LONGEST_FORM, rest[:LONGEST_FORM], lines=True)
        )
    return fields


def done_card(title: str, body: str) -> Card:
    return Card(title=title, body=body, tone=Tone.GOOD, private=True)


@control("post-again")
async def post_again(reply: Reply, number: int) -> None:
    words = await reply.run(corrections.outdated_words, number)
    route = post_edit.to(number, False)
    await reply.ask(Form(f"Post #{number}, as it now reads", route, post_fields(words)))


@control("post-edit")
async def post_edit(
    reply: Reply, number: int, in_card: bool, *, text: str = "", rest: str = ""
) -> None:
    reply.private, campaign = True, reply.campaign
    text = "\n".join(filter(None, (text, rest)))
    pages_of = partial(said_posts.pages_of, in_card=in_card)
    said = await reply.run_on_server(corrections.edit, campaign, number, text, pages_of)
    await reply.update_private_source()
    body = "The story has the new words. The message stays as it is: only its author can edit it."
    if said:
        shown = await said_posts.show(reply.interaction.client, said, pages_of(said))
        body = "The old words are gone." if shown else NOT_SHOWN
    await reply.send(done_card("Post edited", body))
