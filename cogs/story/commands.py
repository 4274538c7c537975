"""/story: the summary, the table card, following posts, and taking in earlier ones."""

from discord import app_commands as slash
from discord.ext import commands

from bot.game.campaigns import controls as admin_controls
from bot.game.campaigns import table_cards
from bot.game.core.report import Mark, Report
from bot.game.core.table import Table
from bot.game.posts import controls, following, past
from bot.game.story import controls as story_controls
from bot.game.story import summary
from bot.game.story.documents import MAX_NOTE, Summary
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.ui import markdown as md
from bot.ui.card import Card
from bot.ui.form import Field, Form
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.posts.listening.channels import missing_history
from cogs.posts.listening.listener import listener_of
from cogs.posts.listening.past_posts import PastPosts
from cogs.posts.past_cards import author_card, list_card, progress_card


class Story(commands.GroupCog, group_name="story", group_description="The story, as it is posted"):
    def __init__(self) -> None:
        self._past = PastPosts()

    @slash.command(
        name="summary", description="See where things stand. A GM writes it", extras=PROSE
    )
    @slash.describe(text="For a GM: where things stand, which heads every recap; none clears it")
    async def show_summary(self, interaction: Interaction, text: str | None = None) -> None:
        reply = respond(interaction)
        await (reply.show("summary") if text is None else reply.play(summary.write, text))

    @lookup("summary")
    async def draw_summary(self, table: Table, key: str) -> Page:
        written, body = table.find(Summary), "There is none yet. A GM can write one."
        if written:
            body = f"{written.text}\n\n*Written {md.when(written.written)}*"
        rows = [[summary.UPDATE]] if table.is_gm else []
        return Page(Card(title=summary.TITLE, body=body, tone=Tone.FAIR, rows=rows))

    @control(story_controls.summary_ask)
    async def ask_summary(self, reply: Reply) -> None:
        label, text = "What a returning player needs to know", await reply.run(summary.editable)
        fields = [Field("text", label, MAX_NOTE, text, lines=True)]
        await reply.ask(Form(summary.TITLE, *story_controls.summary(), fields, edits=True))

    @control(story_controls.summary)
    async def write_summary(self, reply: Reply) -> None:
        if "text" not in reply.typed:
            raise Refusal("You changed nothing in the form, so the summary stays as it is.")
        await reply.play(summary.write, reply.typed["text"])

    @slash.command(description="GM: pin a card here that shows the scene and who is awaited")
    @slash.describe(on="False takes it down")
    async def card(self, interaction: Interaction, on: bool = True) -> None:
        reply = respond(interaction, private=True)
        await (self.put_card_up(reply) if on else self.take_card_down(reply))

    @control(admin_controls.table_card, spends="button")
    async def put_card_up(self, reply: Reply) -> None:
        await self._move_card(reply, await reply.run_on_server(table_cards.put_up, reply.campaign))

    @control(admin_controls.table_card_remove)
    async def take_card_down(self, reply: Reply) -> None:
        await self._move_card(reply, await reply.run_on_server(table_cards.take_down))

    async def _move_card(self, reply: Reply, report: Report) -> None:
        guild, channel = reply.interaction.guild_id or 0, reply.interaction.channel_id or 0
        if trouble := await reply.services.timers.table_cards.visit(guild, channel):
            warning = ("⚠️ ", Mark(kind="markdown", value=trouble))
            report = report.replace(title="The table card", lines=[warning], tone=Tone.MIXED)
        await reply.report(report)

    @slash.command(description="GM: make the posts in this channel and its threads the story")
    @slash.describe(on="False stops following", history="Also take in the earlier posts")
    async def follow(
        self, interaction: Interaction, on: bool = True, history: bool = False
    ) -> None:
        reply = respond(interaction)
        if not on and history:
            raise Refusal("Earlier posts are taken in where I follow. Leave out on:False.")
        if not on:
            await reply.play(following.stop)
            return
        await self._follow(reply, warn=not history)
        if history:
            await self.survey(reply)

    @control(controls.follow, spends="button")
    async def follow_pressed(self, reply: Reply, whole_channel: int = 0) -> None:
        await self._follow(reply, bool(whole_channel))

    async def _follow(self, reply: Reply, whole_channel: bool = False, warn: bool = True) -> None:
        listener = listener_of(reply.interaction)
        listener.expect(reply.interaction.guild_id or 0)
        await reply.play(following.follow, listener.interpreter.reads_words, whole_channel)
        await reply.warn_if_outside_thread("hear its posts")
        if warn and (warning := missing_history(reply.interaction)):
            await reply.send(Card(body=warning, tone=Tone.MIXED, private=True))

    @control(controls.past_survey)
    async def survey(self, reply: Reply) -> None:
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

        survey = await self._past.survey(reply, interpreter, progress)
        card = list_card(await reply.run(past.choices, survey), 0)
        if not (message and await reply.rewrite(message, card)):
            choose = controls.past_list(survey, 0).button("Choose whose to keep", "main")
            await reply.post(Card(body="I have read the earlier posts.", rows=[[choose]]))

    @control(controls.past_list)
    async def list_authors(self, reply: Reply, survey: int, page: int) -> None:
        await reply.update(list_card(await reply.run(past.choices, survey), page))

    @control(controls.past_pick)
    async def pick_author(self, reply: Reply, survey: int, page: int) -> None:
        choices = await reply.run(past.choices, survey)
        await reply.update(author_card(choices, page, int(reply.choice)))

    @control(controls.past_choose)
    async def choose(self, reply: Reply, survey: int, page: int, author: int, menu: int) -> None:
        await reply.update(
            list_card(await reply.run(past.choose, survey, author, reply.choice), page)
        )

    @control(controls.past_take)
    async def take(self, reply: Reply, survey: int) -> None:
        choices = await reply.run(past.choices, survey)
        doing, total = "Taking in the earlier posts", choices.survey.messages
        await reply.update(progress_card(doing, 0, total))

        async def progress(read: int) -> None:
            await reply.rewrite(None, progress_card(doing, min(read, total), total))

        interpreter = listener_of(reply.interaction).interpreter
        changed = await self._past.take(reply, interpreter, choices, progress)
        await reply.run(past.finish, changed)
        body = (
            f"{counted(changed, 'post')} taken in, changed or left out."
            if changed
            else "Nothing was new."
        )
        await reply.rewrite(None, Card(title="Earlier posts", body=body, tone=Tone.GOOD))
        await reply.finish(None)
