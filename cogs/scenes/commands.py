"""/scene."""

import re
from typing import Literal

from discord import app_commands as slash
from discord.ext import commands

from bot.common.errors import Refusal
from bot.game.scenes.splitting import Split
from bot.game.story import notes
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.outgoing.reply import Interaction, respond
from cogs.scenes import panel

# Posted as prose, it would give a private scene away.
_OPTION_IN_TEXT = re.compile(r"(?i)\bthread: ?(?:public|private)\b")


class Scenes(commands.Cog):
    @slash.command(description="See this channel's scene. A GM sets it", extras=PROSE)
    @slash.describe(
        text="GM: where we are and what is happening; none clears it",
        who="GM: the characters who are in it, with commas between them",
        thread="GM: open a thread for them, which the others can read or not",
        close="GM: bring its cast back. Any text is a summary for the others",
    )
    @slash.autocomplete(who=autocomplete.players)
    async def scene(
        self,
        interaction: Interaction,
        text: str | None = None,
        who: str | None = None,
        thread: Literal["public", "private"] | None = None,
        close: bool = False,
    ) -> None:
        reply = respond(interaction, private=bool(thread or close))
        if not thread and _OPTION_IN_TEXT.search(text or ""):
            raise Refusal("The thread option is inside the text. Pick it from the options instead.")
        if close and (who or thread):
            raise Refusal("To close a scene, leave out who and thread.")
        if close:
            await panel.close(reply, 0, text=text or "")
        elif thread:
            await panel.split(reply, text=text or "", who=who, private=thread == "private")
        elif who:
            await panel.set_cast(reply, Split(text or "", who))
        elif text is None:
            await reply.show("scene")
        else:
            await reply.play(notes.set_scene, text)
