"""Notes and scenes."""

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.game.core import controls
from bot.game.core.table import Table
from bot.game.story import controls as story_controls
from bot.game.story import handouts, notes
from bot.game.story.documents import MAX_NOTE
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.ui import fields as questions
from bot.ui import form
from bot.ui import markdown as md
from bot.ui.card import MAX_OPTIONS, Card, Menu, Option, Row
from bot.ui.form import Field, Form
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.report_card import with_handout
from cogs.prep import uploads
from cogs.story import note_panel

TITLE = "The note's title"
_IMAGE = f"A picture: PNG, JPEG, GIF or WebP, up to {notes.MAX_UPLOAD // 2**20} MB"
_WHO = "Only for these characters' players, with commas between them"


@autocomplete.source
async def _titles(table: Table, options: autocomplete.Options) -> autocomplete.Suggestions:
    found = (await notes.readable(table)).items()
    return [(f"{title} (GM only)" if note.gm_only else title, title) for title, note in found]


async def _scene_form(table: Table) -> Form:
    table.require_gm("set the scene")
    scene = notes.scene_here(table)
    label, text = "Where we are (leave empty to clear it)", scene.text if scene else ""
    fields = [Field("text", label, MAX_NOTE, text, lines=True)]
    return Form("The scene", *story_controls.scene(), fields, edits=True)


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
            await reply.ask(await reply.run(note_panel.handout_form, title, who, gm_only))
            return
        heading = "A GM-only note" if gm_only else "A note for everyone"
        await reply.ask(
            Form(heading, *story_controls.note_add(int(gm_only)), note_panel.fields(title))
        )

    @control(story_controls.handout_ask)
    async def ask_handout(self, reply: Reply) -> None:
        await reply.ask(await reply.run(note_panel.handout_form, gm_only=True))

    @control(story_controls.handout)
    async def add_handout(self, reply: Reply) -> None:
        typed = reply.typed
        picture = await uploads.picture(reply, form.uploaded(reply.interaction, "image"))
        gm_only, who = bool(typed.get("gm_only")), questions.named(typed)
        await reply.play(notes.add, typed["title"], typed["text"], gm_only, picture, who)

    @control(story_controls.note_reveal)
    async def reveal(self, reply: Reply, note: int, to_all: int) -> None:
        await reply.play(notes.reveal, note, bool(to_all))

    @control(story_controls.note_add)
    async def add_from_form(self, reply: Reply, gm_only: int) -> None:
        await reply.play(notes.add, reply.typed["title"], reply.typed["text"], bool(gm_only))

    @note.command(description="Read a note, or list them")
    @slash.describe(title=f"{TITLE} (the list if left out)")
    @slash.autocomplete(title=_titles)
    async def show(self, interaction: Interaction, title: str | None = None) -> None:
        reply = respond(interaction, private=True)
        if title:
            await reply.show("note", str((await reply.run(notes.named, title)).id))
        else:
            await reply.show("notes")

    @lookup("note")
    async def draw_note(self, table: Table, key: str) -> Page:
        note = await notes.named(table, int(key))
        footer = "GM only" if note.gm_only and not note.readers else handouts.audience(table, note)
        rows = [
            [*note_panel.buttons(table, note), controls.page("notes", 0, "").button("All notes")]
        ]
        card = Card(title=md.esc(note.title), body=md.esc(note.text), footer=footer, rows=rows)
        card = with_handout(card, await handouts.picture_of(table, note))
        return Page(card, key, shareable=not (note.gm_only or note.readers))

    @lookup("notes")
    async def draw_notes(self, table: Table, key: str) -> Page:
        found = sorted((await notes.readable(table)).items(), key=lambda pair: pair[0].casefold())
        lines = [
            f"{'🔒 ' if note.gm_only else '✉️ ' if note.readers else ''}{md.bold(title)}"
            f"\n{md.esc(md.clip(' '.join(note.text.split()), 60)) or 'A picture'}"
            for title, note in found
        ]
        body = "\n".join(lines) or "None yet."
        newest = sorted(found, key=lambda pair: -pair[1].id)[:MAX_OPTIONS]
        options = [Option(title, note.id) for title, note in found if (title, note) in newest]
        label = "Read one" if len(found) <= MAX_OPTIONS else f"Read one of the newest {MAX_OPTIONS}"
        rows: list[Row] = [Menu(label, *story_controls.note_pick(), options)] if options else []
        rows.append([] if table.campaign.archived else [note_panel.add.button("New note")])
        return Page(Card(title="Notes", body=body, footer=counted(len(found), "note"), rows=rows))

    @control(story_controls.note_pick)
    async def pick_note(self, reply: Reply) -> None:
        await reply.turn_page("note", reply.choice, 0)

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
        fields = note_panel.fields(note.title, note.text, note.has_picture)
        await reply.ask(Form("Edit a note", *story_controls.note_edit(note.id), fields, edits=True))

    @control(story_controls.note_edit)
    async def edit_from_form(self, reply: Reply, note: int) -> None:
        await reply.play(notes.edit, note, reply.typed.get("text"), reply.typed.get("title"))

    @control(story_controls.note_publish, spends="button")
    async def publish(self, reply: Reply, note: int) -> None:
        await reply.play(notes.publish, note)

    @note.command(description="Delete a note of yours, or for a GM, any")
    @slash.describe(title=TITLE)
    @slash.autocomplete(title=_titles)
    async def delete(self, interaction: Interaction, title: str) -> None:
        await respond(interaction, private=True).play(notes.delete, title)

    @slash.command(description="See this channel's scene. A GM sets it", extras=PROSE)
    @slash.describe(text="GM: where we are and what is happening; none clears it")
    async def scene(self, interaction: Interaction, text: str | None = None) -> None:
        reply = respond(interaction)
        await (reply.show("scene") if text is None else reply.play(notes.set_scene, text))

    @lookup("scene")
    async def draw_scene(self, table: Table, key: str) -> Page:
        scene = notes.scene_here(table)
        body = md.esc(scene.text) if scene else "None is set here. A GM can write one."
        rows = (
            [[story_controls.scene_ask().button("Rewrite" if scene else "Write one")]]
            if table.is_gm
            else []
        )
        return Page(Card(title="The scene", body=body, tone=Tone.FAIR, rows=rows))

    @control(story_controls.scene_ask)
    async def ask_scene(self, reply: Reply) -> None:
        await reply.ask(await reply.run(_scene_form))

    @control(story_controls.scene)
    async def set_from_form(self, reply: Reply) -> None:
        if "text" not in reply.typed:
            raise Refusal("You changed nothing in the form, so the scene stays as it is.")
        await reply.play(notes.set_scene, reply.typed["text"])
