"""/note."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.game.core.table import Table
from bot.game.story import notes
from bot.ui import uploads
from bot.ui.form import Form
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from cogs.story import note_pages

TITLE = "The note's title"
_IMAGE = f"A picture: PNG, JPEG, GIF or WebP, up to {notes.MAX_UPLOAD // 2**20} MB"
_WHO = "Only for these characters' players, with commas between them"


@autocomplete.source
async def _titles(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    found = (await notes.readable(table)).items()
    return [(f"{title} (GM only)" if note.gm_only else title, title) for title, note in found]


class Notes(commands.Cog):
    note = slash.Group(name="note", description="Lore, clues and plans")

    @note.command(description="Write a note")
    @slash.describe(
        title=TITLE,
        text="The note (leave out for a form)",
        gm_only="GM: hide it from the players",
        image=_IMAGE,
        who=_WHO,
    )
    @slash.autocomplete(who=autocomplete.players)
    async def add(
        self,
        interaction: Interaction,
        title: str,
        text: str | None = None,
        gm_only: bool = False,
        image: discord.Attachment | None = None,
        who: str | None = None,
    ) -> None:
        reply = respond(interaction, private=gm_only or bool(who))
        if text is not None or image:
            picture = await uploads.picture(reply, image)
            await reply.play(notes.add, title, text or "", gm_only, picture, who)
            return
        title = await reply.run(notes.check_new, title, gm_only)
        if who:
            await note_pages.add_handout.open(reply, title=title, who=who, gm_only=gm_only)
            return
        heading = "A GM-only note" if gm_only else "A note for everyone"
        await reply.ask(
            Form(heading, note_pages.add_as_commanded.to(gm_only), note_pages.note_fields(title))
        )

    @note.command(description="Read a note, or list them")
    @slash.describe(title=f"{TITLE} (the list if left out)")
    @slash.autocomplete(title=_titles)
    async def show(self, interaction: Interaction, title: str | None = None) -> None:
        reply = respond(interaction, private=True)
        if title:
            await reply.show("note", str((await reply.run(notes.named, title)).id))
        else:
            await reply.show("notes")

    @note.command(description="Change a note of yours, or for a GM, any (no options: a form)")
    @slash.describe(
        title=TITLE,
        text="Its new text",
        new_title="Its new title",
        gm_only="GM: hide or reveal it",
        image=_IMAGE,
        who=f"{_WHO}; or everyone",
    )
    @slash.autocomplete(title=_titles, who=autocomplete.players)
    async def edit(
        self,
        interaction: Interaction,
        title: str,
        text: str | None = None,
        new_title: str | None = None,
        gm_only: bool | None = None,
        image: discord.Attachment | None = None,
        who: str | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        if any(given is not None for given in (text, new_title, gm_only, image, who)):
            picture = await uploads.picture(reply, image)
            await reply.play(notes.edit, title, text, new_title, gm_only, picture, who)
            return
        note = await reply.run(notes.editable, title)
        fields = note_pages.note_fields(note.title, note.text, note.has_picture)
        await reply.ask(
            Form("Edit a note", note_pages.edit_as_commanded.to(note.id), fields, edits=True)
        )

    @note.command(description="Delete a note of yours, or for a GM, any")
    @slash.describe(title=TITLE)
    @slash.autocomplete(title=_titles)
    async def delete(self, interaction: Interaction, title: str) -> None:
        await respond(interaction, private=True).play(notes.delete, title)
