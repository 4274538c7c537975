"""Sending a post that has been journalled, under its speaker's name."""

from bot.game.posts import corrections
from bot.game.posts.speech import Speech
from bot.ui.card import Card
from bot.ui.outgoing.reply import Reply
from bot.ui.outgoing.unsent_text import with_text
from bot.ui.outgoing.webhooks import can_carry
from cogs.posts.speech_cards import plain_post, post_text, receipt


async def publish(reply: Reply, said: Speech, text: str) -> None:
    """`text` is as it was typed, to hand back if it cannot be posted."""
    await reply.update_private_source()
    post, rolls = post_text(said), receipt(said)
    attached = rolls if rolls and can_carry(reply.interaction, post, rolls) else None
    sent, left = await reply.services.voices.speak(reply.interaction, said.voice, post, attached)
    # What the webhook did not carry goes out as the bot's own message.
    unattached = None if attached else rolls
    card = plain_post(said, left) if left else unattached
    if card is None:
        await reply.dismiss()
    elif not (said.character and said.character.npc and said.rolls):
        await reply.send(card)
    # Not a reply: Discord would show the command behind it, with the NPC's effort.
    elif await reply.post(card):
        await reply.dismiss()
    else:
        notice = Card(body="I could not post that here. It stands in `/log`.", private=True)
        await reply.send(with_text(notice, text))
    first, *later = [*sent, *(reply.public_messages if left else ())] or [None]
    await reply.finish(first)
    if later:
        await reply.run(corrections.note_parts, said.number, list(filter(None, later)))
