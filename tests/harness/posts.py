"""Looking at the posts in a guild's file, and standing in for a proxy bot."""

import json

from tests.harness import stored


def story(game, campaign=1):
    """The text of each post that is in the story, in the order in which they were posted."""
    entries = sorted(game.journal(campaign), key=lambda entry: (entry["at"], entry["number"]))
    return [
        entry["text"] for entry in entries if entry["kind"] in ("post", "say") and entry["text"]
    ]


def rolls(game):
    return [entry["text"] for entry in game.journal() if entry["kind"] in ("check", "roll")]


async def markdown_story(game):
    (content,) = (await (await game.gm("/campaign export format:markdown")).files()).values()
    return " ".join(content.decode().replace("\\", "").split())


def all_stored(game):
    return json.dumps(stored.everything(game.file), ensure_ascii=False)


class ProxyBot:
    """Reposts a member's message under another name, and deletes the original."""

    def __init__(self, game):
        self.game = game
        self.webhook = game.guild.create_webhook(game.channel, "Tupperhook")

    async def send(self, name, text):
        return await self.game.overhear(self.webhook.send(text, username=name))

    async def repost(self, player, posted, name, text, *, delete_first=False):
        if delete_first:
            await player.delete(posted)
        reposted = await self.send(name, text)
        if not delete_first:
            await player.delete(posted)
        return reposted

    async def relay(self, player, text, *reposts, delete_first=False):
        """At a real proxy bot's speed. Each repost is a name and its text."""
        backend, hook, where = self.game.env.backend, self.webhook._webhook, self.game.channel.id

        async def act():
            original = backend.create_message(where, player.id, self.game.with_mentions(text))
            if delete_first:
                backend.delete_message(where, original.id)
            sent = [
                backend.create_message(
                    where,
                    hook.webhook_user_id,
                    self.game.with_mentions(words),
                    webhook_id=hook.id,
                    author_name=name,
                )
                for name, words in reposts
            ]
            if not delete_first:
                backend.delete_message(where, original.id)
            await self.game.env.settle()
            return sent[0]

        return await self.game.overhear(act())

    async def edit(self, reposted, text):
        self.game.env.backend.edit_message(
            self.game.channel.id, reposted.result.id, {"content": text}
        )
        await self.game.env.settle()

    async def delete(self, reposted):
        self.game.env.backend.delete_message(self.game.channel.id, reposted.result.id)
        await self.game.env.settle()
